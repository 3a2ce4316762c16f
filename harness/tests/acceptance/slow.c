/* Tests that need gdb, or that take too long for `make test`. */
#include "tests/samples.h"

Test(commands, debug_stops_in_gdb_at_the_first_line) {
    const char *shown = must("echo 'print us' | make debug SUBMISSION=reference ONLY=base3/winner "
                             "BOARD=112020200 GDB=1");
    assert_has(shown, "winner (us=10386)");
    assert_has(shown, "b3fromus(b3, us);");
}

/* The submission has undefined behaviour and random functions. The runs go four at a time, so that
 * the cores are loaded. */
Test(limits, the_same_json_in_8_runs) {
    must("mkdir \"$T/in\" && cp harness/tests/demo/base3.c \"$T/in\"");
    const char *source =
        reference_with("board", "#include <time.h>\n#include <unistd.h>\n#include <stdlib.h>");
    source = edited(source, "ttt_random_move", "int count = 0;",
                    "int count = 0; srand(time(NULL) + getpid() + (long)&count);");
    source = edited(source, "ttt_random_game", "return winner;", "return board->cells[2][2];");
    hand_in("board", edited(source, "ttt_occupied", "!= ' '", "!= ((char *)&row)[16]"));
    must("cd \"$T\" && seq 8 | xargs -P 4 -I N \"$B/tttgrade\" --submission in --min 0 "
         "--format json --output N.json base3 board/ttt_random_game");
    for (int run = 2; run <= 8; run++) {
        cr_assert_str_eq(get(format("%d.json", run)), get("1.json"));
    }
}

Test(limits, every_function_hangs) {
    Strings functions =
        strings_split("b3tous b3fromus boardtob3 boardfromb3 get_move get_turn winner next", " ");
    const char *source = reference_with("base3", "");
    for (size_t i = 0; i < functions.count; i++) {
        source = edited(source, functions.items[i], "{", "{ for (volatile int go = 1; go;) {}");
    }
    hand_in("base3", source);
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
