/* The first step of writing tables: finds the distinct cases among those that were recorded. */
#pragma once

#include "base/base.h"
#include "table/table.h"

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

/* Appends the cell of a case's answers. The call has no property. */
void distinct_write_answers(Text *text, const CallSpec *call, const DistinctCase *one);

/* The number of cells that are not free. */
size_t table_piece_count(const char *board);
