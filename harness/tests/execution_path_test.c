/* How `make debug` prints values and paths. These need no gdb. */
#include "tests/support.h"
#include "workbench/workbench.h"

Test(execution_path, values_read_as_c_writes_them) {
    static const char *const VALUES[][2] = {
        {"50 '2'", "'2'"},
        {"6 '\\006'", "6"},
        {"39 '\\''", "39"},
        {"0x0", "NULL"},
        {"(TTTBoard *) 0x0", "NULL"},
        {"0x7ffe12 \"a, \\\"b\"", "\"a, \\\"b\""},
        {"\"12\\245\\245\\000\\000\"", "\"12??\""},
        {"\"ab\\000\\000\"...", "\"ab\""},
        {"\"\\000\\060\\245\"", "\"\\00?\""}, /* as gdb 12 writes a digit there */
        {"\"a?\\303\\245\\377\"", "\"a\\?\\303\\245\\377\""},
        {"-91", "-91"},
        {"-91 '\\245'", "?"},
        {"9 '\\t'", "'\\t'"},
        {"0xa5a5a5a5a5a5a5a5 <error: Cannot access memory>", "?"},
        {"\"ab\"...", "\"ab\"..."},
        {"{won = true, winner = 72 'H'}", "{won = true, winner = 'H'}"},
        {"{value = -1515870811, next = 0x5555a0}", "{value = ?, next = (an address)}"},
    };
    for (size_t i = 0; i < COUNT_OF(VALUES); i++) {
        cr_assert_str_eq(plain_value(VALUES[i][0]), VALUES[i][1]);
    }
}

Test(execution_path, a_change_names_the_part_that_changed) {
    static const char *const CHANGES[][4] = {
        {"sum", "1", "2", "sum = 2"},
        {"b3", "\"\"", "\"\\000\\0001\"", "b3[2] = '1'"},
        {"b3", "\"\\000\\245\"", "\"\\000\\060\"", "b3[1] = '0'"},
        {"b3", "\"000\"", "\"121\"", "b3 = \"121\""},
        {"board", "{\"123\", \"4,}\"}", "{\"123\", \"4C}\"}", "board[1][1] = 'C'"},
        {"*cell", "{row = 1, at = {2, 3}}", "{row = 1, at = {2, 4}}", "cell->at[1] = 4"},
        {"values", "{3, 1, 2}", "{1, 3, 2}", "values[0] = 1, values[1] = 3"},
    };
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        cr_assert_str_eq(value_change(CHANGES[i][0], CHANGES[i][1], CHANGES[i][2]), CHANGES[i][3]);
    }
}

static const char LOOP[] = "for (i = 0; i < n; i++)\n"
                           "    sum += i;\n"
                           "return sum;\n";

static const char *text_of_loop(int rounds) {
    static SourceFile file = {.name = "loop.c"};
    file.outline = outline_of(LOOP, strlen(LOOP));
    ExecutionPath path = {0};
    for (int i = 0; i < rounds; i++) {
        LIST_ADD(path, (PathStep){STEP_LINE, 0, {&file, 1}, format("i = %d", i)});
        LIST_ADD(path, (PathStep){STEP_LINE, 0, {&file, 2}, ""});
    }
    LIST_ADD(path, (PathStep){STEP_LINE, 0, {&file, 1}, ""});
    LIST_ADD(path, (PathStep){STEP_LINE, 0, {&file, 3}, ""});
    return path_text(path_shortened(path));
}

Test(execution_path, a_long_loop_loses_its_middle) {
    cr_assert_str_eq(text_of_loop(100),
                     "   1 | for (i = 0; i < n; i++)                      i = 0\n"
                     "   2 | sum += i;\n"
                     "   1 | for (i = 0; i < n; i++)                      i = 1\n"
                     "   2 | sum += i;\n"
                     "     | ... 97 more times round the loop at line 1 ...\n"
                     "   1 | for (i = 0; i < n; i++)                      i = 99\n"
                     "   2 | sum += i;\n"
                     "   1 | for (i = 0; i < n; i++)\n"
                     "   3 | return sum;\n");
}

Test(execution_path, a_loop_over_nine_cells_is_shown_whole) {
    assert_has(text_of_loop(9), "i = 4");
}

Test(execution_path, a_long_call_is_not_folded_within_a_string) {
    const char *argument = "\"one, two, three, four, five, six, seven\"";
    PathStep call = {STEP_CALL, .text = format("join(left = %s, right = %s)", argument, argument)};
    assert_has(path_text((ExecutionPath){&call, 1}), format("%s)\n", argument));
}

Test(execution_path, a_folded_line_keeps_each_literal_whole_or_splices_it) {
    static const char *const LITERALS[] = {"' '", "'\\''", "\"a \\\" b\"",
                                           "\"   |   |                         \\n  \""};
    static SourceFile file = {.name = "long.c"};
    Strings literals = {(const char **)LITERALS, COUNT_OF(LITERALS)};
    const char *code = format("show(first, %s); /* it's long */", strings_joined(&literals, ", "));
    file.outline = outline_of(code, strlen(code));
    for (size_t room = 20; room < 90; room++) {
        Strings pieces = source_pieces((Place){&file, 1}, 0, room);
        const char *folded = strings_joined(&pieces, "\n");
        FOR_EACH (const char *piece, pieces) {
            cr_assert_leq(strlen(piece), room, "%s", piece);
        }
        FOR_EACH (const char *literal, literals) {
            bool fits = strlen("    ") + strlen(literal) <= room;
            assert_has(fits ? folded : with_replaced(folded, "\\\n", ""), literal);
        }
    }
}

Test(execution_path, a_folded_line_keeps_every_byte_and_its_mark) {
    static SourceFile file = {.name = "long.c"};
    const char *code = "\tif (name[0] == 'é' && first_cell == second_cell && rows_are_all_full@) {";
    file.outline = outline_of(code, strlen(code));
    int column = (int)(strchr(code, '@') - code) + 1;
    for (size_t room = 20; room < 80; room++) {
        Strings pieces = source_pieces((Place){&file, 1}, column, room);
        Text kept = {0};
        for (size_t i = 0; i < pieces.count; i++) {
            const char *piece = pieces.items[i];
            cr_assert_leq(unicode_width(piece), room, "%s", piece);
            if (ends_with(piece, "^")) {
                const char *above = pieces.items[i - 1];
                cr_assert_eq(unicode_width(copy_of(above, strcspn(above, "@"))), strlen(piece) - 1);
            } else {
                text_add(&kept, "%s ", piece);
            }
        }
        Strings found = strings_split(kept.bytes, " ");
        Strings wanted = strings_split(code, " \t");
        cr_assert_str_eq(strings_joined(&found, ""), strings_joined(&wanted, ""));
    }
}
