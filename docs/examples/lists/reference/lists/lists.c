/* lists: strings, arrays and a linked list.
 *
 * Write the nine functions in any order. They may call each other, and helpers of your own, but
 * not strlen, strcpy, strdup or qsort.
 *
 * Grade it: make grade ONLY=lists
 */
#include "lists.h"

#include <stdlib.h>

/* Returns how many characters come before the closing '\0'.
 *
 * Example: "four" gives 4.
 */
int text_length(const char *text) {
    // BEGIN SOLUTION, stub: return -1;
    int length = 0;
    while (text[length] != '\0') {
        length++;
    }
    return length;
    // END SOLUTION
}

/* Writes text backwards into out, with a closing '\0'. text has at most 300 characters.
 *
 * Example: "stressed" gives "desserts".
 */
void text_reverse(char *out, const char *text) {
    // BEGIN SOLUTION
    int length = text_length(text);
    for (int i = 0; i < length; i++) {
        out[i] = text[length - 1 - i];
    }
    out[length] = '\0';
    // END SOLUTION
}

/* Returns a copy of text in memory from malloc, which the caller frees.
 *
 * Example: text_copy("hi") is a new block of three bytes.
 */
char *text_copy(const char *text) {
    // BEGIN SOLUTION, stub: return NULL;
    int size = text_length(text) + 1;
    char *copy = malloc((size_t)size);
    for (int i = 0; copy != NULL && i < size; i++) {
        copy[i] = text[i];
    }
    return copy;
    // END SOLUTION
}

/* Returns the largest of the first count values. count is at least 1.
 *
 * Example: {-4, -2, -9} gives -2.
 */
int array_largest(const int values[], int count) {
    // BEGIN SOLUTION, stub: return 0;
    int largest = values[0];
    for (int i = 1; i < count; i++) {
        if (values[i] > largest) {
            largest = values[i];
        }
    }
    return largest;
    // END SOLUTION
}

/* Puts the first count values into rising order. count may be 0.
 *
 * Example: {3, 1, 2} becomes {1, 2, 3}.
 */
void array_sort(int values[], int count) {
    // BEGIN SOLUTION
    for (int sorted = 1; sorted < count; sorted++) {
        int value = values[sorted];
        int place = sorted;
        while (place > 0 && values[place - 1] > value) {
            values[place] = values[place - 1];
            place--;
        }
        values[place] = value;
    }
    // END SOLUTION
}

/* Puts a new node from malloc in front of the list, and returns the longer list.
 *
 * Example: list_push(list_push(NULL, 1), 2) is the list 2, 1.
 */
struct node *list_push(struct node *list, int value) {
    // BEGIN SOLUTION, stub: return NULL;
    struct node *first = malloc(sizeof *first);
    if (first == NULL) {
        exit(EXIT_FAILURE);
    }
    first->value = value;
    first->next = list;
    return first;
    // END SOLUTION
}

/* Frees every node of the list.
 *
 * Example: list_free(list_push(NULL, 1)) leaves no memory allocated.
 */
void list_free(struct node *list) {
    // BEGIN SOLUTION
    while (list != NULL) {
        struct node *rest = list->next;
        free(list);
        list = rest;
    }
    // END SOLUTION
}

/* Returns the sum of the list's values.
 *
 * Example: the list 2, 1 gives 3, and the empty list gives 0.
 */
int list_sum(const struct node *list) {
    // BEGIN SOLUTION, stub: return -1;
    int sum = 0;
    for (; list != NULL; list = list->next) {
        sum += list->value;
    }
    return sum;
    // END SOLUTION
}

/* Links the same nodes the other way round, and returns the new first node.
 *
 * Example: the list 1, 2, 3 becomes 3, 2, 1.
 */
struct node *list_reverse(struct node *list) {
    // BEGIN SOLUTION, stub: return list;
    struct node *reversed = NULL;
    while (list != NULL) {
        struct node *rest = list->next;
        list->next = reversed;
        reversed = list;
        list = rest;
    }
    return reversed;
    // END SOLUTION
}
