/* Explains a call that went wrong other than in its answer, in the student's own terms: no
 * addresses, and no frames but theirs. */
#include "explain/internal.h"

#include <signal.h>
#include <string.h>

static const char *overrun_name(const RuntimeError *error, const ValueSpec *overrun) {
    if (overrun != NULL) {
        return overrun->name;
    }
    if (error->origin_is_heap) {
        return "a block from malloc";
    }
    return error->name[0] != '\0' ? printable_lines(error->name) : "an array";
}

/* A size in bytes does not tell a beginner the last index. */
static const char *remark_on_size(const RuntimeError *error, const ValueSpec *overrun) {
    if (overrun != NULL && overrun->type->size > 1 && overrun->shape == SHAPE_ARRAY) {
        size_t count = (size_t)error->size / overrun->type->size;
        return format(" Its %zu element%s end at index %zu.", count, count == 1 ? "" : "s",
                      count - 1);
    }
    return "";
}

static const char *out_of_bounds_words(const RuntimeError *error, const ValueSpec *overrun) {
    const char *verb = error->is_write ? "writes" : "reads";
    const char *name = overrun_name(error, overrun);
    bool is_before = error->offset < 0;
    if (error->size == 0) {
        return format("It %s outside %s.", verb, name);
    }
    if (is_before) {
        return format("It %s before the start of %s. The first index is 0.", verb, name);
    }
    return format("It %s past the end of %s, which is %lld byte%s long.%s", verb, name,
                  (long long)error->size, error->size == 1 ? "" : "s",
                  remark_on_size(error, overrun));
}

static bool is_bad_index(const RuntimeError *error) {
    return error->kind == ERROR_UNDEFINED && strstr(error->name, "bounds") != NULL;
}

static const char *undefined_behaviour_words(const RuntimeError *error) {
    const char *detail = printable_lines(error->detail);
    if (is_bad_index(error)) {
        return format("It uses an index that is outside the array. An array of n has the indexes 0 "
                      "to n - 1. (%s.)",
                      detail);
    }
    if (strstr(error->name, "overflow") != NULL && strstr(error->name, "pointer") == NULL) {
        return format("Its arithmetic gives a number too large for its type. (%s.)", detail);
    }
    bool holds_an_address = strstr(detail, "0x") != NULL;
    return format("It does something that C leaves undefined: %s.",
                  holds_an_address ? printable_lines(error->name) : detail);
}

static const char *signal_words(int number) {
    switch (number) {
    case SIGFPE: return "It divides by zero, with / or %.";
    case SIGABRT: return "It was stopped by abort, by an assert that failed, or by the C library.";
    default: return format("It was ended by a signal: %s.", strsignal(number));
    }
}

/* What happened, in a sentence or two. `overrun` is the parameter that error->buffer names, or
 * NULL. */
static const char *runtime_error_words(const RuntimeError *error, const ValueSpec *overrun) {
    switch ((RuntimeErrorKind)error->kind) {
    case ERROR_OUT_OF_BOUNDS: return out_of_bounds_words(error, overrun);
    case ERROR_UNDEFINED: return undefined_behaviour_words(error);
    case ERROR_STACK_FULL:
        return "It ran out of stack. Look for a function that keeps calling itself, or for a huge "
               "local array.";
    case ERROR_NULL:
        return "It uses a pointer that is NULL, or a small number as if it were a pointer.";
    case ERROR_WILD_POINTER:
        return "It uses memory that is not its own. Look for a bad pointer or index, or for a "
               "write to a string in quotes.";
    case ERROR_ABSENT_FUNCTION:
        return "It calls a function that is not defined, or that does not compile.";
    case ERROR_USE_AFTER_FREE: return "It uses a block of memory that has already been freed.";
    case ERROR_USE_AFTER_RETURN:
        return "It uses a local variable after the end of the function or block that declared it.";
    case ERROR_BAD_FREE:
        return "It frees something twice, or something that did not come from malloc.";
    case ERROR_OVERLAP:
        return "It copies between two places that overlap. Only memmove may do that.";
    case ERROR_UNINITIALISED:
        return "It uses a value that was never set, so a right answer would only be luck.";
    case ERROR_ENDLESS_PRINTING:
        return "It prints far more than it should, and was stopped. Look for a loop that prints "
               "and never ends.";
    case ERROR_ENDLESS_WRITING:
        return format(
            "It writes more than the limit of %d MB, or of %d files, and was stopped. Look "
            "for a loop that writes and never ends.",
            MOST_WRITTEN_BYTES >> 20, MOST_FILES_IN_A_CASE);
    case ERROR_READS_PAST_END:
        return "It keeps reading after its input has ended, and was stopped. From then on scanf "
               "and getchar return EOF, and fgets NULL: the loop must stop at that.";
    case ERROR_STUCK_ON_INPUT:
        return "Its scanf fails on the same text again and again, and was stopped. scanf returns 0 "
               "then, and leaves that text unread: skip it, or stop.";
    case ERROR_LEAK: return "It leaks memory: a block is allocated, and never freed.";
    default: return signal_words(error->signal_number);
    }
}

/* For an error that came after the function had returned, when its result was looked at. */
static const char *bad_result_words(const RuntimeError *error, Stage stage) {
    if (stage == STAGE_FREEING_RESULT) {
        return "The caller frees the result, but this one cannot be freed. It must be a block from "
               "malloc that the function has not freed.";
    }
    switch ((RuntimeErrorKind)error->kind) {
    case ERROR_USE_AFTER_RETURN:
        return "It returns the address of a local variable, which is gone once the function "
               "returns.";
    case ERROR_USE_AFTER_FREE: return "It returns a block that has already been freed.";
    case ERROR_OUT_OF_BOUNDS:
        return "Reading the result goes past the end of its block: the block is too small, or a "
               "string lacks its closing '\\0'.";
    case ERROR_UNINITIALISED: return runtime_error_words(error, NULL);
    default: return "The pointer that it returns does not point to memory that can be read.";
    }
}

static void say_site(Feedback *feedback, Site site) {
    if (site.callee != NULL) {
        feedback_say(feedback, "This happens in %s, called from here:", site.callee);
    } else if (site.function != NULL && !equal(site.function, feedback_code_name(feedback))) {
        feedback_say(feedback, "This happens in %s:", site.function);
    }
    feedback_point_to(feedback, site.place);
}

static const char *origin_words(const FailureEvidence *evidence) {
    if (evidence->error.kind == ERROR_OUT_OF_BOUNDS) {
        return "The block was allocated here";
    }
    if (evidence->error.kind != ERROR_UNINITIALISED) {
        return "The block was freed here";
    }
    if (evidence->error.origin_is_heap) {
        return "The value comes from the block allocated here, which holds junk until it is "
               "filled";
    }
    return format("The value comes from a local variable of %s, which holds junk until it is set",
                  evidence->origin.function);
}

/* The site of a leak is where the block was made, which need not be where the mistake is. */
static void say_leak_site(Feedback *feedback, Site site) {
    if (site.place.file == NULL) {
        return;
    }
    const char *words = "The block was allocated here";
    if (site.callee != NULL) {
        words = format("The block comes from %s, called here", site.callee);
    } else if (!equal(site.function, feedback_code_name(feedback))) {
        words = format("The block was allocated in %s", site.function);
    }
    feedback_introduce(feedback, words, site.place);
}

/* Says `words`, and then where the evidence puts the error. It may read only the evidence and the
 * result's name, since explain_crash has no more. */
static void say_error(Feedback *feedback, const char *words) {
    const FailureEvidence *evidence = feedback->evidence;
    const RuntimeError *error = &evidence->error;
    RuntimeErrorKind kind =
        is_bad_index(error) ? ERROR_OUT_OF_BOUNDS : (RuntimeErrorKind)error->kind;
    feedback->result.summary = runtime_error_summary(kind);
    feedback->result.raw = error->raw[0] != '\0' ? printable_lines(error->raw) : NULL;
    feedback_say(feedback, "%s", words);
    if (kind == ERROR_UNINITIALISED && evidence->site.function == NULL) {
        feedback_say(feedback, "The value is part of its answer.");
    }
    if (kind == ERROR_UNINITIALISED && error->origin_is_out_buffer) {
        feedback_say(feedback, "It comes from a parameter that the function is to fill, which "
                               "holds junk until the function writes it.");
    }
    if (kind == ERROR_LEAK) {
        say_leak_site(feedback, evidence->site);
    } else {
        say_site(feedback, evidence->site);
    }
    if (evidence->origin.function != NULL) {
        feedback_introduce(feedback, origin_words(evidence), evidence->origin.place);
        if (evidence->site.function == NULL) {
            feedback->place = evidence->origin.place;
        }
    }
}

static void say_exit(Feedback *feedback, int status) {
    feedback->result.summary = runtime_error_summary(ERROR_EXIT);
    feedback_say(feedback,
                 "It calls exit(%d), which ends the whole program. A function must return instead.",
                 status);
    say_site(feedback, feedback->evidence->site);
}

FunctionResult explain_crash(const char *name, const FailureEvidence *evidence, int exit_status) {
    Feedback feedback = {.evidence = evidence, .result.name = name};
    if (evidence->error.kind == ERROR_EXIT) {
        say_exit(&feedback, exit_status);
    } else {
        say_error(&feedback, runtime_error_words(&evidence->error, NULL));
    }
    return (FunctionResult){.name = name,
                            .summary = feedback.result.summary,
                            .details = feedback.details.bytes,
                            .raw = feedback.result.raw};
}

/* In grading, the case tells which of the function's arrays was overrun. */
static const char *graded_error_words(const Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    const RuntimeError *error = &feedback->evidence->error;
    if (outcome->stage == STAGE_READING_RESULT || outcome->stage == STAGE_FREEING_RESULT) {
        return bad_result_words(error, outcome->stage);
    }
    size_t buffer = (size_t)error->buffer;
    if (error->kind != ERROR_OUT_OF_BOUNDS || buffer == 0 || outcome->shown == NO_CASE) {
        return runtime_error_words(error, NULL);
    }
    CaseView view = feedback_case(feedback, outcome->shown);
    const CallSpec *call = view.call;
    const ValueSpec *overrun =
        buffer <= call->parameter_count ? &call->parameters[buffer - 1] : NULL;

    /* The sanitizers give an array with no elements one byte, so their size would mislead. */
    if (overrun != NULL && overrun->shape == SHAPE_ARRAY &&
        declared_buffer_size(call, overrun, view.arguments) == 0) {
        return format("It %s an element of %s, which has none in this call.",
                      error->is_write ? "writes" : "reads", overrun->name);
    }
    return runtime_error_words(error, overrun);
}

static void explain_error(Feedback *feedback) {
    Site site = feedback->evidence->site;
    if (feedback->evidence->error.kind == ERROR_LEAK && site.place.file != NULL &&
        strings_contain(&feedback->analysed->own_code, site.function)) {
        feedback->place = site.place;
    }
    say_error(feedback, graded_error_words(feedback));
}

void say_leak_too(Feedback *feedback) {
    const RuntimeError *error = &feedback->evidence->error;
    feedback->result.summary = format("%s, and leaks memory", feedback->result.summary);
    feedback->result.raw = error->raw[0] != '\0' ? printable_lines(error->raw) : NULL;
    feedback_begin_block(feedback);
    feedback_say(feedback, "It also leaks memory: a block is never freed.");
    say_leak_site(feedback, feedback->evidence->site);
}

static const char *load_failure_words(const RuntimeError *error) {
    const char *undefined = strstr(error->detail, "undefined symbol");
    if (undefined != NULL) {
        return format("The program cannot be loaded: %s.", printable_lines(undefined));
    }
    if (strstr(error->detail, "map") != NULL || strstr(error->detail, "memory") != NULL) {
        return format("The program cannot be loaded. Its global arrays must fit in %d MB.",
                      MEMORY_LIMIT >> 20);
    }
    return format("The program cannot be loaded: %s.", printable_lines(error->detail));
}

static const char *hang_words(const Feedback *feedback, const Rubric *rubric) {
    const char *limit = "under a memory checker";
    if (feedback->outcome->checker == CHECKER_NATIVE) {
        limit = format("within %g seconds", rubric->seconds_per_call);
    }
    const char *verb = feedback->is_run ? "end" : "return";
    if (feedback->result.hint.text != NULL) {
        return format("It did not %s %s.", verb, limit);
    }
    return format("It did not %s %s. Look for a loop whose condition never becomes false.", verb,
                  limit);
}

static void explain_ending(Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    const Rubric *rubric = &feedback->input->rubric;
    feedback->result.summary = "crashed";
    switch (outcome->ending) {
    case ENDING_RUNTIME_ERROR: explain_error(feedback); break;
    case ENDING_KILLED: feedback_say(feedback, "%s", signal_words(outcome->status)); break;
    case ENDING_EXITED: say_exit(feedback, outcome->status); break;
    case ENDING_HUNG:
        feedback->result.summary = feedback->is_run ? "never ends" : "never returns";
        feedback_say(feedback, "%s", hang_words(feedback, rubric));
        break;
    case ENDING_TOO_SLOW:
        feedback->result.summary = "too slow";
        feedback_say(feedback, "It took more than %g seconds of CPU time for its %s.",
                     rubric->seconds_per_function, feedback_case_count(feedback));
        break;
    case ENDING_GARBLED:
        feedback_say(feedback, "It overwrote the memory in which its answers are recorded.");
        break;
    case ENDING_NOT_LOADED:
        feedback_say(feedback, "%s", load_failure_words(&outcome->error));
        break;
    default: break;
    }
    if (outcome->ending == ENDING_OUT_OF_MEMORY || outcome->ran_out_of_memory) {
        feedback_say(feedback, "It asks for more than the limit of %d MB of memory.",
                     MEMORY_LIMIT >> 20);
    }
}

/* A call that crashed counts as failed, but gave no answer. */
static bool has_wrong_answer(const Outcome *outcome) {
    for (size_t i = 0; i < outcome->answers.count; i++) {
        if (outcome->is_wrong[i]) {
            return true;
        }
    }
    return false;
}

/* The same error, of the same size, on the same case. The student's own names take no part. */
static uint64_t behaviour_of_error(const Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    const RuntimeError *error = &outcome->error;
    const char *callee = feedback->evidence->site.callee;
    const char *facts =
        format("%s %zu %d %d %d %d %lld %s", feedback->result.summary, outcome->shown,
               outcome->status, error->signal_number, error->is_write, error->buffer,
               (long long)error->size, callee != NULL ? callee : "");
    return hash_bytes(HASH_START, facts, strlen(facts));
}

void explain_runtime_error(Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    if (outcome->shown != NO_CASE) {
        feedback_show_case(feedback, NULL);
    }
    explain_ending(feedback);
    if (outcome->stage == STAGE_LOADING) {
        feedback_say(feedback,
                     "This happens as the program starts, before the function is called.");
    }
    if (outcome->read_input) {
        feedback_say_reads_input(feedback);
    }

    bool is_luck = outcome->error.kind == ERROR_UNINITIALISED;
    if (feedback->mistake != NULL && !outcome->mistake_is_accepted) {
        feedback_say(feedback, "%s", feedback->mistake->explanation);
    } else if (outcome->verdict == VERDICT_MEMORY && !is_luck && outcome->failed == 0) {
        feedback_say(feedback, "Every answer was right%s.",
                     outcome->error.kind == ERROR_LEAK ? "" : ", but that may be luck");
    } else if (outcome->verdict == VERDICT_MEMORY && !is_luck && has_wrong_answer(outcome) &&
               outcome->error.kind != ERROR_LEAK &&
               feedback->evidence->findings.repair.count == 0 &&
               !is_exchange(feedback->evidence->facts.right_way)) {
        feedback_say(feedback, "Some answers are wrong too. Fix this first.");
    }
    feedback->behaviour = behaviour_of_error(feedback);
}
