/* Explains what is against an assignment's restrictions, or what the course's flags reject. */
#include "explain/internal.h"

#include <string.h>
#include <sys/param.h>

enum { MOST_VIOLATIONS_SHOWN = 4 };

/* The words for one violation of an assignment's restrictions. */
typedef struct {
    const char *what;    /* "a call to abs" */
    const char *several; /* "calls to" */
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
        return (Violation){format("a call to %s", use.name), "calls to",
                           format("right, but calls %s", use.name), "It calls a library function.",
                           rule_on_calls(restrictions)};
    case USE_VARIABLE:
        return (Violation){format("the new variable %s", use.name), "the new variables",
                           format("right, but declares the variable %s", use.name),
                           "It declares a new variable.",
                           "allows no variables beyond those in the stubs"};
    case USE_GLOBAL:
        return (Violation){format("the global variable %s", use.name), "the global variables",
                           format("right, but uses the global variable %s", use.name),
                           "It uses a global variable.", "allows no variables outside functions"};
    case USE_REJECTED:
        return (Violation){.summary = "right, but the course's flags reject it", .cause = REJECTED};
    default:
        return (Violation){use.name[0] != '\0' ? use.name : "a constant", NULL,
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

/* Completes "This assignment ...", for the first of those uses and the next ones of its kind. */
static const char *rule_broken_by(const Restrictions *restrictions, const Use *uses, size_t count) {
    Violation violation = violation_of(restrictions, uses[0]);
    if (uses[0].kind == USE_DATA) {
        return format("allows %s bytes of constant and static data, and your functions use %s. "
                      "One of the largest parts is %s",
                      with_commas(restrictions->static_bytes), with_commas(uses[0].bytes),
                      violation.what);
    }
    Strings names = {0};
    for (size_t i = 0; i < count && uses[i].kind == uses[0].kind; i++) {
        strings_add_once(&names, uses[i].name);
    }
    if (names.count == 1) {
        return format("%s, and here is %s", violation.rule, violation.what);
    }
    return format("%s, and here are %s %s", violation.rule, violation.several,
                  strings_in_words(&names));
}

void say_violations(Feedback *feedback) {
    const Use *uses = feedback->analysed->violations;
    size_t shown = MIN(feedback->analysed->violation_count, MOST_VIOLATIONS_SHOWN);
    for (size_t i = 0; i < shown; i++) {
        Use use = uses[i];
        if (use.kind == USE_REJECTED) {
            say_rejection(feedback, use.rejection, i > 0 ? uses[i - 1].rejection : NULL);
        } else if (use.kind != USE_DATA && i > 0 && uses[i - 1].kind == use.kind) {
            feedback_quote(feedback, use.place, 0);
        } else {
            const char *rule =
                rule_broken_by(&feedback->assignment->restrictions, &uses[i], shown - i);
            feedback_introduce(feedback, format("This assignment %s", rule), use.place);
        }
    }
}

void explain_restriction(Feedback *feedback) {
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
