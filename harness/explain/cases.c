/* Shows one case: its board, the call, and the expected answers beside the student's. For `make
 * debug`, it also lists the other calls that were made. */
#include "explain/internal.h"

#include <string.h>

enum { GAP_BESIDE_BOARD = 5, LONGEST_VALUE = 240, MOST_DRIVER_LINES = 30 };
enum { MOST_CALLS_LISTED = 20 };

CaseView feedback_stored_case(const Feedback *feedback, size_t index) {
    CaseView view;
    case_view(feedback->cases, feedback->index, index, &view);
    return view;
}

const char *feedback_board(const Feedback *feedback, size_t index) {
    return row_text(feedback->cases, case_row(feedback->cases, feedback->index, index)->board);
}

CaseView feedback_case(const Feedback *feedback, size_t index) {
    CaseView view = feedback_stored_case(feedback, index);
    if (feedback->outcome->mistake_is_accepted) {
        restate_arguments(feedback->mistake, &view);
    }
    return case_with_rows(view);
}

bool feedback_observed(const Feedback *feedback, size_t index, Observed *observed) {
    const Answers *answers = &feedback->outcome->answers;
    if (index >= answers->count) {
        return false;
    }
    CaseView view = feedback_stored_case(feedback, index);
    answers_read(answers, index, &view, observed);
    return true;
}

/* A property may allow for random numbers, and time and memory run out by adding up. */
bool keeps_state(const Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    return feedback->evidence->differs_alone && feedback->mistake == NULL &&
           feedback_case(feedback, outcome->shown).call->property == NULL &&
           (outcome->verdict == VERDICT_WRONG || outcome->ending == ENDING_RUNTIME_ERROR);
}

/* The sentence on the first difference says where to look in a value that is cut short. */
static const char *shortened(const char *value) {
    return cut_to(value, LONGEST_VALUE + strlen("..."));
}

static const char *with_meaning(const ValueSpec *spec, Value value, const char *shown) {
    const char *meaning = value_meaning(spec, value);
    if (meaning == NULL) {
        return shortened(shown);
    }
    return format("%-3s   %s", shortened(shown), printable_line(meaning));
}

/* Where a call has several answers, each buffer goes by its name. */
static const char *labelled(const CallSpec *call, const ValueSpec *spec, const char *value) {
    if (call->answer_count == 1 || spec == &call->result || spec == &PRINTED_TEXT) {
        return value;
    }
    return format("%s%s = %s", spec->shape == SHAPE_ONE ? "*" : "", spec->name, value);
}

static const char *expected_text(const CaseView *view, size_t position) {
    const ValueSpec *spec = view->call->answers[position];
    const char *shown = expected_shown(view, position);
    bool has_other_results = position == 0 && view->answer_count > view->call->answer_count;
    if (!has_other_results) {
        shown = with_meaning(spec, case_expected(view, position), shown);
    }
    return labelled(view->call, spec, shown);
}

static const char *actual_text(const CallSpec *call, const Observed *observed, size_t position) {
    const ValueSpec *spec = call->answers[position];
    if (observed->ending == CALL_FELL_OFF && position == 0) {
        return "no value at all";
    }
    Value value = place_with_rows(call, shown_part(spec, observed->answers, position));
    return labelled(call, spec, with_meaning(spec, value, value_shown(spec, value)));
}

/* What a property is given to read is shown as the function's output, further down. Files and a
 * run's status get sentences of their own. */
static bool is_shown_as_answer(const CallSpec *call, size_t position) {
    const ValueSpec *answer = call->answers[position];
    if (answer == &CHANGED_FILES || answer == &INPUT_USED ||
        (call->is_run && answer == &call->result)) {
        return false;
    }
    return call->property == NULL || answer != &PRINTED_TEXT;
}

/* All the answers of a call on one line, or NULL if it has none. */
static const char *observed_text(const CallSpec *call, const Observed *observed) {
    Strings answers = {0};
    for (size_t i = 0; i < call->answer_count; i++) {
        if (is_shown_as_answer(call, i)) {
            strings_add(&answers, actual_text(call, observed, i));
        }
    }
    return answers.count > 0 ? strings_in_words(&answers) : NULL;
}

/* A buffer is not compared in a case whose result says that it holds nothing. */
static bool is_compared(const CaseView *view, size_t position) {
    const ValueSpec *spec = view->call->answers[position];
    bool may_be_ignored = spec->condition != WHEN_ALWAYS || spec->passing == BY_VALUE;
    return !may_be_ignored || case_expected(view, position).size > 0;
}

/* "expected  '2'" and "returned  ' '", for each answer. */
static Strings answer_lines(Feedback *feedback, const CaseView *view, const Observed *observed) {
    const CallSpec *call = view->call;
    Strings lines = {0};
    Strings expected = {0};
    for (size_t i = 0; i < call->answer_count; i++) {
        bool has_expected = call->property == NULL;
        if (!is_shown_as_answer(call, i) || (has_expected && !is_compared(view, i))) {
            continue;
        }
        if (has_expected) {
            strings_add(&expected, expected_text(view, i));
        }
        if (call->answers[i] == &PRINTED_TEXT && case_has_terminal(view)) {
            continue;
        }
        if (has_expected) {
            strings_add(&lines, format("expected  %s", expected_text(view, i)));
        }
        const char *verb = answer_verb(call, call->answers[i]);
        strings_add(&lines, format("%-8s  %s", verb, actual_text(call, observed, i)));
    }
    feedback->result.expected = expected.count > 0 ? strings_in_words(&expected) : NULL;
    feedback->result.returned = observed_text(call, observed);
    return lines;
}

static void add_beside_board(Feedback *feedback, const char *board, const Strings *answers) {
    BoardShape shape = spec_board_shape(feedback->assignment);
    Strings picture = board_picture(shape, board);
    size_t room = details_width() - GAP_BESIDE_BOARD - strlen(picture.items[0]);
    const char *name = board_name(shape, board);
    feedback->result.board = printable_line(board_as_drawn(board));
    feedback->result.board_columns = feedback->assignment->board_columns;
    feedback->result.board_name = printable_line(name);
    const char *heading = feedback->result.call;
    if (strstr(heading, name) == NULL && shape.rows * shape.columns <= 9) {
        heading = format("%-20s  %s", heading, name);
    }

    /* The heading, an empty line, and the answers. What does not fit beside it goes below. */
    Strings beside = {0};
    Strings below = {0};
    bool heading_fits = strlen(heading) <= room;
    bool answers_fit = heading_fits && answers->count + 2 <= picture.count;
    FOR_EACH (const char *answer, *answers) {
        answers_fit &= strlen(answer) <= room;
    }
    strings_add(heading_fits ? &beside : &below, heading);
    strings_add(&beside, "");
    strings_add_all(answers_fit ? &beside : &below, *answers);

    for (size_t i = 0; i < picture.count; i++) {
        const char *words = i < beside.count ? beside.items[i] : "";
        char *line = format("%s%*s%s", picture.items[i], GAP_BESIDE_BOARD, "", words);
        while (ends_with(line, " ")) {
            line[strlen(line) - 1] = '\0';
        }
        text_add(&feedback->details, "%s\n", printable_line(line));
    }
    for (size_t i = 0; i < below.count; i++) {
        text_add(&feedback->details, "%s%s\n", i == 0 ? "\n" : "", below.items[i]);
    }
}

static void add_call(Feedback *feedback, const CaseView *view) {
    if (view->call->is_run) {
        text_add_paragraph(&feedback->details, "$ %s", shortened(call_shown(view)));
        return;
    }
    text_add(&feedback->details, "%s\n", call_shown(view));
    for (size_t i = 0; i < passed_count(view->call); i++) {
        const ValueSpec *parameter = &view->call->parameters[i];
        if (argument_is_named(view, i)) {
            bool is_address = parameter->passing != BY_VALUE && parameter->shape == SHAPE_ONE;
            text_add(&feedback->details, "with      %s%s = %s\n", is_address ? "*" : "",
                     parameter->name, shortened(value_shown(parameter, view->arguments[i])));
        }
    }
}

static void add_driver(Feedback *feedback, const CallSpec *call) {
    text_add_paragraph(&feedback->details, "This case tests %s through the code below.",
                       feedback->function->name);
    text_add(&feedback->details, "\n");
    Strings lines = strings_split(printable_lines(call->driver_source), "\n");
    for (size_t i = 0; i < lines.count && i < MOST_DRIVER_LINES; i++) {
        text_add(&feedback->details, "  %s\n", lines.items[i]);
    }
    text_add(&feedback->details, "%s\n", lines.count > MOST_DRIVER_LINES ? "  ...\n" : "");
}

void feedback_show_case(Feedback *feedback, const Observed *observed) {
    const AssignmentCases *cases = feedback->cases;
    const TableRow *row = case_row(cases, feedback->index, feedback->outcome->shown);
    const char *board = row_text(cases, row->board);
    CaseView view = feedback_case(feedback, feedback->outcome->shown);
    FunctionResult *result = &feedback->result;
    result->call = call_shown(&view);
    result->case_place = format("%s:%u", row_text(cases, row->file), row->line);
    result->is_hidden_case = equal(row_text(cases, row->file), HIDDEN_FILE);
    Strings answers = observed != NULL ? answer_lines(feedback, &view, observed) : (Strings){0};

    feedback_begin_block(feedback);
    feedback_show_files(feedback, &view);
    bool has_terminal = case_has_terminal(&view);
    if (board != NULL) {
        add_beside_board(feedback, board, has_terminal ? &(Strings){0} : &answers);
        if (has_terminal) {
            feedback_begin_block(feedback);
        }
    } else {
        add_call(feedback, &view);
    }
    if (has_terminal) {
        feedback_show_terminal(feedback, &view, observed);
        result->call = shortened(call_shown_with_input(&view));
        feedback_begin_block(feedback);
    }
    for (size_t i = 0; i < answers.count && (board == NULL || has_terminal); i++) {
        text_add(&feedback->details, "%s\n", answers.items[i]);
    }
    feedback_begin_block(feedback);
    if (view.call->driver_source != NULL) {
        add_driver(feedback, view.call);
    }
}

/* The other calls on the line of the case shown, unless they only repeat it. */
static void list_calls(Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    const TableRow *row = case_row(feedback->cases, feedback->index, outcome->shown);
    Strings calls = {0};
    Text lines = {0};
    Observed observed;
    for (size_t i = 0; i < outcome->answers.count; i++) {
        if (case_row(feedback->cases, feedback->index, i) != row) {
            continue;
        }
        CaseView view = feedback_case(feedback, i);
        const char *call = call_shown_with_input(&view);
        if (calls.count < MOST_CALLS_LISTED && !strings_contain(&calls, call)) {
            strings_add(&calls, call);
            feedback_observed(feedback, i, &observed);
            const char *answer = observed_text(view.call, &observed);
            text_add(&lines, "%s %s  gives %s\n", outcome->is_wrong[i] ? "WRONG" : "right", call,
                     answer ? answer : "nothing");
        }
    }
    if (calls.count > 1) {
        text_add(&feedback->details, "%s%s", lines.bytes,
                 calls.count == MOST_CALLS_LISTED ? "(the list ends here)\n" : "");
    }
}

static const char *verdict_words(const Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    const char *noun = feedback_board(feedback, outcome->shown) != NULL ? "board" : "case";
    if (outcome->verdict != VERDICT_PASS) {
        return outcome->reason[0] ? outcome->reason : format("Wrong on this %s.", noun);
    }
    if (feedback_case(feedback, outcome->shown).call->property != NULL) {
        return "This call shows nothing wrong.";
    }
    return format("Right on this %s.", noun);
}

const char *explain_replayed_answers(const Judgement *judgement, size_t function) {
    Feedback feedback = feedback_begin(judgement, function);
    const Outcome *outcome = feedback.outcome;
    list_calls(&feedback);
    Observed observed;
    feedback_observed(&feedback, outcome->shown, &observed);
    feedback_show_case(&feedback, &observed);
    feedback_say(&feedback, "%s", verdict_words(&feedback));
    CaseView view = feedback_case(&feedback, outcome->shown);
    if (has_surroundings(view.call) && view.call->property == NULL) {
        say_first_difference(&feedback, &view, &observed);
    }
    if (outcome->read_input) {
        feedback_say_reads_input(&feedback);
    }
    Strings stand_ins = spec_function_names(feedback.assignment, outcome->stand_ins);
    if (stand_ins.count > 0) {
        feedback_say(&feedback, "As in grading, it was run with a correct %s in place of yours.",
                     strings_in_words(&stand_ins));
    }
    if (keeps_state(&feedback)) {
        feedback_say(&feedback, "As the first call it gives another answer. So it depends on "
                                "earlier calls: look for a static or global variable.");
    }
    feedback_add_printed(&feedback);
    return feedback_end(&feedback).details;
}
