/* The check that a lab passes before it grades a class, or leaves the instructor's machine. */
#include "tests/acceptance/project.h"

static const char REFERENCE[] = "reference/lab/lab.c";

static void start_with_one_lab(void) {
    copy_built_project();
    keep_only("none");
    write_lab("lab", "int digit_sum(int number);\n",
              SOLVED("int digit_sum(int number)",
                     "return number < 10 ? number : number % 10 + digit_sum(number / 10);"),
              "CASE(digit_sum(7)); CASE(digit_sum(123));");
    must_in_copy("make cases stubs && install -D %s ../class/ann/lab.c", REFERENCE);
}

TestSuite(ways_out, .init = start_with_one_lab);

static void write_hidden_cases(void) {
    write_source("cases/lab/hidden.c", "#include \"cases.h\"\n#include \"lab.h\"\n"
                                       "void make_cases(void) { CASE(digit_sum(90817)); }\n");
}

#define CLASS "make class SUBMISSIONS=../class OUT=../out"

static void assert_nothing_leaves(const char *words) {
    assert_refused_in_copy("make handout", words);
    assert_refused_in_copy("make gradescope", words);
    assert_refused_in_copy("make install PREFIX=../prefix", words);
    cr_assert_str_empty(shell_in_copy("ls -d build/*.gz build/*.zip ../prefix").out);
}

Test(ways_out, tables_older_than_their_sources_grade_nobody) {
    must_in_copy("sed -i 's/$/\\r/' %s cases/lab/calls.c && make grade", REFERENCE);

    edit_copy(REFERENCE, "% 10", "% 9");
    const char *changed = "reference/lab/lab.c has changed since cases/lab/calls.csv was written";
    assert_refused_in_copy("make grade", changed);
    assert_refused_in_copy(CLASS, changed);
    assert_nothing_leaves(changed);
    assert_has(must_in_copy("make grade CASES=cases SUBMISSION=../class/ann"), "Total: 100/100");

    must_in_copy("make cases && " CLASS " && grep -q '^ann,0' ../out/grades.csv");
    write_hidden_cases();
    assert_refused_in_copy("make gradescope", "cases/lab/hidden.c has been added");
    must_in_copy("make cases && rm cases/lab/hidden.c");
    assert_refused_in_copy(CLASS, "cases/lab/hidden.c has been removed");
}

Test(ways_out, an_edited_answer_counts_and_outlives_make_cases_and_make_clean) {
    edit_copy("cases/lab/calls.csv", "123,6", "123,66");
    assert_has(must_in_copy("make grade SUBMISSION=reference"), "66");
    assert_has(must_in_copy("make cases && make clean"), "The old one is cases/lab/replaced/");
    assert_has(get("source/cases/lab/replaced/calls.csv"), "123,66");
}

/* data/format2/ holds the lab lab3 as version 1.1 wrote it, with no checksums in its table. */
Test(ways_out, a_lab_of_version_1_1_is_fresh_while_its_reference_passes) {
    keep_only("none");
    must_in_copy("cp -r harness/tests/data/format2/. . && rm -r ../class/ann/lab.c && "
                 "cp reference/lab3/lab3.c ../class/ann");
    must_in_copy(CLASS " && grep -q '^ann,100' ../out/grades.csv && make handout && "
                       "diff -r harness/tests/data/format2/cases cases");

    write_source("cases/lab3/hidden.c", "void make_cases(void) {}\n");
    assert_refused_in_copy("make gradescope", "cases/lab3/hidden.c has no table");
    must_in_copy("rm cases/lab3/hidden.c");
    edit_copy("reference/lab3/lab3.c", "year % 400", "year % 800");
    assert_refused_in_copy(CLASS, "reference/lab3 does not earn full marks");
    assert_has(must_in_copy("make grade SUBMISSION=../class/ann"), "Total: 100/100");
}

Test(ways_out, what_only_solutions_use_needs_markers_or_given) {
    edit_copy(REFERENCE, "int digit_sum",
              "#define LAST(n) ((n) % 10)\n"
              "static const int BASES[] = {10};\n"
              "static int rest(int n) { return n / BASES[0]; }\n"
              "int digit_sum");
    edit_copy(REFERENCE, "number % 10 + digit_sum(number / 10)",
              "LAST(number) + digit_sum(rest(number))");
    must_in_copy("make cases");
    assert_nothing_leaves("lab.c:4: rest has no markers, and only solutions use it");
    assert_refused_in_copy("make stubs", "given = LAST, BASES, rest");

    write_source("cases/lab/assignment.ini", "[assignment]\ngiven = LAST, rest\n");
    must_in_copy("make cases handout");
}

/* Code above the function, the solution's last line, and what the refusal says. */
static const char *const UNMARKED[][3] = {
    {"static const int sums[] = {0, 1};", "return sums[number];", "sums has no markers"},
    {"static const int sums[] = {0, 1};\ntypedef struct { int sums; } All;\nint given(All *sums);\n"
     "int main(void) { All all = {0}; return (&all)->sums + all.sums; }",
     "return 1 * sums[number];", "sums has no markers"},
    {"static int count(int n) { return n; }\nint main(void) { int count = 0; return count; }",
     "return count(number);", "count has no markers"},
    {"int digit_sum_v1(int n) { return n; }", "return number;",
     "digit_sum_v1 has no markers, and nothing"},
    {"# if 0 // old\nint digit_sum(int n) { return n; }\n#endif", "return number;",
     "lab.c:2: the code under #if 0"},
    {"", "return LAST_DIGIT + BASE;", "write `given = LAST_DIGIT` under"},
};

Test(ways_out, unmarked_code_is_found_however_it_is_used) {
    const char *header = "#define BASE (2 * 5)\n#define LAST_DIGIT (number % 10)\n"
                         "int digit_sum(int number);\n";
    for (size_t i = 0; i < COUNT_OF(UNMARKED); i++) {
        const char *code = format("%s\n" SOLVED("int digit_sum(int number)", "%s"), UNMARKED[i][0],
                                  UNMARKED[i][1]);
        write_lab("lab", header, code, "CASE(digit_sum(1));");
        assert_refused_in_copy("make stubs", UNMARKED[i][2]);
    }
}

Test(ways_out, a_header_of_hidden_inputs_is_watched_and_stays_behind) {
    must_in_copy("rm cases/lab/*");
    write_lab("lab", "int first(const char *text);\n",
              SOLVED("int first(const char *text)", "return text[0];"),
              "CASE(first(\"public words\"));");
    write_source("reference/lab/exam.h", "#define EXAM \"secret words\"\n");
    write_source("cases/lab/hidden.c",
                 "#include \"lab.h\"\n#include \"exam.h\"\n#include \"cases.h\"\n"
                 "void make_cases(void) { CASE(first(EXAM)); }\n");
    assert_refused_in_copy("make cases handout",
                           "exam.h would hand out a hidden case: \"secret words\"");
    edit_copy("reference/lab/exam.h", "secret", "other");
    assert_refused_in_copy("make gradescope", "reference/lab/exam.h has changed");
}

Test(ways_out, an_archive_in_the_handout_folder_is_searched) {
    static const char *const PACKINGS[][2] = {
        {"zip -q start.zip ../lab.c", "lab.c in reference/lab/handout/start.zip would hand out"},
        {"cp ../lab.c .lab.c~ && tar -czf in.tgz .lab.c~ && zip -qm start.zip in.tgz .lab.c~ && "
         "zip -qd start.zip .lab.c~",
         ".lab.c~ in in.tgz in reference/lab/handout/start.zip would hand out"},
        {"mkdir .git && tar -cf start.tar .git", "is a history"},
        {"zip -qP secret start.zip ../lab.h", "start.zip cannot be searched"},
    };
    static const char ENTER[] = "cd reference/lab && rm -rf handout && mkdir handout && cd handout";
    for (size_t i = 0; i < COUNT_OF(PACKINGS); i++) {
        must_in_copy("%s && %s", ENTER, PACKINGS[i][0]);
        assert_refused_in_copy("make handout", PACKINGS[i][1]);
    }
    must_in_copy("(%s && zip -q start.zip ../lab.h) && make handout", ENTER);
}

Test(ways_out, a_half_written_lab_can_be_left_out) {
    must_in_copy("make new NAME=next");
    assert_refused_in_copy(CLASS, "cases/next holds no tables");
    assert_refused_in_copy(CLASS, "name the others with ONLY");
    must_in_copy(CLASS " ONLY=lab && make install PREFIX=../prefix ONLY=lab");
}

Test(ways_out, no_file_takes_a_solution_or_a_hidden_case_along) {
    write_hidden_cases();
    write_source("reference/lab/handout/sheet.txt", "Add up the digits.\n");
    must_in_copy(
        "make cases && cp cases/lab/hidden.csv cases/lab/exam.csv && "
        "for name in lab.c.bak lab.c~ .lab.c.swp; do cp %s reference/lab/handout/$name; done",
        REFERENCE);
    const char *listed = must_in_copy("make handout");
    assert_has(listed, "  reference/lab/handout/sheet.txt\n");
    assert_has(listed, "Left out of lab:\n  reference/lab/handout/.lab.c.swp");
    unpack_as_handout("$T/source/build/handout.tar.gz");
    cr_assert_str_empty(shell(IN_HANDOUT "grep -rlF -e 90817 -e 'digit_sum(number / 10)' .").out);

    must_in_copy("rm build/handout.tar.gz && grep -v SOLUTION %s | sed 's|^|//  |' "
                 ">reference/lab/handout/notes.txt",
                 REFERENCE);
    assert_nothing_leaves("notes.txt would hand out a copy of the code at reference/lab/lab.c:4");
    must_in_copy("tr , ';' <cases/lab/hidden.csv >reference/lab/handout/notes.txt");
    assert_refused_in_copy("make handout", "notes.txt would hand out a hidden case");
    must_in_copy("iconv -t UTF-16LE cases/lab/hidden.csv >reference/lab/handout/notes.txt");
    assert_refused_in_copy("make handout", "notes.txt would hand out a hidden case");
    must_in_copy("{ iconv -t UTF-16 cases/lab/hidden.csv; printf '\\075\\330x\\000'; } "
                 ">reference/lab/handout/notes.txt");
    assert_refused_in_copy("make handout", "notes.txt would hand out a hidden case");
    write_source("reference/lab/handout/notes.txt", "Try digit_sum( 90817 ).\n");
    assert_refused_in_copy("make handout", "a hidden case: digit_sum(90817)");
    must_in_copy("cc -c %s -o reference/lab/handout/notes.txt", REFERENCE);
    assert_refused_in_copy("make handout", "notes.txt is machine code");
    must_in_copy("rm reference/lab/handout/notes.txt");
    write_source("cases/lab/examples.csv",
                 "format,2\nname,function,arguments,expected\nbig,digit_sum,90817,25\n");
    assert_refused_in_copy("make handout", "examples.csv would hand out a hidden case");
}

Test(ways_out, a_corrected_handout_unpacks_beside_the_students_work) {
    const char *unpack = "make handout && tar -xzf build/handout.tar.gz -C ../class/ann";
    must_in_copy("%s && echo mine | tee ../class/ann/lab-*/student_stubs/lab/lab.c", unpack);
    edit_copy("cases/lab/rubric.ini", "= 100", "= 50");
    must_in_copy("%s", unpack);
    cr_assert_str_eq(must("cd \"$T/class/ann\" && ls -d lab-* | wc -l && "
                          "grep -hx mine lab-*/student_stubs/lab/lab.c"),
                     "2\nmine\n");
}

Test(ways_out, two_runs_at_once_and_a_killed_one_leave_nothing_broken) {
    must_in_copy(
        "mkdir -p build/scratch/packed/grader && touch build/scratch/packed/grader/half && "
        "{ make handout & first=$!; make handout && wait $first; }");
    const char *files = must_in_copy("tar -tzf build/handout.tar.gz");
    assert_has(files, "student_stubs/lab/lab.c");
    assert_lacks(files, "half");
}

Test(ways_out, adding_labs_builds_only_those) {
    const char *stamps = "stat -c '%i %y' build/tttgrade build/kit/judge build/kit/probe "
                         "build/kit/labs/lab/lab.so";
    const char *before = must_in_copy("%s", stamps);
    write_sound_lab("lab-1");
    write_sound_lab("lab_1");
    edit_copy("reference/lab_1/lab_1.c", "2 *", "3 *");
    must_in_copy("make cases ONLY=lab-1,lab_1");
    cr_assert_str_eq(must_in_copy("%s", stamps), before);
    assert_verdicts(grade_in_copy("reference/lab-1", "lab-1"), "", "lab-1");
    assert_verdicts(grade_in_copy("reference/lab_1", "lab_1"), "", "lab_1");
}

Test(ways_out, an_assignment_of_version_1_0_is_named_and_left_alone) {
    write_source("harness/assignments/old.c", "rows\n");
    Ran ran = shell_in_copy("make grade");
    cr_assert_eq(ran.status, 0);
    assert_has(ran.err, "harness/assignments/ holds assignments for version 1.0");
    cr_assert_str_eq(get("source/harness/assignments/old.c"), "rows\n");
}
