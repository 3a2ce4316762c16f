/* Each format, read by a real reader, on a submission that prints what could break it. */
#include "tests/samples.h"

static void write_reports(void) {
    hand_in("base3",
            reference_with("base3",
                           "#include <stdio.h>\n"
                           "char get_turn(char b3[10]) {\n"
                           "    "
                           "fwrite(\"\\\"'<&]]>\\\\%0A\\1\\0\\33[0m\\xff\\xef\\xbf\\xbe\\r\\n::"
                           "error::x\\n##[group]\\nok 9\\n...\\n\", 1, 54, stdout);\n"
                           "    return '2';\n"
                           "}\n"));
    Ran ran = shell("cd \"$T\" && mv in 'a,b' && \"$B/tttgrade\" --submission a,b --output text "
                    "--save json:json --save junit:junit "
                    "--save tap:tap --save github:github --save gradescope:gradescope "
                    "base3/get_move base3/get_turn");
    cr_assert(ran.status == 1 && *ran.out == '\0', "%s", ran.err);
}

static const char PRINTED[] = "\"'<&]]>\\%0A\\x01\\x00\\x1b[0m\\xff\\xef\\xbf\\xbe\\x0d";

Test(formats, all_are_read_whole, .init = write_reports) {
    assert_has(must("jq -r '.assignments[0].functions[1].message' \"$T/json\""), PRINTED);
    cr_assert_str_eq(must("jq -c '[.format, .score, .max_score]' \"$T/json\""), "[1,10,20]\n");

    assert_has(must("jq -r '.tests[1].output' \"$T/gradescope\""), PRINTED);
    cr_assert_str_eq(must("jq -c '[.score, .output_format, [.tests[] | .status, .output_format]]' "
                          "\"$T/gradescope\""),
                     "[10,\"text\",[\"passed\",\"text\",\"failed\",\"text\"]]\n");

    assert_has(
        must("xmllint --xpath "
             "'string(//testcase[@classname=\"base3\"][@name=\"get_turn\"]/failure)' \"$T/junit\""),
        PRINTED);
    assert_has(must("xmllint --xpath 'string(//failure/@message)' \"$T/junit\""), "wrong on");

    Ran prove = shell("prove --exec cat \"$T/tap\"");
    assert_has(prove.out, "Tests: 2 Failed: 1");
    assert_lacks(prove.out, "Parse errors");

    assert_has(get("github"), "::error file=a%2Cb/base3.c,line=3,title=base3/get_turn%3A wrong::");
    assert_has(get("github"), "%250A");
    cr_assert_str_eq(must("cut -d' ' -f1 \"$T/github\""), "::error\n::notice\n");

    assert_has(get("text"), PRINTED);
    cr_assert_eq(shell("cd \"$T\" && grep -E '^ *::|##\\[' text tap").status, 1);
}
