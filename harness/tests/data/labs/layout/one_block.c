#include <stdlib.h>

long **triangle_new(int height) {
    long **rows = malloc(height * sizeof *rows);
    long *numbers = malloc(height * height * sizeof *numbers);
    for (int row = 0; row < height; row++) {
        rows[row] = numbers + row * height;
        for (int column = 0; column <= row; column++) {
            const long *above = row > 0 ? rows[row - 1] : NULL;
            rows[row][column] = column == 0 || column == row ? 1 : above[column - 1] + above[column];
        }
    }
    return rows;
}

void triangle_free(long **rows, int height) {
    free(rows[0]);
    free(rows);
}
