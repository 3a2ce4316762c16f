/* Tests that need gdb, or that take too long for `make test`. */
#include "tests/samples.h"

Test(commands, debug_stops_in_gdb_at_the_first_line) {
    const char *shown = must("echo 'print us' | make debug SUBMISSION=reference ONLY=base3/winner "
                             "BOARD=112020200 GDB=1");
    assert_has(shown, "winner (us=10386)");
    assert_has(shown, "b3fromus(b3, us);");
}

Test(limits, the_same_json_in_20_runs) {
    assert_repeatable(20);
}

/* The macros expand to nothing, so they cost time and no memory. */
Test(limits, the_compilers_time) {
    Text macros = {0};
    text_add(&macros, "#define M0\n");
    for (int i = 0; i < 40; i++) {
        text_add(&macros, "#define M%d M%d M%d\n", i + 1, i, i);
    }
    hand_in("base3", reference_with("base3", format("%sM40", macros.bytes)));
    assert_has(message_in(grade("", "base3/get_move"), "get_move"), "the compiler gave up");
}
