/* The result of one function. It picks the words by the verdict, and adds what goes with any
 * failed run: the hint, warnings, broken restrictions, and which helpers it was run with. */
#include "explain/internal.h"

#include <string.h>
#include <sys/param.h>

enum { MOST_VIOLATIONS_SHOWN = 4, MOST_WARNINGS_SHOWN = 2 };

/* The words for one violation of an assignment's restrictions. */
typedef struct {
    const char *what;    /* "a call to abs" */
    const char *summary; /* for a function whose only fault it is */
    const char *cause;   /* the same for each violation of that kind */
    const char *rule;    /* NULL for too much data, and for a rejected line */
} Violation;

static const char REJECTED[] = "It does not compile with the course's flags.";

static const char *rule_on_calls(const Restrictions *restrictions) {
    if (restrictions->allowed_calls != NULL) {
        Strings allowed = strings_split(restrictions->allowed_calls, " ");
        return format("allows no library function but %s", strings_in_words(&allowed));
    }
    if (restrictions->forbids_all_calls) {
        return "allows no library functions";
    }
    Strings names = strings_split(restrictions->forbidden_calls, " ");
    return format("forbids %s", strings_in_words(&names));
}

static Violation violation_of(const Restrictions *restrictions, Use use) {
    switch (use.kind) {
    case USE_CALL:
        return (Violation){format("a call to %s", use.name),
                           format("right, but calls %s", use.name), "It calls a library function.",
                           rule_on_calls(restrictions)};
    case USE_VARIABLE:
        return (Violation){format("the new variable %s", use.name),
                           format("right, but declares the variable %s", use.name),
                           "It declares a new variable.",
                           "allows no variables beyond those in the stubs"};
    case USE_GLOBAL:
        return (Violation){format("the global variable %s", use.name),
                           format("right, but uses the global variable %s", use.name),
                           "It uses a global variable.", "allows no variables outside functions"};
    case USE_REJECTED:
        return (Violation){.summary = "right, but the course's flags reject it", .cause = REJECTED};
    default:
        return (Violation){use.name[0] != '\0' ? use.name : "a constant",
                           "right, but holds too much data",
                           "It holds too much constant and static data.", NULL};
    }
}

const char *violation_note(const Restrictions *restrictions, Use use) {
    return format("%s is against the restrictions. No function of yours is charged with it.",
                  violation_of(restrictions, use).what);
}

/* `previous` is the rejection that has just been explained, or NULL. */
static void say_rejection(Feedback *feedback, const Diagnostic *rejection,
                          const Diagnostic *previous) {
    if (previous == NULL) {
        feedback_say(feedback, "This assignment must compile with %s.",
                     feedback->assignment->restrictions.compile_flags);
    }
    Place place = rejection->place;
    bool changes_file = place.file != (previous ? previous->place.file : feedback->place.file);
    if (previous == NULL || changes_file || !equal(previous->message, rejection->message)) {
        const char *of_file = changes_file ? format(" of %s", place.file->name) : "";
        feedback_say(feedback, "Line %d%s: %s", place.line, of_file, rejection_words(rejection));
    }
    feedback_quote(feedback, place, 0);

    const Build *build = feedback->analysis->build;
    for (size_t i = 0; i < build->warnings.count; i++) {
        const Diagnostic *warning = &build->warnings.items[i];
        feedback->is_warning_shown[i] |=
            is_same_place(warning->place, place) && warning->column == rejection->column;
    }
}

FunctionResult explain_loose_rejections(const Analysis *analysis, CompileDeduction deduction,
                                        bool *is_warning_shown) {
    const Diagnostic *rejections = deduction.rejections.items;
    Feedback feedback = {.analysis = analysis,
                         .assignment = analysis->build->assignment,
                         .place = rejections[0].place,
                         .result = {.name = "compile",
                                    .is_whole_file = true,
                                    .verdict = VERDICT_RESTRICTION,
                                    .max_score = deduction.points,
                                    .summary = "the course's flags reject the file",
                                    .cause = REJECTED}};
    feedback.is_warning_shown = is_warning_shown;
    for (size_t i = 0; i < deduction.rejections.count && i < MOST_VIOLATIONS_SHOWN; i++) {
        say_rejection(&feedback, &rejections[i], i > 0 ? &rejections[i - 1] : NULL);
    }
    feedback_say(&feedback, "No function of yours is charged with this. It costs points once, "
                            "however many such lines there are.");
    feedback.result.behaviour =
        behaviour_key(VERDICT_RESTRICTION, hash_bytes(HASH_START, REJECTED, strlen(REJECTED)));
    return feedback_end(&feedback);
}

/* "the new variable a", or "the new variables a, b and c" for the `count` that are of its kind. */
static const char *what_they_are(const Restrictions *restrictions, const Use *uses, size_t count) {
    Strings names = {0};
    for (size_t i = 0; i < count; i++) {
        strings_add_once(&names, uses[i].name);
    }
    if (count == 1) {
        return format("is %s", violation_of(restrictions, uses[0]).what);
    }
    const char *kind = uses[0].kind == USE_GLOBAL ? "the global variable" : "the new variable";
    if (uses[0].kind == USE_CALL) {
        return format("are calls to %s", strings_in_words(&names));
    }
    return format(names.count > 1 ? "are %ss %s" : "is %s %s", kind, strings_in_words(&names));
}

static void say_violations(Feedback *feedback) {
    const Use *uses = feedback->analysed->violations;
    const Restrictions *restrictions = &feedback->assignment->restrictions;
    size_t shown = MIN(feedback->analysed->violation_count, MOST_VIOLATIONS_SHOWN);
    for (size_t i = 0; i < shown; i++) {
        Use use = uses[i];
        if (use.kind == USE_REJECTED) {
            say_rejection(feedback, use.rejection, i > 0 ? uses[i - 1].rejection : NULL);
            continue;
        }
        Violation violation = violation_of(restrictions, use);
        bool goes_on = violation.rule != NULL && i > 0 && uses[i - 1].kind == use.kind;
        size_t count = 1;
        while (i + count < shown && uses[i + count].kind == use.kind) {
            count++;
        }
        const char *rule;
        if (violation.rule == NULL) {
            rule = format("allows %s bytes of constant and static data, and your functions use %s. "
                          "One of the largest parts is %s",
                          with_commas(restrictions->static_bytes), with_commas(use.bytes),
                          violation.what);
        } else {
            rule = format("%s, and here %s", violation.rule,
                          what_they_are(restrictions, &uses[i], count));
        }
        if (goes_on) {
            feedback_quote(feedback, use.place, 0);
        } else {
            feedback_introduce(feedback, format("This assignment %s", rule), use.place);
        }
    }
}

static void explain_restriction(Feedback *feedback) {
    Use first = feedback->analysed->violations[0];
    Violation violation = violation_of(&feedback->assignment->restrictions, first);
    feedback->result.summary = violation.summary;
    feedback->result.cause = violation.cause;
    feedback->behaviour = hash_bytes(HASH_START, violation.cause, strlen(violation.cause));
    if (first.place.file != NULL) {
        feedback->place = first.place;
    }
    say_violations(feedback);
}

static bool is_in_own_code(const FunctionAnalysis *analysed, Place place) {
    const Outline *outline = &place.file->outline;
    size_t line_start = outline_offset(outline, place.line, 1);
    size_t line_end = outline_offset(outline, place.line, INT32_MAX);
    FOR_EACH (const char *name, analysed->own_code) {
        const Definition *body = outline_find(outline, name);
        if (body != NULL && line_end >= body->start && line_start < body->end) {
            return true;
        }
    }
    return false;
}

/* Whether the words for them are the same, but for the names that each message quotes. */
static bool are_alike(const Diagnostic *a, const Diagnostic *b) {
    Strings first = strings_split(format(" %s", a->message), "'");
    Strings second = strings_split(format(" %s", b->message), "'");
    bool is_alike = first.count == second.count && a->place.file == b->place.file &&
                    warning_weight(a) == warning_weight(b);
    for (size_t i = 0; is_alike && i < first.count; i += 2) {
        is_alike = equal(first.items[i], second.items[i]);
    }
    return is_alike;
}

static void say_warning_and_its_like(Feedback *feedback, size_t index) {
    const Build *build = feedback->analysis->build;
    const Diagnostic *first = &build->warnings.items[index];
    Strings lines = {0};
    for (size_t i = index; i < build->warnings.count; i++) {
        const Diagnostic *other = &build->warnings.items[i];
        if (!feedback->is_warning_shown[i] && are_alike(first, other) &&
            is_in_own_code(feedback->analysed, other->place)) {
            feedback->is_warning_shown[i] = true;
            if (other->place.line != first->place.line) {
                strings_add_once(&lines, format("%d", other->place.line));
            }
        }
    }
    feedback_say(feedback, "%s", with_other_lines(warning_sentence(first), &lines));
    feedback_quote(feedback, first->place, 0);
}

/* The warnings in the function and its helpers, those that matter first. */
static void say_warnings(Feedback *feedback) {
    static const WarningWeight WEIGHTS[] = {WARNING_MATTERS, WARNING_MINOR};
    const Build *build = feedback->analysis->build;
    size_t shown = 0;
    for (size_t w = 0; w < COUNT_OF(WEIGHTS); w++) {
        for (size_t i = 0; i < build->warnings.count && shown < MOST_WARNINGS_SHOWN; i++) {
            const Diagnostic *warning = &build->warnings.items[i];
            if (warning_weight(warning) == WEIGHTS[w] && !feedback->is_warning_shown[i] &&
                is_in_own_code(feedback->analysed, warning->place)) {
                feedback_begin_block(feedback);
                say_warning_and_its_like(feedback, i);
                shown++;
            }
        }
    }
}

/* The failed helpers that had a stand-in. A skipped function is nobody's to fix. */
static Strings stand_in_names(const Feedback *feedback) {
    FunctionSet skipped = feedback->input->rubric.skipped;
    return spec_function_names(feedback->assignment, feedback->outcome->stand_ins & ~skipped);
}

static void explain_pass(Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    Strings stand_ins = stand_in_names(feedback);
    Text summary = {0};
    Place repaired = outcome->right_once_fixed;
    if (repaired.file != NULL) {
        bool is_own_file = repaired.file == feedback->analysed->place.file;
        text_add(&summary, "right once line %d%s is fixed", repaired.line,
                 is_own_file ? "" : format(" of %s", repaired.file->name));
    } else if (stand_ins.count > 0) {
        text_add(&summary, "right once %s %s fixed", strings_in_words(&stand_ins),
                 stand_ins.count > 1 ? "are" : "is");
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
    Strings stand_ins = stand_in_names(feedback);
    Strings unreplaced = spec_function_names(feedback->assignment, feedback->outcome->unreplaced);
    bool has_own_helpers = feedback->analysed->own_code.count > 1;
    if (feedback->outcome->may_be_layout && spec_has_drivers(feedback->assignment)) {
        feedback_say(feedback,
                     "It was run with the reference's %s, which may lay out its blocks in "
                     "another way than you do. Get yours working first, and grade again.",
                     strings_in_words(&stand_ins));
    } else if (stand_ins.count > 0 && unreplaced.count == 0 && !has_own_helpers) {
        feedback_say(feedback, "The bug is in %s itself: it also fails with a correct %s.",
                     feedback_code_name(feedback), strings_in_words(&stand_ins));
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

static bool is_on_a_line_of(const WordedHint *worded, Place place) {
    FOR_EACH (const Place *spoken_of, worded->places) {
        if (is_same_place(place, *spoken_of)) {
            return true;
        }
    }
    return false;
}

/* On the hint's line, a warning would only repeat a rule of C that the hint states. On another
 * line, it would draw the eye away from a repair. */
static void pass_over_warnings(const Feedback *feedback, const WordedHint *worded) {
    const Build *build = feedback->analysis->build;
    for (size_t i = 0; i < build->warnings.count; i++) {
        Place place = build->warnings.items[i].place;
        if (is_on_a_line_of(worded, place)) {
            feedback->is_warning_shown[i] |= worded->states_rule;
        } else if (worded->is_repair && place.file != NULL) {
            feedback->is_warning_shown[i] |= is_in_own_code(feedback->analysed, place);
        }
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
    result.waits_for = helpers_waited_for(&feedback);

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
