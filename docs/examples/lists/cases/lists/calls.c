#include "cases.h"
#include "drivers.h"
#include "lists.h"

static void add_text_cases(const char *text) {
    char out[16];
    CASE(text_length(text));
    CASE(text_reverse(out, text));
    CASE(text_copy(text));
}

static void add_number_cases(int count) {
    int values[] = {5, 9, 2, 9, 7, 1, 12, 3};
    int seen[8];
    CASE(push_each(values, count, seen));
    CASE(build_and_free(values, count));
    CASE(sum_as_list(values, count));
    CASE(reverse_as_list(values, count, seen));
    if (count > 0) {
        CASE(array_largest(values, count));
    }
    CASE(array_sort(values, count));
}

void make_cases(void) {
    add_text_cases("");
    add_text_cases("a");
    add_text_cases("stressed");
    add_text_cases("odd one, \"out\"");
    add_text_cases("fifteen letters");
    for (int count = 0; count <= 8; count++) {
        add_number_cases(count);
    }
}
