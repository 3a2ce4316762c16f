/* Prints the Criterion suite's tests as C: one for each function of each assignment. */
#include "judge/run_suite.h"

#include <stdio.h>

int main(void) {
    puts("/* Written by the build, from the assignments' headers. */\n#include \"judge/suite.h\"");
    for (size_t a = 0; a < spec_count(); a++) {
        const AssignmentSpec *assignment = spec_at(a);
        for (size_t f = 0; f < assignment->function_count; f++) {
            const char *name = assignment->functions[f].name;
            printf("\nTest(%s, %s) {\n    test_function(\"%s\", \"%s\");\n}\n",
                   suite_name(assignment), name, assignment->name, name);
        }
    }
    return 0;
}
