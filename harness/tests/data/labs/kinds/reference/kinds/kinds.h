/* Its names clash with the harness's on purpose, and its layout is unusual. */
#pragma once

#include <stdbool.h>

typedef struct {
    char tag;
    float x;
    double y[2];
} Value;

struct bag;

bool equal(int a, int b);
bool
is_odd(int number);
int count_odd(const int *values, int count);
Value scaled(Value point, float factor);
struct bag *bag_new(void);
int bag_size(struct bag *bag);
void remember(int number);
int recall(void);
int next_ticket(void);
