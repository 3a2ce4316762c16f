/* The two JSON formats: our own (docs/formats.md), and Gradescope's. */
#include "report/report.h"

#include <jansson.h>
#include <stdlib.h>

static json_t *points(double value) {
    return value == (double)(json_int_t)value ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *list_of(const Strings *strings) {
    json_t *list = json_array();
    for (size_t i = 0; i < strings->count; i++) {
        json_array_append_new(list, json_string(strings->items[i]));
    }
    return list;
}

/* A value that could not be packed is NULL, and must not silently leave a list short. */
static json_t *checked(json_t *value) {
    if (value == NULL) {
        fault("cannot write the result as JSON");
    }
    return value;
}

static char *dump(json_t *root) {
    char *dumped = json_dumps(checked(root), JSON_INDENT(1) | JSON_REAL_PRECISION(10));
    char *text = format("%s\n", dumped);
    free(dumped);
    json_decref(root);
    return text;
}

/* Adds what a function and a deduction have in common. */
static json_t *with_feedback(json_t *object, const FunctionResult *function) {
    json_t *checked_by = json_object();
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        json_object_set_new(checked_by, pass_name(pass),
                            json_integer((json_int_t)function->checked[pass]));
    }
    json_t *feedback =
        json_pack("{sI sI ss ss so so ss* so* ss* ss* ss*}", "cases", (json_int_t)function->cases,
                  "failed", (json_int_t)function->failed, "message", function_message(function),
                  "summary", function->summary, "checked", checked_by, "stand_ins",
                  list_of(&function->stand_ins), "file", function->file, "line",
                  function->file && function->line ? json_integer(function->line) : NULL, "cause",
                  function->cause, "behaviour", function->behaviour, "board", function->board);
    json_object_update(checked(object), checked(feedback));
    json_decref(feedback);
    return object;
}

static json_t *assignment_json(const AssignmentResult *assignment) {
    json_t *functions = json_array(), *deductions = json_array(), *notes = json_array();
    for (size_t i = 0; i < assignment->function_count; i++) {
        const FunctionResult *f = &assignment->functions[i];
        json_t *object =
            json_pack("{ss ss so so}", "name", f->name, "verdict", verdict_name(f->verdict),
                      "score", points(f->score), "max_score", points(f->max_score));
        json_array_append_new(functions, with_feedback(object, f));
    }
    for (size_t i = 0; i < assignment->deduction_count; i++) {
        const FunctionResult *f = &assignment->deductions[i];
        json_t *object = json_pack("{ss so ss}", "function", f->name, "points",
                                   points(f->max_score), "verdict", verdict_name(f->verdict));
        json_array_append_new(deductions, with_feedback(object, f));
    }
    for (size_t i = 0; i < assignment->note_count; i++) {
        json_array_append_new(notes, checked(json_string(note_text(&assignment->notes[i]))));
    }
    return checked(json_pack("{ss so so so so so ss*}", "name", assignment->name, "score",
                             points(assignment->score), "max_score", points(assignment->max_score),
                             "functions", functions, "deductions", deductions, "notes", notes,
                             "contradiction", assignment->contradiction));
}

char *write_json(const Result *result, const Style *style) {
    (void)style;
    json_t *assignments = json_array();
    for (size_t i = 0; i < result->assignment_count; i++) {
        json_array_append_new(assignments, assignment_json(&result->assignments[i]));
    }
    return dump(json_pack("{si so so sb ss* so ss so}", "format", RESULT_FORMAT, "score",
                          points(result->score), "max_score", points(result->max_score), "complete",
                          result->missing_passes.count == 0, "warning", incomplete_warning(result),
                          "sandbox", list_of(&result->sandbox), "next", next_step(result),
                          "assignments", assignments));
}

static json_t *gradescope_test(const AssignmentResult *assignment, const FunctionResult *function,
                               const char *number, double score, double max_score) {
    return checked(json_pack(
        "{ss ss so so ss ss ss ss}", "name", format("%s: %s", assignment->name, function->name),
        "number", number, "score", points(score), "max_score", points(max_score), "status",
        function->verdict == VERDICT_PASS ? "passed" : "failed", "output",
        function_message(function), "output_format", "text", "visibility", "visible"));
}

char *write_gradescope(const Result *result, const Style *style) {
    (void)style;
    const char *warning = incomplete_warning(result);
    if (warning) { /* no score, so that the grader's fault is not recorded as the student's */
        return dump(json_pack("{ss ss}", "output", warning, "output_format", "text"));
    }
    json_t *tests = json_array();
    Text output = {0};
    for (size_t a = 0; a < result->assignment_count; a++) {
        const AssignmentResult *assignment = &result->assignments[a];
        for (size_t i = 0; i < assignment->function_count + assignment->deduction_count; i++) {
            bool is_given = i >= assignment->function_count;
            const FunctionResult *f = is_given
                                          ? &assignment->deductions[i - assignment->function_count]
                                          : &assignment->functions[i];
            json_array_append_new(tests,
                                  gradescope_test(assignment, f, format("%zu.%02zu", a + 1, i + 1),
                                                  is_given ? -f->max_score : f->score,
                                                  is_given ? 0 : f->max_score));
        }
        for (size_t i = 0; i < assignment->note_count; i++) {
            text_add(&output, "Note: %s\n", note_text(&assignment->notes[i]));
        }
    }
    text_add(&output, "Next: %s", next_step(result));
    return dump(json_pack("{so ss ss so}", "score", points(result->score), "output", output.bytes,
                          "output_format", "text", "tests", tests));
}
