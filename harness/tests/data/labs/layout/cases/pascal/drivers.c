#include "cases.h"
#include "pascal.h"

static long middle_of_last_row(int height) {
    long **rows = triangle_new(height);
    if (rows == 0) {
        return -1;
    }
    long middle = rows[height - 1][height / 2];
    triangle_free(rows, height);
    return middle;
}

DRIVER(triangle_new) long middle(int height) {
    return middle_of_last_row(height);
}

DRIVER(triangle_free) long middle_then_free(int height) {
    return middle_of_last_row(height);
}
