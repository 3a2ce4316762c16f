/* Explains the verdict `wrong`: where the answer that is shown first differs, and what all the
 * cases that fail have in common. */
#include "explain/internal.h"

#include <ctype.h>
#include <string.h>

/* Fewer failures than this could be alike by chance. */
enum { FEWEST_FAILURES = 8, MOST_ANSWERS_LISTED = 1000, LONGEST_ELEMENT = 240 };
enum { LONGEST_HEADLINE = 44 };

bool calls_srand(const FunctionAnalysis *analysed) {
    return strings_contain(&analysed->library_calls, "srand");
}

static void say_changed_input(Feedback *feedback, const CaseView *view, const Observed *observed) {
    const ValueSpec *parameter = &view->call->parameters[observed->changed_parameter];
    feedback_say(feedback, "It changed its input, %s, which it may only read.", parameter->name);
    const char *before = value_shown(parameter, view->arguments[observed->changed_parameter]);
    const char *after = value_shown(parameter, observed->changed);
    if (equal(before, after)) {
        feedback_say(feedback, "The change is in a part that is not shown here, such as the room "
                               "behind a string's NUL.");
    } else {
        text_add(&feedback->details, "before  %s\nafter   %s\n", before, after);
    }
}

static void say_wrong_status(Feedback *feedback, Value expected, Value actual) {
    const TypeSpec *type = feedback->assignment->calls[feedback->index].result.type;
    int wanted = (int)integer_at(type, expected.bytes);
    int status = (int)integer_at(type, actual.bytes);
    const char *right =
        wanted == ANY_FAILURE ? "a failure here, such as 1" : format("%d here", wanted);
    feedback->result.expected =
        wanted == ANY_FAILURE ? "a failure" : format("the status %d", wanted);
    feedback->result.returned = format("the status %d", status);
    feedback_say(feedback,
                 "It ends with the status %d, which should be %s. The status is what main "
                 "returns, or what exit is given.",
                 status, right);
}

bool is_junk(const uint8_t *bytes, size_t size) {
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
        feedback_say(feedback, "%s should be %s, and was never written%s.", part, wanted,
                     how_shown);
    } else if (!is_all_of_it) {
        feedback_say(feedback, "The first difference is at %s: %s, which should be %s.", part,
                     element_shown(difference.type, difference.actual), wanted);
    }
}

static const char *whole_element_shown(const TypeSpec *type, const void *bytes) {
    const char *shown = element_shown(type, bytes);
    if (strlen(shown) <= LONGEST_ELEMENT) {
        return shown;
    }
    return printable_line(format("%.*s...", LONGEST_ELEMENT, shown));
}

/* For an array in any order. Returns false if no element is missing or extra. */
static bool say_unpaired(Feedback *feedback, const CallSpec *call, const ValueSpec *spec,
                         Value expected, Value actual) {
    Unpaired unpaired = find_unpaired(call, spec->type, expected, actual);
    bool is_ignored = spec->condition != WHEN_ALWAYS && expected.size == 0;
    if (is_ignored || (unpaired.missing == NULL && unpaired.extra == NULL)) {
        return false;
    }
    Text words = {0};
    if (unpaired.missing != NULL) {
        text_add(&words, " One that is missing is %s.",
                 whole_element_shown(spec->type, unpaired.missing));
    }
    if (unpaired.extra != NULL && is_written(spec) && is_junk(unpaired.extra, spec->type->size)) {
        text_add(&words, " One was never written, and holds junk.");
    } else if (unpaired.extra != NULL) {
        text_add(&words, " One that is extra is %s.",
                 whole_element_shown(spec->type, unpaired.extra));
    }
    feedback_say(feedback, "The elements of %s may come in any order.%s",
                 is_written(spec) ? spec->name : "the result", words.bytes);
    return true;
}

/* A small result can be compared at a glance, and checks.c's own words have no indexes. */
static bool is_worth_pointing_into(const ValueSpec *spec) {
    if (spec->show != NULL && spec->shape != SHAPE_STRING) {
        return false;
    }
    return spec->passing != BY_VALUE || (spec->type->kind == TYPE_STRUCT && spec->type->count > 2);
}

void say_first_difference(Feedback *feedback, const CaseView *view, const Observed *observed) {
    const CallSpec *call = view->call;
    for (size_t i = 0; i < call->answer_count; i++) {
        const ValueSpec *spec = call->answers[i];
        Value expected = case_expected(view, i);
        Value actual = observed->answers[i];
        bool is_status = call->is_run && spec == &call->result;
        if (is_status || !is_worth_pointing_into(spec) || expected.bytes == NULL ||
            actual.bytes == NULL) {
            continue;
        }
        if (spec->is_in_any_order && as_place(expected) == NULL && as_place(actual) == NULL) {
            actual = shown_part(spec, observed->answers, i);
            if (say_unpaired(feedback, call, spec, expected, actual)) {
                return;
            }
            continue;
        }
        if (case_accepts(view, i, actual)) {
            continue;
        }
        if (spec == &INPUT_USED) {
            feedback_say(feedback, "Stop reading sooner: it reads on into a line that is not its "
                                   "own. At a keyboard it would wait for that line, and take it "
                                   "from the caller.");
            return;
        }
        if (spec == &PRINTED_TEXT) {
            say_wrong_output(feedback, view, expected, actual);
            return;
        }
        if (spec == &CHANGED_FILES) {
            say_wrong_file(feedback, view, actual);
            return;
        }
        if (as_place(expected) != NULL && as_place(actual) == NULL) {
            feedback_say(feedback, "The pointer must point into the argument itself. Yours points "
                                   "elsewhere, such as at a copy.");
        }
        if (as_place(expected) != NULL || as_place(actual) != NULL) {
            return;
        }
        size_t at = first_difference(call, spec, expected, actual);
        if (at + spec->type->size <= actual.size && at < expected.size) {
            say_element_difference(feedback, call, spec, expected, actual, at);
        }
        return;
    }
    if (call->is_run && !case_accepts(view, 0, observed->answers[0])) {
        say_wrong_status(feedback, case_expected(view, 0), observed->answers[0]);
    }
}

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
        CaseView view = feedback_stored_case(feedback, i);
        if (view.call != shown->call ||
            !values_are_identical(view.arguments[parameter], shown->arguments[parameter])) {
            return false;
        }
    }
    return true;
}

bool always_answers_the_same(const Feedback *feedback) {
    return feedback->outcome->answers.count > 1 && share_the_answer(feedback, ALL_CASES);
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
        feedback_say(feedback, "Every call that fails has %s.", strings_in_words(&arguments));
    }
}

static void say_shared_by_boards(Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    LIST(TriedBoard) boards = {0};
    const TableRow *previous = NULL;
    for (size_t i = 0; i < outcome->answers.count; i++) {
        const TableRow *row = case_row(feedback->cases, feedback->index, i);
        const char *cells = row_text(feedback->cases, row->board);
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
        feedback_say(feedback, "Every board that fails %s.", printable_line(shared));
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
    return value_shown(&call->result, place_with_rows(call, observed.answers[0]));
}

/* Says what holds for every case that fails, if anything does. */
static void say_what_failures_share(Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    if (outcome->ending != ENDING_FINISHED || outcome->answers.count < 2) {
        return;
    }
    CaseView shown = feedback_stored_case(feedback, outcome->shown);
    const char *result = only_result(feedback, case_with_rows(shown).call);
    if (result != NULL && always_answers_the_same(feedback)) {
        bool has_board = feedback_board(feedback, outcome->shown) != NULL;
        feedback_say(feedback, "It returns %s on every %s.", result, has_board ? "board" : "call");
        return;
    }

    if (!say_shared_by_named_cells(feedback)) {
        say_shared_by_boards(feedback);
    }
    if (outcome->failed < FEWEST_FAILURES) {
        return;
    }
    say_shared_arguments(feedback, &shown);
    if (result != NULL && shown.call->result.type->kind != TYPE_TRUTH &&
        share_the_answer(feedback, FAILING_CASES)) {
        feedback_say(feedback, "Each time that it fails, it returns %s.", result);
    }
}

/* Sets `behaviour` and `wrong_answers`, by which a class's mistakes are grouped. */
static void set_behaviour(Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    bool is_listed = outcome->ending == ENDING_FINISHED && outcome->failed <= MOST_ANSWERS_LISTED;
    Text listed = {0};
    uint64_t all = HASH_START;
    for (size_t i = 0; i < outcome->answers.count; i++) {
        if (!outcome->is_wrong[i]) {
            continue;
        }
        Value record = answers_record(&outcome->answers, i);
        uint64_t hash = hash_bytes(hash_bytes(HASH_START, &i, sizeof i), record.bytes, record.size);
        all = hash_bytes(all, &hash, sizeof hash);
        if (is_listed) {
            text_add(&listed, "%s%08x", listed.size > 0 ? " " : "", (uint32_t)(hash ^ hash >> 32));
        }
    }
    feedback->result.wrong_answers = listed.bytes;
    feedback->behaviour = hash_bytes(all, outcome->reason, strlen(outcome->reason));
    if (outcome->mistake != NO_MISTAKE && !outcome->mistake_is_accepted) {
        feedback->behaviour = hash_bytes(HASH_START, &outcome->mistake, sizeof outcome->mistake);
    }
}

/* The length of a property's first sentence, if that can stand as the summary. Otherwise 0. */
static size_t headline_size(const char *reason) {
    const char *end = strstr(reason, ". ");
    bool is_short = end != NULL && end - reason <= LONGEST_HEADLINE;
    return is_short && strcspn(reason, "\n") > (size_t)(end - reason) ? (size_t)(end - reason) : 0;
}

static const char *summary_of_all(const char *reason) {
    char *headline = printable(reason, headline_size(reason));
    if (headline[0] == '\0') {
        return "wrong over many calls";
    }
    if (islower((unsigned char)headline[1])) {
        headline[0] = (char)tolower((unsigned char)headline[0]);
    }
    return headline;
}

static void say_reason(Feedback *feedback, bool has_answer) {
    const char *reason = feedback->outcome->reason;
    size_t in_summary = has_answer ? 0 : headline_size(reason);
    if (feedback->result.cause == NULL) {
        feedback->result.cause = printable_lines(reason);
    }
    feedback_say(feedback, "%s",
                 printable_lines(in_summary > 0 ? reason + in_summary + strlen(". ") : reason));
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
        return summary_of_all(outcome->reason);
    }
    bool fails_all = outcome->failed == case_count(feedback->input, feedback->index);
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
    feedback_say(
        feedback,
        "%s calls srand each time, which restarts the random numbers. Only main should call srand.",
        who);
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
    if (is_swap || is_exchange(feedback->evidence->facts.right_way)) {
        return true;
    }
    if (view.call->property == NULL && observed->ending == CALL_RETURNED) {
        if (mistake == NULL && say_answer_never_given(feedback)) {
            return true;
        }
        say_first_difference(feedback, &view, observed);
    }
    return changed_input || mistake != NULL;
}

void explain_wrong(Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    const KnownMistake *mistake = outcome->mistake_is_accepted ? NULL : feedback->mistake;
    Observed observed;
    bool has_answer = feedback_observed(feedback, outcome->shown, &observed);
    feedback->result.summary = summary_of(feedback, has_answer);
    if (outcome->shown != NO_CASE) {
        bool shows_answer = has_answer && outcome->is_wrong[outcome->shown];
        feedback_show_case(feedback, shows_answer ? &observed : NULL);
    }
    if (outcome->read_input) {
        feedback_say_reads_input(feedback);
        return;
    }
    set_behaviour(feedback);
    if (mistake != NULL) {
        feedback_say(feedback, "%s", mistake->explanation);
    }
    if (outcome->reseeds && feedback->assignment->calls[feedback->index].property != NULL) {
        say_reseeds(feedback);
    }
    if (has_answer && observed.ending == CALL_FELL_OFF) {
        feedback_say(feedback,
                     "%s of yours%s ended without a return value, so the caller gets junk. Every "
                     "path through a function needs one.",
                     feedback->is_run ? "A function" : "It, or a helper",
                     feedback->is_run ? "" : ",");
    } else if (outcome->reason[0] != '\0') {
        say_reason(feedback, has_answer);
    }
    if (has_answer && !explain_call(feedback, &observed, mistake)) {
        say_what_failures_share(feedback);
    }
}
