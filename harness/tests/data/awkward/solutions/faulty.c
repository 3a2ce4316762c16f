/* index and the stack's last two functions are left out, and each other function but stack_new
 * breaks one rule. */
#include <ctype.h>
#include <stdlib.h>

int calls;

int next(int row, int column) { calls++; return row * 3 + column + 1; }
double half(float x) { return x / 2; }
int count_digits(const char *text) { return *text ? !!isdigit(*text) + count_digits(text + 1) : 0; }

int square(int n) {
    static const int SQUARES[5000] = {0, 1, 4, 9};
    return SQUARES[n];
}

struct stack { int top; };
struct stack *stack_new(void) { return malloc(sizeof(struct stack)); }
