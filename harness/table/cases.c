#include "table/cases.h"

#include "base/files.h"
#include "table/csv.h"

#include <string.h>
#include <strings.h>

enum { MAX_INPUT_SIZE = 4 * MAX_NUMBERS + MAX_BUFFERS * MAX_VALUE_SIZE, MAX_CASES = 1000000 };

/* One function with one choice of arguments. */
typedef struct {
    const Function *function;
    Cases *cases;
    Layout layout;
    uint8_t input[MAX_INPUT_SIZE];
} Column;

const char *table_file(Table table) {
    static const char *const FILES[] = {"all.csv", "reachable.csv", "repeated.csv"};
    return FILES[table];
}

bool table_has(Table table, const Function *function) {
    if (table == TABLE_REPEATED) {
        return function->repeats != NULL;
    }
    return function->boards != BOARDS_NONE &&
           (function->boards == BOARDS_ALL) == (table == TABLE_ALL);
}

const char *input_set_arguments(const Function *function, const char *arguments, uint8_t *input) {
    Layout layout = layout_of(function);
    Strings words = strings_split(arguments, " ,");
    size_t used = 0;
    for (size_t i = 0; i < layout.parameter_count; i++) {
        const Parameter *parameter = &function->parameters[i];
        if (parameter->role == ROLE_ARGUMENT &&
            (used == words.count ||
             !parameter->type->read(words.items[used++], input + layout.parameters[i].input_at))) {
            return format("the arguments \"%s\" of %s need a %s, which is %s", arguments,
                          function->name, parameter->name, parameter->type->notation);
        }
    }
    return used < words.count
               ? format("\"%s\" is too many arguments for %s", arguments, function->name)
               : NULL;
}

void input_set_board(const Function *function, const Layout *layout, const Grid *grid,
                     uint8_t *input) {
    for (size_t i = 0; i < layout->parameter_count; i++) {
        const Parameter *parameter = &function->parameters[i];
        if (parameter->role == ROLE_BOARD || parameter->role == ROLE_CHANGED_BOARD) {
            parameter->type->from_grid(grid, input + layout->parameters[i].input_at);
        }
    }
}

bool board_read(const Assignment *assignment, const char *text, GridId *board) {
    Grid grid;
    bool is_grid = grid_read(text, assignment->letters, &grid);
    *board = is_grid ? grid_id(&grid) : NO_GRID;
    return is_grid || strcasecmp(text, "none") == 0;
}

static const char *lost_zeros(const char *cell) {
    size_t digits = strspn(cell, "0123456789");
    return digits > 0 && digits < CELL_COUNT && cell[digits] == '\0'
               ? ". A spreadsheet drops leading zeros: write the digits in threes, joined by _"
               : "";
}

static const char *bad_board(const Assignment *assignment, const char *cell) {
    return format("\"%s\" is not a board, which is nine of the characters \"%s\"%s", cell,
                  assignment->letters, lost_zeros(cell));
}

static const char *open_column(CaseSet *set, const char *name, const char *arguments,
                               Column *column) {
    const Assignment *assignment = set->assignment;
    for (size_t i = 0; i < assignment->function_count; i++) {
        const Function *function = &assignment->functions[i];
        if (strcasecmp(function->name, name) == 0) {
            *column = (Column){function, &set->cases[i], layout_of(function), {0}};
            return input_set_arguments(function, arguments, column->input);
        }
    }
    Strings names = function_names(assignment, all_functions(assignment));
    const char *near = nearest_name(name, &names);
    return format("%s has no function \"%s\"%s", assignment->name, name,
                  near ? format(" (did you mean %s?)", near) : "");
}

static void append_case(const Column *column, GridId board, const uint8_t *input,
                        const uint8_t *expected) {
    Cases *cases = column->cases;
    size_t input_size = column->layout.input_size, expected_size = column->layout.graded_size;
    cases->inputs = make_room(cases->inputs, cases->count, input_size);
    cases->expected = make_room(cases->expected, cases->count, expected_size);
    memcpy(cases->inputs + cases->count * input_size, input, input_size);
    memcpy(cases->expected + cases->count * expected_size, expected, expected_size);
    APPEND(cases->boards, cases->count, board);
}

/* Adds the case or cases that one cell stands for. `grid` is NULL for the board "none". */
static const char *add_cell(const Column *column, GridId board, const Grid *grid,
                            const char *cell) {
    const Function *function = column->function;
    uint8_t input[MAX_INPUT_SIZE], expected[MAX_VALUE_SIZE] = {0};
    memcpy(input, column->input, column->layout.input_size);
    if (grid && function->boards != BOARDS_NONE) {
        input_set_board(function, &column->layout, grid, input);
    } else if (grid) {
        return format("%s takes no board: write none", function->name);
    } else if (function->boards != BOARDS_NONE && !function->accepts_null) {
        return format("%s needs a board", function->name);
    }

    long times = 1;
    if (function->property && !parse_number(cell, 1, MAX_CASES, &times)) {
        return format("%s is checked by property, so its cell says how many calls to make, not "
                      "\"%s\"",
                      function->name, cell);
    }
    const Type *type = column->layout.graded;
    if (!function->property && !type->read(cell, expected)) {
        return format("\"%s\" is not an answer of %s, which is %s%s", cell, function->name,
                      type->notation, type->kind == KIND_STRING ? lost_zeros(cell) : "");
    }
    if (column->cases->count + (size_t)times > MAX_CASES) {
        return format("%s has more than %s cases", function->name, with_commas(MAX_CASES));
    }
    while (times-- > 0) {
        append_case(column, board, input, expected);
    }
    return NULL;
}

/* Moves to the heading row, past the row that gives the format's version. */
static const char *find_heading(Csv *csv) {
    bool has_row = csv_next(csv);
    if (has_row && strcasecmp(csv->cells[0], "format") == 0) {
        long version;
        if (csv->count != 2 || !parse_number(csv->cells[1], 1, CASES_FORMAT, &version)) {
            return format("this tttgrade reads format %d only", CASES_FORMAT);
        }
        has_row = csv_next(csv);
    }
    return has_row ? NULL : "the heading row is missing";
}

static const char *read_table(CaseSet *set, Csv *csv) {
    if (strcasecmp(csv->cells[0], "board") != 0) {
        return "the first heading must be \"board\" (start a title or remark with #)";
    }
    size_t width = csv->count;
    Column *columns = allocate(width * sizeof *columns);
    for (size_t i = 1; i < width; i++) {
        Strings parts = strings_split(csv->cells[i], "()");
        const char *error = parts.count == 0 || parts.count > 2
                                ? "a heading is a function's name, with any arguments in brackets"
                                : open_column(set, parts.items[0],
                                              parts.count > 1 ? parts.items[1] : "", &columns[i]);
        if (error) {
            return error;
        }
    }
    while (csv_next(csv)) {
        GridId board;
        if (!board_read(set->assignment, csv->cells[0], &board)) {
            return bad_board(set->assignment, csv->cells[0]);
        }
        if (csv->count != width) {
            return format("this row has %zu cells, and the heading has %zu", csv->count, width);
        }
        Grid grid = grid_of(board);
        for (size_t i = 1; i < width; i++) {
            const char *cell = csv->cells[i];
            bool is_no_case = cell[0] == '.' && cell[1] == '\0';
            const char *error =
                is_no_case ? NULL
                           : add_cell(&columns[i], board, board == NO_GRID ? NULL : &grid, cell);
            if (error) {
                return error;
            }
        }
    }
    return NULL;
}

/* The first case with the same input as the one just added, which may be that one. */
static size_t first_like_last(const Column *column) {
    const Cases *cases = column->cases;
    size_t last = cases->count - 1, size = column->layout.input_size, i = 0;
    while (cases->boards[i] != cases->boards[last] ||
           memcmp(cases->inputs + i * size, cases->inputs + last * size, size) != 0) {
        i++;
    }
    return i;
}

/* The case just added is dropped if the tables have it already. */
static void name_last_case(CaseSet *set, const Column *column, const char *name) {
    Cases *cases = column->cases;
    size_t last = cases->count - 1, first = first_like_last(column),
           size = column->layout.graded_size;
    Example example = {(size_t)(cases - set->cases), last, printable_line(name)};
    if (memcmp(cases->expected + first * size, cases->expected + last * size, size) == 0) {
        cases->count -= first < last;
        example.index = first;
    } else {
        set->contradiction = format("The example \"%s\" in %s/examples.csv and another case expect "
                                    "different answers to one call, so nobody can pass %s.",
                                    example.name, set->assignment->name,
                                    set->assignment->functions[example.function].name);
    }
    APPEND(set->examples, set->example_count, example);
}

enum { NAME, FUNCTION, BOARD, ARGUMENTS, EXPECTED, FIELD_COUNT };

static const char *add_example(CaseSet *set, const char *const field[FIELD_COUNT]) {
    Column column;
    GridId board;
    const char *error = open_column(set, field[FUNCTION], field[ARGUMENTS], &column);
    if (error) {
        return error;
    }
    if (!board_read(set->assignment, field[BOARD], &board)) {
        return bad_board(set->assignment, field[BOARD]);
    }
    if (field[EXPECTED][0] == '\0') {
        return "the expected answer is empty. A spreadsheet drops a lone space: write the word "
               "space";
    }
    Grid grid = grid_of(board);
    error = add_cell(&column, board, board == NO_GRID ? NULL : &grid, field[EXPECTED]);
    if (error == NULL) {
        name_last_case(set, &column, field[NAME]);
    }
    return error;
}

static const char *read_examples(CaseSet *set, Csv *csv) {
    static const char *const HEADINGS[] = {"name", "function", "board", "arguments", "expected"};
    size_t place[FIELD_COUNT], width = csv->count;
    for (size_t f = 0; f < FIELD_COUNT; f++) {
        for (place[f] = 0;
             place[f] < width && strcasecmp(csv->cells[place[f]], HEADINGS[f]) != 0;) {
            place[f]++;
        }
        if (place[f] == width) {
            return format("the heading \"%s\" is missing (start a title or remark with #)",
                          HEADINGS[f]);
        }
    }
    while (csv_next(csv)) {
        if (csv->count > width) {
            return format("this row has %zu cells, and the heading has %zu", csv->count, width);
        }
        const char *field[FIELD_COUNT];
        for (size_t f = 0; f < FIELD_COUNT; f++) {
            field[f] = place[f] < csv->count ? csv->cells[place[f]] : "";
        }
        const char *error = add_example(set, field);
        if (error) {
            return error;
        }
    }
    return NULL;
}

static const char *add_rows(CaseSet *set, Text text, const char *(*read_rows)(CaseSet *, Csv *)) {
    Csv csv = csv_open(text);
    const char *error = find_heading(&csv);
    error = error ? error : read_rows(set, &csv);
    error = csv.error ? csv.error : error;
    return error ? format("%zu: %s", csv.line ? csv.line : 1, error) : NULL;
}

const char *cases_add_table(CaseSet *set, Text text) {
    return add_rows(set, text, read_table);
}

const char *cases_add_examples(CaseSet *set, Text text) {
    return add_rows(set, text, read_examples);
}

static void add_file(CaseSet *set, const char *path, const char *(*add)(CaseSet *, Text)) {
    Text content = read_or_fault(path);
    const char *error = add(set, decode_text(content.bytes, content.size));
    if (error) {
        fault("%s:%s", path, error);
    }
}

CaseSet *cases_load(const Assignment *assignment, const char *folder) {
    CaseSet *set = allocate(sizeof *set);
    set->assignment = assignment;
    for (Table table = 0; table < TABLE_COUNT; table++) {
        const char *path = format("%s/%s", folder, table_file(table));
        size_t before[MAX_FUNCTIONS] = {0};
        bool is_used = false;
        for (size_t i = 0; i < assignment->function_count; i++) {
            before[i] = set->cases[i].count;
            is_used |= table_has(table, &assignment->functions[i]);
        }
        if (is_used) {
            add_file(set, path, cases_add_table);
        }
        for (size_t i = 0; i < assignment->function_count; i++) {
            if (table_has(table, &assignment->functions[i]) && set->cases[i].count == before[i]) {
                fault("%s has no case for %s", path, assignment->functions[i].name);
            }
        }
    }
    const char *examples = format("%s/examples.csv", folder);
    if (exists(examples)) {
        add_file(set, examples, cases_add_examples);
    }
    return set;
}
