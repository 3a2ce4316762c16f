/* One writer for each format. */
#pragma once

#include "report/result.h"

/* These matter to the text report alone. */
typedef struct {
    bool has_colour, has_unicode;
    bool shows_all;         /* every failure in full, not only the first few */
    bool is_brief;          /* only the first, so that it fits one screen */
    bool shows_raw;         /* the tools' own reports */
    const char *replay_end; /* added to each command that replays a board, or NULL */
} Style;

typedef char *Writer(const Result *result, const Style *style);

Writer write_text, write_json, write_junit, write_tap, write_github, write_gradescope;

Writer *writer_named(const char *name); /* or NULL */
Strings format_names(void);

/* The style that stdout and the environment call for. */
Style terminal_style(void);

/* For a locale that is not UTF-8: each other character as <U+201C>. */
char *in_ascii(const char *text);
