/* Your own tests. They earn no points, and the grader never reads them.
 *
 * Test(function, name) { ... } is one test, and cr_assert(condition) fails it if the condition is
 * false. Copy a test to write another.
 *
 * Run them: make check ONLY=rules
 */
#include "rules.h"

#include <criterion/criterion.h>

Test(winningSequence, finds_the_left_column) {
    char board[3][3] = {{'C', 'H', '2'}, {'C', '4', '5'}, {'C', 'H', '8'}};
    Outcome outcome = winningSequence(board, 0, 0, 1, 0, 2, 0);
    cr_assert(outcome.won, "expected won to be true");
    cr_assert(outcome.winner == 'C', "expected the winner 'C', but it is '%c'", outcome.winner);
}
