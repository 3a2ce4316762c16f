/* One bug in each student function in turn costs the points of that function alone. */
#include "tests/samples.h"

#include <criterion/parameterized.h>

typedef struct {
    char assignment[8];
    char function[24];
    char from[40];
    char to[48];
} Bug;

ParameterizedTestParameters(one_bug, fails_only_its_function) {
    static Bug bugs[] = {
        {"rules", "winningSequence", "&&", "||"},
        {"rules", "undecidedSequence", "return false", "return true"},
        {"rules", "someColumnWon", "column < 3", "column < 2"},
        {"rules", "downDiagonalWon", "2, 2)", "2, 1)"},
        {"rules", "upDiagonalWon", "0, 2)", "0, 1)"},
        {"rules", "someColumnUndecided", "column = 0", "column = 1"},
        {"rules", "downDiagonalUndecided", "2, 2)", "1, 1)"},
        {"rules", "gameUndecided", "upDiagonalUndecided(board)", "false"},
        {"base3", "b3tous", "cell = 0", "cell = 1"},
        {"base3", "b3fromus", "us % 3", "us % 2"},
        {"base3", "boardtob3", "case 'O'", "case '0'"},
        {"base3", "boardfromb3", "'O', 'X'", "'X', 'O'"},
        {"base3", "get_move", "cell < CELLS", "cell < 8"},
        {"base3", "get_turn", "== 0", "== 1"},
        {"base3", "winner", "line = 0", "line = 1"},
        {"base3", "next", "!= '0'", "== '1'"},
        {"board", "ttt_new", "{' ', ' ', ' '}}}", "{' ', ' ', 'x'}}}"},
        {"board", "ttt_free", "free(board)", "(void)rand()"},
        {"board", "ttt_display", "cells[2])", "cells[1])"},
        {"board", "ttt_set", "= mark", "= 'x'"},
        {"board", "ttt_occupied", "!= ' '", "== 'x'"},
        {"board", "ttt_row_full", "[row][2]", "[row][1]"},
        {"board", "ttt_column_full", "[2][column]", "[1][column]"},
        {"board", "ttt_diagonal_full", "down || up", "down"},
        {"board", "ttt_win_for", "line < 3", "line < 2"},
        {"board", "ttt_random_move", "count > 0", "count > 1"},
        {"board", "ttt_random_game", "move < 9", "move < 8"},
        {"board", "ttt_x_win_rate", "(double)wins", "wins"},
    };
    return cr_make_param_array(Bug, bugs, COUNT_OF(bugs));
}

ParameterizedTest(Bug *bug, one_bug, fails_only_its_function) {
    hand_in(bug->assignment,
            edited(reference_with(bug->assignment, ""), bug->function, bug->from, bug->to));
    assert_verdicts(grade("", ""), format("%s=wrong", bug->function), bug->function);
}
