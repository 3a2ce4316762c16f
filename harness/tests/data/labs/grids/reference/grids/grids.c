#include "grids.h"

#include <stdlib.h>
#include <string.h>

void transpose(int rows, int columns, const int m[rows][columns], int out[columns][rows]) {
    // BEGIN SOLUTION
    for (int i = 0; i < rows * columns; i++) {
        out[i % columns][i / columns] = m[i / columns][i % columns];
    }
    // END SOLUTION
}

int corner(int n, int m[n][n]) {
    // BEGIN SOLUTION
    int turned[n][n];
    transpose(n, n, m, turned);
    return turned[0][n - 1];
    // END SOLUTION
}

const int *last(int n, const int m[n][n]) {
    // BEGIN SOLUTION
    return &m[n - 1][n - 1];
    // END SOLUTION
}

void count_up(int *cells, int rows, int columns) {
    // BEGIN SOLUTION
    for (int i = 0; rows > 0 && i < rows * columns * SIDE; i++) {
        cells[i] = i;
    }
    // END SOLUTION
}

int divisors(int number, int *out) {
    // BEGIN SOLUTION
    int count = 0;
    for (int d = 1; d <= number; d++) {
        if (number % d == 0) {
            out[count++] = d;
        }
    }
    return count;
    // END SOLUTION
}

int divisor_sum(int number) {
    // BEGIN SOLUTION
    int found[CELLS];
    int sum = 0;
    for (int i = divisors(number, found); i > 0; i--) {
        sum += found[i - 1];
    }
    return sum;
    // END SOLUTION
}

Part *parts(int n, char names[n][MAX]) {
    // BEGIN SOLUTION
    Part *all = malloc(n * sizeof *all);
    for (int i = 0; i < n; i++) {
        strcpy(all[i].name, names[i]);
        all[i].share = strlen(names[i]) / 10.0;
    }
    return all;
    // END SOLUTION
}
