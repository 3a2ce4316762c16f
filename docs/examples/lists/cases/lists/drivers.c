/* A table cannot hold a linked list. So each driver builds one from an array, calls the function
 * that it tests, and answers in numbers. */
#include "drivers.h"

#include "cases.h"
#include "lists.h"

#include <stddef.h>

static struct node *list_of(const int values[], int count) {
    struct node *list = NULL;
    for (int i = count - 1; i >= 0; i--) {
        list = list_push(list, values[i]);
    }
    return list;
}

/* Copies the list's values into seen, and returns how many there are. */
static int read_list(const struct node *list, int seen[]) {
    int count = 0;
    for (; list != NULL && count < MOST_NODES; list = list->next) {
        seen[count] = list->value;
        count++;
    }
    return count;
}

DRIVER(list_push) int push_each(const int values[], int count, int seen[]) {
    struct node *list = NULL;
    for (int i = 0; i < count; i++) {
        list = list_push(list, values[i]);
    }
    int length = read_list(list, seen);
    list_free(list);
    return length;
}

/* The memory checkers judge list_free. The answer shows that it was given a real list to free. */
DRIVER(list_free) int build_and_free(const int values[], int count) {
    struct node *list = list_of(values, count);
    int seen[MOST_NODES];
    int length = read_list(list, seen);
    list_free(list);
    return length;
}

DRIVER(list_sum) int sum_as_list(const int values[], int count) {
    struct node *list = list_of(values, count);
    int sum = list_sum(list);
    list_free(list);
    return sum;
}

DRIVER(list_reverse) int reverse_as_list(const int values[], int count, int seen[]) {
    struct node *list = list_reverse(list_of(values, count));
    int length = read_list(list, seen);
    list_free(list);
    return length;
}
