/* Writes a result as a report. Each format has a file with one Writer, which returns the whole
 * text: text.c, json.c (which has three), junit.c, tap.c, github.c and gcc.c. advice.c writes the
 * commands that they suggest.
 *
 * To add a format, write such a file, declare its writer below, and name it in FORMATS in report.c
 * and in the help of --format in cli/options.c. */
#pragma once

#include "explain/explain.h"

/* ---- advice.c ----
 * A suggested command must work for its reader, so it is written in the way that the program was
 * started, with the same settings. */

typedef enum {
    ADVICE_NONE,    /* the reader cannot run the grader: on Gradescope, or in a class's feedback */
    ADVICE_MAKE,    /* make debug ONLY=base3/winner BOARD=112020200 */
    ADVICE_COMMAND, /* tttgrade --board 112020200 base3/winner */
} AdviceKind;

typedef struct {
    AdviceKind kind;
    const char *program;    /* as it was typed */
    const char *submission; /* NULL for the default one */
    const char *cases;      /* NULL for the default folder */
    bool is_lenient;
} Advice;

/* Each of these returns a command, or NULL under ADVICE_NONE. A selector is "base3/winner". */
const char *advice_grade(const Advice *advice, const char *selector);
const char *advice_replay_board(const Advice *advice, const char *selector, const char *board);
const char *advice_replay_case(const Advice *advice, const char *selector, const char *place);
const char *advice_check(const Advice *advice, const char *selector);
const char *advice_run(const Advice *advice, const char *assignment);
const char *advice_original(const Advice *advice, const char *selector);

/* The end of a sentence that gives that command as an example: ", as in:" and a line with it, or
 * "". */
const char *advice_example(const char *command);

/* What to add to a command: "VERBOSE=1" or "--verbose". NULL under ADVICE_NONE. */
const char *advice_setting(const Advice *advice, const char *variable, const char *option);

/* Why the result is no full check, or NULL if it is one. */
char *incomplete_warning(const Advice *advice, const Result *result);

/* " make doctor shows what is missing.", or "" for a reader who cannot run it. */
const char *doctor_sentence(const Advice *advice);

/* ---- The writers ---- */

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

typedef struct {
    const char *label; /* "Run this one board" */
    const char *command;
} Suggestion;

/* The next three are the parts of the text report that the other commands print too. */

/* Adds "label:  command" behind `indent` spaces. A command is never broken, so that it can be
 * pasted: a long one gets a line of its own. Adds nothing if there is no command. */
void text_add_suggestion(Text *text, int indent, Suggestion suggestion);

/* Adds one failure in full: its heading with its place, and its details. */
void text_add_failure(Text *text, const Style *style, const FunctionResult *function);

/* The details of a failure, and then which others fail in the very same way. */
const char *with_others(const char *details, const Strings *others);

/* ---- report.c ---- */

Writer *writer_named(const char *name); /* or NULL */
Strings format_names(void);

/* The style that stdout and the environment call for. */
Style terminal_style(void);

/* The text as that terminal can show it. Outside UTF-8, another character becomes <U+201C>. */
const char *for_terminal(const Style *style, const char *text);

/* A result names files within the submission. A terminal or an editor needs paths that are valid
 * from where the command was typed: "student_stubs" and "base3/base3.c" give
 * "student_stubs/base3/base3.c". NULL gives NULL. */
const char *typed_path(const char *folder, const char *file);

/* The text with that path for each "file:line" in it that names a file of the folder. */
const char *text_with_typed_paths(const char *folder, const char *text);
