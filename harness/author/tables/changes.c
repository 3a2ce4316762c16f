/* Compares new tables with the old ones and with the examples, before they replace the old ones.
 * Both sets of tables are read into cases, so their format and layout make no difference. */
#include "author/tables/tables.h"

#include <sys/param.h>

enum { OLD, NEW, SIDE_COUNT };

/* The cases with one key. There are several only for a property, or in a table that was edited. */
typedef struct {
    size_t counts[SIDE_COUNT];
    size_t hidden_counts[SIDE_COUNT];
    size_t indexes[SIDE_COUNT]; /* of the first */
} KeyTally;

typedef LIST(KeyTally) KeyTallies;

/* What happened to the cases of one function. */
typedef struct {
    size_t added;
    size_t removed;
    size_t hidden;
    size_t unhidden;
    size_t changed;           /* cases whose answers differ */
    size_t changed_on_boards; /* those of them that have a board */
    Map changed_boards;
} Changes;

static ReadTables read_folder(const AssignmentSpec *assignment, const char *folder,
                              const char *examples_path, bool skips_stale_calls) {
    TableFiles files = {.folder = folder};
    const char *error = table_files_add_tables(&files, TABLES_WITH_HIDDEN);
    if (error == NULL && examples_path != NULL) {
        error = table_files_add(&files, EXAMPLES_FILE, examples_path);
        files.folder = folder_of(examples_path); /* only the examples can be at fault */
    }
    if (error != NULL) {
        return (ReadTables){.error = error};
    }
    return tables_read(assignment, &files,
                       (ReadOptions){TABLES_WITH_HIDDEN, .skips_stale_calls = skips_stale_calls});
}

/* Whether `a` accepts, among its results, the answer of `b` at that position. */
static bool has_result(const CaseView *a, const CaseView *b, size_t position) {
    bool is_found = values_are_identical(case_expected(a, 0), case_expected(b, position));
    for (size_t i = a->call->answer_count; i < a->answer_count; i++) {
        is_found |= values_are_identical(case_expected(a, i), case_expected(b, position));
    }
    return is_found;
}

/* The results that are accepted may come in any order. */
static bool has_all_answers(const CaseView *a, const CaseView *b) {
    for (size_t i = 0; i < b->answer_count; i++) {
        bool is_first_or_other_result = i == 0 || i >= b->call->answer_count;
        if (is_first_or_other_result) {
            if (!has_result(a, b, i)) {
                return false;
            }
        } else if (!values_are_identical(case_expected(a, i), case_expected(b, i))) {
            return false;
        }
    }
    return true;
}

static void compare_answers(const AssignmentCases *const *sides, size_t function,
                            const KeyTally *tally, Changes *changes) {
    CaseView old;
    CaseView new;
    case_view(sides[OLD], function, tally->indexes[OLD], &old);
    case_view(sides[NEW], function, tally->indexes[NEW], &new);
    if (has_all_answers(&old, &new) && has_all_answers(&new, &old)) {
        return;
    }
    changes->changed++;
    const TableRow *row = case_row(sides[NEW], function, tally->indexes[NEW]);
    const char *board = row_text(sides[NEW], row->board);
    if (board != NULL) {
        changes->changed_on_boards++;
        map_add(&changes->changed_boards, board);
    }
}

static KeyTallies tally_the_cases(const AssignmentCases *const *sides, size_t function) {
    CaseKeys keys = {0};
    Map seen = {0};
    KeyTallies tallies = {0};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const FunctionCases *cases = &sides[side]->functions[function];
        case_keys_use(&keys, sides[side]);
        for (size_t i = 0; i < cases->count; i++) {
            CaseKey key;
            case_key(&keys, function, i, &key);
            uint32_t number = map_add_case(&seen, &key);
            if (number == tallies.count) {
                LIST_ADD(tallies, (KeyTally){0});
            }
            KeyTally *tally = &tallies.items[number];
            if (tally->counts[side] == 0) {
                tally->indexes[side] = i;
            }
            tally->counts[side]++;
            tally->hidden_counts[side] += i >= cases->count - cases->hidden_count;
        }
    }
    return tallies;
}

static Changes changes_of(const AssignmentCases *const *sides, size_t function) {
    Changes changes = {0};
    KeyTallies tallies = tally_the_cases(sides, function);
    FOR_EACH (const KeyTally *tally, tallies) {
        size_t kept = MIN(tally->counts[OLD], tally->counts[NEW]);
        changes.added += tally->counts[NEW] - kept;
        changes.removed += tally->counts[OLD] - kept;
        if (kept == 0) {
            continue;
        }
        compare_answers(sides, function, tally, &changes);
        if (tally->counts[OLD] == tally->counts[NEW]) {
            size_t still_hidden = MIN(tally->hidden_counts[OLD], tally->hidden_counts[NEW]);
            changes.hidden += tally->hidden_counts[NEW] - still_hidden;
            changes.unhidden += tally->hidden_counts[OLD] - still_hidden;
        }
    }
    return changes;
}

static const char *counted(size_t count, const char *noun) {
    return format("%s %s%s", with_commas(count), noun, count == 1 ? "" : "s");
}

static const char *changed_answers(const Changes *changes) {
    if (changes->changed_on_boards < changes->changed) {
        return format("answers changed in %s", counted(changes->changed, "case"));
    }
    const char *words =
        format("answers changed on %s", counted(changes->changed_boards.count, "board"));
    if (changes->changed > changes->changed_boards.count) {
        return format("%s (%s)", words, counted(changes->changed, "case"));
    }
    return words;
}

static void add_count(Strings *parts, size_t count, const char *what_happened) {
    if (count > 0) {
        strings_add(parts, format("%s %s", counted(count, "case"), what_happened));
    }
}

static void add_function_line(Text *lines, const AssignmentCases *const *sides, size_t function) {
    const AssignmentSpec *assignment = sides[NEW]->assignment;
    text_string(lines); /* so that it is not released below */
    MemoryMark *mark = memory_mark();
    Changes changes = changes_of(sides, function);
    Strings parts = {0};
    if (changes.changed > 0) {
        strings_add(&parts, changed_answers(&changes));
    }
    add_count(&parts, changes.added, "added");
    add_count(&parts, changes.removed, "removed");
    add_count(&parts, changes.hidden, "now hidden");
    add_count(&parts, changes.unhidden, "no longer hidden");
    if (parts.count > 0) {
        text_add(lines, "%s/%s: %s\n", assignment->name, assignment->functions[function].name,
                 strings_in_words(&parts));
    }
    memory_release(mark);
}

const char *tables_changes(const AssignmentSpec *assignment, const char *old_folder,
                           const char *new_folder) {
    ReadTables new = read_folder(assignment, new_folder, NULL, false);
    if (new.error != NULL) {
        fault("%s", new.error);
    }
    ReadTables old = read_folder(assignment, old_folder, NULL, true);
    if (old.error != NULL) {
        return format(
            "%s: the new tables were not compared with the old ones, which cannot be read: %s\n",
            assignment->name, printable_line(old.error));
    }
    Text lines = {0};
    FOR_EACH (const char *name, old.stale_calls) {
        bool is_gone = spec_call_index(assignment, name) < 0;
        text_add(&lines, "%s/%s: its old cases were removed, because %s\n", assignment->name,
                 printable_line(name), is_gone ? "it no longer exists" : "its declaration changed");
    }
    const AssignmentCases *sides[] = {old.cases, new.cases};
    for (size_t function = 0; function < assignment->function_count; function++) {
        add_function_line(&lines, sides, function);
    }
    if (lines.size == 0) {
        text_add(&lines, "%s: no answer changed\n", assignment->name);
    }
    return lines.bytes;
}

Strings examples_check(const AssignmentSpec *assignment, const char *new_folder,
                       const char *examples_path) {
    Strings problems = {0};
    if (!exists(examples_path)) {
        return problems;
    }
    ReadTables read = read_folder(assignment, new_folder, examples_path, false);
    if (read.error == NULL) {
        return read.disagreements;
    }
    strings_add(&problems, read.error);
    return problems;
}
