#include "kinds.h"

#include <stdlib.h>

// BEGIN SOLUTION
struct bag {
    int size;
};

static int remembered;
static bool odd_digits[10] = {false, true, false, true, false, true, false, true, false, true};
// END SOLUTION

bool equal(int a, int b) {
    return a == b;
}

bool
is_odd(int number) {
    // BEGIN SOLUTION, stub: return false;
    return odd_digits[abs(number % 10)];
    // END SOLUTION
}

int count_odd(const int *values, int count) {
    // BEGIN SOLUTION, stub: return -1;
    int odd = 0;
    for (int i = 0; i < count; i++) {
        odd += is_odd(values[i]);
    }
    return odd;
    // END SOLUTION
}

Value scaled(Value point, float factor) {
    // BEGIN SOLUTION, stub: return point;
    return (Value){point.tag, point.x * factor, {point.y[0] * factor, point.y[1]}};
    // END SOLUTION
}

struct bag *bag_new(void) {
    // BEGIN SOLUTION, stub: return NULL;
    return calloc(1, sizeof(struct bag));
    // END SOLUTION
}

int bag_size(struct bag *bag) {
    // BEGIN SOLUTION, stub: return -1;
    return bag->size;
    // END SOLUTION
}

void remember(int number) {
    // BEGIN SOLUTION
    remembered = number;
    // END SOLUTION
}

int recall(void) {
    // BEGIN SOLUTION, stub: return -1;
    return remembered;
    // END SOLUTION
}

int next_ticket(void) {
    // BEGIN SOLUTION, stub: return 0;
    static int ticket;
    return ++ticket;
    // END SOLUTION
}
