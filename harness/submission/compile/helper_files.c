#include "submission/compile/helper_files.h"

#include "submission/compile/link.h"

/* How strongly one missing name speaks for a file. */
enum { DEFINED_IN_LIBRARY_FILE = 4, DEFINED_IN_PROGRAM = 3, ONLY_MENTIONED = 1 };

/* It may not be a copy of a unit, nor another attempt at the assignment. */
static bool may_hold_helpers(const Build *build, const SourceFile *file) {
    if (file->is_header || file->is_test) {
        return false;
    }
    for (size_t i = 0; i < build->unit_count; i++) {
        if (equal(build->units[i].file->outline.text, file->outline.text)) {
            return false;
        }
    }
    for (size_t i = 0; i < build->assignment->function_count; i++) {
        const char *name = build->assignment->functions[i].name;
        const Definition *graded = outline_find(&file->outline, name);
        if (graded && !graded->is_static) {
            return false;
        }
    }
    return true;
}

static int score_for_name(const Build *build, const SourceFile *file, const char *name) {
    if (compile_error_of(build, name)) { /* it is the student's own that must compile */
        return 0;
    }
    const Definition *definition = outline_find(&file->outline, name);
    bool is_defined = definition && !definition->is_static;
    bool is_program = outline_find(&file->outline, "main") != NULL;
    if (is_defined && !is_program) { /* even an `index` or `pow` of the student's own */
        return DEFINED_IN_LIBRARY_FILE;
    }
    if (is_supplied(build, name)) {
        return 0;
    }
    if (is_defined) {
        return DEFINED_IN_PROGRAM;
    }
    bool may_be_variable = !is_program && spec_function_index(build->assignment, name) < 0 &&
                           outline_mentions(&file->outline, name);
    return may_be_variable ? ONLY_MENTIONED : 0;
}

const SourceFile *next_helper_file(const Build *build) {
    Strings missing = build_outside_names(build);
    const SourceFile *best = NULL;
    int best_score = 0;
    FOR_EACH (const SourceFile *file, build->files.files) {
        if (!may_hold_helpers(build, file)) {
            continue;
        }
        int score = 0;
        for (size_t n = 0; n < missing.count; n++) {
            score += score_for_name(build, file, missing.items[n]);
        }
        if (score > best_score) {
            best = file;
            best_score = score;
        }
    }
    return best;
}
