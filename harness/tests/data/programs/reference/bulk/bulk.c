/* bulk WHAT COUNT: does that much of something. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char *argv[]) {
    // BEGIN SOLUTION, stub: return 0;
    const char *what = argc > 2 ? argv[1] : "";
    int count = argc > 2 ? atoi(argv[2]) : 0;
    if (strcmp(what, "print") == 0) {
        printf("%*d", count, 1);
    } else if (strcmp(what, "write") == 0) {
        fprintf(fopen("out", "w"), "%*d", count, 1);
    } else if (strcmp(what, "scratch") == 0) {
        FILE *file = tmpfile();
        fseek(file, count - 1, SEEK_SET);
        fputc(1, file);
    }
    for (int i = 0; i < count && strcmp(what, "create") == 0; i++) {
        char name[20];
        sprintf(name, "%d", i);
        fclose(fopen(name, "w"));
    }
    for (int i = 0; i < count && strcmp(what, "read") == 0; i++) {
        getchar();
    }
    for (int i = 0; i < count && strcmp(what, "ask") == 0; i++) {
        putchar('?');
        getchar();
    }
    return 0;
    // END SOLUTION
}
