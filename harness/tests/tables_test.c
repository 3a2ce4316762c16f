/* The tables, examples and rubrics: what they change, how they may be saved, and their errors. */
#include "table/cases.h"
#include "table/rubric.h"
#include "tests/samples.h"

static json_t *grade_with(const char *change, const char *selector) {
    must("cp -r cases \"$T\" && cd \"$T/cases/base3\" && %s", change);
    return grade("", format("--cases \"$T/cases\" %s", selector));
}

Test(tables, a_changed_row_or_example_changes_the_grade) {
    hand_in("base3", reference_with("base3", ""));
    json_t *result = grade_with("sed -i 's/^112_020_200,5,1,2/112_020_200,5,1,1/' reachable.csv && "
                                "echo 'my own,get_move,222_222_222,,8' >>examples.csv",
                                "");
    assert_verdicts(result, "winner=wrong get_move=wrong", "changed tables");
    assert_has(message_in(result, "winner"), "wrong on 1 of 5,478 boards");
    assert_has(message_in(result, "get_move"), "the example \"my own\"");
}

Test(tables, the_rubric_sets_points_credit_reading_and_limits) {
    const char *source =
        edited(reference_with("base3", ""), "get_move", "return pieces", "return '0' + pieces");
    source = edited(source, "b3tous", "int number = 0;",
                    "int number = 0; for (volatile int i = 0; i < 100000; i++) {}");
    hand_in("base3", edited(source, "b3fromus", "= '\\0';", "= b3[10] = '\\0';"));
    json_t *result = grade_with(
        "sed -i 's/^get_move = 10/get_move = 2.25/; s/50%/20%/; s/lenient = no/lenient = yes/; "
        "s/function = 4/function = 0.2/' rubric.ini",
        "base3/get_move base3/b3fromus base3/b3tous");
    assert_verdicts(result, "b3fromus=memory b3tous=timeout", "a changed rubric");
    cr_assert_eq(score_in(result), 2.25 + 3);
}

Test(tables, a_malformed_or_empty_one_gives_no_grade) {
    static const char *const FAULTS[][2] = {
        {"sed -i '5s/space/maybe/' reachable.csv",
         "reachable.csv:5: \"maybe\" is not an answer of winner"},
        {"sed -i '4,$d' all.csv", "all.csv has no case for b3tous"},
        {"rm all.csv", "all.csv: No such file"},
        {"echo 'colour = red' >>rubric.ini", "unknown key \"colour\""},
    };
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        Ran ran = shell("cp -r cases \"$T\" && (cd \"$T/cases/base3\" && %s) && "
                        "\"$B/tttgrade\" --submission reference/base3 --cases \"$T/cases\"",
                        FAULTS[i][0]);
        cr_assert(ran.status == 3 && *ran.out == '\0', "%s", ran.out);
        assert_has(ran.err, FAULTS[i][1]);
    }
}

static Text decoded(const char *text) {
    return decode_text(text, strlen(text));
}

#define HEADING "name,function,board,arguments,expected\n"

Test(tables, errors_name_the_line_and_the_cause) {
    static const char *const ROWS[][2] = {
        {HEADING "a,b3tous,120000,,405", "2: \"120000\" is not a board"},
        {HEADING "a,b3fromus,000_120_000,,120000", "A spreadsheet drops leading zeros"},
        {HEADING "\na,winner,000_120_000,, ", "3: the expected answer is empty"},
        {HEADING "a,winer,000_120_000,,0", "did you mean winner?"},
        {HEADING "a,next,000_120_000,9,0", "need a pos"},
        {HEADING "a,winner,none,,0", "winner needs a board"},
        {HEADING "\"a,winner", "never closed"},
        {HEADING "a, b,winner,000_120_000,,0", "6 cells"},
        {"format,2\n" HEADING, "1: this tttgrade reads format 1 only"},
        {"My examples\n" HEADING, "start a title or remark with #"},
    };
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        const char *error = cases_add_examples(&(CaseSet){.assignment = assignment_named("base3")},
                                               decoded(ROWS[i][0]));
        cr_assert_not_null(error, "%s", ROWS[i][0]);
        assert_has(error, ROWS[i][1]);
    }
}

Test(tables, examples_read_the_same_however_they_are_saved) {
    static const char *const FORMS[] = {
        HEADING "\"a, b\",ttt_set,x........,0 2 o,x.o......\n",
        "\xef\xbb\xbf# "
        "remark;;;;\r\nFormat;1;;;\r\n;;;;\r\nName;Function;Board;Arguments;Expected\r\na, "
        "b;TTT_SET;X........;0 2 O;X.O......",
        "sep=;\n\"name\";\"function\";\"board\";\"arguments\";\"expected\"\n\"a, b\" ; "
        "\"ttt_set\";\"x........\";\"0 2 o\";\" x.o...... \"\n\n",
        "expected\tboard\targuments\tfunction\tname\tmine\rx.o......\tx../.../"
        "...\t0,2.0,o\tttt_set\ta, b\tanything\r",
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        CaseSet set = {.assignment = assignment_named("board")};
        const char *error = cases_add_examples(&set, decoded(FORMS[i]));
        cr_assert_null(error, "%s", error);
        cr_assert_eq(set.example_count, 1);
        const Cases *cases = &set.cases[set.examples[0].function];
        cr_assert_str_eq(set.examples[0].name, "a, b");
        cr_assert_arr_eq(cases->inputs, "\0\0\0\0\2\0\0\0o\0\0\0x        ", 21);
        cr_assert_arr_eq(cases->expected, "x o      ", 9);
    }
}

#define POINTS "b3fromus=1\nboardtob3=1\nboardfromb3=1\nget_move=1\nget_turn=1\nwinner=1\nnext=1\n"

Test(tables, rubrics_read_the_same_however_they_are_saved) {
    static const char *const FORMS[] = {
        "[credit]\nmemory = 25%\n[points]\nb3tous = 7.5\n" POINTS,
        "\xef\xbb\xbf[Credit];;\r\n  Memory\xc2\xa0: 0,25 # a quarter\r\n\r\n[POINTS],\r\n\"B3TOUS "
        "= "
        "7,5\",\r\n" POINTS,
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        Rubric rubric;
        const char *error =
            rubric_read(assignment_named("base3"), decoded(FORMS[i]).bytes, &rubric);
        cr_assert_null(error, "%s", error);
        cr_assert(rubric.points[0] == 7.5 && rubric.memory_credit == 0.25);
    }
}

Test(tables, rubric_errors_name_the_line_and_the_cause) {
    static const char *const RUBRICS[][2] = {
        {"[points]\n\nwiner = 1\n", "3: unknown key \"winer\" (did you mean winner?)"},
        {"[point]\nwinner = 1\n", "2: winner belongs in the section [points]"},
        {"[points]\nwinner = -1\n", "2: winner must be a number"},
        {"[points]\nwinner = 1,000\n", "2: winner must be a number"},
        {"[points]\nwinner = 1\nwinner = 2\n", "3: winner is set twice"},
        {"[credit]\nmemory = 50\n", "2: memory must be a share"},
        {"[rubric]\nformat = 2\n", "2: format must be 1"},
        {"[points]\nwinner 15\n", "2: expected [section] or key = value"},
        {"[points]\n" POINTS, "has no line for b3tous"},
    };
    for (size_t i = 0; i < COUNT_OF(RUBRICS); i++) {
        Rubric rubric;
        const char *error = rubric_read(assignment_named("base3"), RUBRICS[i][0], &rubric);
        cr_assert_not_null(error, "%s", RUBRICS[i][0]);
        assert_has(error, RUBRICS[i][1]);
    }
}

Test(tables, regenerating_says_what_changed_and_checks_the_examples) {
    put("changed.c", edited(reference_with("base3", ""), "winner", "? '0'", "? ' '"));
    Ran ran = shell("cp -r \"$B/reference\" \"$T\" && cc -shared -fPIC -Ireference/base3 "
                    "\"$T/changed.c\" -o \"$T/reference/base3.so\" && "
                    "\"$B/mkcases\" \"$T/reference\" cases \"$T/new\"");
    cr_assert_eq(ran.status, 1);
    assert_has(ran.out, "rules: no answer changed\nbase3/winner: answers changed on 16 "
                        "boards\nboard: no answer changed");
    assert_has(ran.err, "\"a tie\" expects '0' from winner, but the reference gives ' '");
    must("cmp cases/board/all.csv \"$T/new/board/all.csv\" && [ $(cat cases/base3/* cases/board/* "
         "cases/rules/* | wc -c) -lt 6000000 ]");
}

Test(tables, regenerating_the_stubs_keeps_an_edited_file) {
    const char *regenerate = "S=$PWD/ci/stubs.sh; cd \"$T\" && BUILD=. sh \"$S\"";
    put("kit/stubs/a/edited.c", "old");
    put("kit/stubs/a/untouched.c", "old");
    must("%s", regenerate);
    put("student_stubs/a/edited.c", "my work");
    put("kit/stubs/a/edited.c", "new");
    put("kit/stubs/a/untouched.c", "new");
    must("%s && %s", format("(%s)", regenerate), regenerate);
    cr_assert_str_eq(get("student_stubs/a/edited.c"), "my work");
    cr_assert_str_eq(get("student_stubs/a/untouched.c"), "new");
    cr_assert_eq(shell("%s --check", regenerate).status, 1);
}
