/* A seeded property test: for calls of random types with random values, reading the tables that
 * were written gives the same cases, and no cell is one that a spreadsheet would change. */
#include "base/base.h"
#include "table/table.h"
#include "tests/support.h"
#include "tests/support/table_samples.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_ARRAY = 4, DEEPEST_TYPE = 3 };

static const TypeSpec CHAR = {TYPE_CHARACTER, 1, "char", .is_signed = true};
static const TypeSpec COUNT = {TYPE_INTEGER, sizeof(int), "int", .is_signed = true};

static size_t below(size_t limit) {
    return (size_t)random() % limit;
}

/* ---- Types ---- */

static const TypeSpec *random_type(int depth, bool may_be_array);

static void make_struct(TypeSpec *type, int depth) {
    size_t count = 1 + below(3);
    Member *members = allocate((count + 1) * sizeof *members);
    *type = (TypeSpec){TYPE_STRUCT, .members = members, .count = count};
    for (size_t i = 0; i < count; i++) {
        type->size += below(3); /* padding */
        members[i] = (Member){format("m%zu", i), random_type(depth + 1, true), type->size, NULL};
        type->size += members[i].type->size;
    }
    if (members[0].type->kind == TYPE_ARRAY && below(2) == 0) {
        members[count] = (Member){"used", &COUNT, type->size, NULL};
        members[0].up_to = &members[count];
        type->size += COUNT.size;
        type->count++;
    }
}

static const TypeSpec *random_type(int depth, bool may_be_array) {
    static const Enumerator ENUMERATORS[] = {
        {"TRUE", 1}, {"or", 0}, {"Or", -7}, {"DEC25", 25}, {"space", 2}};
    TypeSpec *type = allocate(sizeof *type);
    size_t length = 1 + below(LONGEST_ARRAY);
    switch (below(depth == DEEPEST_TYPE ? 5 : 7 + 2 * (size_t)may_be_array)) {
    case 0: return &CHAR;
    case 1: *type = (TypeSpec){TYPE_INTEGER, (size_t)1 << below(4), .is_signed = below(2)}; break;
    case 2: *type = (TypeSpec){TYPE_TRUTH, .size = 1}; break;
    case 3: *type = (TypeSpec){TYPE_REAL, .size = sizeof(float) << below(2)}; break;
    case 4:
        *type = (TypeSpec){TYPE_ENUM, sizeof(int), .is_signed = true, .enumerators = ENUMERATORS,
                           .count = COUNT_OF(ENUMERATORS)};
        break;
    case 7: *type = (TypeSpec){TYPE_STRING, length, .element = &CHAR, .count = length}; break;
    case 8:
        *type = (TypeSpec){TYPE_ARRAY, .element = random_type(depth + 1, true), .count = length};
        type->size = length * type->element->size;
        break;
    default: make_struct(type, depth);
    }
    return type;
}

/* `count` is an integer parameter that may hold a length. */
static ValueSpec random_value_spec(const char *name, Passing passing, const ValueSpec *count) {
    if (passing == BY_VALUE) {
        return (ValueSpec){name, .type = random_type(0, false)};
    }
    ValueSpec spec = {name, random_type(0, true), passing, .shape = (PointerShape)below(3)};
    if (spec.shape == SHAPE_STRING) {
        spec.type = &CHAR;
        spec.length = passing == POINTER_OUT || below(2) == 0 ? 1 + below(LONGEST_ARRAY) : 0;
    } else if (spec.shape == SHAPE_ARRAY && below(2) == 0) {
        spec.length_in = count;
    } else if (spec.shape == SHAPE_ARRAY) {
        spec.length = 1 + below(LONGEST_ARRAY);
    }
    return spec;
}

/* The first parameter tells the cases apart, and the second is a length. */
static void make_call(CallSpec *call, size_t index) {
    const char *name = format("f%zu", index);
    ValueSpec *parameters = allocate(MOST_PARAMETERS * sizeof *parameters);
    *call = (CallSpec){name, name, index, parameters, 2 + below(4), .prints = below(6) == 0};
    parameters[0] = (ValueSpec){"serial", .type = &COUNT};
    parameters[1] = (ValueSpec){"count", .type = &COUNT};
    static const Passing RESULTS[] = {BY_VALUE, BY_VALUE, POINTER_OWNED};
    if (below(4) > 0) {
        call->result =
            random_value_spec("return", RESULTS[below(COUNT_OF(RESULTS))], &parameters[1]);
    }
    for (size_t i = 2; i < call->parameter_count; i++) {
        parameters[i] = random_value_spec(format("p%zu", i), (Passing)below(POINTER_IN_OUT + 1),
                                          &parameters[1]);
        if (is_written(&parameters[i]) && returns_integer(call)) {
            parameters[i].condition = (AnswerCondition)below(3);
            parameters[i].is_up_to_return = parameters[i].shape != SHAPE_ONE && below(3) == 0;
        }
    }
    sample_list_answers(call);
}

/* ---- Values ---- */

static char random_character(void) {
    static const char TELLING[] = " `\\\"',;=+-@{}$.#~07ex\n\t";
    return (char)(below(3) == 0 ? (int)below(256) : TELLING[below(sizeof TELLING)]);
}

static int64_t random_integer(const TypeSpec *type) {
    static const int64_t TELLING[] = {0,         1,         2,         -1,        -7,         25,
                                      INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN, 12345678901};
    if (type->kind == TYPE_CHARACTER) {
        return random_character();
    }
    return integer_as(type,
                      below(4) == 0 ? random() * random() : TELLING[below(COUNT_OF(TELLING))]);
}

static void fill_real(const TypeSpec *type, char *bytes) {
    static const double TELLING[] = {0,    -0.0, 0.1,      1e-310,    1e-40,
                                     3e38, -2.5, INFINITY, -INFINITY, NAN};
    double real = below(2) == 0 ? (double)random() / (double)(1 + random())
                                : TELLING[below(COUNT_OF(TELLING))];
    float single = (float)real;
    memcpy(bytes, type->size == sizeof single ? (void *)&single : (void *)&real, type->size);
}

/* Fills in a string, and returns its length. */
static size_t fill_string(char *bytes, size_t longest) {
    size_t length = below(longest + 1);
    for (size_t i = 0; i < length; i++) {
        while (bytes[i] == '\0') {
            bytes[i] = random_character();
        }
    }
    return length;
}

static void fill(const TypeSpec *type, char *bytes);

static void fill_elements(const TypeSpec *element, char *bytes, size_t size) {
    for (size_t at = 0; at < size; at += element->size) {
        fill(element, bytes + at);
    }
}

/* Fills zeroed memory, and leaves zeros wherever a table holds nothing. */
static void fill(const TypeSpec *type, char *bytes) {
    if (type->kind == TYPE_REAL) {
        fill_real(type, bytes);
    } else if (type->kind == TYPE_STRING) {
        fill_string(bytes, type->size);
    } else if (type->kind == TYPE_ARRAY) {
        fill_elements(type->element, bytes, type->size);
    } else if (type->kind == TYPE_STRUCT) {
        for (size_t i = 0; i < type->count; i++) {
            fill(type->members[i].type, bytes + type->members[i].offset);
        }
        const Member *first = &type->members[0];
        size_t used = member_size_in_use(first, bytes);
        memset(bytes + first->offset + used, 0, first->type->size - used);
    } else {
        int64_t number = random_integer(type);
        memcpy(bytes, &number, type->size);
    }
}

static Value integer_value(int64_t number) {
    return (Value){copy_of((const char *)&number, sizeof number), sizeof number};
}

/* `room` is the size of a pointer's buffer, or 0 for a string of any length. */
static Value random_value(const ValueSpec *spec, size_t room) {
    if (spec->passing == BY_VALUE && is_integer_type(spec->type)) {
        return integer_value(random_integer(spec->type));
    }
    if (spec->shape == SHAPE_STRING) {
        size_t longest = room == 0 ? 30 : room - 1;
        char *bytes = allocate(longest + 1);
        return (Value){bytes, fill_string(bytes, longest) + 1};
    }
    char *bytes = allocate(room);
    fill_elements(spec->type, bytes, room);
    return (Value){bytes, room};
}

static Value random_answer(const CallSpec *call, const ValueSpec *spec, const Value *arguments,
                           int64_t result) {
    if (spec == &PRINTED_TEXT) {
        return random_value(spec, below(9));
    }
    if (spec == &call->result) {
        bool is_null = spec->passing != BY_VALUE && below(5) == 0;
        return is_null ? (Value){0}
                       : random_value(spec, declared_buffer_size(call, spec, arguments));
    }
    size_t parameter = (size_t)(spec - call->parameters);
    if (arguments[parameter].bytes == NULL) {
        return (Value){0};
    }
    size_t room = buffer_size(call, parameter, arguments);
    return compared_part(spec, (Value){random_value(spec, room).bytes, room}, result);
}

static void add_random_case(AssignmentCases *all, const CallSpec *call, int serial,
                            const char *board) {
    Value arguments[MOST_PARAMETERS] = {integer_value(serial),
                                        integer_value((int64_t)below(4) - 1)};
    for (size_t i = 2; i < call->parameter_count; i++) {
        const ValueSpec *spec = &call->parameters[i];
        arguments[i] = random_value(spec, declared_buffer_size(call, spec, arguments));
        if (spec->passing != BY_VALUE && below(8) == 0) {
            arguments[i] = (Value){0};
        } else if (spec->passing == POINTER_OUT) {
            arguments[i].size = 0;
        }
    }
    Value answers[MOST_ANSWERS + 1];
    size_t count = call->answer_count;
    int64_t result = 0;
    for (size_t i = 0; i < count; i++) {
        answers[i] = random_answer(call, call->answers[i], arguments, result);
        if (i == 0 && returns_integer(call)) {
            result = integer_at(call->result.type, answers[0].bytes);
        }
    }
    if (returns_integer(call) && below(3) == 0) {
        answers[count] = random_value(&call->result, 0);
        count += !values_are_identical(answers[count], answers[0]);
    }
    cases_add(all, call->function, cases_add_row(all, "calls.c", 1, board, NULL), arguments,
              answers, count);
}

static AssignmentCases *random_cases(void) {
    static const char *const BOARDS[] = {NULL,   "....", "x.o.", "true", "none",
                                         "0012", "1.25", "=1,2", "#`  "};
    AssignmentSpec *lab = allocate(sizeof *lab);
    size_t count = 1 + below(3);
    *lab = (AssignmentSpec){"lab",
                            0,
                            allocate(count * sizeof(FunctionSpec)),
                            count,
                            allocate(count * sizeof(CallSpec)),
                            count,
                            .board_rows = 2,
                            .board_columns = 2};
    AssignmentCases *all = cases_new(lab);
    for (size_t i = 0; i < count; i++) {
        make_call(&lab->calls[i], i);
        lab->functions[i].name = lab->calls[i].name;
        size_t board_count = 1 + below(COUNT_OF(BOARDS));
        for (int serial = (int)below(8); serial >= 0; serial--) {
            add_random_case(all, &lab->calls[i], serial, BOARDS[below(board_count)]);
        }
    }
    return all;
}

/* ---- The property ---- */

/* A cell is safe if it is a short plain integer, or if it starts with no sign or digit and is no
 * truth value. "4 or 6" and "12_345_678_901" are text too. */
static bool is_safe_in_a_spreadsheet(const char *cell) {
    const char *digits = cell + (*cell == '-');
    size_t digit_count = strspn(digits, "0123456789");
    if (digit_count > 0 && digits[digit_count] == '\0') {
        return digit_count <= 10 && (*digits != '0' || digit_count == 1);
    }
    if (digit_count > 0 && digits == cell) {
        return cell[digit_count] == '_' || starts_with(cell + digit_count, " or ");
    }
    return *cell == '\0' || (strchr("=+-@'(#", *cell) == NULL && strcasecmp(cell, "true") != 0);
}

static void assert_safe_cells(Text text) {
    CsvReader *csv = csv_reader_open(text, CSV_SKIP_COMMENTS);
    while (csv_reader_next(csv)) {
        for (size_t i = 0; i < csv->count; i++) {
            if (!is_safe_in_a_spreadsheet(csv->cells[i])) {
                cr_assert_fail("a spreadsheet would change %s", csv->cells[i]);
            }
        }
    }
}

Test(notation, what_is_written_reads_back_the_same) {
    for (unsigned seed = 0; seed < 2000; seed++) {
        MemoryMark *mark = memory_mark();
        srandom(seed);
        const AssignmentCases *all = random_cases();
        WrittenTables written = tables_write(all, NULL);
        ReadTables read = sample_read(all->assignment, files_written(written));
        const char *error = written.error != NULL ? written.error : read.error;
        if (error != NULL || read.cases->shortfall != NULL || !have_same_cases(all, read.cases)) {
            cr_assert_fail("seed %u: %s\n%s%s", seed, error, text_string(&written.files[0].text),
                           text_string(&written.files[1].text));
        }
        for (size_t i = 0; i < written.count; i++) {
            assert_safe_cells(written.files[i].text);
        }
        memory_release(mark);
    }
}
