/* The result of one function. It picks the words by the verdict, and adds what goes with any
 * failed run: the hint, warnings, broken restrictions, and which helpers it was run with. */
#include "explain/internal.h"

#include <string.h>

/* The failed helpers that had a stand-in. A skipped function is nobody's to fix. */
static Strings stand_in_names(const Feedback *feedback) {
    FunctionSet skipped = feedback->input->rubric.skipped;
    return spec_function_names(feedback->assignment, feedback->outcome->stand_ins & ~skipped);
}

Strings needed_fixes(const Judgement *judgement, size_t function) {
    const Outcome *outcome = &judgement->outcomes[function];
    Place repaired = outcome->right_once_fixed;
    FunctionSet functions = outcome->stand_ins & ~judgement->input->rubric.skipped;
    functions |= repaired.file == NULL ? outcome->paid_by : 0;
    Strings fixes = spec_function_names(judgement->input->assignment, functions);
    if (repaired.file != NULL) {
        bool is_own_file = repaired.file == judgement->analysis->functions[function].place.file;
        const char *of_file = is_own_file ? "" : format(" of %s", repaired.file->name);
        strings_add(&fixes, format("line %d%s", repaired.line, of_file));
    }
    return fixes;
}

static void explain_pass(Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    Strings fixes = needed_fixes(feedback->judgement, feedback->index);
    Text summary = {0};
    if (fixes.count > 0) {
        text_add(&summary, "right once %s %s fixed", strings_in_words(&fixes),
                 fixes.count > 1 ? "are" : "is");
    } else {
        text_add(&summary, "right on %s", feedback_all_cases(feedback));
    }
    if (outcome->mistake_is_accepted) {
        text_add(&summary, " (lenient)");
        feedback_say(feedback, "Accepted by the lenient reading. %s",
                     feedback->mistake->explanation);
    }
    size_t checked = outcome->checked[CHECKER_MEMCHECK];
    if (checked > 0 && checked < outcome->checked[CHECKER_NATIVE]) {
        text_add(&summary, "; it is slow, so Valgrind checked %s of them and the sanitizers %s",
                 with_commas(checked), with_commas(outcome->checked[CHECKER_SANITIZERS]));
    }
    feedback->result.summary = summary.bytes;
}

static void explain_not_started(Feedback *feedback) {
    feedback->result.summary = "not started";
    feedback->result.cause = "It is still the stub.";
    if (!feedback->analysed->has_stub_text) {
        feedback->result.summary = "does no more than the stub";
        feedback_say(feedback, "Nothing that you have written in it has any effect yet.");
        WordedHint worded = feedback_hint(feedback);
        feedback_say_hint(feedback, &worded);
        say_warnings(feedback);
    }
}

static void say_example_name(Feedback *feedback) {
    FOR_EACH (const NamedExample *example, feedback->cases->examples) {
        const char *name =
            row_text(feedback->cases, feedback->cases->rows.items[example->row].name);
        if (example->function == feedback->index && example->index == feedback->outcome->shown &&
            name != NULL && name[0] != '\0') {
            feedback_say(feedback, "This is the example \"%s\".", printable_line(name));
            return;
        }
    }
}

static void say_which_helpers_ran(Feedback *feedback) {
    if (feedback->outcome->ending == ENDING_NOT_LOADED ||
        feedback->outcome->stage == STAGE_LOADING) {
        return; /* none did */
    }
    Strings stand_ins = stand_in_names(feedback);
    Strings unreplaced = spec_function_names(feedback->assignment, feedback->outcome->unreplaced);
    if (feedback->outcome->may_be_layout && spec_has_drivers(feedback->assignment)) {
        feedback_say(feedback,
                     "It was run with the reference's %s, which may lay out its blocks in "
                     "another way than you do. Get yours working first, and grade again.",
                     strings_in_words(&stand_ins));
    } else if (stand_ins.count > 0) {
        feedback_say(feedback, "It also fails with a correct %s.", strings_in_words(&stand_ins));
    }
    if (unreplaced.count > 0) {
        feedback_say(feedback, "It was run with your own %s, which may be the cause.",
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
        feedback->result.summary =
            format("may be right once %s %s fixed", strings_in_words(&at_fault),
                   at_fault.count > 1 ? "are" : "is");
    }
    Strings own = spec_function_names(feedback->assignment, feedback->outcome->unreplaced);
    feedback_say(feedback,
                 "It was run with your own %s, and may be right once %s. Fix that first: only your "
                 "instructor's grading can test this function alone.",
                 strings_in_words(&own), own.count > 1 ? "those are" : "that is");
}

/* Several lines are easier to read as they were printed than in the quotes of an answer. */
static bool has_shown_output(const Feedback *feedback) {
    Text printed = feedback->evidence->printed;
    Observed observed;
    if (feedback->outcome->verdict != VERDICT_WRONG || printed.size == 0 ||
        !feedback_observed(feedback, feedback->outcome->shown, &observed)) {
        return false;
    }
    const CallSpec *call = feedback_case(feedback, feedback->outcome->shown).call;
    return call->prints && call->property == NULL &&
           memchr(printed.bytes, '\n', printed.size - 1) == NULL &&
           observed.answers[printed_position(call)].size == printed.size;
}

static void say_what_it_does_alone(Feedback *feedback) {
    if (keeps_state(feedback) && feedback->result.hint.text != NULL) {
        feedback_say(feedback, "This case fails like this only after earlier calls.");
    } else if (keeps_state(feedback)) {
        feedback_say(feedback, "Run alone, this case does not fail like this. So something lasts "
                               "from one call to the next: look for a static or global variable.");
    }
    if (!has_shown_output(feedback)) {
        feedback_add_printed(feedback);
    }
}

static void turn_to(Feedback *feedback, const Judgement *judgement) {
    feedback->judgement = judgement;
    feedback->outcome = &judgement->outcomes[feedback->index];
    feedback->evidence = &judgement->evidence[feedback->index];
}

static void explain_failed_run(Feedback *feedback) {
    WordedHint worded = feedback_hint(feedback);
    feedback->result.hint = worded.hint;
    feedback->result.diagnosis = worded.diagnosis;
    if (feedback->mistake != NULL && !feedback->outcome->mistake_is_accepted) {
        const char *explanation = feedback->mistake->explanation;
        feedback->result.diagnosis = (Diagnosis){.headline = explanation, .key = explanation};
    }
    const Judgement *graded = feedback->judgement;
    if (feedback->evidence->without_leak != NULL) {
        turn_to(feedback, feedback->evidence->without_leak);
    }
    if (feedback->outcome->verdict == VERDICT_WRONG) {
        explain_wrong(feedback);
    } else {
        explain_runtime_error(feedback);
    }
    if (feedback->result.cause == NULL) {
        feedback->result.cause = format("It is %s.", feedback->result.summary);
    }
    if (feedback->outcome->error.kind == ERROR_UNINITIALISED && worded.places.count == 1 &&
        feedback->evidence->site.function == NULL) {
        /* Memcheck has no line for a value in the answer. */
        feedback->place = worded.places.items[0];
    }
    say_example_name(feedback);
    say_what_it_does_alone(feedback);
    if (worded.is_repair && feedback->evidence->facts.unread.count > 0) {
        say_facts(feedback);
    }
    feedback_say_hint(feedback, &worded);
    if (!worded.is_repair && feedback->mistake == NULL && !say_facts(feedback) &&
        worded.hint.text == NULL) {
        feedback_say_last_return(feedback);
        say_second_case(feedback);
    }
    if (feedback->judgement != graded) {
        turn_to(feedback, graded);
        say_leak_too(feedback);
    }
    pass_over_warnings(feedback, &worded);
    say_warnings(feedback);
    say_violations(feedback);
    if (feedback->outcome->may_be_right) {
        say_that_it_may_be_right(feedback);
    } else if (!worded.is_in_helper) {
        say_which_helpers_ran(feedback);
    }
}

/* The outcome that is explained has seen no hidden case, and this adds only that one failed. */
static void say_hidden_failure(Feedback *feedback) {
    if (feedback->outcome->verdict != VERDICT_PASS) {
        feedback_say(feedback, "It also fails a hidden case.");
        return;
    }
    feedback->result.summary = "fails a hidden case";
    feedback_say(feedback,
                 "It is right on every case that you can run, and fails one that is hidden. "
                 "Read again what it must do, and think of inputs that you have not tried.");
}

static void explain_outcome(Feedback *feedback) {
    const Outcome *graded = &feedback->judgement->graded[feedback->index];
    Verdict verdict = feedback->outcome->verdict;
    bool fails_hidden_case = graded->credit < feedback->outcome->credit ||
                             (verdict == VERDICT_PASS && graded->verdict != VERDICT_PASS);
    if (verdict == VERDICT_PASS && !fails_hidden_case) {
        explain_pass(feedback);
    } else if (verdict == VERDICT_RESTRICTION) {
        explain_restriction(feedback);
    } else if (verdict == VERDICT_NOT_STARTED) {
        explain_not_started(feedback);
    } else if (verdict_is_failed_run(verdict)) {
        explain_failed_run(feedback);
    } else if (verdict != VERDICT_PASS) {
        explain_not_runnable(feedback);
    }
    if (fails_hidden_case) {
        say_hidden_failure(feedback);
    }
    if (feedback->function->is_given && graded->verdict != VERDICT_PASS) {
        feedback_say(feedback,
                     "This %s was given to you, and must keep its %s. Put it back as it was.",
                     feedback->is_run ? "program" : "function",
                     feedback->is_run ? "behaviour" : "name and behaviour");
    }
}

FunctionResult explain_function(const Judgement *judgement, size_t function,
                                bool *is_warning_shown) {
    Feedback feedback = feedback_begin(judgement, function);
    feedback.is_warning_shown = is_warning_shown;
    explain_outcome(&feedback);

    const Outcome *outcome = feedback.outcome;
    const Outcome *graded = &judgement->graded[function];
    Points points = function_points(judgement->input, function, graded);
    FunctionResult result = feedback_end(&feedback);
    result.verdict = outcome->verdict;
    result.score = points.score;
    result.max_score = points.max_score;
    result.cases = case_count(judgement->input, function);
    result.stand_ins = stand_in_names(&feedback);
    result.needed_fixes = needed_fixes(judgement, function);
    result.waits_for = helpers_waited_for(&feedback);
    strings_add_all(&result.waits_for, spec_function_names(feedback.assignment, outcome->paid_by));

    /* What an uninitialised value does to the counts is luck. */
    if (verdict_needs_a_run(outcome->verdict) && outcome->error.kind != ERROR_UNINITIALISED) {
        result.failed = outcome->failed;
        memcpy(result.checked, outcome->checked, sizeof result.checked);
    }
    if (outcome->verdict == VERDICT_PASS && graded->verdict != VERDICT_PASS) {
        result.verdict = VERDICT_WRONG; /* the true one would tell something of the hidden case */
    }
    if (result.verdict == VERDICT_PASS) {
        result.cause = NULL;
    } else {
        result.behaviour = behaviour_key(result.verdict, feedback.behaviour);
    }
    return result;
}
