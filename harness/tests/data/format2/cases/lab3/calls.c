/* The calls to try. Each CASE is run on the reference, which gives the expected answer. */
#include "cases.h"
#include "lab3.h"

void make_cases(void) {
    for (int year = 1900; year <= 2400; year += 25) {
        CASE(is_leap(year));
    }

    int years[] = {1900, 2000, 2023, 2024, 2100, 2400};
    for (int count = 0; count <= 6; count++) {
        CASE(count_leap(years, count));
    }
}
