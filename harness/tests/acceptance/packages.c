/* What is packed for others: the handout, Gradescope's zip, the tarball and the installed programs.
 */
#include "tests/acceptance/project.h"

#include <unistd.h>

/* Unpacks the project's tarball as $T/source. */
static void unpack_dist(void) {
    must("make dist BUILD=\"$T/dist\" && mkdir \"$T/source\" && tar -xzf "
         "\"$T\"/dist/tttgrade-" VERSION ".tar.gz -C \"$T/source\" --strip-components 1");
}

static void hand_in_broken_helper(void) {
    hand_in("base3", edited(reference_with("base3", ""), "b3fromus", "us % 3", "us % 2"));
}

/* The lines of a reference that its stub lacks, less those that any program might have. */
static Strings solution_lines(const char *name) {
    const char *stub = must("cat student_stubs/%s/%s.c", name, name);
    Strings lines = strings_split(must("cat reference/%s/%s.c", name, name), "\n");
    Strings solution = {0};
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i] + strspn(lines.items[i], " ");
        bool counts_from_zero = starts_with(line, "for (int ") && strstr(line, " = 0; ");
        if (strlen(line) > 30 && !counts_from_zero && strstr(stub, line) == NULL) {
            strings_add(&solution, line);
        }
    }
    return solution;
}

static void assert_handout_holds_no_solution(const char *name) {
    Strings lines = solution_lines(name);
    cr_assert_gt(lines.count, 10);
    Text patterns = {0};
    for (size_t i = 0; i < lines.count; i++) {
        text_add(&patterns, "%s\n", lines.items[i]);
    }
    put("lines", patterns.bytes);
    cr_assert_str_empty(shell(IN_HANDOUT "grep -rnF -f \"$T/lines\" .").out);
}

/* Everything that a student reads: all but the grader's source, and the Makefile's help. */
static void assert_handout_names_only_its_own_commands(void) {
    const char *help = must(IN_HANDOUT "make help | tee help.txt");
    const char *search = "grep -rI --exclude-dir=harness --exclude-dir=build --exclude-dir=ci";
    static const char *const OTHERS[] = {
        "analyse", "acceptance", "bench", "cases", "ci",      "class", "demo", "dist",      "drift",
        "fuzz",    "handout",    "lint",  "new",   "install", "stubs", "test", "gradescope"};
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        cr_assert_str_empty(shell(IN_HANDOUT "%s -nw 'make %s' .", search, OTHERS[i]).out);
    }
    cr_assert_str_empty(shell(IN_HANDOUT "%s -n 'tttcourse' .", search).out);

    Strings commands = strings_split(must(IN_HANDOUT "%s -oh '`make [a-z]*' .", search), "\n");
    for (size_t i = 0; i < commands.count; i++) {
        const char *target = commands.items[i] + strlen("`make ");
        assert_has(format("\n%s", help), format("\n%s ", target));
    }
    Strings pages = strings_split(must(IN_HANDOUT "%s -oh '[a-z]*[.]md' .", search), "\n");
    for (size_t i = 0; i < pages.count; i++) {
        must(IN_HANDOUT "test -e tttgrade/docs/%s", pages.items[i]);
    }

    must("head -n 1000 cases/base3/boards.csv >\"$T/my "
         "course/handout/tttgrade/cases/base3/boards.csv\"");
    Ran ran = shell(IN_HANDOUT "make grade ONLY=base3 SUBMISSION=\"$T/in\" 2>&1");
    cr_assert_neq(ran.status, 0);
    assert_lacks(ran.out, "make cases");
}

Test(handout, holds_no_solution_and_gives_the_same_grades, .init = hand_in_broken_helper) {
    must("make handout");
    unpack_as_handout("$B/handout.tar.gz");
    cr_assert_str_empty(shell(IN_HANDOUT "LC_ALL=C grep -rlaP '^\\x7fELF' .").out, "machine code");
    cr_assert_str_eq(must(IN_HANDOUT "LC_ALL=C ls"),
                     "Makefile\nREADME.md\nstudent_stubs\ntttgrade\n");
    assert_handout_holds_no_solution("base3");
    assert_handout_holds_no_solution("board");
    assert_handout_holds_no_solution("rules");
    const char *files = must("tar -tzf \"$B/handout.tar.gz\"");
    assert_lacks(files, "gallery");
    assert_lacks(files, "/author/");
    assert_lacks(files, "cases/base3/calls.c");
    assert_has(files, "student_stubs/compile_flags.txt");
    assert_has(must(IN_HANDOUT "jq -r .tasks[0].command .vscode/tasks.json"), "FORMAT=gcc");

    const char *grade = "make grade FORMAT=json SUBMISSION=\"$T/in\"";
    cr_assert_str_eq(must(IN_HANDOUT "%s", grade), must("%s", grade));
    assert_has(must(IN_HANDOUT "make grade"), "Total: 0/300");
    assert_lacks(must(IN_HANDOUT "ldd build/tttgrade"), "libarchive");

    const char *problems = "make grade FORMAT=gcc SUBMISSION=\"$T/in\" | "
                           "grep -P \"$(jq -r .tasks[0].problemMatcher.pattern.regexp "
                           ".vscode/tasks.json)\"";
    assert_has(must(IN_HANDOUT "%s", problems), "b3fromus");
    assert_handout_names_only_its_own_commands();
}

static json_t *run_autograder(void) {
    must("rm -rf \"$T/autograder/submission\" && cp -r \"$T/in\" \"$T/autograder/submission\" && "
         "\"$T/autograder/run_autograder\"");
    return parse_json(get("autograder/results/results.json"));
}

/* Gradescope's format requires one of the two. */
static void assert_no_score(const json_t *results) {
    cr_assert_null(json_object_get(results, "score"));
    cr_assert(json_is_array(json_object_get(results, "tests")));
}

Test(gradescope, grades_a_right_a_faulty_and_an_empty_submission) {
    must("make gradescope ONLY=base3 && mkdir -p \"$T/autograder/source\" && cd "
         "\"$T/autograder/source\" && "
         "unzip -q \"$B/gradescope.zip\" && cp run_autograder ..");
    lend_objects("autograder/source/grader");
    must("\"$T/autograder/source/setup.sh\"");
    cr_assert(!exists(scratch("autograder/source/grader/tttgrade/cases/rules")));
    setenv("TTTGRADE_WITHOUT", geteuid() == 0 ? "landlock" : "", 1); /* as in a hosted container */

    hand_in("base3", reference_with("base3", ""));
    cr_assert_eq(score_in(run_autograder()), 100);
    hand_in_broken_helper();
    cr_assert_eq(score_in(run_autograder()), 85);

    must("rm \"$T\"/in/*");
    json_t *empty = run_autograder();
    cr_assert(json_is_number(json_object_get(empty, "score")) && score_in(empty) == 0);
    assert_has(json_string_value(json_object_get(empty, "output")), "holds no .c file");

    hand_in_broken_helper();
    must("rm \"$T/autograder/source/grader/build/kit/probe-sanitizers\"");
    assert_no_score(run_autograder());
    must("rm \"$T/autograder/source/grader/build/kit/judge\"");
    assert_no_score(run_autograder());
}

static void assert_installed_programs_work(void) {
    hand_in_broken_helper();
    must("rm -rf \"$T/source\" \"$T/clone\" && mkdir \"$T/class\" && cp -r \"$T/in\" "
         "\"$T/class/student\"");
    const char *report =
        must("cd \"$T/in\" && \"$T/pre fix/bin/tttgrade\" --submission . --min 85");
    assert_has(report, "right once b3fromus is fixed");
    must("cd \"$T\" && 'pre fix/bin/tttcourse' --submissions class --out out && grep -q "
         "'^student,85' out/grades.csv");
    must("cd \"$T/pre fix/share/man/man1\" && grep -q '^.TH' tttgrade.1 && grep -q '^.TH' "
         "tttcourse.1");
}

Test(install, from_the_tarball, .init = unpack_dist) {
    lend_objects("source");
    must("make -C \"$T/source\" install DESTDIR=\"$T\" PREFIX='/pre fix'");
    assert_installed_programs_work();
}

Test(install, from_a_git_url, .init = unpack_dist) {
    must("cd \"$T/source\" && git init -q && git add -A && git -c user.name=test -c "
         "user.email=test@example.invalid commit -qm all && "
         "git clone -q \"file://$T/source\" ../clone");
    lend_objects("clone");
    must("make -C \"$T/clone\" install PREFIX=\"$T/pre fix\"");
    assert_installed_programs_work();
}
