/* Finds an assignment's rows, and what they say about its format 1 tables. */
#include "table/format1/rows.h"

#include <strings.h>

const Assignment *format1_rows(const char *assignment) {
    const Assignment *rows = assignment_named(assignment);
    if (rows != NULL) {
        return rows;
    }
    static const Assignment *const RELEASED[] = {&FORMAT1_RULES, &FORMAT1_BASE3, &FORMAT1_BOARD,
                                                 NULL};
    size_t i = 0;
    while (RELEASED[i] != NULL && !equal(RELEASED[i]->name, assignment)) {
        i++;
    }
    return RELEASED[i];
}

const char *format1_file(Format1Table table) {
    static const char *const FILES[] = {"all.csv", "reachable.csv", "repeated.csv"};
    return FILES[table];
}

bool format1_table_has(Format1Table table, const Function *function) {
    switch (table) {
    case FORMAT1_ALL: return function->boards == BOARDS_ALL;
    case FORMAT1_REACHABLE:
        return function->boards == BOARDS_REACHABLE || function->boards == BOARDS_UNFINISHED;
    default: return function->repeats != NULL;
    }
}

const char *const *format1_argument_lists(const Function *function) {
    static const char *const NO_ARGUMENTS[] = {"", NULL};
    return function->arguments != NULL ? function->arguments : NO_ARGUMENTS;
}

/* The smallest of the three sets that holds the board. Each set holds those after it in Boards. */
static Boards smallest_set_of(GridId board) {
    Grid grid = grid_of(board);
    if (!grid_is_reachable(&grid)) {
        return BOARDS_ALL;
    }
    return grid_is_unfinished(&grid) ? BOARDS_UNFINISHED : BOARDS_REACHABLE;
}

bool format1_boards_include(Boards boards, GridId board) {
    static uint8_t smallest_sets[UINT16_MAX]; /* by GridId; 0 until that board is asked about */
    if (boards == BOARDS_NONE || board == NO_GRID) {
        return false;
    }
    if (boards == BOARDS_ALL) {
        return true;
    }
    if (smallest_sets[board] == 0) {
        smallest_sets[board] = (uint8_t)smallest_set_of(board);
    }
    return smallest_sets[board] >= boards;
}

const char *format1_read_arguments(const Function *function, const char *arguments,
                                   Format1Input *input) {
    Strings words = strings_split(arguments, " ,");
    size_t used = 0;
    for (size_t i = 0; function->parameters[i].name != NULL; i++) {
        const Parameter *parameter = &function->parameters[i];
        if (parameter->role != ROLE_ARGUMENT) {
            continue;
        }
        if (used == words.count || !parameter->type->read(words.items[used], input->values[i])) {
            return format("the arguments \"%s\" of %s need a %s, which is %s", arguments,
                          function->name, parameter->name, parameter->type->notation);
        }
        used++;
    }
    if (used < words.count) {
        return format("\"%s\" is too many arguments for %s", arguments, function->name);
    }
    return NULL;
}

bool format1_read_board(const Assignment *rows, const char *text, GridId *board) {
    Grid grid;
    if (grid_read(text, rows->letters, &grid)) {
        *board = grid_id(&grid);
        return true;
    }
    *board = NO_GRID;
    return strcasecmp(text, "none") == 0;
}
