/* Makes a case that was read twice count once, and finds cases that contradict each other.
 * Looking up a million keys in a hash table would slow every grading, so only these are looked
 * up: a case with no board, and one whose function has cases on that board from two rows. */
#include "table/internal.h"

/* The first case with some key. */
typedef struct {
    size_t index;      /* after merging */
    uint32_t last_row; /* the latest row whose case with this key counted toward its file */
} FirstCase;

/* The merging of one function's cases, which moves those that stay to the front. */
typedef struct {
    TableReader *reader;
    size_t function;
    CaseKeys *keys;
    const bool *is_shared;       /* for each board: whether two cases on it could be the same */
    const FileRead *file;        /* of the case in hand */
    size_t kept;                 /* how many cases stay so far */
    Map seen;                    /* the keys that were looked up */
    LIST(FirstCase) first_cases; /* for each of those */
} Merge;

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
    return row_place(all, case_row(all, merge->function, index));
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

static const bool *find_shared_boards(const CaseKeys *keys, const FunctionCases *cases) {
    bool *is_shared = allocate(keys->boards.count * sizeof *is_shared);
    uint32_t *row_plus_1 = allocate(keys->boards.count * sizeof *row_plus_1);
    FOR_EACH (const Case *one, *cases) {
        uint32_t board = keys->row_boards[one->row];
        if (board != NO_BOARD_NUMBER) {
            is_shared[board] |= row_plus_1[board] != 0 && row_plus_1[board] != one->row + 1;
            row_plus_1[board] = one->row + 1;
        }
    }
    return is_shared;
}

/* Takes the case at `index`, which is just past those that stay so far, and counts it toward its
 * file unless that file had it before. Returns `index` if it stays, or else the case that stands
 * for it. A property's calls on one row all stay, as do its calls in another table. */
static size_t merge_case(Merge *merge, size_t index) {
    const AssignmentCases *all = merge->reader->all;
    const Case *one = &all->functions[merge->function].items[index];
    CallTally *tally = &merge->file->tallies[one->call];
    uint32_t board = merge->keys->row_boards[one->row];
    if (board != NO_BOARD_NUMBER && !merge->is_shared[board]) {
        bool has_checksums = merge->file->has_checksums;
        tally_add(tally, has_checksums ? case_checksum(merge->keys, merge->function, index) : 0, 1);
        return index;
    }
    CaseKey key;
    case_key(merge->keys, merge->function, index, &key);
    uint32_t number = map_add_case(&merge->seen, &key);
    if (number == merge->first_cases.count) {
        LIST_ADD(merge->first_cases, (FirstCase){index, one->row});
        tally_add(tally, key.checksum, 1);
        return index;
    }

    FirstCase *first = &merge->first_cases.items[number];
    bool is_repeat = first->last_row == one->row;
    bool is_new_to_file = first->last_row < merge->file->first_row;
    bool is_example = merge->file->is_examples;
    if (is_repeat || is_new_to_file || is_example) {
        first->last_row = one->row;
        tally_add(tally, key.checksum, 1);
    }
    bool stays;
    if (all->assignment->calls[one->call].property != NULL) {
        stays = is_repeat || (is_new_to_file && !is_example);
    } else {
        stays = !cases_agree(merge, first->index, index);
    }
    return stays ? index : first->index;
}

/* Merges the function's cases from merge->file, which start at `start`. Returns where the next
 * file's cases start. */
static size_t merge_file(Merge *merge, size_t start) {
    const TableReader *reader = merge->reader;
    FunctionCases *cases = &reader->all->functions[merge->function];
    size_t end_row = reader->all->rows.count;
    if (merge->file + 1 < reader->files + reader->file_count) {
        end_row = merge->file[1].first_row;
    }
    NamedExample *examples = merge->file->is_examples ? reader->all->examples.items : NULL;
    size_t i = start;
    for (; i < cases->count && cases->items[i].row < end_row; i++) {
        size_t row_in_file = cases->items[i].row - merge->file->first_row;
        cases->items[merge->kept] = cases->items[i];
        size_t index = merge_case(merge, merge->kept);
        if (examples != NULL && examples[row_in_file].index == i) {
            examples[row_in_file].index = index;
        }
        merge->kept += index == merge->kept;
    }
    return i;
}

void duplicates_merge(TableReader *reader) {
    CaseKeys keys = {0};
    case_keys_use(&keys, reader->all);
    for (size_t function = 0; function < reader->assignment->function_count; function++) {
        FunctionCases *cases = &reader->all->functions[function];
        Merge merge = {reader, function, &keys, find_shared_boards(&keys, cases),
                       .file = reader->files};
        size_t start = 0;
        for (; merge.file < reader->files + reader->file_count; merge.file++) {
            size_t kept_before = merge.kept;
            start = merge_file(&merge, start);
            if (equal(merge.file->name, HIDDEN_FILE)) {
                cases->hidden_count = merge.kept - kept_before;
            }
        }
        cases->count = merge.kept;
    }
}
