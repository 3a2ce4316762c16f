/* Reads one cell at a time, so that each cell has a place, each row has a line number, and the
 * caller can pull rows. libcsv reads what stands in quotes. */
#include "base/base.h"

#include <csv.h>
#include <string.h>
#include <strings.h>

enum { ROWS_SAMPLED = 10, LARGEST_BUFFER_STEP = 1 << 16 };

typedef struct {
    CsvReader reader; /* first, so that a pointer to it is also a pointer to the whole */
    struct csv_parser parser;
    CsvOptions options;
    Text text;
    size_t at;          /* the offset of the next byte to parse */
    size_t next_line;   /* the number of the line that `at` is on */
    Text row;           /* the current row's cells, one after another. It never has to grow */
    LIST(char *) cells; /* as many as the longest row so far has */
    LIST(CsvSpan) spans;
    bool is_in_quotes;
} State;

static void on_cell(void *bytes, size_t size, void *context) {
    State *state = context;
    text_add_bytes(&state->row, bytes, size);
    state->is_in_quotes = false;
}

static size_t parse(State *state, const char *bytes, size_t size) {
    return csv_parse(&state->parser, bytes, size, on_cell, NULL, state);
}

/* How many bytes come before the next separator, line end or NUL. */
static size_t piece_size(const State *state) {
    const char *start = state->text.bytes + state->at;
    const char *end = start;
    while (*end != state->reader.separator && *end != '\r' && *end != '\n' && *end != '\0') {
        end++;
    }
    return (size_t)(end - start);
}

static size_t blank_count(const State *state) {
    const char *at = state->text.bytes + state->at;
    size_t count = 0;
    while ((at[count] == ' ' || at[count] == '\t') && at[count] != state->reader.separator) {
        count++;
    }
    return count;
}

static char after_blanks(const State *state) {
    return state->text.bytes[state->at + blank_count(state)];
}

/* Moves past one byte, or past both of a \r\n. */
static void pass_stop(State *state) {
    const char *stop = state->text.bytes + state->at;
    state->at += stop[0] == '\r' && stop[1] == '\n' ? 2 : 1;
    state->next_line += *stop == '\r' || *stop == '\n';
}

static void skip_line(State *state) {
    state->at += strcspn(state->text.bytes + state->at, "\r\n");
    if (state->text.bytes[state->at] != '\0') {
        pass_stop(state);
    } else if (state->at < state->text.size) {
        state->reader.error = "this is not a text file";
    }
}

/* Adds the next bytes to the cell as they stand. */
static void take(State *state, size_t size) {
    text_add_bytes(&state->row, state->text.bytes + state->at, size);
    state->at += size;
}

/* A spreadsheet reads `"best" move` as one cell, and libcsv's strict mode stops at the m. So the
 * quoted part is ended there, and the reading goes back to just after its quote. */
static void end_at_closing_quote(State *state) {
    parse(state, &state->reader.separator, 1);
    while (state->text.bytes[state->at - 1] != '"') {
        state->at--;
    }
}

/* Reads up to the next stop. If that lies in the quotes, it is a part of the cell. */
static void read_quoted_piece(State *state) {
    const char *piece = state->text.bytes + state->at;
    size_t size = piece_size(state);
    size_t parsed = parse(state, piece, size);
    state->at += parsed;
    if (parsed < size) {
        end_at_closing_quote(state);
    } else if (piece[size] == '\0') {
        if (csv_fini(&state->parser, on_cell, NULL, state) != 0) {
            state->reader.error = "a quote is opened and never closed";
        }
        state->is_in_quotes = false;
    } else {
        parse(state, piece + size, starts_with(piece + size, "\r\n") ? 2 : 1);
    }
    if (state->is_in_quotes) {
        pass_stop(state);
    }
}

/* Ends at the separator or line end after the cell. */
static void read_cell(State *state) {
    size_t start = state->at;
    char *cell = state->row.bytes + state->row.size;
    while (after_blanks(state) == '"') {
        take(state, blank_count(state));
        state->is_in_quotes = true;
        while (state->is_in_quotes) {
            read_quoted_piece(state);
        }
    }
    take(state, piece_size(state));
    text_add_bytes(&state->row, "", 1);

    size_t column = state->reader.count++;
    if (column == state->cells.count) {
        LIST_ADD(state->cells, NULL);
        LIST_ADD(state->spans, (CsvSpan){0});
    }
    state->cells.items[column] = trim_blanks(cell);
    state->spans.items[column] = (CsvSpan){start, state->at};
}

/* Reads the next row, which has no cells if its line is empty or a comment. */
static void read_row(State *state) {
    CsvReader *reader = &state->reader;
    reader->line = state->next_line;
    state->row.size = 0;
    reader->count = 0;
    bool is_comment = (state->options & CSV_SKIP_COMMENTS) && state->text.bytes[state->at] == '#';
    if (!is_comment && strchr("\r\n", after_blanks(state)) == NULL) {
        read_cell(state);
        while (state->text.bytes[state->at] == reader->separator) {
            pass_stop(state);
            read_cell(state);
        }
    }
    skip_line(state);
    reader->cells = state->cells.items;
    reader->spans = state->spans.items;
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
    csv_init(&state->parser, CSV_STRICT | CSV_STRICT_FINI);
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
    size_t room = text.size + 2; /* no row is longer than the text */
    state->row = (Text){allocate(room), .capacity = room};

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

const char *csv_quoted(const char *cell) {
    size_t size = csv_write(NULL, 0, cell, strlen(cell));
    char *quoted = allocate(size + 1);
    csv_write(quoted, size, cell, strlen(cell));
    return quoted;
}
