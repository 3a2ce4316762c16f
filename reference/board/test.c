/* Your own tests. They earn no points, and the grader never reads them.
 *
 * Test(function, name) { ... } is one test, and cr_assert(condition) fails it if the condition is
 * false. Copy a test to write another.
 *
 * Run them: make check ONLY=board
 */
#include "board.h"

#include <criterion/criterion.h>

Test(ttt_occupied, tells_a_taken_cell_from_a_free_one) {
    TTTBoard board = {{{'x', 'o', ' '}, {' ', ' ', ' '}, {' ', ' ', ' '}}};
    cr_assert(ttt_occupied(&board, 0, 1), "row 0, column 1 holds an 'o'");
    cr_assert(!ttt_occupied(&board, 1, 0), "row 1, column 0 is free");
}
