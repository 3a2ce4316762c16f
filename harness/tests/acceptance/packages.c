/* What is packed for others: the handout, Gradescope's zip, the tarball and the installed programs.
 */
#include "tests/samples.h"

#include <unistd.h>

/* A copy of the project in $T/source, so that the tests' packages and edits stay apart. */
static void copy_project(void) {
    must("make dist BUILD=\"$T/dist\" && mkdir \"$T/source\" && tar -xzf "
         "\"$T\"/dist/tttgrade-" VERSION ".tar.gz -C \"$T/source\" --strip-components 1");
}

static void hand_in_broken_helper(void) {
    hand_in("base3", edited(reference_with("base3", ""), "b3fromus", "us % 3", "us % 2"));
}

Test(handout, holds_no_solution_and_gives_the_same_grades, .init = hand_in_broken_helper) {
    must("make handout && mkdir \"$T/my course\" && tar -xzf \"$B/handout.tar.gz\" -C \"$T/my "
         "course\"");
    /* Each line of a solution that is long enough to be its own, and is not in a stub too. */
    must("sed -n '/BEGIN SOLUTION/,/END SOLUTION/s/^ *//p' reference/*/*.c | awk 'length > 30' | "
         "sort -u >\"$T/all\"\n"
         "sed 's/^ *//' student_stubs/*/*.c \"$B\"/kit/stubs/*/*.c | sort -u | comm -23 \"$T/all\" "
         "- >\"$T/lines\"\n"
         "[ $(wc -l <\"$T/lines\") -gt 50 ] && grep -qF -f \"$T/lines\" reference/base3/base3.c");
    cr_assert_str_empty(shell("grep -rnF -f \"$T/lines\" \"$T/my course\"").out);
    assert_lacks(must("readelf -S \"$T/my course\"/handout/harness/shipped/stand-ins/*/*.so"),
                 ".debug");
    assert_lacks(must("tar -tzf \"$B/handout.tar.gz\""), "gallery");

    const char *grade = "make grade FORMAT=json SUBMISSION=\"$T/in\"";
    cr_assert_str_eq(must("cd \"$T/my course/handout\" && %s", grade), must("%s", grade));
    assert_has(must("cd \"$T/my course/handout\" && make grade"), "Total: 0/300");
    assert_lacks(must("ldd \"$T/my course/handout/build/tttgrade\""), "libarchive");
}

static json_t *run_autograder(void) {
    must("rm -rf \"$T/autograder/submission\" && cp -r \"$T/in\" \"$T/autograder/submission\" && "
         "\"$T/autograder/run_autograder\"");
    return parse_json(get("autograder/results/results.json"));
}

Test(gradescope, grades_a_right_a_faulty_and_an_empty_submission) {
    must("make gradescope ONLY=base3 && mkdir -p \"$T/autograder/source\" && cd "
         "\"$T/autograder/source\" && "
         "unzip -q \"$B/gradescope.zip\" && cp run_autograder .. && ./setup.sh");
    cr_assert(!exists(scratch("autograder/source/grader/cases/rules")));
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
    must("rm \"$T/autograder/source/grader/build/kit/judge\"");
    cr_assert_null(json_object_get(run_autograder(), "score"));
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

Test(install, from_the_tarball, .init = copy_project) {
    must("make -C \"$T/source\" install DESTDIR=\"$T\" PREFIX='/pre fix'");
    assert_installed_programs_work();
}

Test(install, from_a_git_url, .init = copy_project) {
    must("cd \"$T/source\" && git init -q && git add -A && git -c user.name=test -c "
         "user.email=test@example.invalid commit -qm all && "
         "git clone -q \"file://$T/source\" ../clone && make -C ../clone install PREFIX=\"$T/pre "
         "fix\"");
    assert_installed_programs_work();
}

/* The steps in docs/instructors.md. */
Test(adapting, a_fourth_assignment, .init = copy_project) {
    must("cd \"$T/source\" && cp -r harness/tests/fourth/* . && make cases stubs");
    assert_has(must("cd \"$T/source\" && make grade ONLY=count"), "not started");
    assert_has(must("cd \"$T/source\" && make grade ONLY=count SUBMISSION=reference"),
               "Total: 100/100");
    assert_has(must("cd \"$T/source\" && sed 's/cell < 9/cell < 8/' reference/count/count.c "
                    ">student_stubs/count/count.c && make grade ONLY=count"),
               "Every board that fails has cell 8 taken");

    cr_assert_neq(shell("cd \"$T/source\" && make drift").status, 0);
    must("cd \"$T/source\" && rm student_stubs/count/count.c && make stubs drift && sed -i '$d' "
         "cases/count/reachable.csv");
    assert_has(shell("cd \"$T/source\" && make drift").err,
               "cases/count/reachable.csv is not what the reference generates");

    assert_has(shell("cd \"$T/source\" && echo 'cuont = 1' >>cases/count/rubric.ini && make "
                     "handout ONLY=count")
                   .err,
               "Nothing was packed");
}
