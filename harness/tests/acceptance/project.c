#include "tests/acceptance/project.h"

void copy_built_project(void) {
    must("mkdir \"$T/source\" && "
         "cp -a Makefile README.md .gitignore .gitattributes reference student_stubs harness cases "
         "ci docs "
         "\"$T/source\"");
    /* Other tests may be writing packages and builds there. The POSIX format keeps exact times, for
     * make. */
    must("cd \"$B\" && flock lock sh -c 'ls | grep -Ev "
         "\"^(handout|gradescope|cases[.]|fuzz|clang|parsed)\" | "
         "tar -cf \"$T/build.tar\" --format=posix -T -'");
    must_in_copy("mkdir build && tar -C build -xf ../build.tar && rm ../build.tar && "
                 "ln -sfn ../../cases build/kit/cases");
}

void keep_only(const char *name) {
    must_in_copy("find cases reference student_stubs -mindepth 1 -maxdepth 1 -type d "
                 "-not -name '%s' -exec rm -r {} +",
                 name);
}

void lend_objects(const char *folder) {
    must("cd \"$T/%s\" && mkdir -p build && flock \"$B/lock\" sh -c 'cp \"$B/settings\" build && "
         "cp -r \"$B/objects\" \"$B/probe-objects\" build' && find build -name '*.d' -delete",
         folder);
}

void unpack_handout(const char *name) {
    must_in_copy("make handout ONLY=%s && mkdir \"$T/my course\" && "
                 "tar -xzf build/handout.tar.gz -C \"$T/my course\"",
                 name);
    lend_objects("my course/handout");
}

void edit_copy(const char *file, const char *from, const char *to) {
    const char *path = format("source/%s", file);
    const char *text = get(path);
    const char *found = strstr(text, from);
    cr_assert_not_null(found, "%s does not hold \"%s\"", file, from);
    put(path, format("%.*s%s%s", (int)(found - text), text, to, found + strlen(from)));
}

void assert_refused_in_copy(const char *command, const char *words) {
    Ran ran = shell_in_copy("%s", command);
    cr_assert_neq(ran.status, 0, "%s succeeded:\n%s", command, ran.out);
    assert_has(ran.err, words);
}
