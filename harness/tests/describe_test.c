/* How C types and assignment.ini become the model. The lab is tests/data/signatures/lab.c. */
#include "author/author.h"
#include "tests/parsers/settings.h"
#include "tests/support.h"

#include <string.h>

static const char EVERYTHING[] = "harness/tests/data/settings/everything.ini";

static const AssignmentSpec *described(const char *settings) {
    const AssignmentSpec *spec = describe_sample_lab(settings, strlen(settings));
    cr_assert_null(spec->problem, "%s", spec->problem);
    return spec;
}

static const CallSpec *call_in(const AssignmentSpec *spec, const char *name) {
    return &spec->calls[spec_call_index(spec, name)];
}

static const CallSpec *sound_call(const AssignmentSpec *spec, const char *name) {
    const CallSpec *call = call_in(spec, name);
    cr_assert_null(call->problem, "%s", call->problem);
    return call;
}

Test(describe, plain_types_need_no_declaration) {
    const AssignmentSpec *spec = described("");
    cr_assert_eq(sound_call(spec, "is_leap")->result.type->kind, TYPE_TRUTH);

    const CallSpec *mix = sound_call(spec, "mix");
    cr_assert_eq(mix->parameters[1].type->kind, TYPE_INTEGER);
    cr_assert_not(mix->parameters[1].type->is_signed);
    cr_assert_eq(mix->parameters[2].type->kind, TYPE_CHARACTER);
    const TypeSpec *colour = mix->result.type;
    cr_assert_str_eq(colour->enumerators[1].name, "BLUE");
    cr_assert_eq(colour->enumerators[1].value, 200);
    cr_assert_eq(colour->enumerators[2].value, -3);
    cr_assert(colour->is_signed);

    const CallSpec *parse = sound_call(spec, "parse");
    cr_assert(parse->parameters[0].passing == POINTER_IN);
    cr_assert(parse->parameters[0].shape == SHAPE_STRING);
    cr_assert(parse->parameters[1].passing == POINTER_IN_OUT);
    cr_assert(parse->parameters[1].shape == SHAPE_ONE);
    cr_assert(sound_call(spec, "colour_name")->result.passing == POINTER_BORROWED);

    const CallSpec *middle = sound_call(spec, "middle");
    cr_assert_eq(middle->parameters[0].type->members[1].offset, 4);
    cr_assert(middle->parameters[1].passing == POINTER_IN);
}

Test(describe, each_declaration_reaches_the_model) {
    const AssignmentSpec *spec = described(read_or_fault(EVERYTHING).bytes);
    cr_assert(spec->board_rows == 6 && spec->board_columns == 7);
    cr_assert_str_eq(spec->restrictions.forbidden_calls, "strlen strcpy");
    cr_assert(spec->restrictions.forbids_globals && spec->restrictions.forbids_variables);
    cr_assert_eq(spec->restrictions.static_bytes, 4096);

    const CallSpec *sort = sound_call(spec, "sort");
    cr_assert(sort->parameters[0].passing == POINTER_IN_OUT, "its own section comes first");
    cr_assert_eq(sort->parameters[0].length_in, &sort->parameters[1]);
    const CallSpec *mean = sound_call(spec, "mean");
    cr_assert(mean->parameters[0].passing == POINTER_IN);
    cr_assert(mean->parameters[0].shape == SHAPE_ARRAY);
    cr_assert_eq(mean->tolerance, 1e-6);

    const ValueSpec *out = &sound_call(spec, "reverse")->parameters[0];
    cr_assert(out->passing == POINTER_OUT && out->shape == SHAPE_STRING && out->length == 16);
    const CallSpec *best_moves = sound_call(spec, "best_moves");
    cr_assert_eq(best_moves->parameters[0].length * best_moves->parameters[0].type->size, 9);
    cr_assert(best_moves->parameters[1].is_up_to_return);
    cr_assert(sound_call(spec, "parse")->parameters[1].condition == WHEN_RETURN_IS_0);
    cr_assert(sound_call(spec, "duplicate")->result.passing == POINTER_OWNED);
    cr_assert_not_null(sound_call(spec, "range")->result.length_in);
    cr_assert_eq(sound_call(spec, "compare")->result.type->kind, TYPE_SIGN);
    cr_assert_eq(sound_call(spec, "mix")->parameters[2].type->kind, TYPE_INTEGER);
    cr_assert_eq(sound_call(spec, "clear")->parameters[0].type->size, 1);
    cr_assert(sound_call(spec, "print_table")->prints);

    const Member *members = sound_call(spec, "enrol")->parameters[0].type->members;
    cr_assert_eq(members[0].type->kind, TYPE_STRING);
    cr_assert_eq(members[1].type->kind, TYPE_INTEGER);
    cr_assert_eq(members[3].up_to, &members[2]);
}

/* The bytes of that value, in a call whose first two arguments are those integers. */
static size_t size_with(const CallSpec *call, const ValueSpec *value, int64_t a, int64_t b) {
    return declared_buffer_size(call, value, (Value[]){{&a, sizeof a}, {&b, sizeof b}});
}

Test(describe, a_length_may_be_a_product) {
    const AssignmentSpec *spec = described("[range]\nreturn = OWNED[2*Count * count]In Any Order\n"
                                           "[sort]\nvalues = in out [2 * 010]\n"
                                           "[fill]\nm = out [rows]\n"
                                           "[scale]\nm = inout [rows * columns]");
    const CallSpec *range = sound_call(spec, "range");
    cr_assert(range->result.is_in_any_order);
    cr_assert_eq(size_with(range, &range->result, 3, 0), 18 * sizeof(int));
    cr_assert_eq(size_with(range, &range->result, -3, 0), 0);
    cr_assert_gt(size_with(range, &range->result, INT64_C(1) << 32, 0), MOST_VALUE_BYTES);
    cr_assert_eq(sound_call(spec, "sort")->parameters[0].length, 20);
    const CallSpec *fill = sound_call(spec, "fill");
    cr_assert_eq(size_with(fill, &fill->parameters[2], 2, 5), 10 * sizeof(int));
    cr_assert_eq(size_with(fill, &fill->parameters[2], INT64_MAX, 0), 0);
    const CallSpec *scale = sound_call(spec, "scale");
    cr_assert_eq(size_with(scale, &scale->parameters[2], 2, 5), 10 * sizeof(double));
}

Test(describe, a_variable_length_type_gives_the_length_unless_one_is_declared) {
    const AssignmentSpec *spec = described("[vowels]\ncopy = out string");
    const CallSpec *scale = sound_call(spec, "scale");
    cr_assert(scale->parameters[2].passing == POINTER_IN_OUT);
    cr_assert_eq(size_with(scale, &scale->parameters[2], 2, 5), 10 * sizeof(double));
    const CallSpec *trace = sound_call(spec, "trace");
    cr_assert(trace->parameters[1].passing == POINTER_IN);
    cr_assert_eq(size_with(trace, &trace->parameters[1], 2, 0), sizeof(int[2][4][3]));
    const CallSpec *sum = sound_call(spec, "sum");
    cr_assert_eq(sum->parameters[1].length_in, &sum->parameters[0]);
    const ValueSpec *strings = sound_call(spec, "vowels")->parameters;
    cr_assert(strings[1].shape == SHAPE_STRING && strings[1].length_in == NULL);
    cr_assert(strings[2].shape == SHAPE_STRING && strings[2].length_in == &strings[0]);

    spec = described("[sum]\na = [9]\n[pad]\na = [n]\n[scale]\nm = in any order");
    sum = sound_call(spec, "sum");
    cr_assert_eq(size_with(sum, &sum->parameters[1], 2, 0), 9 * sizeof(int));
    assert_has(call_in(spec, "pad")->problem, "m of pad has rows whose length");
    assert_has(call_in(spec, "scale")->problem, "has rows of variable length");
}

Test(describe, an_unsound_call_says_what_to_do) {
    static const char *const PROBLEMS[][3] = {
        {"sort", "lab.h:44: the parameter values of sort", "`values = in [count]`"},
        {"reverse", "the parameter out of reverse", "under [reverse] in assignment.ini"},
        {"best_moves", "board of best_moves is an array", "under [best_moves]"},
        {"duplicate", "the result of duplicate", "`return = owned string`"},
        {"range", "the result of range", "`return = owned [count]`"},
        {"enrol", "student of enrol", "`name = string` or `name = bytes` under [struct student]"},
        {"clear", "block of clear", "drivers.c"},
        {"length", "has a member next that is a pointer", "drivers.c"},
        {"apply", "f of apply is a function pointer", "drivers.c"},
        {"whole_of", "is a union", "drivers.c"},
        {"unpack", "packed", "drivers.c"},
        {"is_ready", "the bit-field ready", "drivers.c"},
        {"size_of", "leaves to the student", "drivers.c"},
        {"count_words", "words of count_words", "drivers.c"},
        {"precise", "long double", "drivers.c"},
        {"total", "any number of arguments", "drivers.c"},
        {"vowels", "copy of vowels is a char *", "`copy = inout string`"},
        {"fill", "the number of its rows is not known", "`m = in [rows]`"},
        {"pad", "a of pad is an array, and its length is not known", "under [pad]"},
        {"many", "the limit of 16 parameters", "drivers.c"},
    };
    const AssignmentSpec *spec = described("");
    for (size_t i = 0; i < COUNT_OF(PROBLEMS); i++) {
        const char *problem = call_in(spec, PROBLEMS[i][0])->problem;
        cr_assert_not_null(problem, "%s was taken as sound", PROBLEMS[i][0]);
        assert_has(problem, PROBLEMS[i][1]);
        assert_has(problem, PROBLEMS[i][2]);
    }
}

Test(describe, a_mistake_gives_its_line_and_its_cure) {
    static const char *const MISTAKES[][2] = {
        {"\n[srot]\nvalues = in [3]", "2: lab.h has no function srot (did you mean sort?)"},
        {"[sort]\nvalue = in [3]", "2: sort has no parameter value (did you mean values?)"},
        {"[sort]\nvalues = inuot [3]", "2: unknown word \"inuot\" (did you mean inout?)"},
        {"[sort]\nvalues = in [cont]",
         "2: sort has no integer parameter cont (did you mean count?)"},
        {"[sort]\nvalues = in [2 + count]", "2: a length is a number, an integer parameter, a"},
        {"[sort]\nvalues = in [count *]", "2: a length is a number, an integer parameter, a"},
        {"[sort]\nvalues = in [65536 * 65536 * 65536 * 65536]", "2: values would be larger than"},
        {"[sort]\nvalues = in [3] in any order", "2: values is only read, so `in any order`"},
        {"[sort]\nvalues = [3] in any", "2: write `in any order`"},
        {"[duplicate]\nreturn = owned string in any order", "2: `in any order` is for an array"},
        {"[sort]\nvalues = in [0]", "2: a length is from 1"},
        {"[sort]\nvalues = in [1000000]", "2: values would be larger than the limit"},
        {"[sort]\nvalues = string", "2: `string` does not apply to the parameter values of sort"},
        {"[sort]\ncount = out", "2: `out` does not apply to count, which sort takes by value"},
        {"[sort]\nvalues = out [3] up to return", "2: sort returns no integer"},
        {"[sort]\nvalues = in [3]\nvalues = in [4]", "3: values is already set on line 2"},
        {"[sort]\nvalues", "2: \"values\" is neither a [section] nor a line of the form"},
        {"[sort]\nvalues =", "2: values has no value"},
        {"[sort\nvalues = in [3]", "1: a section's name stands alone"},
        {"values = in [3]", "1: values is in no section"},
        {"[mean]\nvalues = out [count]", "2: `out` does not apply to values, a const parameter"},
        {"[mean]\ntolerance = 5", "2: tolerance is a number above 0 and below 1"},
        {"[mean]\nreturn = sign", "2: `sign` does not apply to the result of mean"},
        {"[reverse]\nout = out string", "2: say how much room out has"},
        {"[best_moves]\nboard = in [3][3]", "2: give only the outer dimension"},
        {"[best_moves]\nmoves = out up to return", "2: `up to return` is for an array"},
        {"[parse]\nvalue = out [2] up to return", "2: the result of parse is a truth"},
        {"[parse]\nvalue = out when return == 1", "2: write `when return` or"},
        {"[compare]\nreturn = sign truth", "2: choose one of"},
        {"[print_table]\nprints = maybe", "2: prints is yes or no"},
        {"[every function]\nvaules = in [3]", "2: no function has a parameter vaules (did you"},
        {"[every function]\nyear = in [3]", "2: \"in [3]\" suits the type of no function's year"},
        {"[Student]\nname = string", "1: lab.h has no function Student (did you mean [struct"},
        {"[struct studnet]\nname = string", "1: no function of lab.h and no driver uses a struct"},
        {"[struct student]\nnmae = string", "2: struct student has no member nmae (did you mean"},
        {"[struct student]\nscores = up to name", "2: struct student has no integer member name"},
        {"[assignment]\nformat = 2", "2: this file is in format 2"},
        {"[assignment]\nboard = 33x3", "2: board is its rows and columns"},
        {"[assignment]\nbord = 3x3", "2: unknown key \"bord\" (did you mean board?)"},
        {"[restrictions]\nforbid = strln", "2: the C library has no function strln"},
        {"[restrictions]\nallow = none", "2: the C library has no function none"},
        {"[restrictions]\nallow = puts\nforbid = Puts", "3: puts is both allowed and forbidden"},
        {"[restrictions]\ncompile_flags = -Wall -o x", "2: compile_flags cannot hold -o."},
        {"[restrictions]\ncompile_flags = -fplugin=x", "2: compile_flags cannot hold -fplugin"},
        {"[restrictions]\ncompile_flags = @flags", "2: compile_flags cannot hold @flags"},
        {"[restrictions]\ncompile_flags = -Wp,-MD,x", "2: compile_flags cannot hold -Wp,"},
        {"[restrictions]\ncompile_flags = -D -B.", "2: compile_flags cannot hold -D."},
        {"[restriction]\nforbid = all", "1: lab.h has no function restriction (did you mean restr"},
    };
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        const char *problem = describe_sample_lab(MISTAKES[i][0], strlen(MISTAKES[i][0]))->problem;
        cr_assert_not_null(problem, "this was accepted:\n%s", MISTAKES[i][0]);
        const char *expected = format("assignment.ini:%s", MISTAKES[i][1]);
        assert_has(problem, expected);
    }
}

Test(describe, settings_as_people_save_them) {
    static const char *const FORMS[] = {
        "\xef\xbb\xbf[sort]\r\nvalues = inout [count]\r\n[mean]\r\ntolerance = 0.001\r\n",
        "  [ Sort ]  \n\n\tValues=INOUT[Count] # sorted\n  [MEAN]\n  Tolerance : 1e-3 // close",
        "[sort],,\n\"values = inout [count]\",,\n,,\n[mean];;\n\"tolerance = 0,001\";;\n",
        "[function sort]\nvalues\xc2\xa0=\xc2\xa0[count], in out\n[mean]\ntolerance = \".001\"",
    };
    const char *clean = "[sort]\nvalues = inout [count]\n[mean]\ntolerance = 0.001\n";
    const char *expected = emit_assignment(described(clean), false);
    cr_assert_str_neq(expected, emit_assignment(described(""), false));
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        cr_assert_str_eq(emit_assignment(described(FORMS[i]), false), expected, "%s", FORMS[i]);
    }
}

Test(describe, settings_past_the_limits_are_refused) {
    char *large = allocate(MOST_SETTINGS_BYTES + 1);
    memset(large, '\n', MOST_SETTINGS_BYTES + 1);
    cr_assert_null(describe_sample_lab(large, MOST_SETTINGS_BYTES)->problem);
    assert_has(describe_sample_lab(large, MOST_SETTINGS_BYTES + 1)->problem, "limit of 256 KB");

    const char *long_line = format("[restrictions]\nforbid = %0300d", 0);
    assert_has(describe_sample_lab(long_line, strlen(long_line))->problem,
               ":2: this line is longer");
}

Test(describe, damaged_settings_give_a_mistake_or_a_sound_model) {
    static const char *const PIECES[] = {
        "",  "in ",   "out ",    "string ",       "[count]", "[3]",          "\n",
        "[", "owned", "number ", "up to return ", "* 2",     " in any order"};
    Text text = read_or_fault(EVERYTHING);
    for (unsigned round = 0; round < 300; round++) {
        MemoryMark *mark = memory_mark();
        srandom(round);
        int at = (int)((size_t)random() % (text.size - 8));
        const char *piece = PIECES[(size_t)random() % COUNT_OF(PIECES)];
        const char *damaged =
            format("%.*s%s%s", at, text.bytes, piece, text.bytes + at + round % 8);
        parse_settings((const uint8_t *)damaged, strlen(damaged));
        memory_release(mark);
    }
}
