/* Writes each suggested command twice over: as a target of make, and as tttgrade's options. */
#include "explain/advice.h"

#include <string.h>

static const char PLAIN_CHARACTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@%";

/* The quotes $'...' of bash and zsh, which can spell any byte. */
static const char *quoted_with_escapes(const char *text) {
    Text word = {0};
    for (const char *at = text; *at; at++) {
        if (*at == ' ' || strchr(PLAIN_CHARACTERS, *at)) {
            text_add_bytes(&word, at, 1);
        } else {
            text_add(&word, "\\%03o", (unsigned char)*at);
        }
    }
    return format("$'%s'", text_string(&word));
}

const char *shell_word(const char *text) {
    if (*text && text[strspn(text, PLAIN_CHARACTERS)] == '\0') {
        return text;
    }
    if (!equal(printable_line(text), text)) {
        return quoted_with_escapes(text);
    }
    Text word = {0};
    for (const char *at = text; *at; at++) {
        if (*at == '\'') {
            text_add(&word, "'\\''");
        } else {
            text_add_bytes(&word, at, 1);
        }
    }
    return format("'%s'", text_string(&word));
}

/* `target` is what follows "make" and its ONLY, and `options` is the same for tttgrade. */
static const char *command(const Advice *advice, const char *target, const char *options) {
    Text line = {0};
    switch (advice->kind) {
    case ADVICE_NONE: return NULL;
    case ADVICE_MAKE:
        text_add(&line, "make %s", target);
        if (advice->is_lenient) {
            text_add(&line, " LENIENT=1");
        }
        if (advice->submission) {
            text_add(&line, " SUBMISSION=%s", shell_word(advice->submission));
        }
        if (advice->cases) {
            text_add(&line, " CASES=%s", shell_word(advice->cases));
        }
        break;
    case ADVICE_COMMAND:
        text_add(&line, "%s", shell_word(advice->program));
        if (advice->is_lenient) {
            text_add(&line, " --lenient");
        }
        if (advice->submission) {
            text_add(&line, " --submission %s", shell_word(advice->submission));
        }
        if (advice->cases) {
            text_add(&line, " --cases %s", shell_word(advice->cases));
        }
        text_add(&line, " %s", options);
        break;
    }
    return line.bytes;
}

/* For a command that grades nothing. */
static Advice without_grading(const Advice *advice) {
    return (Advice){advice->kind, advice->program, .submission = advice->submission};
}

/* For a command that reads no submission either. */
static Advice without_settings(const Advice *advice) {
    return (Advice){.kind = advice->kind, .program = advice->program};
}

const char *advice_grade(const Advice *advice, const char *selector) {
    return command(advice, format("grade ONLY=%s", selector), selector);
}

const char *advice_replay_board(const Advice *advice, const char *selector, const char *board) {
    const char *word = shell_word(board);
    return command(advice, format("debug ONLY=%s BOARD=%s", selector, word),
                   format("--board %s %s", word, selector));
}

const char *advice_replay_case(const Advice *advice, const char *selector, const char *place) {
    const char *word = shell_word(place);
    return command(advice, format("debug ONLY=%s CASE=%s", selector, word),
                   format("--case %s %s", word, selector));
}

const char *advice_check(const Advice *advice, const char *selector) {
    Advice plain = without_grading(advice);
    return command(&plain, format("check ONLY=%s", selector), format("--check %s", selector));
}

const char *advice_run(const Advice *advice, const char *assignment) {
    Advice plain = without_grading(advice);
    return command(&plain, format("run ONLY=%s", assignment), format("--run %s", assignment));
}

const char *advice_original(const Advice *advice, const char *selector) {
    Advice plain = without_settings(advice);
    return command(&plain, format("original ONLY=%s", selector), format("--original %s", selector));
}

const char *advice_doctor(const Advice *advice) {
    Advice plain = without_settings(advice);
    return command(&plain, "doctor", "--doctor");
}

const char *advice_example(const char *command) {
    if (command == NULL) {
        return "";
    }
    return format(", as in: %s", command);
}

static const char *setting(const Advice *advice, const char *variable, const char *option) {
    switch (advice->kind) {
    case ADVICE_MAKE: return variable;
    case ADVICE_COMMAND: return option;
    default: return NULL;
    }
}

const char *advice_verbose_setting(const Advice *advice) {
    return setting(advice, "VERBOSE=1", "--verbose");
}

const char *advice_gdb_setting(const Advice *advice) {
    return setting(advice, "GDB=1", "--gdb");
}

Advice advice_without_paths(const Advice *advice) {
    Advice general = *advice;
    general.program = "tttgrade";
    if (general.submission) {
        general.submission = "PATH";
    }
    if (general.cases) {
        general.cases = "FOLDER";
    }
    return general;
}
