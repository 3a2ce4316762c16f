#include "explain/wrong_answers.h"

#include "explain/cases.h"
#include "explain/likeness.h"
#include "lab/lab.h"

#include <string.h>

bool calls_srand(const FunctionAnalysis *analysed) {
    return strings_contain(&analysed->library_calls, "srand");
}

void say_reads_input(Feedback *feedback) {
    feedback_say(feedback, "It reads from the keyboard, so a program that calls it would wait for "
                           "someone to type. Its input comes in its parameters.");
    Place place = feedback->analysed->input_call.place;
    feedback_quote(feedback, place, 0);
    if (place.file != NULL) {
        feedback->place = place;
    }
}

static void say_changed_input(Feedback *feedback, const CaseView *view, const Observed *observed) {
    const ValueSpec *parameter = &view->call->parameters[observed->changed_parameter];
    feedback_say(feedback,
                 format("It changed its input, %s, which it may only read.", parameter->name));
    const char *before = value_shown(parameter, view->arguments[observed->changed_parameter]);
    const char *after = value_shown(parameter, observed->changed);
    if (equal(before, after)) {
        feedback_say(feedback, "The change is in a part that is not shown here, such as the room "
                               "behind a string's NUL.");
    } else {
        text_add(&feedback->details, "before  %s\nafter   %s\n", before, after);
    }
}

static void say_printed_difference(Feedback *feedback, Value expected, Value actual, size_t at) {
    const char *wanted = expected.bytes;
    size_t line = 1;
    size_t column = 1;
    for (size_t i = 0; i < at; i++) {
        line += wanted[i] == '\n';
        column = wanted[i] == '\n' ? 1 : column + 1;
    }
    const char *where = format("line %zu, character %zu", line, column);
    const char *printed = actual.bytes;
    if (actual.size == 0) {
        feedback_say(feedback, "It printed nothing to stdout, where printf writes.");
    } else if (at == actual.size) {
        feedback_say(feedback, format("Its output stops at %s, where %s should follow.", where,
                                      c_character(wanted[at])));
    } else if (at == expected.size) {
        feedback_say(feedback, format("Its output should end at %s, but goes on with %s.", where,
                                      c_character(printed[at])));
    } else {
        feedback_say(feedback, format("Its output first differs at %s: %s, which should be %s.",
                                      where, c_character(printed[at]), c_character(wanted[at])));
    }
}

static bool is_junk(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != JUNK_BYTE) {
            return false;
        }
    }
    return true;
}

static const char *element_shown(const TypeSpec *type, const uint8_t *bytes) {
    return type->kind == TYPE_CHARACTER ? c_character((char)*bytes) : element_as_c(type, bytes);
}

/* How the student's code would name the part that differs: "group[2].name", "point->x", "*count".
 * `at` is the offset of its element in an array. */
static const char *name_of_part(const ValueSpec *spec, size_t at, const char *path) {
    if (spec->shape != SHAPE_ONE) {
        path = format("[%zu]%s", at / spec->type->size, path);
    }
    if (!is_written(spec)) {
        return format("%s of the result", path[0] == '.' ? format("the member %s", path + 1)
                                                         : format("element %s", path));
    }
    if (path[0] == '.') {
        return format("%s->%s", spec->name, path + 1);
    }
    return format("%s%s%s", path[0] == '\0' ? "*" : "", spec->name, path);
}

static void say_element_difference(Feedback *feedback, const CallSpec *call, const ValueSpec *spec,
                                   Value expected, Value actual, size_t at) {
    Difference difference = find_difference(call, spec->type, (const char *)expected.bytes + at,
                                            (const char *)actual.bytes + at);
    const char *part = name_of_part(spec, at, difference.path);
    const char *wanted = element_shown(difference.type, difference.expected);
    bool is_all_of_it = spec->shape == SHAPE_ONE && difference.path[0] == '\0';
    if (is_written(spec) && is_junk(difference.actual, difference.type->size)) {
        const char *how_shown = spec->shape == SHAPE_STRING ? " (shown as ?)" : "";
        const char *holder = spec->shape == SHAPE_ONE ? "It" : "The array";
        feedback_say(feedback, format("%s should be %s, and was never written%s. %s holds junk "
                                      "until the function fills it.",
                                      part, wanted, how_shown, holder));
    } else if (!is_all_of_it) {
        feedback_say(feedback,
                     format("The first difference is at %s: %s, which should be %s.", part,
                            element_shown(difference.type, difference.actual), wanted));
    }
}

/* A small result can be compared at a glance, and checks.c's own words have no indexes. */
static bool is_worth_pointing_into(const ValueSpec *spec) {
    if (spec->show != NULL && spec->shape != SHAPE_STRING) {
        return false;
    }
    return spec->passing != BY_VALUE || (spec->type->kind == TYPE_STRUCT && spec->type->count > 2);
}

/* Points into the first array, struct, string or output that is wrong. */
static void say_first_difference(Feedback *feedback, const CaseView *view,
                                 const Observed *observed) {
    const CallSpec *call = view->call;
    for (size_t i = 0; i < call->answer_count; i++) {
        const ValueSpec *spec = call->answers[i];
        Value expected = case_expected(view, i);
        Value actual = observed->answers[i];
        if (!is_worth_pointing_into(spec) || expected.bytes == NULL || actual.bytes == NULL ||
            answer_matches(call, spec, expected, actual)) {
            continue;
        }
        if (as_place(expected) != NULL && as_place(actual) == NULL) {
            feedback_say(feedback, "The pointer must point into the argument itself. Yours points "
                                   "elsewhere, such as at a copy.");
        }
        if (as_place(expected) != NULL || as_place(actual) != NULL) {
            return;
        }
        size_t at = first_difference(call, spec, expected, actual);
        if (spec == &PRINTED_TEXT) {
            say_printed_difference(feedback, expected, actual, at);
        } else if (at + spec->type->size <= actual.size && at < expected.size) {
            say_element_difference(feedback, call, spec, expected, actual, at);
        }
        return;
    }
}

static const char *summary_of(const Feedback *feedback, bool has_answer) {
    const Outcome *outcome = feedback->outcome;
    if (outcome->ending != ENDING_FINISHED) {
        return "wrong";
    }
    if (outcome->read_input) {
        return "reads the keyboard";
    }
    if (!has_answer) {
        return "its results are wrong taken together";
    }
    bool fails_all = outcome->failed == case_count(feedback->judgement->input, feedback->index);
    if (fails_all) {
        return format("wrong on %s", feedback_all_cases(feedback));
    }
    return format("wrong on %s of %s", with_commas(outcome->failed), feedback_case_count(feedback));
}

static void say_reseeds(Feedback *feedback) {
    const char *who = "It";
    for (size_t i = 0; i < feedback->assignment->function_count; i++) {
        if (!calls_srand(feedback->analysed) && set_has(feedback->analysed->calls, i) &&
            calls_srand(&feedback->analysis->functions[i])) {
            who = format("Its helper %s", feedback->assignment->functions[i].name);
            break;
        }
    }
    feedback_say(feedback,
                 format("%s calls srand each time. Reseeding restarts the random numbers, "
                        "so calls close in time get the same ones. Only main should call srand.",
                        who));
}

/* What is wrong with the one call that is shown. Returns true if that needs no more said. */
static bool explain_call(Feedback *feedback, const Observed *observed,
                         const KnownMistake *mistake) {
    CaseView view = feedback_case(feedback, feedback->outcome->shown);
    if (observed->ending == CALL_RETURNED_ARGUMENT) {
        feedback_say(feedback, "It returned a pointer into its own argument. The caller frees the "
                               "result, so it must be a new block from malloc.");
        return true;
    }
    bool changed_input = mistake == NULL && observed->changed_parameter >= 0;
    if (changed_input) {
        say_changed_input(feedback, &view, observed);
    }
    bool is_swap = mistake != NULL && mistake->swapped[0] != mistake->swapped[1];
    if (view.call->property == NULL && !is_swap && observed->ending == CALL_RETURNED) {
        say_first_difference(feedback, &view, observed);
    }
    return changed_input || mistake != NULL;
}

void explain_wrong(Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    const KnownMistake *mistake = outcome->mistake_is_accepted ? NULL : feedback->mistake;
    Observed observed;
    bool has_answer = feedback_observed(feedback, outcome->shown, &observed);
    feedback->summary = summary_of(feedback, has_answer);
    set_behaviour(feedback);

    if (outcome->shown != NO_CASE) {
        bool shows_answer = has_answer && outcome->is_wrong[outcome->shown];
        feedback_show_case(feedback, outcome->shown, shows_answer ? &observed : NULL);
    }
    if (outcome->read_input) {
        say_reads_input(feedback);
        return;
    }
    if (mistake != NULL) {
        feedback_say(feedback, mistake->explanation);
    }
    if (outcome->reseeds && feedback->assignment->calls[feedback->index].property != NULL) {
        say_reseeds(feedback);
    }
    if (has_answer && observed.ending == CALL_FELL_OFF) {
        feedback_say(feedback, "It, or a helper of yours, ended without a return value, so the "
                               "caller gets junk. Every path through a function needs one.");
    } else if (outcome->reason[0] != '\0') {
        feedback_say(feedback, printable_lines(outcome->reason));
    }
    if (has_answer && !explain_call(feedback, &observed, mistake)) {
        say_what_failures_share(feedback);
    }
    if (outcome->mistake_is_accepted) {
        feedback_say(feedback, format("The lenient reading would accept this, if it held on every "
                                      "case: %s",
                                      feedback->mistake->explanation));
    }
}
