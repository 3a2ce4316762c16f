/* tttcourse runs the tttgrade that lies beside it, so a copy of it gets the fake for a neighbour.
 */
#include "tests/support/fake_course.h"

void upload(const char *path, const char *line) {
    put(format("in/%s", path), format("%s\n", line));
}

void install_fake_grader(void) {
    if (!exists(scratch("bin"))) {
        must("mkdir -p \"$T/bin/kit/cases\" && cp \"$B/tttcourse\" \"$T/bin\" && "
             "install harness/tests/data/course/fake-tttgrade \"$T/bin/tttgrade\"");
    }
}

Ran try_course(const char *arguments) {
    install_fake_grader();
    return shell("cd \"$T\" && bin/tttcourse --submissions in --out out %s", arguments);
}

char *run_course(const char *arguments) {
    Ran ran = try_course(arguments);
    cr_assert_eq(ran.status, 0, "tttcourse %s ended with %d:\n%s", arguments, ran.status, ran.err);
    return ran.out;
}
