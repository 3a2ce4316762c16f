/* Each limit is met, unless $PAST names one, which is then passed by one. */
#include "cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEN(words) words, words, words, words, words, words, words, words, words, words

enum { MEGABYTE = 1 << 20 };

static char text[MEGABYTE + 1];

/* Sets `size`, and returns whether to try this limit. */
static int size;
static int tries(const char *name, int limit) {
    const char *past = getenv("PAST");
    size = limit + (past != NULL);
    return past == NULL || strcmp(past, name) == 0;
}

static const char *letters(void) {
    memset(text, 'a', size);
    text[size] = '\0';
    return text;
}

static void run_with_count(const char *what, int limit) {
    if (tries(what, limit)) {
        sprintf(text, "%d", size);
        RUN(what, text);
    }
}

void make_cases(void) {
    run_with_count("print", MEGABYTE);
    run_with_count("write", MEGABYTE - 13);
    run_with_count("scratch", 16 * MEGABYTE);
    run_with_count("create", 256);
    run_with_count("read", 1000000);
    run_with_count("ask", 5000);
    if (tries("arguments", 1000) && size == 1000) {
        RUN(TEN(TEN(TEN("a"))));
    } else if (tries("arguments", 1000)) {
        RUN(TEN(TEN(TEN("a"))), "a");
    }
    if (tries("argument", MEGABYTE - 5)) {
        RUN(letters());
    }
    if (tries("input", MEGABYTE - 1)) {
        ON_INPUT(letters());
        RUN();
        ON_INPUT(NULL);
    }
    if (tries("name", 255)) {
        ON_FILE(letters(), "");
        RUN();
        ON_FILE(NULL, NULL);
    }
    if (tries("file", MEGABYTE - 11)) {
        ON_FILE("a", letters());
        RUN();
        ON_FILE(NULL, NULL);
    }
    for (int i = 0; tries("files", 100) && i < size; i++) {
        sprintf(text, "%d", i);
        ON_FILE(text, "");
    }
    RUN();
    if (tries("outside", 0) && size == 1) {
        fopen("made", "w");
    }
}
