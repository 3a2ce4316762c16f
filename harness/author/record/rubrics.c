/* Writes rubric.ini as text. */
#include "author/record/rubrics.h"

enum { TOTAL_HUNDREDTHS = 100 * 100, DEDUCTION = 5 };

const char *default_rubric(const AssignmentSpec *spec) {
    Text text = {0};
    text_add(&text, "# The points of %s. Edit them freely: this file is never rewritten.\n",
             spec->name);
    text_add(&text, "[rubric]\nformat = %d\n\n[points]\n", RUBRIC_FORMAT);

    /* Shares have two decimals, so the first ones take what is left over: 33.34, 33.33, 33.33. */
    FunctionSet students = spec_student_functions(spec);
    Strings written = spec_function_names(spec, students);
    for (size_t i = 0; i < written.count; i++) {
        size_t share = TOTAL_HUNDREDTHS / written.count + (i < TOTAL_HUNDREDTHS % written.count);
        text_add(&text, "%s = %s\n", written.items[i], points_text((double)share / 100));
    }

    Strings given = spec_function_names(spec, spec_all_functions(spec) & ~students);
    if (given.count > 0) {
        text_add(&text, "\n# What a student loses for breaking a given function.\n[deductions]\n");
    }
    for (size_t i = 0; i < given.count; i++) {
        text_add(&text, "%s = %d\n", given.items[i], DEDUCTION);
    }
    return text_string(&text);
}

const char *strict_rubric(const AssignmentSpec *spec, const Rubric *rubric, FunctionSet skipped) {
    Text text = {0};
    text_add(&text, "[rubric]\nformat = %d\n", RUBRIC_FORMAT);
    for (size_t i = 0; i < spec->function_count; i++) {
        const FunctionSpec *function = &spec->functions[i];
        text_add(&text, "[%s]\n", function->is_given ? "deductions" : "points");
        text_add(&text, "%s = %s\n", function->name, set_has(skipped, i) ? "skip" : "1");
    }
    text_add(&text, "[limits]\nseconds_per_call = %g\nseconds_per_function = %g\n",
             rubric->seconds_per_call, rubric->seconds_per_function);
    return text_string(&text);
}
