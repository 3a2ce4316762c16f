/* mkcases, which writes the tables of an assignment that is written as rows. */
#include "tests/support.h"

#define FOURTH "harness/tests/fourth"

static Ran run_mkcases(const char *old_cases, const char *new_cases) {
    return shell("\"$T/mkcases\" \"$T\" \"$T/%s\" \"$T/%s\"", old_cases, new_cases);
}

Test(row_tables, mkcases_says_what_changed_and_names_each_wrong_example) {
    must("cc -std=c11 -D_GNU_SOURCE -Iharness harness/generate/mkcases.c " FOURTH
         "/harness/assignments/count.c "
         "\"$B/libharness.a\" -linih -lcsv -lunistring -lm -o \"$T/mkcases\"");
    must("cc -shared -fPIC " FOURTH "/reference/count/count.c -o \"$T/count.so\"");
    Ran ran = run_mkcases("none", "first");
    cr_assert_eq(ran.status, 0, "%s", ran.err);
    cr_assert_str_eq(ran.out, "count/count_marks: 10,956 cases added\n");
    assert_has(get("first/count/reachable.csv"), "\nx........,1,0\n");

    put("first/count/examples.csv", "name,function,board,arguments,expected\n"
                                    "right,count_marks,xo.x.....,x,2\n"
                                    "in no table,count_marks,ooooooooo,o,8\n");
    ran = run_mkcases("first", "second");
    cr_assert_eq(ran.status, 1);
    cr_assert_str_eq(ran.out, "count: no answer changed\n");
    cr_assert_str_eq(
        ran.err,
        format("%s:3: \"in no table\" expects 8 from count_marks, but the reference gives 9\n",
               scratch("first/count/examples.csv")));
}
