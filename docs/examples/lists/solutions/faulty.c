/* Five functions have a bug each. The other four are right, though most of them rely on one that
 * is not. */
#include "lists.h"

#include <stdlib.h>
#include <string.h>

/* Bug: strlen is forbidden. */
int text_length(const char *text) {
    return (int)strlen(text);
}

void text_reverse(char *out, const char *text) {
    for (int left = text_length(text); left > 0; left--) {
        *out++ = text[left - 1];
    }
    *out = '\0';
}

/* Bug: there is no room for the '\0'. */
char *text_copy(const char *text) {
    int length = text_length(text);
    char *copy = malloc((size_t)length);
    for (int i = 0; i <= length; i++) {
        copy[i] = text[i];
    }
    return copy;
}

/* Bug: all the values may be below 0. Only the hidden cases show it. */
int array_largest(const int values[], int count) {
    int largest = 0;
    for (int i = 0; i < count; i++) {
        if (values[i] > largest) {
            largest = values[i];
        }
    }
    return largest;
}

/* Bug: it starts at 1, and so never moves the first value. */
void array_sort(int values[], int count) {
    for (int i = 1; i < count; i++) {
        for (int j = i + 1; j < count; j++) {
            if (values[j] < values[i]) {
                int smaller = values[j];
                values[j] = values[i];
                values[i] = smaller;
            }
        }
    }
}

struct node *list_push(struct node *list, int value) {
    struct node *first = malloc(sizeof(struct node));
    first->value = value;
    first->next = list;
    return first;
}

/* Bug: it frees only the first node. */
void list_free(struct node *list) {
    free(list);
}

int list_sum(const struct node *list) {
    return list ? list->value + list_sum(list->next) : 0;
}

struct node *list_reverse(struct node *list) {
    struct node *reversed = NULL;
    while (list) {
        struct node *moved = list;
        list = list->next;
        moved->next = reversed;
        reversed = moved;
    }
    return reversed;
}
