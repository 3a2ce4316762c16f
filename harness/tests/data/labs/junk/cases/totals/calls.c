#include "cases.h"
#include "totals.h"

void make_cases(void) {
    double total;
    int largest;
    for (int count = 1; count <= 3; count++) {
        CASE(add_up((double[]){0.5, 2, -1}, count, &total));
        CASE(find_largest((int[]){-4, 7, 2}, count, &largest));
    }
}
