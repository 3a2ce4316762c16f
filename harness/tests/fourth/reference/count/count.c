/* count: the smallest assignment. cells is nine of 'x', 'o' and '.', and a closing '\0'. */
#include "count.h"

/* Returns how many cells hold mark.
 *
 * Example: "xo.x....." gives 2 for 'x'.
 */
int count_marks(char cells[10], char mark) {
    // BEGIN SOLUTION, stub: return -1;
    int count = 0;
    for (int cell = 0; cell < 9; cell++) {
        count += cells[cell] == mark;
    }
    return count;
    // END SOLUTION
}
