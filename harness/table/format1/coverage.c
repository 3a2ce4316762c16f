/* Each column that the rows call for is a Demand, with a flag for each board that has been read. */
#include "table/format1/coverage.h"

#include <string.h>
#include <sys/param.h>

struct Demand {
    const Function *function;
    Format1Input arguments;
    bool is_for_repeats; /* it is met in repeated.csv, and not in the other two tables */
    size_t *repeats;     /* if so: the number of calls on each board, and on NO_GRID */
    bool *is_seen;       /* for each of those: whether a cell was read. A later one is a double */
    size_t needed;
    size_t found;
};

static Demand *find_demand(const Coverage *coverage, bool is_for_repeats, const Function *function,
                           const Format1Input *arguments) {
    for (size_t i = 0; i < coverage->count; i++) {
        Demand *demand = &coverage->demands[i];
        if (demand->function == function && demand->is_for_repeats == is_for_repeats &&
            memcmp(&demand->arguments, arguments, sizeof *arguments) == 0) {
            return demand;
        }
    }
    return NULL;
}

Demand *coverage_find(const Coverage *coverage, Format1Table table, const Function *function,
                      const Format1Input *arguments) {
    return find_demand(coverage, table == FORMAT1_REPEATED, function, arguments);
}

static Demand *find_or_add_demand(Coverage *coverage, bool is_for_repeats, const Function *function,
                                  const char *arguments) {
    Demand added = {function, .is_for_repeats = is_for_repeats};
    const char *error = format1_read_arguments(function, arguments, &added.arguments);
    if (error != NULL) {
        fault("%s", error);
    }
    Demand *known = find_demand(coverage, is_for_repeats, function, &added.arguments);
    if (known != NULL) {
        return known;
    }
    added.is_seen = allocate((NO_GRID + 1) * sizeof *added.is_seen);
    if (is_for_repeats) {
        added.repeats = allocate((NO_GRID + 1) * sizeof *added.repeats);
    }
    APPEND(coverage->demands, coverage->count, added);
    return &coverage->demands[coverage->count - 1];
}

static size_t count_boards(Boards boards) {
    static size_t counts[BOARDS_UNFINISHED + 1];
    if (counts[boards] == 0) {
        for (GridId board = 0; board < GRID_COUNT; board++) {
            counts[boards] += format1_boards_include(boards, board);
        }
    }
    return counts[boards];
}

static void add_repeat_demands(Coverage *coverage, const Assignment *rows,
                               const Function *function) {
    for (const Repeat *repeat = function->repeats; repeat->board != NULL; repeat++) {
        Demand *demand = find_or_add_demand(coverage, true, function, repeat->arguments);
        GridId board;
        format1_read_board(rows, repeat->board, &board);
        if (demand->repeats[board] == 0) {
            demand->repeats[board] = (size_t)repeat->times;
            demand->needed += (size_t)repeat->times;
        }
    }
}

Coverage coverage_of(const Assignment *rows) {
    Coverage coverage = {0};
    for (size_t i = 0; i < rows->function_count; i++) {
        const Function *function = &rows->functions[i];
        const char *const *lists = format1_argument_lists(function);
        for (size_t list = 0; function->boards != BOARDS_NONE && lists[list] != NULL; list++) {
            Demand *demand = find_or_add_demand(&coverage, false, function, lists[list]);
            demand->needed = count_boards(function->boards);
        }
        if (function->repeats != NULL) {
            add_repeat_demands(&coverage, rows, function);
        }
    }
    return coverage;
}

void coverage_add(Demand *demand, GridId board, size_t times) {
    if (demand->is_seen[board]) {
        return;
    }
    demand->is_seen[board] = true;
    if (demand->is_for_repeats) {
        demand->found += MIN(times, demand->repeats[board]);
    } else {
        demand->found += format1_boards_include(demand->function->boards, board);
    }
}

static void check_function(const Coverage *coverage, Format1Table table, const Function *function,
                           TableReader *reader) {
    int call = spec_function_index(reader->assignment, function->name);
    if (call < 0) {
        return;
    }
    size_t found = 0;
    size_t needed = 0;
    for (size_t i = 0; i < coverage->count; i++) {
        const Demand *demand = &coverage->demands[i];
        if (demand->function == function && demand->is_for_repeats == (table == FORMAT1_REPEATED)) {
            found += demand->found;
            needed += demand->needed;
        }
    }
    reader_check_count(reader, format1_file(table), &reader->assignment->calls[call], found,
                       needed);
}

void coverage_check(const Coverage *coverage, const Assignment *rows, TableReader *reader) {
    for (Format1Table table = 0; table < FORMAT1_TABLE_COUNT; table++) {
        for (size_t i = 0; i < rows->function_count; i++) {
            if (format1_table_has(table, &rows->functions[i])) {
                check_function(coverage, table, &rows->functions[i], reader);
            }
        }
    }
}
