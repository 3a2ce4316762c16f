/* Finds the distinct cases among those that were recorded, and checks that a table can hold
 * each. */
#include "author/tables/internal.h"

typedef struct {
    DistinctCases *distinct;
    Map *seen; /* the keys of each call. A key's number is the index of its DistinctCase */
    size_t case_count;
    const AssignmentCases *source;
    bool is_hidden;
} Gathering;

/* The DistinctCase for the function's case at `index`. It is added if this is its first recording.
 */
static DistinctCase *find_or_add_case(Gathering *gathering, const CaseView *view, size_t index) {
    DistinctCases *distinct = gathering->distinct;
    const Case *one = &view->cases->items[index];
    CaseKey key;
    case_key(&distinct->keys, view->call->function, index, &key);
    if (gathering->is_hidden && view->call->property != NULL) {
        key.call = UINT32_MAX; /* these are more calls, though their arguments be the same */
    }
    uint32_t number = map_add_case(&gathering->seen[one->call], &key);

    CallCases *cases = &distinct->calls[one->call];
    if (number == cases->count) {
        DistinctCase added = {gathering->source,
                              (uint32_t)index,
                              one->row,
                              key.board,
                              (uint32_t)distinct->argument_texts.count,
                              key.checksum,
                              .is_hidden = gathering->is_hidden};
        LIST_ADD(*cases, added);
        for (size_t i = 0; i < key.argument_count; i++) {
            LIST_ADD(distinct->argument_texts, key.arguments[i]);
        }
    }
    return &cases->items[number];
}

/* NULL, or how the answers differ from those that the case had when it was first recorded. */
static const char *compare_with_first(const DistinctCase *known, const CaseView *view) {
    const CallSpec *call = view->call;
    CaseView first;
    case_view(known->source, call->function, known->index, &first);
    for (size_t i = 0; i < call->answer_count; i++) {
        Value before = case_expected(&first, i);
        Value now = case_expected(view, i);
        if (!answer_matches(call, call->answers[i], before, now)) {
            return format("%s gave %s here, but %s at %s. Its answers must follow from its "
                          "arguments alone: for state between calls use drivers.c, and for chance "
                          "checks.c",
                          call_shown_with_input(view), value_shown(call->answers[i], now),
                          value_shown(call->answers[i], before),
                          row_place(known->source, &known->source->rows.items[known->order]));
        }
    }
    return NULL;
}

static const char *add_other_results(DistinctCase *known, const CaseView *view) {
    for (size_t i = view->call->answer_count; i < view->answer_count; i++) {
        Value result = case_expected(view, i);
        bool is_known = values_are_identical(result, case_expected(view, 0));
        FOR_EACH (const Value *other, known->other_results) {
            is_known |= values_are_identical(result, *other);
        }
        if (is_known) {
            continue;
        }
        if (known->other_results.count == MOST_OTHER_RESULTS) {
            return format("this case accepts more than the limit of %s other results",
                          with_commas(MOST_OTHER_RESULTS));
        }
        LIST_ADD(known->other_results, result);
    }
    return NULL;
}

/* How many cases from `first`, which is at `index`, are one REPEAT of a property. */
static size_t run_length(const AssignmentCases *source, const CaseView *first, size_t index) {
    const FunctionCases *cases = first->cases;
    size_t end = index + 1;
    for (; end < cases->count && cases->items[end].row == cases->items[index].row; end++) {
        CaseView next;
        case_view(source, first->call->function, end, &next);
        if (!case_has_arguments(&next, first->call, first->arguments)) {
            break;
        }
    }
    return end - index;
}

/* Takes in the case at `index`, which was recorded `times` times in a row. */
static const char *gather_case(Gathering *gathering, const CaseView *view, size_t index,
                               size_t times) {
    const char *error = case_misfit(view);
    if (error != NULL) {
        return error;
    }
    DistinctCase *known = find_or_add_case(gathering, view, index);
    bool is_first = known->source == gathering->source && known->index == index;
    if (times == 1 && !known->is_single) {
        known->is_single = true;
        gathering->case_count++;
    } else if (times > 1 && times > known->repeats) {
        if (known->repeats == 0) {
            known->order = view->cases->items[index].row;
        }
        gathering->case_count += times - known->repeats;
        known->repeats = (uint32_t)times;
    }
    if (gathering->case_count > MOST_CASES) {
        return format("there are more than the limit of %s cases", with_commas(MOST_CASES));
    }
    if (view->call->property != NULL) {
        return NULL;
    }
    if (!is_first) {
        error = compare_with_first(known, view);
    }
    if (error != NULL) {
        return error;
    }
    return add_other_results(known, view);
}

static const char *gather_function(Gathering *gathering, size_t function) {
    const FunctionCases *cases = &gathering->source->functions[function];
    size_t index = 0;
    while (index < cases->count) {
        CaseView view;
        case_view(gathering->source, function, index, &view);
        size_t times = 1;
        if (view.call->property != NULL) {
            times = run_length(gathering->source, &view, index);
        }
        const char *error = gather_case(gathering, &view, index, times);
        if (error != NULL) {
            const TableRow *row = case_row(gathering->source, function, index);
            return format("%s: %s", row_place(gathering->source, row), error);
        }
        index += times;
    }
    return NULL;
}

static const char *gather_source(Gathering *gathering, const AssignmentCases *source,
                                 bool is_hidden) {
    gathering->source = source;
    gathering->is_hidden = is_hidden;
    CaseKeys *keys = &gathering->distinct->keys;
    uint32_t new_board = (uint32_t)keys->boards.count;
    case_keys_use(keys, source);
    for (uint32_t row = 0; row < source->rows.count; row++) {
        if (keys->row_boards[row] != new_board) {
            continue;
        }
        const char *misfit = board_misfit(source->assignment, map_key(&keys->boards, new_board));
        if (misfit != NULL) {
            return format("%s: %s", row_place(source, &source->rows.items[row]), misfit);
        }
        new_board++;
    }
    const char *error = NULL;
    for (size_t i = 0; error == NULL && i < source->assignment->function_count; i++) {
        error = gather_function(gathering, i);
    }
    return error;
}

const char *table_gather_cases(const AssignmentCases *visible, const AssignmentCases *hidden,
                               DistinctCases *distinct) {
    size_t call_count = visible->assignment->call_count;
    *distinct =
        (DistinctCases){visible->assignment, .calls = allocate(call_count * sizeof(CallCases))};
    Gathering gathering = {distinct, .seen = allocate(call_count * sizeof(Map))};
    const char *error = gather_source(&gathering, visible, false);
    if (error == NULL && hidden != NULL) {
        error = gather_source(&gathering, hidden, true);
    }
    return error;
}
