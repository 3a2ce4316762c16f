/* Cases come in three kinds: the edges, written out; many small random ones, so that a report has a
 * short failure to show; and a few that are larger than any buffer that a student would guess. */
#include "cases.h"
#include "drivers.h"
#include "lists.h"

#include <stdlib.h>

enum { LONGEST_TEXT = 300, SMALL = 12, TRIES = 10 };

/* POSIX fixes the numbers of lrand48, so every machine writes the same tables. */
static int random_below(int limit) {
    return (int)(lrand48() % limit);
}

static void add_text_cases(const char *text) {
    char out[LONGEST_TEXT + 1];
    CASE(text_length(text));
    CASE(text_reverse(out, text));
    CASE(text_copy(text));
}

static void add_random_text(int length) {
    char text[LONGEST_TEXT + 1] = "";
    for (int i = 0; i < length; i++) {
        text[i] = (char)(' ' + random_below('~' - ' ' + 1));
    }
    add_text_cases(text);
}

static void add_number_cases(int values[], int count) {
    int seen[MOST_NODES];
    CASE(push_each(values, count, seen));
    CASE(build_and_free(values, count));
    CASE(sum_as_list(values, count));
    CASE(reverse_as_list(values, count, seen));
    if (count > 0) {
        CASE(array_largest(values, count));
    }
    CASE(array_sort(values, count));
}

/* A low limit gives zeros and equal values. */
static void add_random_numbers(int count, int limit) {
    int values[MOST_NODES];
    for (int i = 0; i < count; i++) {
        values[i] = random_below(limit);
    }
    add_number_cases(values, count);
}

static void add_falling_numbers(int count) {
    int values[MOST_NODES];
    for (int i = 0; i < count; i++) {
        values[i] = count - i;
    }
    add_number_cases(values, count);
}

void make_cases(void) {
    srand48(1);
    add_text_cases("");
    add_text_cases("a");
    add_text_cases("stressed");
    add_text_cases("odd one, \"out\"");
    for (int size = 0; size <= SMALL; size++) {
        add_falling_numbers(size);
        for (int try = 0; try < TRIES; try++) {
            add_random_numbers(size, try % 2 ? 4 : 100);
        }
    }
    for (int size = 16; size <= 256; size *= 2) {
        add_random_text(size);
        add_random_numbers(size + 1, 1000);
    }
    add_random_text(LONGEST_TEXT);
    add_falling_numbers(MOST_NODES);
}
