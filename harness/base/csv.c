/* Feeds libcsv one line at a time, so that each row has a line number and the caller can pull
 * rows. A line without quotes goes in whole. Any other goes in byte by byte, because libcsv reports
 * no positions. */
#include "base/csv.h"

#include <csv.h>
#include <string.h>
#include <strings.h>

enum { ROWS_SAMPLED = 10, LARGEST_BUFFER_STEP = 1 << 16 };

typedef struct {
    CsvReader reader; /* first, so that a pointer to it is also a pointer to the whole */
    struct csv_parser parser;
    CsvOptions options;
    Text text;
    size_t at;         /* the offset of the next byte to parse */
    size_t next_line;  /* the number of the line that `at` is on */
    size_t cell_start; /* the offset at which the current cell starts */
    size_t capacity;   /* of reader.cells and reader.spans */
    char *row_text;    /* holds the current row's cells, one after another */
    size_t row_size;
    bool row_has_ended;
    bool joins_next_cell; /* see parse_byte */
    size_t joining_blanks;
} State;

static void make_room_for_a_cell(State *state) {
    CsvReader *reader = &state->reader;
    if (reader->count == state->capacity) {
        state->capacity = 2 * state->capacity + 16;
        reader->cells = reallocate(reader->cells, state->capacity * sizeof *reader->cells);
        reader->spans = reallocate(reader->spans, state->capacity * sizeof *reader->spans);
    }
}

static void on_cell(void *bytes, size_t size, void *context) {
    State *state = context;
    CsvReader *reader = &state->reader;
    if (state->joins_next_cell) {
        state->joins_next_cell = false;
        state->row_size--; /* takes back the last cell's NUL */
        memset(state->row_text + state->row_size, ' ', state->joining_blanks);
        state->row_size += state->joining_blanks;
    } else {
        make_room_for_a_cell(state);
        reader->cells[reader->count] = state->row_text + state->row_size;
        reader->spans[reader->count].start = state->cell_start;
        reader->count++;
    }
    reader->spans[reader->count - 1].end = state->at;
    state->cell_start = state->at + 1;
    memcpy(state->row_text + state->row_size, bytes, size + 1);
    state->row_size += size + 1;
}

static void on_row_end(int character, void *context) {
    (void)character;
    State *state = context;
    state->row_has_ended = true;
}

static bool parse(State *state, const char *bytes, size_t size) {
    return csv_parse(&state->parser, bytes, size, on_cell, on_row_end, state) == size;
}

/* A spreadsheet reads `"best" move,4` as two cells, but libcsv would take the quote as still open.
 * Its strict mode finds such a place. The cell is ended there, and the next one is joined to it. */
static void parse_byte(State *state) {
    const char *byte = state->text.bytes + state->at;
    unsigned char options = CSV_APPEND_NULL;
    if (state->parser.quoted) {
        options |= CSV_STRICT;
    }
    csv_set_opts(&state->parser, options);
    if (!parse(state, byte, 1)) {
        size_t blanks = state->parser.spaces;
        parse(state, &state->reader.separator, 1);
        state->joins_next_cell = true;
        state->joining_blanks = blanks;
        parse(state, byte, 1);
    }
    state->at++;
}

/* The size of the line at `line`, with its \n, \r\n or \r. A NUL byte also ends it. */
static size_t line_size(const char *line) {
    size_t size = strcspn(line, "\r\n");
    if (line[size] == '\r') {
        size++;
    }
    if (line[size] == '\n') {
        size++;
    }
    return size;
}

/* Parses one line. Returns true if a quote has been seen in it, or was open before it. */
static bool parse_line(State *state) {
    const char *line = state->text.bytes + state->at;
    size_t size = line_size(line);
    size_t end = state->at + size;
    bool has_quote = state->parser.quoted || memchr(line, '"', size) != NULL;
    if (size == 0) {
        state->reader.error = "this is not a text file";
    } else if (has_quote || (state->options & CSV_KEEP_LAYOUT)) {
        while (state->at < end) {
            parse_byte(state);
        }
    } else {
        parse(state, line, size);
        state->at = end;
    }
    if (size > 0 && strchr("\r\n", line[size - 1])) {
        state->next_line++;
    }
    return has_quote;
}

static void skip_line(State *state) {
    state->at += line_size(state->text.bytes + state->at);
    state->next_line++;
}

/* Ends a last row that has no line end. */
static void parse_end_of_text(State *state) {
    csv_set_opts(&state->parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&state->parser, on_cell, on_row_end, state) != 0) {
        state->reader.error = "a quote is opened and never closed";
    }
}

/* libcsv trims only the cells that have no quotes. */
static void trim_cells(CsvReader *reader) {
    for (size_t i = 0; i < reader->count; i++) {
        reader->cells[i] = trim_blanks(reader->cells[i]);
    }
}

/* Reads the next row, which has no cells if its line is empty or a comment. */
static void read_row(State *state) {
    CsvReader *reader = &state->reader;
    reader->line = state->next_line;
    reader->count = 0;
    state->row_size = 0;
    state->row_has_ended = false;
    state->cell_start = state->at;
    if ((state->options & CSV_SKIP_COMMENTS) && state->text.bytes[state->at] == '#') {
        skip_line(state);
        return;
    }
    bool has_quote = parse_line(state);
    while (state->parser.quoted && state->at < state->text.size && reader->error == NULL) {
        parse_line(state);
    }
    if (!state->row_has_ended && reader->error == NULL) {
        if (state->at == state->text.size) {
            parse_end_of_text(state);
        } else if (state->text.bytes[state->at] == '\0') {
            reader->error = "this is not a text file";
        }
    }
    if (has_quote) {
        trim_cells(reader);
    }
}

bool csv_reader_next(CsvReader *reader) {
    State *state = (State *)reader;
    while (state->at < state->text.size && reader->error == NULL) {
        read_row(state);
        size_t filled = reader->count;
        while (filled > 0 && reader->cells[filled - 1][0] == '\0') {
            filled--;
        }
        if (filled == 0 || reader->error != NULL) {
            continue;
        }
        if ((state->options & CSV_SKIP_COMMENTS) && reader->cells[0][0] == '#') {
            continue;
        }
        if (!(state->options & CSV_KEEP_LAYOUT)) {
            reader->count = filled;
        }
        return true;
    }
    return false;
}

/* Puts the reader before the first row, past a byte order mark and Excel's "sep=;" line.
 * Returns the separator that this line names, or a comma. */
static char rewind_reader(State *state, char separator) {
    state->reader.separator = separator;
    state->reader.error = NULL;
    state->reader.count = 0;
    state->reader.line = 0;
    state->joins_next_cell = false;
    csv_init(&state->parser, CSV_APPEND_NULL);
    csv_set_delim(&state->parser, (unsigned char)separator);
    csv_set_realloc_func(&state->parser, reallocate);
    if (state->text.size < LARGEST_BUFFER_STEP) {
        csv_set_blk_size(&state->parser, state->text.size + 2);
    } else {
        csv_set_blk_size(&state->parser, LARGEST_BUFFER_STEP);
    }

    state->at = 0;
    state->next_line = 1;
    if (starts_with(state->text.bytes, BYTE_ORDER_MARK)) {
        state->at = strlen(BYTE_ORDER_MARK);
    }
    const char *line = state->text.bytes + state->at;
    if (*line == '"') {
        line++;
    }
    if (strncasecmp(line, "sep=", 4) != 0) {
        return ',';
    }
    skip_line(state);
    if (strchr("\"\r\n", line[4])) {
        return ',';
    }
    return line[4];
}

/* A title lacks the separator, and names and numbers may hold another. So the separator is the one
 * that splits the most of the first rows and, on a tie, makes the most cells. */
static char find_separator(State *state) {
    const char candidates[] = {rewind_reader(state, ','), ',', ';', '\t'};
    char best = candidates[0];
    size_t most_rows = 0;
    size_t most_cells = 0;
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        size_t rows = 0;
        size_t cells = 0;
        rewind_reader(state, candidates[i]);
        for (int row = 0; row < ROWS_SAMPLED && csv_reader_next(&state->reader); row++) {
            if (state->reader.count > 1) {
                rows++;
                cells += state->reader.count;
            }
        }
        if (rows > most_rows || (rows == most_rows && cells > most_cells)) {
            best = candidates[i];
            most_rows = rows;
            most_cells = cells;
        }
    }
    return best;
}

CsvReader *csv_reader_open(Text text, CsvOptions options) {
    State *state = allocate(sizeof *state);
    text_string(&text);
    if (!(options & CSV_KEEP_LAYOUT)) {
        with_plain_spaces(text.bytes);
    }
    state->text = text;
    state->row_text = allocate(text.size + 2); /* no row is longer than the text */

    state->options = options | CSV_KEEP_LAYOUT; /* empty cells count as evidence, too */
    char separator = find_separator(state);
    state->options = options;
    rewind_reader(state, separator);
    return &state->reader;
}

size_t csv_column_of(const CsvReader *reader, const char *word) {
    size_t column = 0;
    while (column < reader->count && strcasecmp(reader->cells[column], word) != 0) {
        column++;
    }
    return column;
}
