/* Tables and examples of format 1. data/format1/ holds the folder cases/ of version 1.0. */
#include "author/author.h"
#include "lab/lab.h"
#include "tests/samples.h"
#include "tests/support/table_samples.h"

static void unpack_released_folder(void) {
    must("tar -xf harness/tests/data/format1/cases-1.0.tar.xz -C \"$T\"");
}

TestSuite(format1, .init = unpack_released_folder);

static const char *released_text(const char *assignment, const char *file) {
    return get(format("cases/%s/%s", assignment, file));
}

static TableFiles released_tables(const char *name) {
    TableFiles files = {.folder = scratch(format("cases/%s", name))};
    cr_assert_null(table_files_add_tables(&files, TABLES_VISIBLE));
    return files;
}

static void assert_as_released(const char *name, const char *changes) {
    TableFiles files = released_tables(name);
    const char *shipped = format("cases/%s", name);
    cr_assert_str_eq(tables_changes(spec_named(name), files.folder, shipped), changes);

    /* The released examples are the same cases beside either set of tables. */
    const AssignmentCases *old = tables_load(spec_named(name), files.folder, TABLES_VISIBLE);
    TableFiles mixed = {.folder = shipped};
    cr_assert_null(table_files_add_tables(&mixed, TABLES_VISIBLE));
    const AssignmentCases *new =
        sample_read(spec_named(name),
                    files_with(mixed, EXAMPLES_FILE, released_text(name, EXAMPLES_FILE)))
            .cases;
    cr_assert(old->shortfall == NULL && old->contradiction == NULL && new->contradiction == NULL);
    cr_assert(old->examples.count > 0 && old->examples.count == new->examples.count);
    for (size_t i = 0; i < old->examples.count; i++) {
        CaseView before;
        CaseView after;
        case_view(old, old->examples.items[i].function, old->examples.items[i].index, &before);
        case_view(new, new->examples.items[i].function, new->examples.items[i].index, &after);
        cr_assert_eq(arguments_key(before.call, before.arguments),
                     arguments_key(after.call, after.arguments));
    }
}

Test(format1, the_released_tables_of_rules_hold_the_shipped_cases) {
    assert_as_released("rules", "rules/winningSequence: 43,824 cases added\n"
                                "rules/undecidedSequence: 43,824 cases added\n"
                                "rules/main: 163 cases added\n");
}

Test(format1, the_released_tables_of_base3_hold_the_shipped_cases) {
    assert_as_released("base3", "base3: no answer changed\n");
}

Test(format1, the_released_tables_of_board_hold_the_shipped_cases) {
    assert_as_released("board", "board: no answer changed\n");
}

/* The text of one of the files, with the first `from` replaced. */
static const char *edited_table(TableFiles files, const char *name, const char *from,
                                const char *to) {
    const char *text = table_files_find(&files, name)->text.bytes;
    const char *at = strstr(text, from);
    cr_assert_not_null(at, "%s has no %s", name, from);
    return format("%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
}

Test(format1, a_released_folder_grades_and_an_edit_in_it_changes_the_grade) {
    TableFiles files = released_tables("base3");
    put("cases/base3/reachable.csv",
        edited_table(files, "reachable.csv", "112_020_200,5,1,2", "112_020_200,5,1,1"));
    put("cases/base3/examples.csv",
        format("%smy own,get_move,222_222_222,,8\n", released_text("base3", "examples.csv")));
    hand_in("base3", reference_with("base3", ""));
    json_t *result = grade("", "--cases \"$T/cases\"");
    assert_verdicts(result, "winner=wrong get_move=wrong", "changed tables");
    assert_has(message_in(result, "winner"), "wrong on 1 of 5,478 boards");
    assert_has(message_in(result, "get_move"), "the example \"my own\"");
}

Test(format1, any_missing_case_is_a_shortfall) {
    static const char *const EDITS[][4] = {
        {"all.csv", "\nx........,", "\n#",
         "board/all.csv lacks 6 of the 118,098 cases of ttt_row_full, and 4 functions"},
        {"all.csv", "\nx........,", "\no........,", "lacks 6 of the 118,098 cases"},
        {"all.csv", "ttt_win_for(o)", "ttt_win_for(x)",
         "lacks 19,683 of the 39,366 cases of ttt_win_for"},
        {"reachable.csv", "\nx........,1,1", "\nx........,1,.",
         "lacks 1 of the 5,478 cases of ttt_display"},
        {"reachable.csv", "\nx........,", "\nxxxxxxxxx,", "lacks 1 of the 5,478 cases of ttt_free"},
        {"repeated.csv", "8000", "7999",
         "board/repeated.csv lacks 1 of the 13,500 cases of ttt_random_move"},
        {"repeated.csv", "none,20", "none,.", "board/repeated.csv has no case for ttt_new"},
    };
    TableFiles files = released_tables("board");
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        MemoryMark *mark = memory_mark();
        const char *text = edited_table(files, EDITS[i][0], EDITS[i][1], EDITS[i][2]);
        const char *shortfall =
            sample_read(spec_named("board"), files_with(files, EDITS[i][0], text)).cases->shortfall;
        cr_assert_not_null(shortfall, "%s", EDITS[i][3]);
        assert_has(shortfall, EDITS[i][3]);
        assert_has(shortfall, "[rubric] partial = yes");
        memory_release(mark);
    }
}

Test(format1, a_doubled_row_counts_once) {
    TableFiles files = released_tables("board");
    const AssignmentCases *once = sample_read(spec_named("board"), files).cases;
    for (size_t table = 0; table < FORMAT1_TABLE_COUNT; table++) {
        const char *text = released_text("board", FORMAT1_TABLES[table]);
        const char *rows = strchr(strstr(text, "\nboard,") + 1, '\n');
        files = files_with(files, FORMAT1_TABLES[table], format("%s%s", text, rows));
    }
    const AssignmentCases *twice = sample_read(spec_named("board"), files).cases;
    for (size_t i = 0; i < spec_named("board")->function_count; i++) {
        cr_assert_eq(twice->functions[i].count, once->functions[i].count);
    }
    cr_assert_eq(
        twice->functions[spec_function_index(spec_named("board"), "ttt_random_move")].count,
        5478 * 2 + 13500);
}

Test(format1, a_malformed_or_missing_table_gives_no_grade) {
    TableFiles files = released_tables("base3");
    must("mv \"$T/cases/base3/all.csv\" \"$T\"");
    put("cases/base3/reachable.csv", edited_table(files, "reachable.csv", "space", "maybe"));
    const char *command = "\"$B/tttgrade\" --submission reference/base3 --cases \"$T/cases\"";
    Ran ran = shell("%s", command);
    cr_assert(ran.status == 3 && *ran.out == '\0', "%s", ran.out);
    assert_has(ran.err, "all.csv: No such file");

    put("cases/base3/all.csv", get("all.csv"));
    ran = shell("%s", command);
    cr_assert(ran.status == 3 && *ran.out == '\0', "%s", ran.out);
    assert_has(ran.err, "reachable.csv:4: \"maybe\" is not an answer of winner");
}

#define HEADING "name,function,board,arguments,expected\n"

static ReadTables read_examples(const char *assignment, const char *text) {
    return sample_read(spec_named(assignment),
                       files_with((TableFiles){.folder = "."}, EXAMPLES_FILE, text));
}

Test(format1, a_bad_example_gives_its_line_and_the_cause) {
    static const char *const ROWS[][2] = {
        {HEADING "a,b3tous,120000,,405", "2: \"120000\" is not a board"},
        {HEADING "a,b3fromus,000_120_000,,120000", "A spreadsheet drops leading zeros"},
        {HEADING "\na,winner,000_120_000,, ", "3: the expected answer is empty"},
        {HEADING "a,winer,000_120_000,,0", "did you mean winner?"},
        {HEADING "a,next,000_120_000,9,0", "need a pos"},
        {HEADING "a,winner,none,,0", "winner needs a board"},
        {HEADING "\"a,winner", "never closed"},
        {HEADING "a, b,winner,000_120_000,,0", "6 cells"},
        {"a,winner,000_120_000,,0\n" HEADING, "1: the heading \"name\" is missing"},
    };
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        const char *error = read_examples("base3", ROWS[i][0]).error;
        cr_assert_not_null(error, "%s", ROWS[i][0]);
        assert_has(error, ROWS[i][1]);
    }
}

Test(format1, examples_read_the_same_however_they_are_saved) {
    static const char *const FORMS[] = {
        HEADING "\"a, b\",ttt_set,x........,0 2 o,x.o......\n",
        "\xef\xbb\xbf# "
        "remark;;;;\r\nFormat;1;;;\r\n;;;;\r\nName;Function;Board;Arguments;Expected\r\n"
        "a, b;TTT_SET;X........;0 2 O;X.O......",
        ("expected\tboard\targuments\tfunction\tname\tmine\r"
         "x.o......\tx../.../...\t0,2.0,o\tttt_set\ta, b\tanything\r"),
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        ReadTables read = read_examples("board", FORMS[i]);
        cr_assert_null(read.error, "%s", read.error);
        const NamedExample *example = &read.cases->examples.items[0];
        const TableRow *row = &read.cases->rows.items[example->row];
        cr_assert_str_eq(row_text(read.cases, row->name), "a, b");
        cr_assert_str_eq(row_text(read.cases, row->board), "x........");
        CaseView view;
        case_view(read.cases, example->function, example->index, &view);
        cr_assert(values_are_identical(view.arguments[0], (Value){"x        ", 9}));
        cr_assert(values_are_identical(view.arguments[2], (Value){&(int64_t){2}, 8}));
        cr_assert(values_are_identical(view.arguments[3], (Value){&(int64_t){'o'}, 8}));
        cr_assert(values_are_identical(case_expected(&view, 0), (Value){"x o      ", 9}));
    }
}

Test(format1, a_function_whose_types_changed_makes_its_table_stale) {
    AssignmentSpec changed = *spec_named("base3");
    changed.calls = memcpy(allocate(changed.call_count * sizeof(CallSpec)), changed.calls,
                           changed.call_count * sizeof(CallSpec));
    changed.calls[spec_function_index(&changed, "next")].parameter_count = 1;
    assert_has(sample_read(&changed, released_tables("base3")).error,
               "reachable.csv:3: format 1 cannot hold next as it is declared now. The table is out "
               "of date");
}
