/* A lab with a function that has a C library name, a real, a helper file that is given, and a
 * struct that the student defines. */
#pragma once

struct stack;

int index(int row, int column);
int next(int row, int column);
double half(double x);
int count_digits(const char *text);
int square(int n);
struct stack *stack_new(void);
void stack_push(struct stack *stack, int value);
long stack_pop(struct stack *stack);
