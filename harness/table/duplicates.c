/* Two cases are the same if their call, board and arguments are. Looking up a million cases in a
 * hash table would slow every grading, so only these are looked up: a case with no board, and one
 * whose function has cases on that board from two rows. */
#include "table/duplicates.h"

#include "base/base.h"
#include "lab/lab.h"

#include <string.h>

enum { NO_BOARD = 0 };

/* The first case with some key. */
typedef struct {
    size_t index;      /* after merging */
    uint32_t last_row; /* the latest row whose case with this key counted toward its file */
} FirstCase;

/* The merging of one function's cases, which moves those that stay to the front. */
typedef struct {
    TableReader *reader;
    size_t function;
    const FileRead *file; /* of the case in hand */
    Map keys;
    LIST(FirstCase) first_cases; /* for each key */
    Text key;
    RecentArguments recent;
} Merge;

static void add_to_key(Text *key, Value value) {
    uint32_t size = value.bytes == NULL ? UINT32_MAX : (uint32_t)value.size;
    text_add_bytes(key, &size, sizeof size);
    text_add_bytes(key, value.bytes, value.size);
}

void table_case_key(const AssignmentCases *all, size_t function, size_t index, Text *key) {
    CaseView view;
    case_view(all, function, index, &view);
    uint16_t call = all->functions[function].items[index].call;
    key->size = 0;
    text_add_bytes(key, &call, sizeof call);
    add_to_key(key, pool_get(all->texts.bytes.bytes, case_row(all, function, index)->board));
    for (size_t i = 0; i < view.call->parameter_count; i++) {
        add_to_key(key, view.arguments[i]);
    }
}

/* ---- Whether two cases expect the same ---- */

typedef enum {
    AGREES,       /* the first case accepts whatever the second does */
    ACCEPTS_MORE, /* some results pass both, and some the second alone */
    CONTRADICTS,
} Agreement;

/* Whether the answer at this position is the result, or another result that is right. */
static bool is_result(const CaseView *view, size_t position) {
    const CallSpec *call = view->call;
    return position >= call->answer_count || call->answers[position] == &call->result;
}

static bool accepts_result(const CaseView *view, Value result) {
    for (size_t i = 0; i < view->answer_count; i++) {
        if (is_result(view, i) &&
            answer_matches(view->call, &view->call->result, case_expected(view, i), result)) {
            return true;
        }
    }
    return false;
}

/* Unless they agree, sets *position to an answer of the second that the first does not accept. */
static Agreement compare_cases(const CaseView *first, const CaseView *second, size_t *position) {
    const CallSpec *call = first->call;
    size_t accepted = 0;
    size_t refused = 0;
    for (size_t i = 0; i < second->answer_count; i++) {
        if (!is_result(second, i)) {
            continue;
        }
        if (accepts_result(first, case_expected(second, i))) {
            accepted++;
        } else {
            refused++;
            *position = i;
        }
    }
    if (refused > 0 && accepted == 0) {
        return CONTRADICTS;
    }
    for (size_t i = 0; i < call->answer_count; i++) {
        if (!is_result(second, i) &&
            !answer_matches(call, call->answers[i], case_expected(first, i),
                            case_expected(second, i))) {
            *position = i;
            return CONTRADICTS;
        }
    }
    return refused > 0 ? ACCEPTS_MORE : AGREES;
}

static const char *place_of(const Merge *merge, size_t index) {
    const AssignmentCases *all = merge->reader->all;
    const TableRow *row = case_row(all, merge->function, index);
    return format("%s:%u", row_text(all, row->file), row->line);
}

static const char *name_of(const Merge *merge, size_t index) {
    const AssignmentCases *all = merge->reader->all;
    return row_text(all, case_row(all, merge->function, index)->name);
}

static void note_contradiction(const Merge *merge, size_t first, size_t second) {
    const AssignmentSpec *assignment = merge->reader->assignment;
    const char *function = assignment->functions[merge->function].name;
    const char *example = name_of(merge, second);
    if (example == NULL) {
        example = name_of(merge, first);
    }
    const char *subject;
    if (example != NULL) {
        subject = format("The example \"%s\" in %s/%s and another case", example, assignment->name,
                         EXAMPLES_FILE);
    } else {
        subject = format("The rows %s/%s and %s", assignment->name, place_of(merge, first),
                         place_of(merge, second));
    }
    merge->reader->all->contradiction = format(
        "%s expect different answers to one call, so nobody can pass %s.", subject, function);
}

/* Says how two cases differ in the second's answer at `position`, if one of them is an example. */
static void note_disagreement(const Merge *merge, size_t first, size_t second, size_t position) {
    TableReader *reader = merge->reader;
    CaseView first_view;
    CaseView second_view;
    case_view(reader->all, merge->function, first, &first_view);
    case_view(reader->all, merge->function, second, &second_view);
    const CallSpec *call = first_view.call;
    size_t own_position = is_result(&second_view, position) ? 0 : position;
    const ValueSpec *answer = call->answers[own_position];
    const char *source = call->name;
    if (answer != &call->result && call->answer_count > 1) {
        source = format("%s (as %s)", call->name, answer->name);
    }

    typedef struct {
        size_t index;
        Value expected;
    } Side;
    Side example = {second, case_expected(&second_view, position)};
    Side other = {first, case_expected(&first_view, own_position)};
    if (name_of(merge, second) == NULL) { /* a hidden case comes after the examples */
        Side hidden = example;
        example = other;
        other = hidden;
    }
    if (name_of(merge, example.index) != NULL) {
        strings_add(&reader->result.disagreements,
                    format("%s/%s: \"%s\" expects %s from %s, but %s has %s", reader->folder,
                           place_of(merge, example.index), name_of(merge, example.index),
                           value_shown(answer, example.expected), source,
                           place_of(merge, other.index), value_shown(answer, other.expected)));
    }
}

/* Whether the second case adds nothing to the first, which has the same key. */
static bool cases_agree(const Merge *merge, size_t first, size_t second) {
    CaseView first_view;
    CaseView second_view;
    case_view(merge->reader->all, merge->function, first, &first_view);
    case_view(merge->reader->all, merge->function, second, &second_view);
    size_t position = 0;
    Agreement agreement = compare_cases(&first_view, &second_view, &position);
    if (agreement == CONTRADICTS) {
        note_contradiction(merge, first, second);
    }
    if (agreement != AGREES) {
        note_disagreement(merge, first, second, position);
    }
    return agreement == AGREES;
}

/* ---- Merging ---- */

/* Numbers the boards from 1, and returns the number of each row's board. */
static uint32_t *number_the_boards(const AssignmentCases *all, size_t *count) {
    Map boards = {0};
    uint32_t *numbers = allocate(all->rows.count * sizeof *numbers);
    for (size_t row = 0; row < all->rows.count; row++) {
        const char *board = row_text(all, all->rows.items[row].board);
        if (board != NULL) {
            numbers[row] = 1 + map_add(&boards, board);
        }
    }
    *count = 1 + boards.count;
    return numbers;
}

/* For each board, whether two of these cases on it could be the same. */
static bool *find_shared_boards(const FunctionCases *cases, const uint32_t *board_of_row,
                                size_t board_count) {
    bool *is_shared = allocate(board_count * sizeof *is_shared);
    uint32_t *row_plus_1 = allocate(board_count * sizeof *row_plus_1);
    for (size_t i = 0; i < cases->count; i++) {
        uint32_t row = cases->items[i].row;
        uint32_t board = board_of_row[row];
        if (row_plus_1[board] != 0 && row_plus_1[board] != row + 1) {
            is_shared[board] = true;
        }
        row_plus_1[board] = row + 1;
    }
    is_shared[NO_BOARD] = true;
    return is_shared;
}

static void count_toward_file(Merge *merge, size_t index) {
    const AssignmentCases *all = merge->reader->all;
    CallTally *tally = &merge->file->tallies[all->functions[merge->function].items[index].call];
    if (merge->file->has_checksums) {
        tally_add(tally, &merge->recent, all, merge->function, index, 1);
    } else {
        tally->count++;
    }
}

/* Looks up the case at `index`, which is just past those that stay so far, and counts it toward its
 * file unless that file had it before. Returns `index` if it stays, or else the case that stands
 * for it. A property's calls on one row all stay, as do its calls in another table. */
static size_t merge_case(Merge *merge, size_t index) {
    const AssignmentCases *all = merge->reader->all;
    const Case *one = &all->functions[merge->function].items[index];
    table_case_key(all, merge->function, index, &merge->key);
    uint32_t key = map_add_bytes(&merge->keys, merge->key.bytes, merge->key.size);
    if (key == merge->first_cases.count) {
        LIST_ADD(merge->first_cases, (FirstCase){index, one->row});
        count_toward_file(merge, index);
        return index;
    }

    FirstCase *first = &merge->first_cases.items[key];
    bool is_repeat = first->last_row == one->row;
    bool is_new_to_file = first->last_row < merge->file->first_row;
    bool is_example = file_is_examples(merge->file);
    if (is_repeat || is_new_to_file || is_example) {
        first->last_row = one->row;
        count_toward_file(merge, index);
    }
    bool stays;
    if (all->assignment->calls[one->call].property != NULL) {
        stays = is_repeat || (is_new_to_file && !is_example);
    } else {
        stays = !cases_agree(merge, first->index, index);
    }
    return stays ? index : first->index;
}

/* If the case that was read at index `before` is an example, points that example at `after`. */
static void move_example(const Merge *merge, uint32_t row, size_t before, size_t after) {
    NamedExample *example = &merge->reader->all->examples.items[row - merge->file->first_row];
    if (example->index == before) {
        example->index = after;
    }
}

/* Merges the function's cases from merge->file, which start at `start`, onto the `*kept` that stay
 * so far. Returns where the next file's cases start. */
static size_t merge_file(Merge *merge, const uint32_t *board_of_row, const bool *is_shared,
                         size_t start, size_t *kept) {
    const TableReader *reader = merge->reader;
    FunctionCases *cases = &reader->all->functions[merge->function];
    size_t end_row = reader->all->rows.count;
    if (merge->file + 1 < reader->files + reader->file_count) {
        end_row = merge->file[1].first_row;
    }
    bool is_examples = file_is_examples(merge->file);
    size_t i = start;
    for (; i < cases->count && cases->items[i].row < end_row; i++) {
        Case one = cases->items[i];
        cases->items[*kept] = one;
        size_t index = *kept;
        if (is_shared[board_of_row[one.row]]) {
            index = merge_case(merge, index);
        } else {
            count_toward_file(merge, index);
        }
        if (is_examples) {
            move_example(merge, one.row, i, index);
        }
        if (index == *kept) {
            (*kept)++;
        }
    }
    return i;
}

void duplicates_merge(TableReader *reader) {
    size_t board_count;
    const uint32_t *board_of_row = number_the_boards(reader->all, &board_count);
    for (size_t function = 0; function < reader->assignment->function_count; function++) {
        FunctionCases *cases = &reader->all->functions[function];
        const bool *is_shared = find_shared_boards(cases, board_of_row, board_count);
        Merge merge = {reader, function, .file = reader->files};
        size_t start = 0;
        size_t kept = 0;
        for (; merge.file < reader->files + reader->file_count; merge.file++) {
            size_t kept_before = kept;
            start = merge_file(&merge, board_of_row, is_shared, start, &kept);
            if (equal(merge.file->name, HIDDEN_FILE)) {
                cases->hidden_count = kept - kept_before;
            }
        }
        cases->count = kept;
    }
}
