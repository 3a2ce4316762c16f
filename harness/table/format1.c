/* Rewrites each cell of format 1 in the notation of format 2, and lets that reader take it.
 *
 * A table of format 1 says neither what its cells mean nor how many there should be. The lists
 * below say both, as version 1.0 did, and must not change. */
#include "table/internal.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

/* How a value is written. The first four parameters come from a row's board, and the next four from
 * the words of a heading. */
typedef enum {
    CELLS = 'c',
    DIGITS = 'd',
    NUMBER = 'n',
    PICTURE = 'p',
    INDEX = 'i', /* a row or a column */
    POSITION = 'q',
    GAMES = 'g',
    MARK = 'm',
    OUTPUT = 'o',
    PLAIN = '=', /* as in format 2 */
    OUTCOME = 'w',
    STATUS = 's',
    MOVE = 'v',
} Form;

typedef enum { NO_BOARDS, ALL, REACHABLE, UNFINISHED } BoardSet;

typedef struct {
    const char *name;
    const char *parameters; /* a Form for each */
    Form answer;
    BoardSet boards;
    const char *headings; /* the words in each of its columns' headings, with commas between */
} OldFunction;

#define EVERY_CELL "0 0,0 1,0 2,1 0,1 1,1 2,2 0,2 1,2 2"
#define EVERY_LINE                                                                                 \
    "0 0 0 1 0 2,1 0 1 1 1 2,2 0 2 1 2 2,0 0 1 0 2 0,0 1 1 1 2 1,0 2 1 2 2 2,0 0 1 1 2 2,"         \
    "2 0 1 1 0 2"
#define EVERY_INDEX_AND_MARK "0 x,1 x,2 x,0 o,1 o,2 o"

static const OldFunction RULES[] = {
    {"isNumeric", "cii", PLAIN, REACHABLE, EVERY_CELL},
    {"occupied", "cii", PLAIN, REACHABLE, EVERY_CELL},
    {"update", "cmii", CELLS, REACHABLE, "C 0 0,H 0 1,C 0 2,H 1 0,C 1 1,H 1 2,C 2 0,H 2 1,C 2 2"},
    {"play", "c", MOVE, REACHABLE, ""},
    {"winningSequence", "ciiiiii", OUTCOME, REACHABLE, EVERY_LINE},
    {"undecidedSequence", "ciiiiii", PLAIN, REACHABLE, EVERY_LINE},
    {"someRowWon", "c", OUTCOME, REACHABLE, ""},
    {"someColumnWon", "c", OUTCOME, REACHABLE, ""},
    {"downDiagonalWon", "c", OUTCOME, REACHABLE, ""},
    {"upDiagonalWon", "c", OUTCOME, REACHABLE, ""},
    {"someRowUndecided", "c", PLAIN, REACHABLE, ""},
    {"someColumnUndecided", "c", PLAIN, REACHABLE, ""},
    {"upDiagonalUndecided", "c", PLAIN, REACHABLE, ""},
    {"downDiagonalUndecided", "c", PLAIN, REACHABLE, ""},
    {"gameUndecided", "c", PLAIN, REACHABLE, ""},
    {"gameWon", "c", OUTCOME, REACHABLE, ""},
    {"status", "c", STATUS, REACHABLE, ""},
};

static const OldFunction BASE3[] = {
    {"b3tous", "d", PLAIN, ALL, ""},         {"b3fromus", "on", DIGITS, ALL, ""},
    {"boardtob3", "op", DIGITS, ALL, ""},    {"boardfromb3", "od", PICTURE, ALL, ""},
    {"get_move", "d", PLAIN, REACHABLE, ""}, {"get_turn", "d", PLAIN, REACHABLE, ""},
    {"winner", "n", PLAIN, REACHABLE, ""},   {"next", "nq", PLAIN, UNFINISHED, "0,1,2,3,4,5,6,7,8"},
};

static const OldFunction BOARD[] = {
    {"ttt_new", "", PLAIN, NO_BOARDS, ""},
    {"ttt_free", "c", PLAIN, REACHABLE, ""},
    {"ttt_display", "c", PLAIN, REACHABLE, ""},
    {"ttt_set", "ciim", CELLS, REACHABLE,
     "0 0 x,0 1 x,0 2 x,1 0 x,1 1 x,1 2 x,2 0 x,2 1 x,2 2 x,"
     "0 0 o,0 1 o,0 2 o,1 0 o,1 1 o,1 2 o,2 0 o,2 1 o,2 2 o"},
    {"ttt_occupied", "cii", PLAIN, REACHABLE, EVERY_CELL},
    {"ttt_row_full", "cim", PLAIN, ALL, EVERY_INDEX_AND_MARK},
    {"ttt_column_full", "cim", PLAIN, ALL, EVERY_INDEX_AND_MARK},
    {"ttt_diagonal_full", "cm", PLAIN, ALL, "x,o"},
    {"ttt_win_for", "cm", PLAIN, ALL, "x,o"},
    {"ttt_random_move", "cm", PLAIN, REACHABLE, "x,o"},
    {"ttt_random_game", "", PLAIN, NO_BOARDS, ""},
    {"ttt_x_win_rate", "g", PLAIN, NO_BOARDS, ""},
};

/* The cells of board's repeated.csv. */
static const struct {
    const char *function, *words, *board;
    size_t times;
} REPEATS[] = {
    {"ttt_new", "", "", 20},
    {"ttt_free", "", "", 1},
    {"ttt_random_move", "x", ".........", 8000},
    {"ttt_random_move", "o", "x........", 1500},
    {"ttt_random_move", "x", "xoxo.....", 1000},
    {"ttt_random_move", "o", "....oxxox", 1000},
    {"ttt_random_move", "o", "xox.o.oxx", 500},
    {"ttt_random_move", "x", "xoxxoo.xo", 1500},
    {"ttt_random_game", "", "", 6000},
    {"ttt_x_win_rate", "1", "", 300},
    {"ttt_x_win_rate", "7", "", 20},
    {"ttt_x_win_rate", "10", "", 120},
    {"ttt_x_win_rate", "100", "", 14},
    {"ttt_x_win_rate", "1234", "", 1},
};

typedef struct {
    const char *name;
    const char *letters; /* of a board in a table, indexed by Player */
    const char *marks;   /* of a board in the model, likewise */
    LIST(const OldFunction) functions;
} OldLab;

static const OldLab LABS[] = {
    {"rules", ".CH", ".CH", {RULES, COUNT_OF(RULES)}},
    {"base3", "021", ".XO", {BASE3, COUNT_OF(BASE3)}},
    {"board", ".xo", ".xo", {BOARD, COUNT_OF(BOARD)}},
};

struct Format1Reader {
    TableReader *reader;
    const OldLab *lab;
    Text cell; /* the last one that was rewritten */

    /* The cases that version 1.0 wrote, and that have been read. */
    bool *is_found[COUNT_OF(RULES)]; /* for each function, heading and board */
    size_t found_counts[COUNT_OF(RULES)];
    size_t repeats_found[COUNT_OF(REPEATS)];
};

/* One function with one list of arguments. */
typedef struct {
    const OldFunction *function; /* NULL if the column is passed over */
    size_t call;
    const char *words; /* of its heading, as the lists above spell them */
    int heading;       /* their position in the function's list, or -1 */
    bool is_doubled;   /* an earlier column has the same heading */
    ValueId arguments[MOST_PARAMETERS];
} OldColumn;

typedef struct {
    bool is_none;
    Grid grid;
    char marks[CELL_COUNT + 1]; /* "" if it is none */
} OldBoard;

/* ---- From one notation to the other ---- */

static void write_picture(Text *text, const Grid *grid) {
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        const char *after = cell % 3 < 2 ? "|" : "\\n---+---+---\\n";
        text_add(text, " %c %s", " XO"[grid->cells[cell]], cell < CELL_COUNT - 1 ? after : "");
    }
}

static const char *board_in_form(Format1Reader *format1, const Grid *grid, Form form) {
    const char *letters = format1->lab->letters;
    char cells[CELL_COUNT + 1] = "";
    int number = 0;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        cells[cell] = letters[grid->cells[cell]];
        number = 3 * number + (cells[cell] - '0');
        if (cells[cell] == '.') { /* in memory, a free cell of rules holds its own number */
            cells[cell] = (char)(format1->lab->functions.items == RULES ? '0' + cell : ' ');
        }
    }
    Text *text = &format1->cell;
    text->size = 0;
    if (form == NUMBER) {
        text_add(text, "%d", number);
    } else if (form == PICTURE) {
        text_add(text, "`");
        write_picture(text, grid);
        text_add(text, "`");
    } else {
        text_add(text, "`%s`", cells);
    }
    return text->bytes;
}

/* A table has _ for a space and / for a newline. NULL if the cell is no picture. */
static const char *picture_answer(Text *text, const char *cell) {
    enum { PICTURE_LENGTH = 59 };
    if (strlen(cell) != PICTURE_LENGTH || cell[strspn(cell, "XOxo_ /|+-")] != '\0') {
        return NULL;
    }
    char picture[PICTURE_LENGTH];
    for (size_t i = 0; i < PICTURE_LENGTH; i++) {
        picture[i] = (char)(cell[i] == '/' ? '\n' : cell[i] == '_' ? ' ' : toupper(cell[i]));
    }
    text->size = 0;
    notation_write_quoted(text, picture, PICTURE_LENGTH);
    return text_string(text);
}

/* The structs of rules. NULL if the cell is none of that form. */
static const char *struct_answer(const char *cell, Form form) {
    static const struct {
        Form form;
        const char *old, *new;
    } STRUCTS[] = {
        {OUTCOME, "X", "{n X}"},       {OUTCOME, "C", "{y C}"},    {OUTCOME, "H", "{y H}"},
        {STATUS, "C", "{n y n C}"},    {STATUS, "H", "{n y n H}"}, {STATUS, "draw", "{y n n X}"},
        {STATUS, "open", "{n n y X}"}, {MOVE, "none", "{-1 -1}"},
    };
    for (size_t i = 0; i < COUNT_OF(STRUCTS); i++) {
        if (STRUCTS[i].form == form && strcasecmp(STRUCTS[i].old, cell) == 0) {
            return STRUCTS[i].new;
        }
    }
    long number;
    if (form == MOVE && parse_number(cell, 0, CELL_COUNT - 1, &number)) {
        return format("{%ld %ld}", number / 3, number % 3);
    }
    return NULL;
}

/* NULL if the cell is no answer of that form. */
static const char *answer_in_form(Format1Reader *format1, const char *cell, Form form) {
    Grid grid;
    switch (form) {
    case PLAIN: return cell;
    case PICTURE: return picture_answer(&format1->cell, cell);
    case CELLS:
    case DIGITS:
        return grid_read(cell, format1->lab->letters, &grid) ? board_in_form(format1, &grid, form)
                                                             : NULL;
    default: return struct_answer(cell, form);
    }
}

/* A word of a heading as the lists spell it, or NULL if it is no argument of that form. */
static const char *word_in_form(const OldLab *lab, const char *word, Form form) {
    for (const char *mark = lab->letters + 1; form == MARK && *mark != '\0'; mark++) {
        if (strcasecmp(word, copy_of(mark, 1)) == 0) {
            return copy_of(mark, 1);
        }
    }
    long highest = form == INDEX ? 2 : form == POSITION ? CELL_COUNT - 1 : 100000;
    long number;
    if (form != MARK && parse_number(word, form == GAMES, highest, &number)) {
        return format("%ld", number);
    }
    return NULL;
}

/* ---- Columns and cells ---- */

static bool is_from_board(Form form) {
    return form == CELLS || form == DIGITS || form == NUMBER || form == PICTURE;
}

static Strings headings_of(const OldFunction *function) {
    Strings headings = strings_split(function->headings, ",");
    if (headings.count == 0) {
        strings_add(&headings, "");
    }
    return headings;
}

/* Sets the arguments that do not come from the board. */
static const char *read_words(Format1Reader *format1, OldColumn *column, const char *text) {
    const CallSpec *call = &format1->reader->assignment->calls[column->call];
    Strings typed = strings_split(text, " ,");
    Strings words = {0};
    for (size_t i = 0; i < call->parameter_count; i++) {
        Form form = (Form)column->function->parameters[i];
        const char *word = "out";
        if (is_from_board(form)) {
            continue;
        }
        if (form != OUTPUT) {
            const char *next = words.count < typed.count ? typed.items[words.count] : "";
            word = word_in_form(format1->lab, next, form);
            strings_add(&words, word);
        }
        if (word == NULL) {
            return format("the arguments %s of %s need a %s that a board can have",
                          table_quoted_cell(text), call->name, call->parameters[i].name);
        }
        const char *error =
            cell_read_lone_argument(format1->reader, word, call, i, &column->arguments[i]);
        if (error != NULL) {
            return error;
        }
    }
    if (words.count < typed.count) {
        return format("%s is too many arguments for %s", table_quoted_cell(text), call->name);
    }
    column->words = strings_joined(&words, " ");
    Strings headings = headings_of(column->function);
    column->heading = (int)headings.count - 1;
    while (column->heading >= 0 && !equal(headings.items[column->heading], column->words)) {
        column->heading--;
    }
    return NULL;
}

/* `column` starts as {0}. */
static const char *open_column(Format1Reader *format1, const char *name, const char *words,
                               OldColumn *column) {
    TableReader *reader = format1->reader;
    const char *error = reader_find_current_call(reader, name, &column->call);
    if (error != NULL || column->call == STALE_CALL) {
        return error;
    }
    const CallSpec *call = &reader->assignment->calls[column->call];
    FOR_EACH (const OldFunction *function, format1->lab->functions) {
        if (equal(function->name, call->name) &&
            strlen(function->parameters) == call->parameter_count) {
            column->function = function;
            return read_words(format1, column, words);
        }
    }
    return reader_stale_call(reader, call->name,
                             format("format 1 cannot hold %s as it is declared now", call->name));
}

static const char *lost_zeros(const char *cell) {
    size_t digits = strspn(cell, "0123456789");
    if (digits > 0 && digits < CELL_COUNT && cell[digits] == '\0') {
        return ". A spreadsheet drops leading zeros: write the digits in threes, joined by _";
    }
    return "";
}

static const char *read_board(const OldLab *lab, const char *cell, OldBoard *board) {
    *board = (OldBoard){.is_none = strcasecmp(cell, "none") == 0};
    if (!board->is_none && !grid_read(cell, lab->letters, &board->grid)) {
        return format("%s is not a board, which is nine of the characters \"%s\"%s",
                      table_quoted_cell(cell), lab->letters, lost_zeros(cell));
    }
    for (int i = 0; i < CELL_COUNT && !board->is_none; i++) {
        board->marks[i] = lab->marks[board->grid.cells[i]];
    }
    return NULL;
}

static const char *set_board_arguments(Format1Reader *format1, OldColumn *column,
                                       const OldBoard *board) {
    const OldFunction *function = column->function;
    if (!board->is_none && function->boards == NO_BOARDS) {
        return format("%s takes no board: write none", function->name);
    }
    if (board->is_none && function->boards != NO_BOARDS && !equal(function->name, "ttt_free")) {
        return format("%s needs a board", function->name);
    }
    const CallSpec *call = &format1->reader->assignment->calls[column->call];
    const char *error = NULL;
    for (size_t i = 0; error == NULL && function->parameters[i] != '\0'; i++) {
        Form form = (Form)function->parameters[i];
        if (is_from_board(form)) {
            const char *text = board->is_none ? "NULL" : board_in_form(format1, &board->grid, form);
            error = cell_read_lone_argument(format1->reader, text, call, i, &column->arguments[i]);
        }
    }
    return error;
}

static const char *add_cell(Format1Reader *format1, OldColumn *column, const OldBoard *board,
                            uint32_t row, const char *cell) {
    const char *error = set_board_arguments(format1, column, board);
    if (error != NULL) {
        return error;
    }
    Form form = column->function->answer;
    const char *answer = answer_in_form(format1, cell, form);
    if (answer == NULL) {
        return format("%s is not an answer of %s in format 1%s", table_quoted_cell(cell),
                      column->function->name, form == DIGITS ? lost_zeros(cell) : "");
    }
    return reader_add_cell(format1->reader, column->call, row, column->arguments, answer);
}

static uint32_t add_row(const Format1Reader *format1, const OldBoard *board, const char *name) {
    return reader_add_row(format1->reader, board->is_none ? NULL : board->marks, name);
}

/* ---- The cases that the tables should hold ---- */

static bool is_among_boards(const Grid *grid, BoardSet boards) {
    return boards == ALL || (boards == REACHABLE && grid_is_reachable(grid)) ||
           (boards == UNFINISHED && grid_is_reachable(grid) && grid_is_unfinished(grid));
}

static void note_case(Format1Reader *format1, const OldColumn *column, const OldBoard *board) {
    if (column->heading < 0 || !is_among_boards(&board->grid, column->function->boards)) {
        return;
    }
    size_t function = (size_t)(column->function - format1->lab->functions.items);
    bool *is_found = format1->is_found[function] + (size_t)column->heading * GRID_COUNT;
    format1->found_counts[function] += !board->is_none && !is_found[grid_id(&board->grid)];
    is_found[grid_id(&board->grid)] |= !board->is_none;
}

static void note_repeats(Format1Reader *format1, const OldColumn *column, const OldBoard *board,
                         const char *cell) {
    long times = 0;
    parse_number(cell, 1, MOST_CASES, &times);
    for (size_t i = 0; i < COUNT_OF(REPEATS); i++) {
        if (equal(REPEATS[i].function, column->function->name) &&
            equal(REPEATS[i].words, column->words) && equal(REPEATS[i].board, board->marks) &&
            format1->repeats_found[i] == 0) {
            format1->repeats_found[i] = MIN((size_t)times, REPEATS[i].times);
        }
    }
}

typedef struct {
    size_t found, needed;
} CaseCount;

static CaseCount count_in_table(const Format1Reader *format1, size_t index, const char *table) {
    static const size_t BOARD_COUNTS[] = {[ALL] = 19683, [REACHABLE] = 5478, [UNFINISHED] = 4520};
    const OldFunction *function = &format1->lab->functions.items[index];
    if (equal(table, function->boards == ALL ? "all.csv" : "reachable.csv")) {
        return (CaseCount){format1->found_counts[index],
                           BOARD_COUNTS[function->boards] * headings_of(function).count};
    }
    CaseCount count = {0};
    for (size_t i = 0; i < COUNT_OF(REPEATS) && equal(table, "repeated.csv"); i++) {
        if (equal(REPEATS[i].function, function->name)) {
            count.found += format1->repeats_found[i];
            count.needed += REPEATS[i].times;
        }
    }
    return count;
}

bool format1_needs_table(const Format1Reader *format1, const char *table) {
    const TableReader *reader = format1->reader;
    for (size_t i = 0; i < format1->lab->functions.count; i++) {
        int function =
            spec_function_index(reader->assignment, format1->lab->functions.items[i].name);
        if (function >= 0 && !set_has(reader->options.skipped, (size_t)function) &&
            count_in_table(format1, i, table).needed > 0) {
            return true;
        }
    }
    return false;
}

void format1_check_counts(const Format1Reader *format1) {
    TableReader *reader = format1->reader;
    for (size_t table = 0; table < FORMAT1_TABLE_COUNT; table++) {
        for (size_t i = 0; i < format1->lab->functions.count; i++) {
            int call =
                spec_function_index(reader->assignment, format1->lab->functions.items[i].name);
            CaseCount count = count_in_table(format1, i, FORMAT1_TABLES[table]);
            if (call >= 0) {
                reader_check_count(reader, FORMAT1_TABLES[table], &reader->assignment->calls[call],
                                   count.found, count.needed);
            }
        }
    }
}

/* ---- Files ---- */

Format1Reader *format1_open(TableReader *reader) {
    for (const OldLab *lab = LABS; lab < LABS + COUNT_OF(LABS); lab++) {
        if (!equal(lab->name, reader->assignment->name)) {
            continue;
        }
        Format1Reader *format1 = allocate(sizeof *format1);
        *format1 = (Format1Reader){reader, .lab = lab};
        for (size_t i = 0; i < lab->functions.count; i++) {
            format1->is_found[i] =
                allocate(headings_of(&lab->functions.items[i]).count * GRID_COUNT);
        }
        return format1;
    }
    return NULL;
}

static const char *read_headings(Format1Reader *format1, OldColumn *columns) {
    const CsvReader *csv = format1->reader->csv;
    size_t board_column;
    const char *error = reader_find_board_heading(csv, &board_column);
    if (error == NULL && board_column != 0) {
        return "in format 1, the first heading must be \"board\"";
    }
    for (size_t i = 1; error == NULL && i < csv->count; i++) {
        Strings parts = strings_split(csv->cells[i], "()");
        if (parts.count == 0 || parts.count > 2) {
            return "a heading is a function's name, with any arguments in brackets";
        }
        const char *words = parts.count == 2 ? parts.items[1] : "";
        error = open_column(format1, parts.items[0], words, &columns[i]);
        for (size_t earlier = 1; earlier < i && error == NULL && columns[i].function; earlier++) {
            columns[i].is_doubled |= columns[earlier].function == columns[i].function &&
                                     equal(columns[earlier].words, columns[i].words);
        }
    }
    return error;
}

static const char *read_row(Format1Reader *format1, OldColumn *columns, size_t width) {
    bool has_repeats = equal(format1->reader->file->name, "repeated.csv");
    const CsvReader *csv = format1->reader->csv;
    OldBoard board;
    const char *error = read_board(format1->lab, csv->cells[0], &board);
    if (error == NULL && csv->count != width) {
        error = reader_wrong_width(csv, width);
    }
    uint32_t shared_row = add_row(format1, &board, NULL);
    for (size_t i = 1; error == NULL && i < width; i++) {
        if (columns[i].function == NULL || is_no_case(csv->cells[i])) {
            continue;
        }
        /* A row of its own makes a doubled column merge as a doubled row does. */
        uint32_t row = columns[i].is_doubled ? add_row(format1, &board, NULL) : shared_row;
        error = add_cell(format1, &columns[i], &board, row, csv->cells[i]);
        if (has_repeats) {
            note_repeats(format1, &columns[i], &board, csv->cells[i]);
        } else {
            note_case(format1, &columns[i], &board);
        }
    }
    return error;
}

const char *format1_read_table(Format1Reader *format1) {
    CsvReader *csv = format1->reader->csv;
    size_t width = csv->count;
    OldColumn *columns = allocate(width * sizeof *columns);
    const char *error = read_headings(format1, columns);
    while (error == NULL && csv_reader_next(csv)) {
        error = read_row(format1, columns, width);
    }
    return error;
}

const char *format1_read_example(Format1Reader *format1, const CallRow *row) {
    OldColumn column = {0};
    OldBoard board;
    const char *error = open_column(format1, row->function, row->arguments, &column);
    if (error == NULL) {
        error = read_board(format1->lab, row->board, &board);
    }
    if (error != NULL) {
        return error;
    }
    return add_cell(format1, &column, &board, add_row(format1, &board, row->name), row->expected);
}
