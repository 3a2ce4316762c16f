#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE *open_or_exit(const char *name, const char *mode) {
    FILE *file = fopen(name, mode);
    if (file == NULL) {
        fprintf(stderr, "Cannot open %s.\n", name);
        exit(2);
    }
    return file;
}

int main(int argc, char *argv[]) {
    if (argc != 4) {
        fprintf(stderr, "Give a word and two files.\n");
        return 2;
    }
    FILE *from = open_or_exit(argv[2], "r");
    FILE *to = open_or_exit(argv[3], "w");
    char line[256];
    int kept = 0;
    int dropped = 0;
    while (fgets(line, sizeof line, from)) {
        if (strstr(line, argv[1])) {
            fprintf(to, "%s", line);
            kept++;
        } else {
            dropped++;
        }
    }
    fclose(to);
    fclose(from);
    printf("%d of %d lines kept\n", kept, kept + dropped);
    return kept == 0;
}
