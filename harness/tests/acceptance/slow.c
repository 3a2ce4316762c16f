/* Tests that need gdb, or that take too long for `make test`. */
#include "tests/samples.h"

Test(commands, debug_stops_in_gdb_at_the_first_line) {
    const char *shown = must("echo 'print us' | make debug SUBMISSION=reference ONLY=base3/winner "
                             "BOARD=112020200 GDB=1");
    assert_has(shown, "winner (us=10386)");
    assert_has(shown, "b3fromus(b3, us);");
}

/* With undefined behaviour and random functions, and side by side so that the cores are loaded. */
Test(limits, the_same_json_in_20_runs) {
    must("mkdir \"$T/in\" && cp harness/tests/demo/base3.c \"$T/in\"");
    const char *source =
        reference_with("board", "#include <time.h>\n#include <unistd.h>\n#include <stdlib.h>");
    source = edited(source, "ttt_random_move", "int count = 0;",
                    "int count = 0; srand(time(NULL) + getpid() + (long)&count);");
    source = edited(source, "ttt_random_game", "return winner;", "return board->cells[2][2];");
    hand_in("board", edited(source, "ttt_occupied", "!= ' '", "!= ((char *)&row)[16]"));
    must("cd \"$T\" && seq 20 | xargs -P 4 -I N \"$B/tttgrade\" --submission in --min 0 --format "
         "json --output N.json "
         "base3 board/ttt_random_game");
    cr_assert_str_eq(
        must("cd \"$T\" && sha256sum *.json | cut -c-64 | uniq -c | awk '{ print $1 }'"), "20\n");
}

Test(limits, the_compilers_memory) {
    hand_in(
        "base3",
        reference_with(
            "base3",
            "#define A(x) x x x x x x x x x x x x x x x x\nint n = A(A(A(A(A(A(A(A(+1))))))));"));
    json_t *result = grade("", "base3/get_move");
    cr_assert_str_eq(verdict_in(result, "get_move"), "compile_error");
    assert_has(message_in(result, "get_move"), "the compiler gave up");
}

Test(limits, every_function_hangs) {
    must("mkdir \"$T/in\" && cp reference/base3/base3.h \"$T/in\" && "
         "sed 's|^    // BEGIN SOLUTION.*|for (volatile int go = 1; go;) {}|' "
         "reference/base3/base3.c >\"$T/in/base3.c\"");
    assert_verdicts(grade("", ""), "*=timeout", "all hang");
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
