/* Writes a result as a report. Each format has one writer, which returns the whole text. */
#pragma once

#include "explain/explain.h"

typedef struct {
    Advice advice;

    /* These matter to the text report alone. */
    bool has_colour;
    bool has_unicode;
    bool shows_all; /* every failure in full, not only the first few */
    bool is_brief;  /* only the first, so that the report fits one screen */
    bool shows_raw; /* the memory tools' own reports */
} Style;

typedef char *Writer(const Result *result, const Style *style);

Writer write_text, write_json, write_junit, write_tap, write_github, write_gradescope, write_gcc;
Writer write_class;

Writer *writer_named(const char *name); /* or NULL */
Strings format_names(void);

/* The style that stdout and the environment call for. */
Style terminal_style(void);

/* The text as that terminal can show it. Outside UTF-8, another character becomes <U+201C>. */
const char *for_terminal(const Style *style, const char *text);
