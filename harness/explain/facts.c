/* What a report says where it has no hint: facts that a run or the answers have shown. Each is true
 * of the function as it is, and none claims to be the whole cause. */
#include "explain/internal.h"

#include <ctype.h>
#include <string.h>

/* ---- Another way to call it ---- */

static bool say_right_way(Feedback *feedback, const CallSpec *call) {
    OtherCall way = feedback->evidence->facts.right_way;
    Strings outputs = {0};
    for (size_t i = 0; i < passed_count(call); i++) {
        if (call->parameters[i].passing == POINTER_OUT) {
            strings_add(&outputs, call->parameters[i].name);
        }
    }
    const char *buffers = strings_in_words(&outputs);
    const char *zeroed = format("%s start%s as zeros", buffers, outputs.count == 1 ? "s" : "");
    if (is_exchange(way)) {
        feedback_say(
            feedback,
            "Check which parameter is which: every answer is right if %s and %s change "
            "places%s. The assignment has %s.",
            call->parameters[way.exchanged[0]].name, call->parameters[way.exchanged[1]].name,
            way.is_zeroed ? format(", and %s", zeroed) : "", feedback->analysed->expected_head);
    } else if (way.is_zeroed) {
        feedback_say(feedback,
                     "Do not count on what %s held before the call. Every answer is right if %s, "
                     "but the caller leaves junk there.",
                     buffers, zeroed);
    }
    return way.is_zeroed || is_exchange(way);
}

static bool say_ignored_parameters(Feedback *feedback) {
    const Facts *facts = &feedback->evidence->facts;
    if (facts->unread.count > 0) {
        feedback_say(feedback, "It never reads its parameter%s %s.",
                     facts->unread.count > 1 ? "s" : "", strings_in_words(&facts->unread));
        return true;
    }
    bool has_idle = facts->idle.count > 0 && !always_answers_the_same(feedback);
    if (has_idle) {
        feedback_say(feedback,
                     "Check how it uses %s: calls that differ only there always get the "
                     "same answer.",
                     strings_in_words(&facts->idle));
    }
    return has_idle;
}

/* ---- An answer that is never given ---- */

static bool is_ever_written(const Feedback *feedback, const CallSpec *call, size_t position) {
    size_t parameter = (size_t)(call->answers[position] - call->parameters);
    for (size_t i = 0; i < feedback->outcome->answers.count; i++) {
        CaseView view = feedback_stored_case(feedback, i);
        Observed observed;
        answers_read(&feedback->outcome->answers, i, &view, &observed);
        if (view.call != call) {
            return true;
        }
        Value before = view.arguments[parameter];
        Value after = observed.answers[position];
        if (after.size < before.size ||
            (before.size > 0 && memcmp(before.bytes, after.bytes, before.size) != 0) ||
            (after.size > before.size &&
             !is_junk((const uint8_t *)after.bytes + before.size, after.size - before.size))) {
            return true;
        }
    }
    return false;
}

static bool holds_answer(Text printed, const CaseView *view, size_t position) {
    const ValueSpec *spec = view->call->answers[position];
    Value expected = case_expected(view, position);
    if (expected.size == 0) {
        return true;
    }
    const char *text = spec->shape == SHAPE_STRING ? expected.bytes : value_as_c(spec, expected);
    Strings words = strings_split(text, spec->shape == SHAPE_STRING ? " \n" : "{}', ");
    text = strings_joined(&words, " ");
    return holds_words(view->call, (Value){text, strlen(text)},
                       (Value){text_string(&printed), printed.size});
}

/* Whether it prints that answer on the case shown, and on every other that was tried. */
static bool prints_instead(const Feedback *feedback, const CaseView *shown, size_t position) {
    const FailureEvidence *evidence = feedback->evidence;
    bool prints_it =
        evidence->facts.printouts.count > 0 && holds_answer(evidence->printed, shown, position);
    FOR_EACH (const Printout *printout, evidence->facts.printouts) {
        CaseView view = feedback_stored_case(feedback, printout->index);
        prints_it = prints_it && view.call == shown->call &&
                    holds_answer(printout->printed, &view, position);
    }
    return prints_it;
}

bool say_answer_never_given(Feedback *feedback) {
    CaseView view = feedback_stored_case(feedback, feedback->outcome->shown);
    Observed observed;
    feedback_observed(feedback, feedback->outcome->shown, &observed);
    const CallSpec *call = view.call;
    for (size_t i = 0; i < call->answer_count && call->property == NULL; i++) {
        const ValueSpec *spec = call->answers[i];
        if (case_accepts(&view, i, observed.answers[i])) {
            continue;
        }
        bool is_printed = prints_instead(feedback, &view, i);
        if (spec == &call->result && is_printed && always_answers_the_same(feedback)) {
            feedback_say(feedback, "Return the answer. It prints it, but the caller gets only what "
                                   "is returned.");
            return true;
        }
        if (is_parameter(call, spec) && !is_ever_written(feedback, call, i)) {
            feedback_say(feedback, "Store the answer in %s%s. No call %s it%s.",
                         spec->shape == SHAPE_ONE ? "*" : "", spec->name,
                         spec->passing == POINTER_OUT ? "writes to" : "changes",
                         is_printed ? ", and what is printed does not reach the caller" : "");
            return true;
        }
    }
    return false;
}

/* ---- A file that is not there ---- */

static bool has_word(Value text, const char *word) {
    size_t size = strlen(word);
    const char *bytes = text.bytes;
    for (size_t at = 0; at + size <= text.size; at++) {
        if (memcmp(bytes + at, word, size) == 0 &&
            (at == 0 || !isgraph((unsigned char)bytes[at - 1])) &&
            (at + size == text.size || !isgraph((unsigned char)bytes[at + size]))) {
            return true;
        }
    }
    return false;
}

/* A case may lack a file on purpose. Then it names that file, or some case has it. */
static bool is_meant_to_be_tried(const Feedback *feedback, const char *name) {
    for (size_t i = 0; i < case_count(feedback->input, feedback->index); i++) {
        CaseView view = feedback_stored_case(feedback, i);
        Value content;
        if (view.call->has_files &&
            (case_supplies(&view, name, &content) ||
             (view.answer_count > 0 &&
              files_find(case_expected(&view, view.call->answer_count - 1), name, &content)))) {
            return true;
        }
    }
    CaseView shown = feedback_case(feedback, feedback->outcome->shown);
    bool is_named = false;
    for (size_t i = 0; i < shown.call->parameter_count && !ends_with(name, "\n"); i++) {
        is_named |= has_word(shown.arguments[i], name);
    }
    return is_named;
}

static bool say_missing_file(Feedback *feedback) {
    const char *name = feedback->evidence->missing_file;
    if (name == NULL || is_meant_to_be_tried(feedback, name)) {
        return false;
    }
    feedback_say(feedback, "Check the name of the file: it tries to open %s, which is not there.",
                 c_string(name, strlen(name)));
    return true;
}

bool say_facts(Feedback *feedback) {
    const CallSpec *call = &feedback->assignment->calls[feedback->index];
    return say_right_way(feedback, call) || say_missing_file(feedback) ||
           say_ignored_parameters(feedback);
}

/* ---- A second case ---- */

typedef struct {
    double expected;
    double returned;
} Miss;

static double number_in(const ValueSpec *result, Value value) {
    return is_integer_value(result) ? (double)*(const int64_t *)value_copy(value, 0)
                                    : real_at(result->type, value.bytes);
}

/* Returns false unless that case is a call whose only answer is a number, and a wrong one. */
static bool read_miss(const Feedback *feedback, size_t index, Miss *miss) {
    CaseView view = feedback_stored_case(feedback, index);
    Observed observed;
    const ValueSpec *result = &view.call->result;
    if (!feedback->outcome->is_wrong[index] || view.call->driver_source != NULL ||
        view.answer_count != 1 || view.call->answers[0] != result || result->passing != BY_VALUE ||
        result->type->kind > TYPE_REAL) {
        return false;
    }
    answers_read(&feedback->outcome->answers, index, &view, &observed);
    if (observed.ending != CALL_RETURNED || observed.changed_parameter >= 0) {
        return false;
    }
    *miss =
        (Miss){number_in(result, case_expected(&view, 0)), number_in(result, observed.answers[0])};
    return true;
}

/* Amounts are wrong in different ways if one is too large and one too small. */
static bool miss_differently(TypeKind kind, Miss a, Miss b) {
    bool both_differ = a.expected != b.expected && a.returned != b.returned;
    bool is_amount = kind == TYPE_INTEGER || kind == TYPE_REAL;
    return both_differ && (!is_amount || (a.returned < a.expected) != (b.returned < b.expected));
}

/* The one with the fewest pieces on its board, or NO_CASE. */
static size_t other_miss(const Feedback *feedback) {
    const TypeSpec *type = feedback->assignment->calls[feedback->index].result.type;
    size_t best = NO_CASE;
    size_t fewest = SIZE_MAX;
    Miss shown;
    Miss other;
    if (!read_miss(feedback, feedback->outcome->shown, &shown)) {
        return NO_CASE;
    }
    for (size_t i = 0; i < feedback->outcome->answers.count && fewest > 0; i++) {
        if (!read_miss(feedback, i, &other) || !miss_differently(type->kind, shown, other)) {
            continue;
        }
        const char *board = feedback_board(feedback, i);
        size_t pieces = board != NULL ? board_piece_count(board) : 0;
        if (pieces < fewest) {
            fewest = pieces;
            best = i;
        }
    }
    return best;
}

void say_second_case(Feedback *feedback) {
    Outcome outcome = *feedback->outcome;
    if (outcome.verdict != VERDICT_WRONG || outcome.ending != ENDING_FINISHED ||
        outcome.shown == NO_CASE || outcome.read_input) {
        return;
    }
    outcome.shown = failure_beyond_form(feedback);
    outcome.shown = outcome.shown != NO_CASE ? outcome.shown : other_miss(feedback);
    const FunctionCases *cases = &feedback->cases->functions[feedback->index];
    Observed observed;
    if (outcome.shown >= cases->count - cases->hidden_count) {
        return;
    }
    feedback_observed(feedback, outcome.shown, &observed);
    feedback_begin_block(feedback);
    feedback_say(feedback, "It fails in another way here:");

    Feedback second = *feedback;
    second.outcome = &outcome;
    second.evidence = &(FailureEvidence){0};
    feedback_show_case(&second, &observed);
    feedback->details = second.details;
}
