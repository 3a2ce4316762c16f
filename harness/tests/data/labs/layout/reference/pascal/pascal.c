#include "pascal.h"

#include <stdlib.h>

long **triangle_new(int height) {
    // BEGIN SOLUTION
    long **rows = malloc(height * sizeof *rows);
    for (int row = 0; row < height; row++) {
        rows[row] = malloc((row + 1) * sizeof **rows);
        for (int column = 0; column <= row; column++) {
            const long *above = row > 0 ? rows[row - 1] : NULL;
            rows[row][column] = column == 0 || column == row ? 1 : above[column - 1] + above[column];
        }
    }
    return rows;
    // END SOLUTION
}

void triangle_free(long **rows, int height) {
    // BEGIN SOLUTION
    while (height > 0) {
        free(rows[--height]);
    }
    free(rows);
    // END SOLUTION
}
