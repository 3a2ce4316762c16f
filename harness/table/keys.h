/* When two cases are the same, and what a table's preamble says of its cases. */
#pragma once

#include "lab/lab.h"

enum { NO_BOARD_NUMBER = UINT32_MAX };

/* Two cases are the same if their call, their board and the text of their arguments are. That text
 * is the tables' notation, so neither a person's spelling nor padding and unused bytes count. */
typedef struct {
    uint32_t call;
    uint32_t board;                      /* its number in CaseKeys, or NO_BOARD_NUMBER */
    uint32_t arguments[MOST_PARAMETERS]; /* the number of each one's text */
    size_t argument_count;
    uint32_t checksum; /* of the board and the arguments, whatever their numbers */
} CaseKey;

typedef struct {
    Map texts; /* in the order in which they were met */
    LIST(uint64_t) hashes;
} NumberedTexts;

typedef struct {
    const ValueSpec *parameter;
    const void *bytes;
    uint32_t number;
} RecentArgument;

/* Gives out keys that can be compared with each other. It starts as {0}. */
typedef struct {
    NumberedTexts boards;
    NumberedTexts arguments;
    const AssignmentCases *source;
    uint32_t *row_boards;       /* the number of the board of each of the source's rows */
    RecentArgument recent[256]; /* neighbouring cases share most of their arguments */
    Text scratch;
} CaseKeys;

/* Turns to these cases, and numbers their boards. No value may be added to them from then on. */
void case_keys_use(CaseKeys *keys, const AssignmentCases *source);
void case_key(CaseKeys *keys, size_t function, size_t index, CaseKey *key);

/* As map_add. */
uint32_t map_add_case(Map *map, const CaseKey *key);

/* What a table holds of one call. The writer stores it, and the reader compares it with its own. */
typedef struct {
    size_t count;
    uint32_t checksum; /* the sum of those of the cases' keys, so their order does not count */
} CallTally;

void tally_add(CallTally *tally, uint32_t checksum, size_t times);
