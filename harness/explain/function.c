#include "explain/function.h"

#include "explain/hints.h"
#include "explain/message.h"
#include "explain/not_runnable.h"
#include "explain/runtime_errors.h"
#include "explain/violations.h"
#include "explain/warnings.h"
#include "explain/wrong_answers.h"
#include "judge/judge.h"
#include "table/table.h"

#include <string.h>

enum { MOST_VIOLATIONS_SHOWN = 4, MOST_WARNINGS_SHOWN = 2 };

static void say_violations(Feedback *feedback) {
    const FunctionAnalysis *analysed = feedback->analysed;
    for (size_t i = 0; i < analysed->violation_count && i < MOST_VIOLATIONS_SHOWN; i++) {
        Use use = analysed->violations[i];
        feedback_say(feedback, violation_sentence(&feedback->assignment->restrictions, use));
        feedback_quote(feedback, use.place, 0);
    }
}

static void explain_restriction(Feedback *feedback) {
    Use first = feedback->analysed->violations[0];
    feedback->summary = violation_summary(first);
    feedback->cause = violation_cause(first);
    feedback->behaviour = hash_bytes(HASH_START, feedback->cause, strlen(feedback->cause));
    if (first.place.file != NULL) {
        feedback->place = first.place;
    }
    say_violations(feedback);
}

static bool is_in_own_code(const FunctionAnalysis *analysed, Place place) {
    const Outline *outline = &place.file->outline;
    size_t line_start = outline_offset(outline, place.line, 1);
    size_t line_end = outline_offset(outline, place.line, INT32_MAX);
    for (size_t i = 0; i < analysed->own_code.count; i++) {
        const Definition *body = outline_find(outline, analysed->own_code.items[i]);
        if (body != NULL && line_end >= body->start && line_start < body->end) {
            return true;
        }
    }
    return false;
}

/* The warnings in the function and its helpers, those that matter first. */
static void say_warnings(Feedback *feedback, bool *is_shown) {
    static const WarningWeight WEIGHTS[] = {WARNING_MATTERS, WARNING_MINOR};
    const Build *build = feedback->analysis->build;
    size_t shown = 0;
    for (size_t w = 0; w < COUNT_OF(WEIGHTS); w++) {
        for (size_t i = 0; i < build->warnings.count && shown < MOST_WARNINGS_SHOWN; i++) {
            const Diagnostic *warning = &build->warnings.items[i];
            if (warning_weight(warning) == WEIGHTS[w] && !is_shown[i] &&
                is_in_own_code(feedback->analysed, warning->place)) {
                text_add_paragraph(&feedback->details, "%s", warning_sentence(warning));
                feedback_quote(feedback, warning->place, 0);
                is_shown[i] = true;
                shown++;
            }
        }
    }
}

/* The failed helpers that had a stand-in. A skipped function is nobody's to fix. */
static Strings stand_in_names(const Feedback *feedback) {
    FunctionSet skipped = feedback->judgement->input->rubric.skipped;
    return spec_function_names(feedback->assignment, feedback->outcome->stand_ins & ~skipped);
}

static void explain_pass(Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    Strings stand_ins = stand_in_names(feedback);
    Text summary = {0};
    if (stand_ins.count > 0) {
        text_add(&summary, "right once %s %s fixed", strings_in_words(&stand_ins),
                 stand_ins.count > 1 ? "are" : "is");
    } else {
        text_add(&summary, "right on %s", feedback_all_cases(feedback));
    }
    if (outcome->mistake_is_accepted) {
        text_add(&summary, " (lenient)");
        feedback_say(feedback,
                     format("Accepted by the lenient reading. %s", feedback->mistake->explanation));
    }
    size_t checked = outcome->checked[CHECKER_MEMCHECK];
    if (checked > 0 && checked < outcome->checked[CHECKER_NATIVE]) {
        text_add(&summary, "; it is slow, so Valgrind checked %s of them and the sanitizers %s",
                 with_commas(checked), with_commas(outcome->checked[CHECKER_SANITIZERS]));
    }
    feedback->summary = summary.bytes;
}

static void explain_not_started(Feedback *feedback, bool *is_warning_shown) {
    feedback->summary = "not started";
    feedback->cause = "It is still the stub.";
    if (!feedback->analysed->has_stub_text) {
        feedback->summary = "does no more than the stub";
        feedback_say(feedback, "It has been edited, but compiles to the same code as the stub: "
                               "nothing in it has any effect yet.");
        WordedHint worded = feedback_hint(feedback);
        feedback->hint = worded.hint;
        feedback_say_hint(feedback, &worded);
        say_warnings(feedback, is_warning_shown);
    }
}

static void say_example_name(Feedback *feedback) {
    const AssignmentCases *cases = feedback->judgement->input->cases;
    FOR_EACH (const NamedExample *example, cases->examples) {
        const char *name = row_text(cases, cases->rows.items[example->row].name);
        if (example->function == feedback->index && example->index == feedback->outcome->shown &&
            name != NULL && name[0] != '\0') {
            text_add_paragraph(&feedback->details, "This is the example \"%s\".",
                               printable_line(name));
            return;
        }
    }
}

static void say_which_helpers_ran(Feedback *feedback) {
    Strings stand_ins = stand_in_names(feedback);
    Strings unreplaced = spec_function_names(feedback->assignment, feedback->outcome->unreplaced);
    bool has_own_helpers = feedback->analysed->own_code.count > 1;
    if (feedback->outcome->may_be_layout && spec_has_drivers(feedback->assignment)) {
        text_add_paragraph(&feedback->details,
                           "It was run with the reference's %s, which may lay out its blocks in "
                           "another way than you do. Get yours working first, and grade again.",
                           strings_in_words(&stand_ins));
    } else if (stand_ins.count > 0 && unreplaced.count == 0 && !has_own_helpers) {
        text_add_paragraph(&feedback->details,
                           "The bug is in %s itself: it also fails with a correct %s.",
                           feedback->function->name, strings_in_words(&stand_ins));
    } else if (stand_ins.count > 0) {
        text_add_paragraph(&feedback->details, "It also fails with a correct %s.",
                           strings_in_words(&stand_ins));
    }
    if (unreplaced.count > 0) {
        text_add_paragraph(&feedback->details,
                           "It was run with your own %s, which may be the cause.",
                           strings_in_words(&unreplaced));
    }
}

/* The helpers that it could not be judged apart from, and that are known to be at fault. */
static Strings helpers_waited_for(const Feedback *feedback) {
    FunctionSet helpers = feedback->outcome->may_be_right ? feedback->outcome->unreplaced : 0;
    for (size_t i = 0; i < feedback->assignment->function_count; i++) {
        if (feedback->judgement->outcomes[i].may_be_right) {
            helpers &= ~FUNCTION_BIT(i);
        }
    }
    return spec_function_names(feedback->assignment, helpers);
}

static void say_that_it_may_be_right(Feedback *feedback) {
    Strings at_fault = helpers_waited_for(feedback);
    if (at_fault.count > 0) {
        feedback->summary = format("may be right once %s %s fixed", strings_in_words(&at_fault),
                                   at_fault.count > 1 ? "are" : "is");
    }
    Strings own = spec_function_names(feedback->assignment, feedback->outcome->unreplaced);
    text_add_paragraph(&feedback->details,
                       "It was run with your own %s, and may be right once %s. The public cases "
                       "lack an answer that it needs, so only your instructor's grading will "
                       "judge it apart.",
                       strings_in_words(&own), own.count > 1 ? "those are" : "that is");
}

static void say_what_it_does_alone(Feedback *feedback) {
    AloneResult alone = feedback->evidence->alone;
    if (alone != ALONE_THE_SAME && feedback->hint.text != NULL) {
        feedback_say(feedback, "This case fails as it does only after the calls before it.");
    } else if (alone != ALONE_THE_SAME) {
        feedback_say(
            feedback,
            format("Run alone, this case %s. So something lasts from one call to the "
                   "next: look for a static or global variable.",
                   alone == ALONE_OTHER_ANSWER ? "gets another answer" : "gives no such error"));
    }
    feedback_add_printed(feedback, feedback->evidence->printed);
}

static bool is_on_a_line_of(const WordedHint *worded, Place place) {
    for (size_t i = 0; i < worded->places.count; i++) {
        if (is_same_place(place, worded->places.items[i])) {
            return true;
        }
    }
    return false;
}

/* On the hint's line, a warning would only repeat a rule of C that the hint states. On another
 * line, it would draw the eye away from a repair. */
static void pass_over_warnings(const Feedback *feedback, const WordedHint *worded, bool *is_shown) {
    const Build *build = feedback->analysis->build;
    for (size_t i = 0; i < build->warnings.count; i++) {
        Place place = build->warnings.items[i].place;
        if (is_on_a_line_of(worded, place)) {
            is_shown[i] |= worded->states_rule;
        } else if (worded->is_repair && place.file != NULL) {
            is_shown[i] |= is_in_own_code(feedback->analysed, place);
        }
    }
}

static void explain_failed_run(Feedback *feedback, bool *is_warning_shown) {
    WordedHint worded = feedback_hint(feedback);
    feedback->hint = worded.hint;
    feedback->diagnosis = worded.diagnosis;
    if (feedback->mistake != NULL && !feedback->outcome->mistake_is_accepted) {
        const char *explanation = feedback->mistake->explanation;
        feedback->diagnosis = (Diagnosis){.headline = explanation, .key = explanation};
    }
    if (feedback->outcome->verdict == VERDICT_WRONG) {
        explain_wrong(feedback);
    } else {
        explain_runtime_error(feedback);
    }
    if (feedback->cause == NULL) {
        feedback->cause = format("It is %s.", feedback->summary);
    }
    if (feedback->outcome->error.kind == ERROR_UNINITIALISED && worded.places.count == 1 &&
        feedback->evidence->site.function == NULL) {
        feedback->place =
            worded.places.items[0]; /* Memcheck has no line for a value in the answer */
    }
    say_example_name(feedback);
    feedback_say_hint(feedback, &worded);
    if (worded.hint.text == NULL && feedback->mistake == NULL) {
        feedback_say_last_return(feedback);
    }
    pass_over_warnings(feedback, &worded, is_warning_shown);
    say_warnings(feedback, is_warning_shown);
    say_violations(feedback);
    if (feedback->outcome->may_be_right) {
        say_that_it_may_be_right(feedback);
    } else if (!worded.is_in_helper) {
        say_which_helpers_ran(feedback);
    }
    say_what_it_does_alone(feedback);
}

/* The outcome that is explained has seen no hidden case, and this adds only that one failed. */
static void say_hidden_failure(Feedback *feedback) {
    if (feedback->outcome->verdict != VERDICT_PASS) {
        feedback_say(feedback, "It also fails a hidden case.");
        return;
    }
    feedback->summary = "fails a hidden case";
    feedback_say(feedback,
                 "It is right on every case that you can run, and fails one that is hidden. "
                 "Read its contract again, and think of the inputs that you have not tried.");
}

static void explain_outcome(Feedback *feedback, bool *is_warning_shown) {
    const Outcome *graded = &feedback->judgement->graded[feedback->index];
    Verdict verdict = feedback->outcome->verdict;
    bool fails_hidden_case = graded->credit < feedback->outcome->credit ||
                             (verdict == VERDICT_PASS && graded->verdict != VERDICT_PASS);
    if (verdict == VERDICT_PASS && !fails_hidden_case) {
        explain_pass(feedback);
    } else if (verdict == VERDICT_RESTRICTION) {
        explain_restriction(feedback);
    } else if (verdict == VERDICT_NOT_STARTED) {
        explain_not_started(feedback, is_warning_shown);
    } else if (verdict_is_failed_run(verdict)) {
        explain_failed_run(feedback, is_warning_shown);
    } else if (verdict != VERDICT_PASS) {
        explain_not_runnable(feedback);
    }
    if (fails_hidden_case) {
        say_hidden_failure(feedback);
    }
    if (feedback->function->is_given && graded->verdict != VERDICT_PASS) {
        feedback_say(feedback, "This function was given to you, and must keep its name and "
                               "behaviour. Put it back as it was.");
    }
}

static const char *without_last_empty_lines(Text *details) {
    char *text = text_string(details);
    while (ends_with(text, "\n\n")) {
        text[strlen(text) - 1] = '\0';
    }
    return text;
}

static void set_counts(FunctionResult *result, const Outcome *outcome) {
    bool was_run = outcome->verdict == VERDICT_PASS || outcome->verdict == VERDICT_RESTRICTION ||
                   verdict_is_failed_run(outcome->verdict);
    /* What an uninitialised value does to the counts is luck. */
    if (!was_run || outcome->error.kind == ERROR_UNINITIALISED) {
        return;
    }
    result->failed = outcome->failed;
    memcpy(result->checked, outcome->checked, sizeof result->checked);
}

static void set_shown_case(FunctionResult *result, const Feedback *feedback) {
    const AssignmentCases *cases = feedback->judgement->input->cases;
    const TableRow *row = case_row(cases, feedback->index, feedback->outcome->shown);
    const char *board = row_text(cases, row->board);
    result->call = feedback->call;
    result->expected = feedback->expected;
    result->returned = feedback->returned;
    result->case_place = format("%s:%u", row_text(cases, row->file), row->line);
    result->is_hidden_case = equal(row_text(cases, row->file), HIDDEN_FILE);
    if (board != NULL) {
        result->board = printable_line(board_as_drawn(board));
        result->board_columns = feedback->assignment->board_columns;
        result->board_name =
            printable_line(board_name(spec_board_shape(feedback->assignment), board));
    }
}

FunctionResult explain_function(const Judgement *judgement, size_t function,
                                bool *is_warning_shown) {
    Feedback feedback = feedback_begin(judgement, function);
    explain_outcome(&feedback, is_warning_shown);

    const Outcome *outcome = feedback.outcome;
    const Outcome *graded = &judgement->graded[function];
    Points points = function_points(judgement->input, function, graded);
    FunctionResult result = {.name = feedback.function->name,
                             .verdict = outcome->verdict,
                             .score = points.score,
                             .max_score = points.max_score,
                             .cases = case_count(judgement->input, function),
                             .summary = feedback.summary,
                             .details = without_last_empty_lines(&feedback.details),
                             .raw = feedback.raw,
                             .file = feedback.place.file != NULL ? feedback.place.file->name : NULL,
                             .line = feedback.place.line,
                             .column = feedback.column,
                             .stand_ins = stand_in_names(&feedback),
                             .waits_for = helpers_waited_for(&feedback),
                             .hint = feedback.hint,
                             .original = feedback.original};
    set_counts(&result, outcome);
    if (outcome->verdict == VERDICT_PASS && graded->verdict != VERDICT_PASS) {
        result.verdict = VERDICT_WRONG; /* the true one would tell something of the hidden case */
    }
    if (result.verdict != VERDICT_PASS) {
        result.cause = feedback.cause;
        result.behaviour = behaviour_key(result.verdict, feedback.behaviour);
        result.wrong_answers = feedback.wrong_answers;
        result.diagnosis = feedback.diagnosis;
    }
    if (verdict_is_failed_run(outcome->verdict) && outcome->shown != NO_CASE) {
        set_shown_case(&result, &feedback);
    }
    return result;
}
