/* The JSON formats: our own, the same with more for tttcourse, and Gradescope's results.json. None
 * depends on where the submission lies, so the same files always give the same bytes. */
#include "report/internal.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { RESULT_FORMAT = 1 };

/* Jansson gives NULL for a value that it cannot make. That must not leave a field out silently. */
static void require(bool has_worked) {
    if (!has_worked) {
        fault("cannot write the result as JSON");
    }
}

static void set(json_t *object, const char *key, json_t *value) {
    require(json_object_set_new(object, key, value) == 0);
}

static void append(json_t *list, json_t *value) {
    require(json_array_append_new(list, value) == 0);
}

/* Leaves the key out if the text is NULL. */
static void set_text(json_t *object, const char *key, const char *text) {
    if (text) {
        set(object, key, json_string(text));
    }
}

static void set_count(json_t *object, const char *key, size_t count) {
    set(object, key, json_integer((json_int_t)count));
}

/* A whole number is written without ".0". */
static void set_points(json_t *object, const char *key, double points) {
    json_int_t whole = (json_int_t)points;
    set(object, key, points == (double)whole ? json_integer(whole) : json_real(points));
}

static void set_list(json_t *object, const char *key, const Strings *strings) {
    json_t *list = json_array();
    FOR_EACH (const char *string, *strings) {
        append(list, json_string(string));
    }
    set(object, key, list);
}

static void set_place(json_t *object, const char *file, int line) {
    set_text(object, "file", file);
    if (file && line > 0) {
        set_count(object, "line", (size_t)line);
    }
}

/* Frees the value. */
static char *dump(json_t *root) {
    char *dumped = json_dumps(root, JSON_INDENT(1) | JSON_REAL_PRECISION(10));
    require(dumped != NULL);
    char *text = format("%s\n", dumped);
    free(dumped);
    json_decref(root);
    return text;
}

/* The fields that a function and a deduction have in common. */
static void set_feedback(json_t *object, const Advice *advice, Failure entry) {
    const FunctionResult *function = entry.function;
    set_count(object, "cases", function->cases);
    set_count(object, "failed", function->failed);
    set_text(object, "message", message_with_advice(advice, entry));
    set_text(object, "summary", function->summary);
    json_t *checked = json_object();
    for (Checker checker = 0; checker < CHECKER_COUNT; checker++) {
        set_count(checked, checker_name(checker), function->checked[checker]);
    }
    set(object, "checked", checked);
    set_list(object, "stand_ins", &function->stand_ins);
    set_place(object, function->file, function->line);
    set_text(object, "same_as", function->same_as);
    set_text(object, "cause", function->cause);
    set_text(object, "behaviour", function->behaviour);
    set_text(object, "wrong_answers", function->wrong_answers);
    set_text(object, "board", function->board);
    if (function->board && function->board_columns > 0) {
        set_count(object, "board_columns", function->board_columns);
    }
    set_text(object, "call", function->call);
    set_text(object, "expected", function->expected);
    set_text(object, "returned", function->returned);
    if (function->hint.text) {
        json_t *hint = json_object();
        set_place(hint, function->hint.file, function->hint.line);
        set_text(hint, "text", function->hint.text);
        set_text(hint, "kind", function->hint.kind);
        set(object, "hint", hint);
    }
}

static json_t *functions_json(const Advice *advice, const AssignmentResult *assignment) {
    json_t *list = json_array();
    FOR_EACH (const FunctionResult *function, assignment->functions) {
        json_t *object = json_object();
        set_text(object, "name", function->name);
        set_text(object, "verdict", verdict_name(function->verdict));
        set_points(object, "score", function->score);
        set_points(object, "max_score", function->max_score);
        set_feedback(object, advice, (Failure){assignment, function});
        append(list, object);
    }
    return list;
}

static json_t *deductions_json(const Advice *advice, const AssignmentResult *assignment) {
    json_t *list = json_array();
    FOR_EACH (const FunctionResult *given, assignment->deductions) {
        json_t *object = json_object();
        set_text(object, "function", given->name);
        set_points(object, "points", given->max_score);
        set_text(object, "verdict", verdict_name(given->verdict));
        set_feedback(object, advice, (Failure){assignment, given});
        append(list, object);
    }
    return list;
}

static json_t *assignment_json(const Advice *advice, const AssignmentResult *assignment) {
    Strings notes = {0};
    FOR_EACH (const Note *note, assignment->notes) {
        strings_add(&notes, note_text(note));
    }
    json_t *object = json_object();
    set_text(object, "name", assignment->name);
    set_points(object, "score", assignment->score);
    set_points(object, "max_score", assignment->max_score);
    set(object, "functions", functions_json(advice, assignment));
    set(object, "deductions", deductions_json(advice, assignment));
    set_list(object, "notes", &notes);
    set_text(object, "contradiction", assignment->contradiction);
    if (assignment->sources.count > 0) {
        set_list(object, "sources", &assignment->sources);
    }
    set_text(object, "fingerprint", assignment->fingerprint);
    if (assignment->instructor_notes.count > 0) {
        set_list(object, "instructor_notes", &assignment->instructor_notes);
    }
    return object;
}

/* The same advice with a placeholder for each path. */
static Advice advice_without_paths(const Advice *advice) {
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

static json_t *result_json(const Result *result, const Style *style) {
    Advice advice = advice_without_paths(&style->advice);
    json_t *assignments = json_array();
    FOR_EACH (const AssignmentResult *assignment, result->assignments) {
        append(assignments, assignment_json(&advice, assignment));
    }
    json_t *root = json_object();
    set_count(root, "format", RESULT_FORMAT);
    set_points(root, "score", result->score);
    set_points(root, "max_score", result->max_score);
    set(root, "complete", json_boolean(is_full_check(result)));
    set_text(root, "warning", incomplete_warning(&advice, result));
    set_list(root, "sandbox", &result->sandbox);
    set_text(root, "next", next_step(result));
    set(root, "assignments", assignments);
    return root;
}

char *write_json(const Result *result, const Style *style) {
    return dump(result_json(result, style));
}

static void set_diagnoses(json_t *list, const FunctionResult *functions) {
    size_t i;
    json_t *object;
    json_array_foreach(list, i, object) {
        const Diagnosis *diagnosis = &functions[i].diagnosis;
        if (diagnosis->headline != NULL) {
            const char *key = diagnosis->key;
            if (diagnosis->needs_same_behaviour) {
                key = format("%s %s", key, functions[i].behaviour);
            }
            uint64_t hash = hash_bytes(HASH_START, key, strlen(key));
            set_text(object, "diagnosis", diagnosis->headline);
            set_text(object, "diagnosis_key", format("%016" PRIx64, hash));
        }
        if (functions[i].is_hidden_case) {
            set(object, "is_hidden_case", json_true());
        }
    }
}

/* The text report as it would be if only this assignment had been graded. */
static const char *report_on(const Result *result, AssignmentResult assignment,
                             const Style *style) {
    Result alone = *result;
    alone.assignments.items = &assignment;
    alone.assignments.count = 1;
    alone.score = assignment.score;
    alone.max_score = assignment.max_score;
    alone.is_selection |= result->assignments.count > 1;
    return write_text(&alone, style);
}

/* A student's assignments may come from several uploads, so each has a text report of its own. */
char *write_class(const Result *result, const Style *style) {
    json_t *root = result_json(result, style);
    size_t i;
    json_t *object;
    json_array_foreach(json_object_get(root, "assignments"), i, object) {
        const AssignmentResult *assignment = &result->assignments.items[i];
        set_diagnoses(json_object_get(object, "functions"), assignment->functions.items);
        set_diagnoses(json_object_get(object, "deductions"), assignment->deductions.items);
        const char *report = report_on(result, *assignment, style);
        set_text(object, "report", report);
        const char *concealed = report;
        if (result->concealed != NULL && result->concealed[i].name != NULL) {
            concealed = report_on(result, result->concealed[i], style);
        }
        if (!equal(concealed, report)) {
            set_text(object, "concealed_report", concealed);
        }
    }
    return dump(root);
}

/* Gradescope's own default would read "<stdio.h>" as HTML. */
static void set_output(json_t *object, const char *output) {
    set_text(object, "output", output);
    set_text(object, "output_format", "text");
}

static json_t *gradescope_test(const AssignmentResult *assignment, size_t assignment_number,
                               size_t index) {
    static const Advice NO_ADVICE = {.kind = ADVICE_NONE};
    const FunctionResult *function = entry_at(assignment, index);
    json_t *test = json_object();
    set_text(test, "name", format("%s: %s", assignment->name, function->name));
    set_text(test, "number", format("%zu.%02zu", assignment_number, index + 1));
    if (index < assignment->functions.count) {
        set_points(test, "score", function->score);
        set_points(test, "max_score", function->max_score);
    } else {
        set_points(test, "score", -function->max_score);
        set_points(test, "max_score", 0);
    }
    set_text(test, "status", costs_points(function) ? "failed" : "passed");
    set_output(test, message_with_advice(&NO_ADVICE, (Failure){assignment, function}));
    set_text(test, "visibility", "visible");
    return test;
}

/* Nobody can type a command on Gradescope, so this suggests none, whatever the style says. */
char *write_gradescope(const Result *result, const Style *style) {
    (void)style;
    json_t *root = json_object();
    if (!is_full_check(result)) {
        /* No score, so that the grader's fault is not recorded as the student's. */
        set_output(root, incomplete_warning(&(Advice){.kind = ADVICE_NONE}, result));
        set(root, "tests", json_array()); /* which Gradescope then requires */
        return dump(root);
    }
    json_t *tests = json_array();
    Text output = {0};
    for (size_t a = 0; a < result->assignments.count; a++) {
        const AssignmentResult *assignment = &result->assignments.items[a];
        for (size_t i = 0; i < entry_count(assignment); i++) {
            append(tests, gradescope_test(assignment, a + 1, i));
        }
        FOR_EACH (const Note *note, assignment->notes) {
            text_add(&output, "Note: %s\n", note_text(note));
        }
    }
    text_add(&output, "Next: %s", next_step(result));
    set_points(root, "score", result->score);
    set_output(root, output.bytes);
    set(root, "tests", tests);
    return dump(root);
}
