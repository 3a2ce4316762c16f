#include "shout.h"

#include <ctype.h>
#include <stdio.h>

/* Returns -1 if none comes. */
int ask_number(void) {
    // BEGIN SOLUTION
    int number;
    printf("Number: ");
    return scanf("%d", &number) == 1 ? number : -1;
    // END SOLUTION
}

/* Appends the number, and returns the file's size. */
int keep(const char *name, int number) {
    // BEGIN SOLUTION
    FILE *file = fopen(name, "a");
    fprintf(file, "%d\n", number);
    int size = (int)ftell(file);
    fclose(file);
    return size;
    // END SOLUTION
}

int main(void) {
    // BEGIN SOLUTION, stub: return 0;
    char mark;
    char line[80];
    keep("log", ask_number());
    scanf(" %c\n", &mark);
    while (fgets(line, sizeof line, stdin) != NULL) {
        for (char *at = line; *at != '\0'; at++) {
            putchar(*at == '.' ? mark : toupper(*at));
        }
    }
    return 0;
    // END SOLUTION
}
