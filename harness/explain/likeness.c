#include "explain/likeness.h"

#include "explain/cases.h"
#include "lab/lab.h"

#include <string.h>

/* Fewer failures than this could be alike by chance. */
enum { FEWEST_FAILURES = 8, MOST_ANSWERS_LISTED = 1000 };

typedef enum { ALL_CASES, FAILING_CASES } Among;

static bool takes_part(const Feedback *feedback, Among among, size_t index) {
    return among == ALL_CASES || feedback->outcome->is_wrong[index];
}

/* Whether those cases all got the very answer that the case shown did. */
static bool share_the_answer(const Feedback *feedback, Among among) {
    const Answers *answers = &feedback->outcome->answers;
    Value shown = answers_record(answers, feedback->outcome->shown);
    for (size_t i = 0; i < answers->count; i++) {
        if (takes_part(feedback, among, i) &&
            !values_are_identical(answers_record(answers, i), shown)) {
            return false;
        }
    }
    return true;
}

/* Whether those cases all have the argument that the case shown has. */
static bool share_the_argument(const Feedback *feedback, Among among, const CaseView *shown,
                               size_t parameter) {
    for (size_t i = 0; i < feedback->outcome->answers.count; i++) {
        if (!takes_part(feedback, among, i)) {
            continue;
        }
        CaseView view;
        case_view(feedback->judgement->input->cases, feedback->index, i, &view);
        if (view.call != shown->call ||
            !values_are_identical(view.arguments[parameter], shown->arguments[parameter])) {
            return false;
        }
    }
    return true;
}

static void say_shared_arguments(Feedback *feedback, const CaseView *shown) {
    Strings arguments = {0};
    for (size_t i = 0; i < shown->call->parameter_count; i++) {
        const ValueSpec *parameter = &shown->call->parameters[i];
        if (parameter->passing == BY_VALUE &&
            share_the_argument(feedback, FAILING_CASES, shown, i) &&
            !share_the_argument(feedback, ALL_CASES, shown, i)) {
            strings_add(&arguments, format("%s = %s", parameter->name,
                                           value_shown(parameter, shown->arguments[i])));
        }
    }
    if (arguments.count > 0) {
        feedback_say(feedback,
                     format("Every call that fails has %s.", strings_in_words(&arguments)));
    }
}

static void say_shared_by_boards(Feedback *feedback) {
    const AssignmentCases *cases = feedback->judgement->input->cases;
    const Outcome *outcome = feedback->outcome;
    LIST(TriedBoard) boards = {0};
    const TableRow *previous = NULL;
    for (size_t i = 0; i < outcome->answers.count; i++) {
        const TableRow *row = case_row(cases, feedback->index, i);
        const char *cells = row_text(cases, row->board);
        if (cells == NULL && outcome->is_wrong[i]) {
            return; /* the sentence would leave out a failure */
        }
        if (cells == NULL) {
            continue;
        }
        if (row != previous) {
            LIST_ADD(boards, (TriedBoard){cells, false});
            previous = row;
        }
        boards.items[boards.count - 1].fails |= outcome->is_wrong[i];
    }
    const char *shared =
        shared_by_failures(spec_board_shape(feedback->assignment), boards.items, boards.count);
    if (shared != NULL) {
        feedback_say(feedback, format("Every board that fails %s.", printable_line(shared)));
    }
}

/* The result of the case shown, if that is the call's only answer. */
static const char *only_result(const Feedback *feedback, const CallSpec *call) {
    Observed observed;
    feedback_observed(feedback, feedback->outcome->shown, &observed);
    if (call->property != NULL || call->answer_count != 1 || call->answers[0] != &call->result ||
        observed.ending != CALL_RETURNED) {
        return NULL;
    }
    return value_shown(&call->result, observed.answers[0]);
}

void say_what_failures_share(Feedback *feedback) {
    const AssignmentCases *cases = feedback->judgement->input->cases;
    const Outcome *outcome = feedback->outcome;
    if (outcome->ending != ENDING_FINISHED || outcome->answers.count < 2) {
        return;
    }
    CaseView shown;
    case_view(cases, feedback->index, outcome->shown, &shown);
    const char *result = only_result(feedback, shown.call);
    if (result != NULL && share_the_answer(feedback, ALL_CASES)) {
        bool has_board = case_row(cases, feedback->index, outcome->shown)->board != NULL_VALUE_ID;
        feedback_say(feedback,
                     format("It returns %s on every %s.", result, has_board ? "board" : "call"));
        return;
    }

    say_shared_by_boards(feedback);
    if (outcome->failed < FEWEST_FAILURES) {
        return;
    }
    say_shared_arguments(feedback, &shown);
    if (result != NULL && shown.call->result.type->kind != TYPE_TRUTH &&
        share_the_answer(feedback, FAILING_CASES)) {
        feedback_say(feedback, format("Each time that it fails, it returns %s.", result));
    }
}

static void hash_wrong_answers(Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    bool is_listed = outcome->ending == ENDING_FINISHED && outcome->failed <= MOST_ANSWERS_LISTED;
    Text listed = {0};
    feedback->behaviour = HASH_START;
    for (size_t i = 0; i < outcome->answers.count; i++) {
        if (!outcome->is_wrong[i]) {
            continue;
        }
        Value record = answers_record(&outcome->answers, i);
        uint64_t hash = hash_bytes(hash_bytes(HASH_START, &i, sizeof i), record.bytes, record.size);
        feedback->behaviour = hash_bytes(feedback->behaviour, &hash, sizeof hash);
        if (is_listed) {
            text_add(&listed, "%s%08x", listed.size > 0 ? " " : "", (uint32_t)(hash ^ hash >> 32));
        }
    }
    feedback->wrong_answers = listed.bytes;
}

void set_behaviour(Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    if (outcome->read_input) {
        feedback->behaviour = 0;
        return;
    }
    hash_wrong_answers(feedback);
    feedback->behaviour = hash_bytes(feedback->behaviour, outcome->reason, strlen(outcome->reason));
    if (outcome->mistake != NO_MISTAKE && !outcome->mistake_is_accepted) {
        feedback->behaviour = hash_bytes(HASH_START, &outcome->mistake, sizeof outcome->mistake);
    }
}
