#include "awkward.h"

#include "sizes.h"

#include <stdlib.h>

// BEGIN SOLUTION
struct stack {
    int values[8];
    int count;
};
// END SOLUTION

int index(int row, int column) {
    // BEGIN SOLUTION, stub: return 0;
    return row * row_length() + column;
    // END SOLUTION
}

int next(int row, int column) {
    // BEGIN SOLUTION, stub: return 0;
    return index(row, column) + 1;
    // END SOLUTION
}

double half(double x) {
    // BEGIN SOLUTION, stub: return 0;
    return x / 2;
    // END SOLUTION
}

int count_digits(const char *text) {
    // BEGIN SOLUTION, stub: return 0;
    int count = 0;
    for (; *text != '\0'; text++) {
        count += *text >= '0' && *text <= '9';
    }
    return count;
    // END SOLUTION
}

int square(int n) {
    // BEGIN SOLUTION, stub: return 0;
    return n * n;
    // END SOLUTION
}

struct stack *stack_new(void) {
    // BEGIN SOLUTION, stub: return NULL;
    return calloc(1, sizeof(struct stack));
    // END SOLUTION
}

void stack_push(struct stack *stack, int value) {
    // BEGIN SOLUTION
    stack->values[stack->count++] = value;
    // END SOLUTION
}

long stack_pop(struct stack *stack) {
    // BEGIN SOLUTION, stub: return 0;
    return stack->values[--stack->count];
    // END SOLUTION
}
