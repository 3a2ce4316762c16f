#include "awkward.h"
#include "cases.h"

#include <stdlib.h>

static long push_and_pop(int value) {
    struct stack *stack = stack_new();
    stack_push(stack, value);
    long top = stack_pop(stack);
    free(stack);
    return top;
}

DRIVER(stack_new) int makes_one(void) {
    struct stack *stack = stack_new();
    int is_made = stack != NULL;
    free(stack);
    return is_made;
}

DRIVER(stack_push) long pushes(int value) {
    return push_and_pop(value);
}

DRIVER(stack_pop) long pops(int value) {
    return push_and_pop(value);
}
