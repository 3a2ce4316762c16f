/* Right, with other number types and another struct, and handed in without the other files. The
 * compiler calls puts for this printf. */
#include "sizes.h"

#include <stdio.h>
#include <stdlib.h>

struct stack {
    long top;
};

static const int SQUARES[] = {0, 1, 4, 9};

int index(int row, int column) { return row * row_length() + column; }
int next(int row, int column) { return index(row, column) + 1; }
float half(double x) { return x / 2; }
int square(int n) { return SQUARES[n]; }

int count_digits(const char *text) {
    printf("counting\n");
    return *text ? (*text >= '0' && *text <= '9') + count_digits(text + 1) : 0;
}

struct stack *stack_new(void) { return malloc(sizeof(struct stack)); }
void stack_push(struct stack *stack, long value) { stack->top = value < 0 ? value : 0; }
int stack_pop(struct stack *stack) { return stack->top; }
