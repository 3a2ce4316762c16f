/* The commands that a report or a message suggests. They must work for its reader, so they are
 * written in the way that the program was started, with the same settings. */
#pragma once

#include "base/base.h"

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
const char *advice_doctor(const Advice *advice);

/* The end of a sentence that gives that command as an example: ", as in: make ...", or "". */
const char *advice_example(const char *command);

/* What to add to a command: "VERBOSE=1" or "--verbose". NULL under ADVICE_NONE. */
const char *advice_verbose_setting(const Advice *advice);
const char *advice_gdb_setting(const Advice *advice);

/* The same advice with a placeholder for each path, for a report that must not depend on where the
 * files are. */
Advice advice_without_paths(const Advice *advice);

/* The text as one word of a shell command, in printable characters. */
const char *shell_word(const char *text);
