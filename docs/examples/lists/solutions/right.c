/* Right, and written differently from the reference. */
#include "lists.h"

#include <stdlib.h>

int text_length(const char *text) {
    const char *end = text;
    while (*end) {
        end++;
    }
    return (int)(end - text);
}

void text_reverse(char *out, const char *text) {
    for (int left = text_length(text); left > 0; left--) {
        *out++ = text[left - 1];
    }
    *out = '\0';
}

char *text_copy(const char *text) {
    char *copy = calloc((size_t)text_length(text) + 1, 1);
    for (int i = 0; text[i]; i++) {
        copy[i] = text[i];
    }
    return copy;
}

int array_largest(const int values[], int count) {
    if (count == 1) {
        return values[0];
    }
    int rest = array_largest(values + 1, count - 1);
    return values[0] > rest ? values[0] : rest;
}

void array_sort(int values[], int count) {
    for (int end = count; end > 1; end--) {
        for (int i = 1; i < end; i++) {
            if (values[i - 1] > values[i]) {
                int larger = values[i - 1];
                values[i - 1] = values[i];
                values[i] = larger;
            }
        }
    }
}

struct node *list_push(struct node *list, int value) {
    struct node *first = malloc(sizeof(struct node));
    *first = (struct node){value, list};
    return first;
}

void list_free(struct node *list) {
    if (list) {
        list_free(list->next);
        free(list);
    }
}

int list_sum(const struct node *list) {
    return list ? list->value + list_sum(list->next) : 0;
}

struct node *list_reverse(struct node *list) {
    if (list == NULL || list->next == NULL) {
        return list;
    }
    struct node *first = list_reverse(list->next);
    list->next->next = list;
    list->next = NULL;
    return first;
}
