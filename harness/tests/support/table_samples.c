#include "tests/support/table_samples.h"

#include "base/base.h"
#include "table/table.h"

#include <string.h>

typedef struct {
    char name[6];
    short scores[3];
    int count;
} Student;

// clang-format off
static const TypeSpec INT = {TYPE_INTEGER, sizeof(int), "int", .is_signed = true};
static const TypeSpec SHORT = {TYPE_INTEGER, sizeof(short), "short", .is_signed = true};
static const TypeSpec LONG = {TYPE_INTEGER, sizeof(long), "long", .is_signed = true};
static const TypeSpec CHAR = {TYPE_CHARACTER, 1, "char", .is_signed = true};
static const TypeSpec BOOL = {TYPE_TRUTH, 1, .name = "bool"};
static const TypeSpec FLOAT = {TYPE_REAL, sizeof(float), .name = "float"};
static const TypeSpec DOUBLE = {TYPE_REAL, sizeof(double), .name = "double"};
static const Enumerator GRADES[] = {{"FAIL", 0}, {"PASS", 1}, {"MAR1", 2}};
static const TypeSpec GRADE = {TYPE_ENUM, sizeof(int), "enum grade", .enumerators = GRADES, .count = 3};
static const TypeSpec NAME = {TYPE_STRING, 6, .element = &CHAR, .count = 6};
static const TypeSpec SCORES = {TYPE_ARRAY, 3 * sizeof(short), .element = &SHORT, .count = 3};
static const Member MEMBERS[] = {
    {"name", &NAME, offsetof(Student, name), NULL},
    {"scores", &SCORES, offsetof(Student, scores), &MEMBERS[2]},
    {"count", &INT, offsetof(Student, count), NULL},
};
static const TypeSpec STUDENT = {TYPE_STRUCT, sizeof(Student), "struct student", .members = MEMBERS, .count = 3};
// clang-format on

static const char *accepts_anything(const CheckedCall *calls, size_t count, const char **reasons) {
    (void)calls;
    memset((void *)reasons, 0, count * sizeof *reasons);
    return NULL;
}

static ValueSpec by_value(const char *name, const TypeSpec *type) {
    return (ValueSpec){name, .type = type};
}

static ValueSpec string(const char *name, Passing passing, size_t length) {
    return (ValueSpec){name, &CHAR, passing, SHAPE_STRING, .length = length};
}

/* Adds a function with one parameter, or two. The first has its length in the second if it is an
 * array. */
static CallSpec *add_function(AssignmentSpec *lab, const char *name, const TypeSpec *result,
                              ValueSpec first, ValueSpec second) {
    ValueSpec *parameters = allocate(2 * sizeof *parameters);
    parameters[0] = first;
    parameters[1] = second;
    if (first.shape == SHAPE_ARRAY) {
        parameters[0].length_in = &parameters[1];
    }
    CallSpec call = {name,
                     name,
                     lab->function_count,
                     parameters,
                     second.name == NULL ? 1 : 2,
                     .result = by_value("return", result)};
    lab->calls[lab->call_count++] = call;
    lab->functions[lab->function_count++] = (FunctionSpec){.name = name};
    return &lab->calls[lab->call_count - 1];
}

void sample_list_answers(CallSpec *call) {
    const ValueSpec **next = call->answers;
    if (call->result.type != NULL) {
        *next++ = &call->result;
    }
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (is_written(&call->parameters[i])) {
            *next++ = &call->parameters[i];
        }
    }
    if (call->has_input && !call->is_run) {
        *next++ = &INPUT_USED;
    }
    if (call->prints) {
        *next++ = &PRINTED_TEXT;
    }
    if (call->has_files) {
        *next++ = &CHANGED_FILES;
    }
    call->answer_count = (size_t)(next - call->answers);
}

AssignmentSpec *sample_lab(void) {
    AssignmentSpec *lab = allocate(sizeof *lab);
    *lab = (AssignmentSpec){"lab", .board_rows = 2, .board_columns = 2, .board_marks = ".xo",
                            .board_letters = "012"};
    lab->calls = allocate(MAX_FUNCTIONS * sizeof *lab->calls);
    lab->functions = allocate(MAX_FUNCTIONS * sizeof *lab->functions);
    const ValueSpec none = {0};
    const ValueSpec sorted = {"values", &INT, POINTER_IN_OUT, .shape = SHAPE_ARRAY};
    const ValueSpec parsed = {"value", &LONG, POINTER_OUT, .condition = WHEN_RETURN_IS_NOT_0};
    const ValueSpec averaged = {"values", &FLOAT, POINTER_IN, .shape = SHAPE_ARRAY};
    add_function(lab, "is_leap", &BOOL, by_value("year", &INT), none);
    add_function(lab, "sort", NULL, sorted, by_value("count", &INT));
    add_function(lab, "reverse", NULL, string("to", POINTER_OUT, 8), string("from", POINTER_IN, 0));
    add_function(lab, "parse", &BOOL, string("text", POINTER_IN, 0), parsed);
    add_function(lab, "mean", &DOUBLE, averaged, by_value("count", &INT));
    add_function(lab, "grade_of", &GRADE, by_value("who", &STUDENT), none);
    add_function(lab, "greet", NULL, by_value("initial", &CHAR), none)->prints = true;
    add_function(lab, "roll", &INT, by_value("sides", &INT), none)->property = accepts_anything;
    add_function(lab, "best", &INT, string("cells", POINTER_IN, 0), by_value("player", &CHAR));
    for (size_t i = 0; i < lab->call_count; i++) {
        sample_list_answers(&lab->calls[i]);
    }
    return lab;
}

AssignmentSpec *sample_program(void) {
    static const ValueSpec GIVEN[] = {
        {"argv", &CHAR, POINTER_IN, SHAPE_TEXTS, .is_optional = true},
        {"stdin", &CHAR, POINTER_IN, SHAPE_STRING, .is_optional = true},
        {"files", &CHAR, POINTER_IN, SHAPE_TEXTS, .is_optional = true}};
    AssignmentSpec *lab = allocate(sizeof *lab);
    *lab = (AssignmentSpec){"lab", .board_rows = 2, .board_columns = 2};
    lab->calls = allocate(sizeof *lab->calls);
    lab->functions = allocate(sizeof *lab->functions);
    CallSpec *run = add_function(lab, "main", &STATUS_TYPE, GIVEN[0], GIVEN[1]);
    run->parameters = memcpy(allocate(sizeof GIVEN), GIVEN, sizeof GIVEN);
    run->parameter_count = COUNT_OF(GIVEN);
    run->is_run = run->prints = run->has_input = run->has_files = true;
    sample_list_answers(run);
    return lab;
}

AssignmentSpec *sample_reader(void) {
    AssignmentSpec *lab = sample_program();
    ValueSpec input = lab->calls[0].parameters[1];
    lab->call_count = lab->function_count = 0;
    CallSpec *ask = add_function(lab, "ask", &INT, by_value("low", &INT), input);
    ask->prints = ask->has_input = true;
    sample_list_answers(ask);
    return lab;
}

#define PREAMBLE                                                                                   \
    "# Generated from the reference. Put cases of your own in examples.csv.\n"                     \
    "format,2\n"                                                                                   \
    "tables,boards.csv,calls.csv,hidden.csv\n"

// clang-format off
static const char BOARDS[] = PREAMBLE
    "rows,3\n"
    "cases,best,5,cells=in string player=char return=int32,checksum=9c7bd0c2\n"
    "board,$cells,best($cells x),best($cells o)\n"
    "....,`    `,0 or 3,0\n"
    "x...,`x   `,.,3\n"
    "xoxo,`xoxo`,-1,~-1 or 4\n";

static const char CALLS[] = PREAMBLE
    "rows,16\n"
    "cases,is_leap,2,year=int32 return=truth,checksum=38b37791\n"
    "cases,sort,2,values=inout [count]int32 count=int32 return=void,checksum=7b8e5186\n"
    "cases,reverse,2,to=out string[8] from=in string return=void,checksum=0e9bf318\n"
    "cases,parse,3,text=in string value=out int64 when return return=truth,checksum=b23b9efa\n"
    "cases,mean,1,values=in [count]float count=int32 return=double,checksum=1cacfa93\n"
    "cases,grade_of,2,who={name=string[6] scores=[3]int16 up to count count=int32} return=enum,"
        "checksum=a75d1cf9\n"
    "cases,greet,2,initial=char return=void prints,checksum=972068b0\n"
    "cases,roll,70,sides=int32 property,checksum=822b5fbe\n"
    "function,arguments,expected\n"
    "is_leap,year=1900,n\n"
    "is_leap,year=2000,y\n"
    "sort,values={} count=0,{}\n"
    "sort,values={3 -1 2} count=3,{-1 2 3}\n"
    "reverse,to=out from=`700`,`007`\n"
    "reverse,\"to=out from=`a, \"\"b\"\"\\``\",\"`\\`\"\"b\"\" ,a`\"\n"
    "parse,text=NULL value=NULL,return=n value=NULL\n"
    "parse,text=`=1+x` value=out,return=n\n"
    "parse,text=`-12345678901` value=out,return=y value=-12_345_678_901\n"
    "mean,values={~0.1 ~1e+10} count=2,~5000000000.05\n"
    "grade_of,who={`Al` {} 0},FAIL\n"
    "grade_of,who={`Zo\\xc3\\xab` {90 85} 2},`MAR1`\n"
    "greet,initial=`+`,`Hi +\\n`\n"
    "greet,initial=space,`TRUE`\n"
    "roll,sides=20,50\n"
    "roll,sides=6,20\n";

static const char HIDDEN[] = PREAMBLE
    "rows,2\n"
    "cases,is_leap,1,year=int32 return=truth,checksum=7807ec7a\n"
    "cases,best,1,cells=in string player=char return=int32,checksum=cbee852c\n"
    "function,board,arguments,expected\n"
    "is_leap,,year=2024,y\n"
    "best,.o..,cells=` o  ` player=x,2\n";
// clang-format on

TableFiles files_with(TableFiles files, const char *name, const char *text) {
    TableFiles changed = {.folder = files.folder};
    for (size_t i = 0; i < files.count; i++) {
        if (!equal(files.items[i].name, name)) {
            LIST_ADD(changed, files.items[i]);
        }
    }
    if (text != NULL) {
        LIST_ADD(changed, (TableFile){name, decode_text(text, strlen(text))});
    }
    return changed;
}

TableFiles sample_tables(void) {
    TableFiles files = files_with((TableFiles){.folder = "lab"}, BOARDS_FILE, BOARDS);
    files = files_with(files, CALLS_FILE, CALLS);
    return files_with(files, HIDDEN_FILE, HIDDEN);
}

TableFiles files_written(WrittenTables written) {
    TableFiles files = {.folder = "lab"};
    for (size_t i = 0; i < written.count; i++) {
        LIST_ADD(files, written.files[i]);
    }
    return files;
}

ReadTables sample_read(const AssignmentSpec *assignment, TableFiles files) {
    return tables_read(assignment, &files, (ReadOptions){.which = TABLES_WITH_HIDDEN});
}

static void add_value(Text *key, Value value) {
    text_add(key, " %d %zu ", value.bytes == NULL, value.size);
    text_add_bytes(key, value.bytes, value.size);
}

/* Numbers each case by the bytes of its inputs and answers, so that the notation has no say. */
static void number_the_cases(const AssignmentCases *all, Map *cases) {
    Text key = {0};
    for (size_t function = 0; function < all->assignment->function_count; function++) {
        for (size_t i = 0; i < all->functions[function].count; i++) {
            CaseView view;
            case_view(all, function, i, &view);
            const char *board = row_text(all, case_row(all, function, i)->board);
            key.size = 0;
            text_add(&key, "%s %s", view.call->name, board != NULL ? board : "");
            for (size_t position = 0; position < view.call->parameter_count; position++) {
                add_value(&key, view.arguments[position]);
            }
            for (size_t position = 0; position < view.answer_count; position++) {
                add_value(&key, case_expected(&view, position));
            }
            map_add_bytes(cases, key.bytes, key.size);
        }
    }
}

bool have_same_cases(const AssignmentCases *a, const AssignmentCases *b) {
    Map of_b = {0};
    Map of_both = {0};
    number_the_cases(b, &of_b);
    number_the_cases(a, &of_both);
    size_t count_of_a = of_both.count;
    number_the_cases(b, &of_both);
    return of_both.count == count_of_a && of_both.count == of_b.count;
}
