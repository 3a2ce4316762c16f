/* make stubs and make handout prove the stubs, and never overwrite or leak anybody's work. */
#include "tests/acceptance/project.h"

TestSuite(proving_stubs, .init = copy_built_project);

static const char BASE3[] = "reference/base3/base3.c";

Test(proving_stubs, a_stub_that_passes_when_it_is_run_is_refused) {
    edit_copy(BASE3, "stub: return '?';", "stub: return get_move(b3) % 2 ? '1' : '2';");
    assert_refused_in_copy("make stubs ONLY=base3", "the stub of get_turn gives the right answer");
    assert_refused_in_copy("make cases handout ONLY=base3", "Nothing was packed");
    cr_assert_not(exists(scratch("source/build/handout.tar.gz")));
    assert_lacks(get("source/student_stubs/base3/base3.c"), "% 2");
}

Test(proving_stubs, main_must_build_without_the_solutions) {
    edit_copy(BASE3, "enum { CELLS", "const int secret = 1;\nenum { CELLS");
    edit_copy("reference/base3/main.c", "if (argc == 1) {",
              "extern const int secret;\n    if (argc == secret) {");
    assert_refused_in_copy("make cases gradescope ONLY=base3", "main.c does not build");
}

Test(proving_stubs, a_reference_that_cannot_be_cut_stops_only_its_own_assignment) {
    edit_copy(BASE3, "// BEGIN SOLUTION\n#include", "// BEGN SOLUTION\n#include");
    assert_refused_in_copy("make handout",
                           "reference/base3/base3.c:18: this looks like a misspelt");
    assert_refused_in_copy("make install PREFIX=\"$T/prefix\"", "reference/base3/base3.c:18: ");
    must_in_copy("make grade ONLY=rules/upDiagonalWon SUBMISSION=reference MIN=100");
}

Test(proving_stubs, edited_files_are_kept_and_the_others_follow_the_reference) {
    put("source/reference/base3/handout/Lab sheet.txt", "first\n");
    put("source/reference/base3/handout/old/notes.txt", "soon gone\n");
    must_in_copy("make stubs ONLY=base3");
    cr_assert_str_eq(get("source/student_stubs/base3/Lab sheet.txt"), "first\n");

    put("source/reference/base3/handout/Lab sheet.txt", "second\n");
    must_in_copy("rm -r reference/base3/handout/old");
    put("source/student_stubs/base3/test.c", "/* my own tests */\n");
    Ran ran = shell_in_copy("make stubs ONLY=base3");
    assert_has(ran.err, "Kept student_stubs/base3/test.c");
    cr_assert_str_eq(get("source/student_stubs/base3/test.c"), "/* my own tests */\n");
    cr_assert_str_eq(get("source/student_stubs/base3/Lab sheet.txt"), "second\n");
    cr_assert_not(exists(scratch("source/student_stubs/base3/old")));
    assert_has(get("source/student_stubs/.generated"), "student_stubs/rules/rules.c");
}
