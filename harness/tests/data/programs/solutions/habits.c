/* The second argument names a fault. But for it, each run would be right. */
#include "scratch.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define IS(name) (strcmp(argv[2], name) == 0)

static void lose(void) {
    char *block = malloc(8);
    block[0] = 0;
}

int main(int argc, char *argv[]) {
    int unset;
    char word[4];
    char *block = NULL;
    puts("ok");
    if (IS("helper_leaks")) {
        lose();
    } else if (IS("overwrites")) {
        for (int i = 0; i < 2; i++) {
            block = malloc(8);
        }
    } else if (IS("frees_head")) {
        char **head = malloc(sizeof *head);
        *head = malloc(8);
        free(head);
    } else if (IS("frees_word")) {
        free(argv[1]);
    } else if (IS("resizes_argv")) {
        argv = realloc(argv, 80);
    } else if (IS("failed_scanf")) {
        scanf("%*d%d", &unset);
        if (unset == 12345) {
            puts("rare");
        }
    } else if (IS("shows_unset")) {
        fprintf(stderr, "%d", unset);
    } else if (IS("returns_unset")) {
        return *(block = malloc(1));
    } else if (IS("prints_unset")) {
        block = malloc(1);
        putchar(' ' | (*block & 0x20 << 1));
    } else if (IS("saves_unset")) {
        fputc(word[0], fopen("notes", "w"));
    } else if (IS("scanf_overruns")) {
        scanf("%[^w]", word);
    } else if (IS("fgets_overruns")) {
        fgets(word, 80, stdin);
    } else if (IS("fread_overruns")) {
        fread(word, 1, 6, fopen("own.txt", "r"));
    } else if (IS("closes_twice")) {
        FILE *file = fopen("own.txt", "r");
        fclose(file);
        fclose(file);
    } else if (IS("opens_nothing")) {
        fgetc(fopen("none.txt", "r"));
    } else if (IS("changes")) {
        fopen("own.txt", "w");
    } else if (IS("removes")) {
        remove("data/shared.txt");
    } else if (IS("looks_around")) { /* which is no fault, unless it finds or changes something */
        FILE *made = fopen(SCRATCH "/made", "w");
        if (made != NULL) {
            fclose(made);
        }
        return fopen(SCRATCH "/kept", "r") || open(SCRATCH "/kept", O_RDONLY) >= 0 ||
               openat(AT_FDCWD, SCRATCH "/kept", O_RDONLY) >= 0 || opendir(SCRATCH) ||
               openat(AT_FDCWD, SCRATCH "/made", O_WRONLY | O_CREAT, 0666) >= 0 ||
               remove(SCRATCH "/kept") == 0 || unlinkat(AT_FDCWD, SCRATCH "/kept", 0) == 0 ||
               truncate(SCRATCH "/kept", 0) == 0 || mkdir(SCRATCH "/folder", 0777) == 0 ||
               system("echo >" SCRATCH "/made") == 0 || fopen("other.txt", "r") || fork() == 0 ||
               getenv("SCRATCH");
    } else if (IS("fails")) {
        return 1;
    } else if (IS("prints_on")) {
        for (;;) {
            puts("again");
        }
    } else if (IS("writes_on")) {
        for (FILE *file = fopen("log", "w");;) {
            fprintf(file, "%1000s", "");
        }
    } else if (IS("creates_on")) {
        for (int i = 0;; i++) {
            char name[20];
            sprintf(name, "%d", i);
            fclose(fopen(name, "w"));
        }
    } else if (IS("reads_on")) {
        while (getchar() != '!') {
        }
    } else if (IS("sticks")) {
        while (scanf("%d", &unset) != EOF) {
        }
    }
    return 0;
}
