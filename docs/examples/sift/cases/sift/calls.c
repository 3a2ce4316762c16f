/* Every run finds files/week.txt in its folder. ON_FILE adds a file for the runs that follow. */
#include "cases.h"

void make_cases(void) {
    RUN("rain", "week.txt", "wet.txt");
    RUN("Sun", "week.txt", "out.txt");
    RUN("snow", "week.txt", "out.txt");

    ON_FILE("empty.txt", "");
    RUN("rain", "empty.txt", "out.txt");
    ON_FILE(NULL, NULL);

    ON_FILE("fruit.txt", "pear\nfig\npeach");
    RUN("pea", "fruit.txt", "out.txt");
    ON_FILE("old.txt", "plum\n");
    RUN("fig", "fruit.txt", "old.txt");
    ON_FILE(NULL, NULL);

    PART("errors");
    RUN();
    RUN("rain", "week.txt");
    RUN("rain", "week.txt", "wet.txt", "more.txt");
    RUN("rain", "week.txt", "no/such/folder.txt");
    ON_FILE("old.txt", "plum\n");
    RUN("rain", "missing.txt", "old.txt");
}
