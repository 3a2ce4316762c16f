/* Tables of format 2: how they are written, how they may be saved, and what is noticed in them. */
#include "author/author.h"
#include "base/base.h"
#include "lab/lab.h"
#include "table/table.h"
#include "tests/support.h"
#include "tests/support/table_samples.h"

#include <stdlib.h>

enum { IS_LEAP, SORT, REVERSE, PARSE, MEAN, GRADE_OF, GREET, ROLL, BEST };

static const char *text_of(TableFiles files, const char *name) {
    const TableFile *file = table_files_find(&files, name);
    cr_assert_not_null(file, "there is no %s", name);
    return file->text.bytes;
}

/* The files, with the first `from` in one of them replaced. */
static TableFiles replaced(TableFiles files, const char *name, const char *from, const char *to) {
    const char *text = text_of(files, name);
    const char *at = strstr(text, from);
    cr_assert_not_null(at, "%s has no %s", name, from);
    return files_with(files, name,
                      format("%.*s%s%s", (int)(at - text), text, to, at + strlen(from)));
}

static AssignmentCases *cases_in(TableFiles files) {
    ReadTables read = sample_read(sample_lab(), files);
    cr_assert_null(read.error, "%s", read.error);
    return read.cases;
}

static TableFiles with_examples(const char *rows) {
    return files_with(sample_tables(), EXAMPLES_FILE,
                      format("name,function,board,arguments,expected\n%s\n", rows));
}

static Value integer(int64_t number) {
    return (Value){copy_of((const char *)&number, sizeof number), sizeof number};
}

static Value string(const char *text) {
    return (Value){text, strlen(text) + 1};
}

static void assert_value(Value actual, Value expected) {
    cr_assert(values_are_identical(actual, expected), "%s", c_string(actual.bytes, actual.size));
}

/* ---- Reading ---- */

Test(tables, cells_become_the_values_that_c_holds) {
    const AssignmentCases *all = cases_in(sample_tables());
    cr_assert(all->shortfall == NULL && all->contradiction == NULL);
    CaseView view;
    case_view(all, SORT, 1, &view);
    assert_value(view.arguments[0], (Value){(int[]){3, -1, 2}, 3 * sizeof(int)});
    assert_value(view.arguments[1], integer(3));
    case_view(all, REVERSE, 1, &view);
    assert_value(view.arguments[0], (Value){"", 0});
    assert_value(view.arguments[1], string("a, \"b\"`"));
    case_view(all, PARSE, 0, &view);
    cr_assert(view.arguments[0].bytes == NULL && case_expected(&view, 1).bytes == NULL);
    case_view(all, PARSE, 1, &view);
    assert_value(case_expected(&view, 1), (Value){"", 0});
    case_view(all, PARSE, 2, &view);
    assert_value(case_expected(&view, 1), integer(-12345678901));
    case_view(all, MEAN, 0, &view);
    assert_value(view.arguments[0], (Value){(float[]){0.1F, 1e10F}, 2 * sizeof(float)});
    case_view(all, GRADE_OF, 1, &view);
    assert_value(view.arguments[0], (Value){"Zo\xc3\xab\0\0\x5a\0\x55\0\0\0\2\0\0\0", 16});
    assert_value(case_expected(&view, 0), integer(2));
    case_view(all, GREET, 0, &view);
    assert_value(case_expected(&view, 0), (Value){"Hi +\n", 5});
    cr_assert_eq(all->functions[ROLL].count, 70);

    case_view(all, BEST, 4, &view);
    assert_value(view.arguments[0], string("xoxo"));
    assert_value(view.arguments[1], integer('o'));
    cr_assert_eq(view.answer_count, 2);
    assert_value(case_expected(&view, 0), integer(-1));
    assert_value(case_expected(&view, 1), integer(4));
    const TableRow *row = case_row(all, BEST, 4);
    cr_assert_str_eq(
        format("%s:%u %s", row_text(all, row->file), row->line, row_text(all, row->board)),
        "boards.csv:9 xoxo");
}

Test(tables, hidden_cases_come_last_and_only_when_asked_for) {
    TableFiles files = with_examples("mine,is_leap,,4,y");
    const FunctionCases *cases = &cases_in(files)->functions[IS_LEAP];
    cr_assert(cases->count == 4 && cases->hidden_count == 1);
    CaseView view;
    case_view(cases_in(files), IS_LEAP, 3, &view);
    assert_value(view.arguments[0], integer(2024));

    TableFiles handed_out = files_with(files, HIDDEN_FILE, NULL);
    for (int i = 0; i < 2; i++) {
        ReadTables read = tables_read(sample_lab(), i == 0 ? &files : &handed_out,
                                      (ReadOptions){.which = TABLES_VISIBLE});
        cases = &read.cases->functions[IS_LEAP];
        cr_assert(cases->count == 3 && cases->hidden_count == 0 && read.cases->shortfall == NULL);
    }
}

Test(tables, an_example_in_any_spelling_is_the_case_that_the_tables_have) {
    static const struct {
        const char *row;
        size_t index;
    } EXAMPLES[] = {
        {"a,IS_LEAP,none,2000.0,TRUE", 1},
        {"a,is_leap,,year = 0x76c,No", 0},
        {"a,sort,,\"{3, -1, 2}, 3\",{ -1 +2 3 }", 1},
        {"a,reverse,,`700`,'007'", 0},
        {"a,reverse,,\"out \"\"700\"\"\",to=`00\\067`", 0},
        {"a,parse,,`=1+x`,n", 1},
        {"a,parse,,`=1+x`,return=n value=7", 1},
        {"a,parse,,`-12345678901`,y -12345678901", 2},
        {"a,mean,,{0.1 1E10} 2,\"5000000000,05\"", 0},
        {"a,mean,,{0.1 1E10} 2,5E+09", 0},
        {"a,grade_of,,{name=Al scores={} count=0},fail", 0},
        {"a,grade_of,,{`Zo\xc3\xab` {90 85} 2},2", 1},
        {"a,greet,,'+',Hi +\\n", 0},
        {"a,greet,,' ',TRUE", 1},
        {"a,roll,,6,1", 50},
        {"a,best,x...,o,3", 2},
        {"a,best,X./..,player=o,3", 2},
        {"a,best,1000,o,3", 2},
        {"a,best,x...,`x   ` o,3", 2},
        {"a,best,,`x   ` o,3", 2},
        {"a,best,....,x,3", 0},
    };
    const AssignmentCases *without = cases_in(sample_tables());
    for (size_t i = 0; i < COUNT_OF(EXAMPLES); i++) {
        const AssignmentCases *all = cases_in(with_examples(EXAMPLES[i].row));
        size_t function = all->examples.items[0].function;
        cr_assert_eq(all->functions[function].count, without->functions[function].count, "%s",
                     EXAMPLES[i].row);
        cr_assert_eq(all->examples.items[0].index, EXAMPLES[i].index, "%s", EXAMPLES[i].row);
    }
}

Test(tables, an_example_takes_its_input_from_a_row_where_its_call_has_a_dot) {
    const AssignmentCases *all = cases_in(with_examples("mine,best,x...,x,1"));
    CaseView view;
    case_view(all, BEST, all->examples.items[0].index, &view);
    cr_assert_str_eq(call_shown(&view), "best(\"x   \", 'x')");
    cr_assert_str_eq(row_text(all, all->rows.items[all->examples.items[0].row].name), "mine");
}

Test(tables, examples_read_the_same_however_they_are_saved) {
    static const char *const FORMS[] = {
        "name,function,arguments,expected\n\"a, b\",is_leap,4,y\n",
        "\xef\xbb\xbf# remark;;;\r\nFormat;2;;\r\n;;;\r\nName;Function;Arguments;Expected\r\na, "
        "b;is_leap;4;Y",
        "sep=;\n\"name\";\"function\";\"arguments\";\"expected\"\n\"a, b\" ; is_leap;\"4\";\" y "
        "\"\n\n",
        "expected\targuments\tfunction\tname\tmine\ry\t4\tis_leap\ta, b\tanything\r",
        "Examples, lab 3, autumn\n,,,\nformat,2\nname,function,arguments,expected\n\"a, "
        "b\",is_leap,4,y",
        "format,2\nsort,,,\n\nname,function,arguments,expected\n\"a, b\",is_leap,4,y",
    };
    const AssignmentCases *clean = cases_in(with_examples("x,is_leap,,4,y"));
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        const AssignmentCases *all = cases_in(files_with(sample_tables(), EXAMPLES_FILE, FORMS[i]));
        cr_assert(have_same_cases(all, clean), "%s", FORMS[i]);
        cr_assert_str_eq(row_text(all, all->rows.items[all->examples.items[0].row].name), "a, b");
    }
}

/* As a spreadsheet would save it, with each row's cells in reverse order or with one more. */
static const char *with_columns_moved(const char *table, bool is_reversed, size_t new_column) {
    enum { WIDTH = 8 };
    CsvReader *csv = csv_reader_open(decode_text(table, strlen(table)), CSV_SKIP_COMMENTS);
    Text moved = {0};
    text_add(&moved, "My table\n");
    while (csv_reader_next(csv)) {
        cr_assert_leq(csv->count, WIDTH);
        for (size_t i = 0; i <= WIDTH; i++) {
            size_t from = is_reversed ? WIDTH - i : i;
            text_add(&moved, "%s", i == new_column ? "checked\t" : "");
            const char *cell = from < csv->count ? csv->cells[from] : "";
            text_add(&moved, "\"%s\"\t", with_replaced(cell, "\"", "\"\""));
        }
        text_add(&moved, "\n");
    }
    return moved.bytes;
}

Test(tables, columns_may_be_moved_or_added_under_a_title) {
    const AssignmentCases *clean = cases_in(sample_tables());
    static const char *const NAMES[] = {CALLS_FILE, BOARDS_FILE};
    for (size_t form = 0; form < 36; form++) {
        const char *name = NAMES[form % 2];
        const char *moved =
            with_columns_moved(text_of(sample_tables(), name), form / 2 % 2, form / 4);
        const AssignmentCases *all = cases_in(files_with(sample_tables(), name, moved));
        cr_assert(all->shortfall == NULL && have_same_cases(all, clean), "%s", moved);
    }
}

Test(tables, a_misspelt_heading_is_not_passed_over_in_silence) {
    TableFiles files = replaced(sample_tables(), BOARDS_FILE, "best($cells x)", "bets($cells x)");
    assert_has(sample_read(sample_lab(), files).error, "did you mean best?");
    files = replaced(sample_tables(), BOARDS_FILE, "best($cells x)", "bets");
    assert_has(cases_in(files)->shortfall, "best");
}

Test(tables, a_bad_example_gives_its_line_and_the_cause) {
    static const char *const ROWS[][2] = {
        {"a,is_lep,,4,y", "examples.csv:2: lab has no function \"is_lep\" (did you mean is_leap?)"},
        {"\na,is_leap,,4,maybe", ":3: \"maybe\" is not an answer of is_leap, which must be y or n"},
        {"a,is_leap,,,y", "the argument year of is_leap is missing"},
        {"a,is_leap,,4 5,y", "\"5\" is left over after the arguments of is_leap"},
        {"a,is_leap,,2147483648,y", "a whole number from -2147483648 to 2147483647"},
        {"a,is_leap,,1.23E+11,y", "a whole number"},
        {"a,is_leap,,4, ", "the expected answer is empty"},
        {"a, b,is_leap,,4,y", "6 cells"},
        {"\"a,is_leap", "never closed"},
        {"a,sort,,{1 2} 3,{1 2}", "values of sort has 2 elements, but its declaration calls for 3"},
        {"a,sort,,{1 2} 2,{1}", "values of sort has 1 element, but its declaration calls for 2"},
        {"a,sort,,{1 2} 2,NULL", "can be NULL after the call just if it was before"},
        {"a,sort,,{} 300000,{}", "larger than the limit of 1,048,576 bytes"},
        {"a,sort,,{1 2 2,{}", "a closing }"},
        {"a,reverse,,`abc`,7", "text in backticks, such as `007`"},
        {"a,reverse,,`abc,`cba`", "a closing `"},
        {"a,reverse,,`a\\0b`,`a`", "a string without \\0"},
        {"a,reverse,,`a\\q`,`a`", "an escape such as"},
        {"a,reverse,,`a`,`123456789`",
         "takes 10 bytes with its NUL, but its declaration gives it 8"},
        {"a,parse,,`1`,y", "value of parse has 0 elements"},
        {"a,mean,,{1} 1,\"1,000\"", "\"000\" is left over"},
        {"a,mean,,{1e39} 1,1", "a number, such as ~0.5"},
        {"a,mean,,{1} 1,1 or 2", "\"or 2\" is left over"},
        {"a,grade_of,,{Al {}},FAIL", "a struct, as {name scores count}"},
        {"a,grade_of,,{Al {1} 2},FAIL", "as many elements in scores as count says"},
        {"a,grade_of,,{Alberta {} 0},FAIL", "at most 6 characters"},
        {"a,grade_of,,{Al {} 0},FAILED", "one of FAIL, PASS and MAR1"},
        {"a,greet,,ab,Hi", "one character"},
        {"a,roll,,6,0", "its cell says how many calls to make"},
        {"a,roll,,6,9999999", "more than the limit of 10,000,000 cases"},
        {"a,best,x...,`x   ` oo,0", "\"oo\" is not the argument player of best"},
        {"a,best,x...,oo,0", "\"oo\" is not the argument player of best"},
        {"a,best,x..,x,0", "a character for each of its 2x2 cells"},
        {"a,best,x..?,x,0", "whose characters are \".xo\""},
        {"a,best,oooo,x,0", "boards.csv does not say what cells is on the board oooo"},
    };
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        const char *error = sample_read(sample_lab(), with_examples(ROWS[i][0])).error;
        cr_assert_not_null(error, "%s", ROWS[i][0]);
        assert_has(error, ROWS[i][1]);
    }
}

Test(tables, a_bad_or_stale_table_gives_its_line_and_the_cause) {
    static const char *const EDITS[][4] = {
        {BOARDS_FILE, "format,2", "format,3",
         "boards.csv:2: this tttgrade reads formats 1 and 2 only"},
        {BOARDS_FILE, "format,2", "format,1", "must have format 2"},
        {BOARDS_FILE, "rows,", "lines,",
         "boards.csv:6: the rows \"tables\", \"rows\" and \"cases\""},
        {BOARDS_FILE, "best($cells x)", "best($grid x)",
         "boards.csv:6: there is no column \"$grid\""},
        {BOARDS_FILE, "`x   `", ".",
         "boards.csv:8: this row has an answer of best, but not its argument cells"},
        {BOARDS_FILE, ",.,3", ",.,3,4", "boards.csv:8: this row has 5 cells"},
        {CALLS_FILE, "cases,sort", "cases,order",
         "calls.csv:6: lab has no function \"order\". The table is out of date: run make cases"},
        {CALLS_FILE, "year=int32", "year=int16",
         "calls.csv:5: these cases are for is_leap(year=int16 return=truth), but it is now "
         "is_leap(year=int32 return=truth). The table is out of date"},
    };
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        TableFiles files = replaced(sample_tables(), EDITS[i][0], EDITS[i][1], EDITS[i][2]);
        const char *error = sample_read(sample_lab(), files).error;
        cr_assert_not_null(error, "%s", EDITS[i][2]);
        assert_has(error, EDITS[i][3]);
    }
    const char *error =
        sample_read(sample_lab(), files_with(sample_tables(), "all.csv", "board\n")).error;
    assert_has(error, "holds tables of two formats");
}

/* ---- Missing, doubled and contradictory cases ---- */

Test(tables, any_missing_case_is_a_shortfall) {
    static const char *const EDITS[][4] = {
        {BOARDS_FILE, "x...,`x   `,.,3\n", "",
         "lab/boards.csv has 2 of its 3 rows, and lacks 1 of the 5 cases of best"},
        {BOARDS_FILE, "xoxo,`xoxo`,-1,~-1 or 4", "....,`    `,0 or 3,0",
         "lacks 2 of the 5 cases of best"},
        {BOARDS_FILE, "0 or 3", ".", "lacks 1 of the 5 cases of best"},
        {BOARDS_FILE, ",~-1 or 4", "", "lacks 1 of the 5 cases of best"},
        {BOARDS_FILE, "best($cells o)", "best($cells x)", "lacks 2 of the 5 cases of best"},
        {CALLS_FILE, "year=2000,y", "1900,n", "lab/calls.csv lacks 1 of the 2 cases of is_leap"},
        {CALLS_FILE, "sides=20,50", "sides=20,49", "lacks 1 of the 70 cases of roll"},
        {CALLS_FILE, "sides=6,20", "sides=20,50", "lacks 20 of the 70 cases of roll"},
        {CALLS_FILE, "mean,values={", "# mean,values={", "has no case for mean"},
        {HIDDEN_FILE, "is_leap,,year=2024,y\n", "", "lab/hidden.csv has 1 of its 2 rows"},
        {CALLS_FILE, "year=1900,n", "year=1901,n",
         "lab/calls.csv has another case of is_leap in place of one that it was written with"},
        {CALLS_FILE, "from=`700`,`007`", "from=`7`,`7`", "another case of reverse"},
        {CALLS_FILE, "sides=6,20", "sides=8,20", "another case of roll"},
        {CALLS_FILE, "50\nroll,sides=6,20", "20\nroll,sides=6,50", "another case of roll"},
        {BOARDS_FILE, "x...,`x   `", ".x..,` x  `", "lab/boards.csv has another case of best"},
        {BOARDS_FILE, "`x   `,.,3", "`x   `,3,.", "another case of best"},
        {HIDDEN_FILE, "year=2024", "year=2028", "lab/hidden.csv has another case of is_leap"},
    };
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        const char *shortfall =
            cases_in(replaced(sample_tables(), EDITS[i][0], EDITS[i][1], EDITS[i][2]))->shortfall;
        cr_assert_not_null(shortfall, "%s", EDITS[i][3]);
        assert_has(shortfall, EDITS[i][3]);
        assert_has(shortfall, "[rubric] partial = yes");
    }
    assert_has(cases_in(files_with(sample_tables(), HIDDEN_FILE, NULL))->shortfall,
               "lab/hidden.csv is missing, though boards.csv was written with it");
}

Test(tables, cases_in_another_order_or_spelling_or_with_another_answer_are_no_shortfall) {
    static const char *const EDITS[][2] = {
        {"is_leap,year=1900,n\nis_leap,year=2000,y", "is_leap,year=2000,y\nis_leap,year=1900,n"},
        {"year=2000", "0x7d0"},
        {"values={~0.1 ~1e+10} count=2", "{0.10 10000000000} 2"},
        {"year=1900,n", "year=1900,y"},
    };
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        TableFiles files = replaced(sample_tables(), CALLS_FILE, EDITS[i][0], EDITS[i][1]);
        cr_expect_null(cases_in(files)->shortfall, "%s", EDITS[i][1]);
    }
}

Test(tables, an_example_whose_input_is_missing_with_its_row_leaves_a_shortfall) {
    TableFiles files = with_examples("lost,best,x...,o,3\nkept,is_leap,,2000,y");
    const TableFiles SHORT[] = {replaced(files, BOARDS_FILE, "x...,`x   `,.,3\n", ""),
                                files_with(files, BOARDS_FILE, NULL)};
    for (size_t i = 0; i < COUNT_OF(SHORT); i++) {
        const AssignmentCases *all = cases_in(SHORT[i]);
        cr_assert_not_null(all->shortfall);
        cr_assert(all->examples.count == 1 && all->examples.items[0].function == IS_LEAP &&
                  all->examples.items[0].index == 1);
    }
}

Test(tables, a_function_needs_cases_in_a_table_unless_it_is_skipped) {
    TableFiles files = replaced(with_examples("a,mean,,{1} 1,1"), CALLS_FILE, "cases,mean", "#");
    files = replaced(files, CALLS_FILE, "mean,values={", "#");
    assert_has(cases_in(files)->shortfall, "The tables of lab have no case for mean");

    files = replaced(files, CALLS_FILE, "sides=20,50", "sides=20,1");
    ReadOptions options = {.skipped = FUNCTION_BIT(MEAN) | FUNCTION_BIT(ROLL)};
    cr_assert_null(tables_read(sample_lab(), &files, options).cases->shortfall);
}

Test(tables, a_doubled_row_counts_once_and_an_added_one_counts) {
    TableFiles files = replaced(sample_tables(), BOARDS_FILE, "x...,", "x...,`x   `,.,3\nx...,");
    files =
        replaced(files, CALLS_FILE, "roll,sides=6,20", "roll,sides=6,20\nroll,6,20\nis_leap,4,y");
    const AssignmentCases *all = cases_in(files);
    cr_assert(all->shortfall == NULL && all->contradiction == NULL);
    cr_assert_eq(all->functions[BEST].count, 6);
    cr_assert_eq(all->functions[ROLL].count, 70);
    cr_assert_eq(all->functions[IS_LEAP].count, 4);
}

Test(tables, two_answers_to_one_call_are_a_contradiction) {
    cr_assert_str_eq(cases_in(with_examples("mine,is_leap,,2024,n"))->contradiction,
                     "The example \"mine\" in lab/examples.csv and another case expect different "
                     "answers to one call, so nobody can pass is_leap.");
    TableFiles files = replaced(sample_tables(), BOARDS_FILE, "x...,", "x...,`x   `,.,2\nx...,");
    assert_has(cases_in(files)->contradiction, "The rows lab/boards.csv:8 and boards.csv:9 expect");
    cr_assert_null(cases_in(with_examples("either,best,....,x,0 or 1"))->contradiction);
}

/* ---- Writing ---- */

/* The sample's cases, from hidden.csv or from the others, twice over and the second time backwards.
 * A row is added for each, as the recorder does. */
static AssignmentCases *recorded(const AssignmentCases *all, bool is_hidden) {
    AssignmentCases *copy = cases_new(all->assignment);
    for (size_t function = 0; function < all->assignment->function_count; function++) {
        const FunctionCases *cases = &all->functions[function];
        uint32_t row = 0;
        uint32_t last_source_row = UINT32_MAX;
        for (size_t step = 0; step < 2 * cases->count; step++) {
            size_t i = step < cases->count ? step : 2 * cases->count - 1 - step;
            if ((i >= cases->count - cases->hidden_count) != is_hidden) {
                continue;
            }
            if (cases->items[i].row != last_source_row || step == cases->count) {
                row = cases_add_row(copy, "calls.c", step,
                                    row_text(all, case_row(all, function, i)->board), NULL);
            }
            last_source_row = cases->items[i].row;
            CaseView view;
            Value answers[MOST_ANSWERS];
            case_view(all, function, i, &view);
            for (size_t position = 0; position < view.answer_count; position++) {
                answers[position] = case_expected(&view, position);
            }
            cases_add(copy, function, row, view.arguments, answers, view.answer_count);
        }
    }
    return copy;
}

Test(tables, the_writer_gives_the_sample_byte_for_byte) {
    const AssignmentCases *all = cases_in(sample_tables());
    WrittenTables written = tables_write(recorded(all, false), recorded(all, true));
    cr_assert_eq(written.count, 3, "%s", written.error);
    for (size_t i = 0; i < written.count; i++) {
        cr_expect_str_eq(written.files[i].text.bytes,
                         text_of(sample_tables(), written.files[i].name));
    }
}

static void record_is_leap(AssignmentCases *all, size_t line, int year, bool answer) {
    uint32_t row = cases_add_row(all, "calls.c", line, NULL, NULL);
    cases_add(all, IS_LEAP, row, (Value[]){integer(year)}, (Value[]){integer(answer)}, 1);
}

static void record_best(AssignmentCases *all, const char *board, const char *cells, char player) {
    uint32_t row = cases_add_row(all, "calls.c", 7, board, NULL);
    cases_add(all, BEST, row, (Value[]){string(cells), integer(player)}, (Value[]){integer(0)}, 1);
}

Test(tables, the_smallest_cases_come_first_and_a_visible_one_is_not_hidden) {
    AssignmentCases *visible = cases_new(sample_lab());
    record_is_leap(visible, 1, 2000, true);
    record_is_leap(visible, 2, -5, false);
    record_is_leap(visible, 3, 4, true);
    record_best(visible, "xo..", "xo", 'x');
    record_best(visible, "...x", "x", 'o');
    AssignmentCases *hidden = cases_new(visible->assignment);
    record_is_leap(hidden, 1, 4, true);

    TableFiles files = files_written(tables_write(visible, hidden));
    assert_has(text_of(files, CALLS_FILE),
               "is_leap,year=4,y\nis_leap,year=-5,n\nis_leap,year=2000,y\n");
    assert_has(text_of(files, BOARDS_FILE),
               "board,$cells,$player,best($cells $player)\n...x,`x`,o,0\nxo..,`xo`,x,0\n");
    cr_assert_null(table_files_find(&files, HIDDEN_FILE));
}

Test(tables, calls_that_would_leave_columns_empty_get_rows) {
    AssignmentCases *all = cases_new(sample_lab());
    for (int i = 0; i < 18; i++) {
        char board[] = {".xo"[i % 3], ".xo"[i / 3 % 3], '.', '.', '\0'};
        record_best(all, board, "cells", (char)('a' + i));
    }
    WrittenTables written = tables_write(all, NULL);
    cr_assert(written.count == 1 && equal(written.files[0].name, CALLS_FILE));
    assert_has(written.files[0].text.bytes, "best,....,cells=`cells` player=a,0\n");
}

Test(tables, the_writer_names_the_call_that_no_table_can_hold) {
    AssignmentCases *all = cases_new(sample_lab());
    record_is_leap(all, 3, 2000, true);
    record_is_leap(all, 9, 2000, false);
    assert_has(tables_write(all, NULL).error,
               "calls.c:9: is_leap(2000) gave false here, but true at calls.c:3");

    all = cases_new(sample_lab());
    record_best(all, "xo.", "xo", 'x');
    assert_has(tables_write(all, NULL).error, "calls.c:7: \"xo.\" is not a board");

    all = cases_new(sample_lab());
    Value unterminated[] = {{"xo", 2}, integer('x')};
    cases_add(all, BEST, cases_add_row(all, "calls.c", 5, NULL, NULL), unterminated,
              (Value[]){integer(0)}, 1);
    assert_has(tables_write(all, NULL).error,
               "calls.c:5: cells of best is declared as a string, but has no NUL");
}

/* ---- What `make cases` says ---- */

static const char *saved(const char *folder, TableFiles files) {
    for (size_t i = 0; i < files.count; i++) {
        put(format("%s/%s", folder, files.items[i].name), files.items[i].text.bytes);
    }
    return scratch(folder);
}

Test(tables, the_summary_says_what_changed_and_nothing_else) {
    const char *new = saved("new", sample_tables());
    TableFiles old = replaced(sample_tables(), BOARDS_FILE, "0 or 3", "3 or 0");
    old =
        replaced(old, CALLS_FILE, "year=1900,n\nis_leap,year=2000,y", "2000,yes\nis_leap,1900,no");
    cr_assert_str_eq(tables_changes(sample_lab(), saved("same", old), new),
                     "lab: no answer changed\n");

    old = replaced(old, BOARDS_FILE, "-1,~-1 or 4", "0,-1");
    old = replaced(old, CALLS_FILE, "2000,yes", "2024,y");
    old = replaced(old, CALLS_FILE, "{-1 2 3}", "{3 2 -1}");
    old = replaced(old, CALLS_FILE, "sides=20,50", "sides=20,60");
    old = replaced(old, CALLS_FILE, "cases,greet,2,initial=char", "cases,greet,2,initial=int32");
    old = replaced(old, CALLS_FILE, "cases,mean", "cases,average");
    old = replaced(old, CALLS_FILE, "\nmean,", "\naverage,");
    cr_assert_str_eq(tables_changes(sample_lab(), saved("old", old), new),
                     "lab/average: its old cases were removed, because it no longer exists\n"
                     "lab/greet: its old cases were removed, because its declaration changed\n"
                     "lab/is_leap: 1 case added and 1 case now hidden\n"
                     "lab/sort: answers changed in 1 case\n"
                     "lab/mean: 1 case added\n"
                     "lab/greet: 2 cases added\n"
                     "lab/roll: 10 cases removed\n"
                     "lab/best: answers changed on 1 board (2 cases)\n");

    assert_has(tables_changes(sample_lab(), scratch("none"), new), "lab/is_leap: 3 cases added\n");
    const char *words =
        tables_changes(sample_lab(), saved("bad", files_with(old, CALLS_FILE, "?")), new);
    assert_has(words, "were not compared");
    assert_lacks(words, "added");
}

Test(tables, each_example_that_disagrees_is_named) {
    const char *new = saved("new", sample_tables());
    const char *path = scratch("old/examples.csv");
    cr_assert_eq(examples_check(sample_lab(), new, path).count, 0);
    saved("old", with_examples("right,is_leap,,2000,y\ncentury,is_leap,,1900,y\n"
                               "secret,is_leap,,2024,n\nlong,parse,,`-12345678901`,y 5\n"
                               "either,best,x...,o,3 or 1"));
    Strings problems = examples_check(sample_lab(), new, path);
    cr_assert_eq(problems.count, 4);
    cr_assert_str_eq(
        problems.items[0],
        format("%s:3: \"century\" expects true from is_leap, but calls.csv:14 has false", path));
    assert_has(problems.items[1],
               ":4: \"secret\" expects false from is_leap, but hidden.csv:8 has true");
    assert_has(problems.items[2], ":5: \"long\" expects 5 from parse (as value), but");
    assert_has(problems.items[3], ":6: \"either\" expects 1 from best, but boards.csv:8 has 3");
}

Test(tables, a_function_with_no_case_is_not_passed_as_partial, .exit_code = EXIT_GRADER_FAULT) {
    const char *folder = saved("lab", files_with(sample_tables(), CALLS_FILE, NULL));
    put("lab/rubric.ini",
        "[rubric]\npartial = yes\n[points]\nis_leap = 1\nsort = 1\nreverse = skip\n"
        "parse = skip\nmean = skip\ngrade_of = skip\ngreet = skip\nroll = skip\nbest = 1\n");
    cr_assert_eq(rubric_for(sample_lab(), folder).is_partial, true);
    cr_assert_not_null(freopen("/dev/null", "w", stderr));
    tables_load(sample_lab(), folder, TABLES_WITH_HIDDEN);
}

/* Damages the sample at random, with the characters that mean something in it. */
Test(tables, a_damaged_file_is_refused_or_read_soundly) {
    static const char TELLING[] = "\"',;\n#(){}`\\$~-. 019xyN=";
    TableFiles files =
        with_examples("a,best,x...,o,3\nb,grade_of,,{Al {1} 1},PASS\nc,parse,,`1`,y 1");
    srandom(1);
    for (size_t round = 0; round < 1500; round++) {
        MemoryMark *mark = memory_mark();
        const Text *text = &files.items[round % files.count].text;
        char *damaged = copy_of(text->bytes, text->size);
        damaged[text->size - 1 - (size_t)random() % (text->size * 2 / 3)] =
            TELLING[(size_t)random() % (sizeof TELLING - 1)];
        parse_table((const uint8_t *)damaged, text->size);
        memory_release(mark);
    }
}
