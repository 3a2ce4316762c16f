/* What a lab's cases say of runs and input, before any of them is made. The model is built first,
 * so this is read from the text of calls.c and hidden.c. */
#include "author/internal.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_PART_NAME = 32 };

Strings lab_input_files(const Lab *lab) {
    const char *folder = case_file(lab, "inputs");
    Strings all = paths_in(folder, files_under(folder));
    Strings inputs = {0};
    FOR_EACH (const char *path, all) {
        if (ends_with(lower_case(path), ".in")) {
            strings_add(&inputs, path);
        }
    }
    return inputs;
}

static bool defines_macro(const Outline *file, const char *name) {
    for (size_t i = 0; i < file->token_count; i++) {
        if (file->tokens[i].kind == TOKEN_DIRECTIVE) {
            Outline macro = outline_of_macro(file, &file->tokens[i]);
            if (outline_token_is(&macro, 1, name)) {
                return true;
            }
        }
    }
    return false;
}

static void add_part(LabRuns *runs, const char *path, const Token *literal) {
    const char *name = copy_of(literal->text + 1, literal->size - 2);
    bool is_valid = is_lab_name(name) && isalpha((unsigned char)name[0]);
    if (!is_valid || strlen(name) > LONGEST_PART_NAME) {
        give_up("%s:%d: a part's name is up to %d letters, digits, _ and -, and starts with a "
                "letter, as in PART(\"bad_input\"). Students type it after ONLY.",
                path, literal->line, LONGEST_PART_NAME);
    }
    bool is_known = equal(name, "main");
    FOR_EACH (const Prototype *part, runs->parts) {
        is_known |= equal(part->name, name);
    }
    if (!is_known) {
        LIST_ADD(runs->parts, (Prototype){name, path, .line = literal->line});
    }
}

static void read_macros(LabRuns *runs, const char *path, const Outline *file, bool knows_run) {
    for (size_t i = 0; i < file->token_count; i++) {
        if (file->tokens[i].kind == TOKEN_DIRECTIVE) {
            Outline macro = outline_of_macro(file, &file->tokens[i]);
            read_macros(runs, path, &macro, knows_run);
        }
        if (!outline_token_is(file, i + 1, "(")) {
            continue;
        }
        runs->has_runs |= knows_run && outline_token_is(file, i, "RUN");
        runs->has_input |= outline_token_is(file, i, "ON_INPUT");
        if (outline_token_is(file, i, "PART") && outline_token_is(file, i + 3, ")") &&
            file->tokens[i + 2].kind == TOKEN_STRING) {
            add_part(runs, path, &file->tokens[i + 2]);
        }
    }
}

LabRuns lab_runs(const Lab *lab) {
    LabRuns runs = {.files = with_included_files(case_files(lab, "calls.c hidden.c"), NULL)};
    FOR_EACH (const char *path, runs.files) {
        const Outline *file = outline_of_file(path);
        read_macros(&runs, path, file, !defines_macro(file, "RUN"));
    }
    runs.has_runs |= lab_input_files(lab).count > 0;
    return runs;
}

Strings reference_sources(const Lab *lab) {
    return solution_sources(lab->reference, lab_runs(lab).has_runs);
}
