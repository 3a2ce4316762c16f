/* Cases that the handout leaves out: none of the others has a negative number. */
#include "cases.h"
#include "drivers.h"
#include "lists.h"

void make_cases(void) {
    int values[] = {-407, -213, -999, -318};
    for (int count = 1; count <= 4; count++) {
        CASE(array_largest(values, count));
        CASE(sum_as_list(values, count));
    }
    CASE(array_sort(values, 4));
}
