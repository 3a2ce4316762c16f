/* sift: copy the lines of a file that hold a word.
 *
 *     $ ./sift rain week.txt wet.txt
 *     3 of 7 lines kept
 *
 * wet.txt then has those three lines and nothing else, whatever it held before. Letter case counts,
 * and no line is longer than 200 characters.
 *
 * The exit status says how it went. For a status of 2, say why on stderr, and touch no file.
 *
 *     0   some lines were kept
 *     1   none was
 *     2   there are not three arguments, or a file cannot be opened
 *
 * Grade it: make grade ONLY=sift        Run it: make run ONLY=sift ARGS='rain week.txt wet.txt'
 */
#include <stdio.h>
#include <string.h>

int main(int argc, char *argv[]) {
    // BEGIN SOLUTION, stub: return 0;
    if (argc != 4) {
        fprintf(stderr, "usage: sift WORD FROM TO\n");
        return 2;
    }
    FILE *from = fopen(argv[2], "r");
    if (from == NULL) {
        perror(argv[2]);
        return 2;
    }
    FILE *to = fopen(argv[3], "w");
    if (to == NULL) {
        perror(argv[3]);
        fclose(from);
        return 2;
    }

    char line[202]; /* with the '\n' and the '\0' */
    int lines = 0;
    int kept = 0;
    while (fgets(line, sizeof line, from) != NULL) {
        lines++;
        if (strstr(line, argv[1]) != NULL) {
            fputs(line, to);
            kept++;
        }
    }
    fclose(from);
    fclose(to);
    printf("%d of %d lines kept\n", kept, lines);
    return kept > 0 ? 0 : 1;
    // END SOLUTION
}
