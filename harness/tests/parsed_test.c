/* The parsed copy of a folder's tables is used only while it is true to them. */
#include "table/table.h"
#include "tests/support.h"

static size_t count_of_get_move(void) {
    const AssignmentSpec *base3 = spec_named("base3");
    const AssignmentCases *cases =
        tables_load_parsed(base3, scratch("base3"), TABLES_VISIBLE, scratch("copy"));
    cr_assert_eq(cases->file.is_mapped, cases->shortfall == NULL);
    return cases->functions[spec_function_index(base3, "get_move")].count;
}

Test(parsed, a_changed_table_or_a_cut_copy_is_read_again) {
    must("cp -r cases/base3 \"$T\"");
    cr_assert_eq(count_of_get_move(), 5478);
    must("truncate -s 500000 \"$T/copy\"");
    cr_assert_eq(count_of_get_move(), 5478);

    must("cd \"$T/base3\" && head -n 1000 boards.csv >cut && touch -r boards.csv cut && mv cut "
         "boards.csv");
    cr_assert_lt(count_of_get_move(), 1000);
}
