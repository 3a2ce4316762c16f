#include "kinds.h"

#include <stdlib.h>

static int size_when_new(void) {
    struct bag *bag = bag_new();
    int size = bag_size(bag);
    free(bag);
    return size;
}

DRIVER(bag_new) bool starts_empty(void) {
    return size_when_new() == 0;
}

DRIVER(bag_size) int first_size(void) {
    return size_when_new();
}

DRIVER(remember) int after_two(int first, int second) {
    remember(first);
    remember(second);
    return recall();
}

DRIVER(recall) int after_one(int number) {
    remember(number);
    return recall();
}

DRIVER(next_ticket) int step(void) {
    int first = next_ticket();
    return next_ticket() - first;
}
