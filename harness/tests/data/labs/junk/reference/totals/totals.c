#include "totals.h"

void add_up(const double *values, int count, double *total) {
    // BEGIN SOLUTION
    *total = 0;
    for (int i = 0; i < count; i++) {
        *total += values[i];
    }
    // END SOLUTION
}

void find_largest(const int *values, int count, int *largest) {
    // BEGIN SOLUTION
    *largest = values[0];
    for (int i = 0; i < count; i++) {
        if (values[i] > *largest) {
            *largest = values[i];
        }
    }
    // END SOLUTION
}
