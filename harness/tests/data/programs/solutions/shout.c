/* Right, in other ways than the reference. */
#include "shout.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

int ask_number(void) {
    int number = -1;
    fputs("Your number, please? ", stdout);
    fflush(stdout);
    scanf("%d", &number);
    return number;
}

int keep(const char *name, int number) {
    FILE *old = fopen(name, "r");
    FILE *draft = fopen("draft", "w");
    int size = 0;
    for (int c; old != NULL && (c = getc(old)) != EOF; size++) {
        putc(c, draft);
    }
    size += fprintf(draft, "%d\n", number);
    fclose(draft);
    rename("draft", name);
    return size;
}

void main() {
    system("cls");
    keep("log", ask_number());
    getchar();
    printf("Mark: ");
    char mark = getchar();
    getchar();
    for (int c; (c = getchar()) != EOF;) {
        putchar(c == '.' ? mark : toupper(c));
    }
    printf("Press a key ");
    getchar();
}
