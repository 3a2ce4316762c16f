/* What the steps of writing tables share. */
#pragma once

#include "author/tables/tables.h"

/* ---- gather.c ---- */

typedef struct {
    const AssignmentCases *source; /* where it was first recorded */
    uint32_t index;                /* there */
    uint32_t order;                /* its row there, or that of its first REPEAT */
    uint32_t board;                /* its number, or NO_BOARD_NUMBER */
    uint32_t first_argument;       /* in `argument_texts` */
    uint32_t checksum;             /* of its key */
    uint32_t repeats;              /* for a property: the most calls of one REPEAT, or 0 */
    bool is_single;                /* it is made once, apart from any repeats */
    bool is_hidden;
    bool is_in_column;         /* that single call has its place in boards.csv */
    LIST(Value) other_results; /* from every ALSO_ACCEPT */
} DistinctCase;

typedef LIST(DistinctCase) CallCases; /* in the order of recording, and the hidden ones last */

typedef struct {
    const AssignmentSpec *assignment;
    CallCases *calls; /* for each call */
    CaseKeys keys;    /* numbers the boards, in the order of recording, and the arguments */
    LIST(uint32_t) argument_texts; /* the numbers of those, for each case and parameter */
} DistinctCases;

/* Returns NULL, or "file:line: cause" for a case that no table can hold. `hidden` may be NULL. */
const char *table_gather_cases(const AssignmentCases *visible, const AssignmentCases *hidden,
                               DistinctCases *distinct);

/* The number of the text of a case's argument. */
static inline uint32_t argument_text(const DistinctCases *distinct, const DistinctCase *one,
                                     size_t parameter) {
    return distinct->argument_texts.items[one->first_argument + parameter];
}

static inline const char *text_numbered(const DistinctCases *distinct, uint32_t number) {
    return map_key(&distinct->keys.arguments, number);
}

static inline const char *board_numbered(const DistinctCases *distinct, uint32_t number) {
    return map_key(&distinct->keys.boards, number);
}

/* ---- write.c ---- */

/* A table from its heading row on, and what its preamble must say of it. It has no row if no case
 * belongs in it. */
typedef struct {
    Text text;
    Preamble preamble;
} TableBody;

/* Appends a cell, so that a spreadsheet takes it for text or for a plain number. */
void table_write_cell(Text *text, const char *cell);

/* Appends the cell of a case's answers. The call has no property. */
void distinct_write_answers(Text *text, const CallSpec *call, const DistinctCase *one);

/* ---- write_boards.c ---- */

/* Writes the visible cases whose calls suit a column for each list of arguments, and marks them
 * is_in_column. `body` starts empty, with room for the tallies. */
void table_write_boards(DistinctCases *distinct, TableBody *body);
