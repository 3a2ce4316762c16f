/* The build folder: whose it is, and what becomes of a build that is killed. */
#include "tests/acceptance/project.h"

#include <unistd.h>

Test(build_folder, a_path_that_make_cannot_take_as_one_word_is_refused) {
    put("CS101/notes.txt", "mine");
    static const char *const PATHS[] = {"$T/CS101 builds/ttt", "$T/CS*", "$T/x;rm -r $T/CS101", ""};
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        Ran ran = shell("make clean BUILD=\"%s\"", PATHS[i]);
        cr_assert(ran.status != 0 && exists(scratch("CS101/notes.txt")));
        assert_has(ran.err, "BUILD cannot be");
    }
}

Test(build_folder, only_a_folder_that_the_build_made_is_used_or_removed) {
    put("mine/tests", "mine");
    assert_has(shell("make clean BUILD=\"$T/mine\"").err, "did not make");
    assert_has(shell("make grader BUILD=\"$T/mine\"").err, "holds files of its own");
    assert_has(shell("make dist BUILD=\"$T/mine\"").err, "holds files of its own");
    cr_assert_str_eq(must("ls -A \"$T/mine\""), "tests\n");

    must("mkdir \"$T/empty\" && make dist BUILD=\"$T/empty\"");
    assert_has(shell("make clean BUILD=\"$T/empty\"").err, "did not make");
    must("make dist BUILD=\"$T/new\" && make clean BUILD=\"$T/new\"");
    cr_assert_not(exists(scratch("new")));
}

/* This compiler is killed, with all of its own session, just after it has opened its files. */
static const char DYING_COMPILER[] = "#!/bin/sh\n"
                                     "case \"$*\" in *errors.o) if [ ! -e \"$T/died\" ]; then\n"
                                     "    touch \"$T/died\" \"$T/b/objects/base/errors.o\"\n"
                                     "    printf half >\"$T/b/objects/base/errors.d\"\n"
                                     "    kill -9 0\n"
                                     "fi ;; esac\n"
                                     "exec cc \"$@\"\n";

Test(build_folder, a_killed_build_leaves_no_half_written_file_in_use) {
    put("cc", DYING_COMPILER);
    const char *build = "chmod +x \"$T/cc\" && BUILD=\"$T/b\" CC=\"$T/cc\" setsid -w sh "
                        "harness/build.sh make \"$T/b/objects/base/errors.o\"";
    cr_assert(shell("%s", build).status != 0 && exists(scratch("died")));
    must("%s && nm \"$T/b/objects/base/errors.o\" | grep refuse", build);
}

Test(build_folder, a_built_checkout_grades_when_it_is_read_only, .init = copy_built_project) {
    must_in_copy("make grader && chmod -R a-w .");
    const char *as_user =
        geteuid() == 0 ? "setpriv --reuid=65534 --regid=65534 --clear-groups" : "";
    assert_has(must_in_copy("%s make grade ONLY=base3 SUBMISSION=reference", as_user), "100/100");
}
