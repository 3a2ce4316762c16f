#include "tests/acceptance/project.h"

void copy_built_project(void) {
    must("mkdir \"$T/source\" && "
         "cp -a Makefile README.md .gitignore .gitattributes reference student_stubs harness cases "
         "ci docs "
         "\"$T/source\"");
    /* Other tests may be writing packages and builds there. The POSIX format keeps exact times, for
     * make. */
    must("cd \"$B\" && flock lock flock labs.lock sh -c 'ls | grep -Ev "
         "\"^(handout|gradescope|tttgrade-|scratch|fuzz|clang|parsed)\" | "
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

void unpack_as_handout(const char *archive) {
    must("mkdir \"$T/my course\" && cd \"$T/my course\" && tar -xzf \"%s\" && mv * handout",
         archive);
}

void unpack_handout(const char *name) {
    must_in_copy("make handout ONLY=%s", name);
    unpack_as_handout("$T/source/build/handout.tar.gz");
    lend_objects("my course/handout");
}

void write_source(const char *path, const char *text) {
    put(format("source/%s", path), text);
}

void write_lab(const char *name, const char *header, const char *code, const char *calls) {
    write_source(format("reference/%s/%s.h", name, name), header);
    write_source(format("reference/%s/%s.c", name, name),
                 format("#include \"%s.h\"\n%s", name, code));
    write_source(format("cases/%s/calls.c", name), format("#include \"cases.h\"\n"
                                                          "#include \"%s.h\"\n"
                                                          "void make_cases(void) { %s }\n",
                                                          name, calls));
}

void write_sound_lab(const char *name) {
    write_lab(name, "int twice(int number);\n",
              SOLVED("int twice(int number)", "return 2 * number;"), "CASE(twice(4));");
}

json_t *grade_in_copy(const char *submission, const char *name) {
    return parse_json(
        must_in_copy("build/tttgrade --min 0 --format json --submission %s %s", submission, name));
}

json_t *grade_edited(const char *name, const char *from, const char *to) {
    must_in_copy("rm -rf in && cp -r reference/%s in", name);
    edit_copy(format("in/%s.c", name), from, to);
    return grade_in_copy("in", name);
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

void turn_hints_off(const char *name) {
    must_in_copy("printf '[feedback]\\nhints = no\\n' >> cases/%s/rubric.ini", name);
}
