/* A reference that goes wrong on request. acceptance/authoring.c cites its line numbers. */
#include "lab.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int sum(int *values, int count) {
    // BEGIN SOLUTION, stub: return 0;
    int total = 0;
    for (int i = 0; i < count; i++) {
        values[i] = abs(values[i]);
        total += values[i];
    }
    return total;
    // END SOLUTION
}

void copy(char *out, const char *text) {
    // BEGIN SOLUTION
    strcpy(out, text);
    // END SOLUTION
}

int misbehave(int how) {
    // BEGIN SOLUTION, stub: return 0;
    static int calls;
    char pair[2] = "";
    char *past = pair + 2;
    switch (how) {
    case 1:
        return *(int *)4096;
    case 2: return *past;
    case 3: for (;;) {}
    case 4: exit(0);
    case 5: return INT_MAX - 4 + how;
    case 6: return ++calls;
    default: return 0;
    }
    // END SOLUTION
}

int roll(void) {
    // BEGIN SOLUTION, stub: return 0;
    return rand() % 6;
    // END SOLUTION
}

void greet(void) {
    puts("hello");
}

void shout(char *text) {
    text[0] = '!';
}
