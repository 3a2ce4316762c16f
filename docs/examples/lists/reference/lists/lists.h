/* Strings, arrays and a linked list. Each function is described in lists.c. */
#ifndef LISTS_H
#define LISTS_H

/* A list is a pointer to its first node. The empty list is NULL. */
struct node {
    int value;
    struct node *next;
};

int text_length(const char *text);
void text_reverse(char *out, const char *text);
char *text_copy(const char *text);

int array_largest(const int values[], int count);
void array_sort(int values[], int count);

struct node *list_push(struct node *list, int value);
void list_free(struct node *list);
int list_sum(const struct node *list);
struct node *list_reverse(struct node *list);

#endif
