/* An assignment's cases in memory. There can be millions, and most share their values, so a case
 * holds numbers that stand for values in a pool. Nothing here points into anything else, which
 * lets the arrays be copied to another process as they are. */
#pragma once

#include "lab/value.h"

/* Where a value lies in its pool. */
typedef uint32_t ValueId;
enum { NULL_VALUE_ID = 0 };

typedef struct {
    Text bytes;          /* each value is aligned to 8 bytes, and its size is in the 4 before it */
    ValueId recent[256]; /* by hash, so that a value that comes again is mostly stored once */
} ValuePool;

ValueId pool_add(ValuePool *pool, Value value);

/* `bytes` are the pool's, and NULL while it is empty. A value is valid until the next pool_add. */
static inline Value pool_get(const char *bytes, ValueId id) {
    if (id == NULL_VALUE_ID || bytes == NULL) {
        return (Value){NULL, 0};
    }
    return (Value){bytes + id, ((const uint32_t *)(const void *)(bytes + id))[-1]};
}

/* A row of a table. Its strings are in the assignment's pool `texts`. */
typedef struct {
    ValueId file; /* within the assignment's folder: "boards.csv" */
    uint32_t line;
    ValueId board; /* a character for each cell, with '.' for a free one; or NULL_VALUE_ID */
    ValueId name;  /* of an example; or NULL_VALUE_ID */
} TableRow;

typedef struct {
    uint32_t row;
    uint32_t first_id;     /* in `ids`: its arguments, and then its expected answers */
    uint16_t call;         /* the index of its CallSpec */
    uint16_t answer_count; /* 0 for a property. Past the call's own: other results that are right */
} Case;

/* The cases that count toward one function, in the tables' order. */
typedef struct {
    LIST(Case);
    size_t hidden_count; /* that many at the end come from hidden.csv */
    LIST(ValueId) ids;
    ValuePool arguments; /* apart from the answers, because a probe is sent these alone */
    ValuePool answers;
} FunctionCases;

/* A named example, which may be a case that the tables have anyway. */
typedef struct {
    size_t function;
    size_t index; /* of its case */
    uint32_t row;
} NamedExample;

/* See cases_file.h. Cases that are mapped from a file never change or go away. */
typedef struct {
    bool is_mapped;
    int descriptor;
    uint64_t key;
} MappedFile;

typedef struct {
    const AssignmentSpec *assignment;
    FunctionCases *functions; /* one for each */
    LIST(TableRow) rows;
    ValuePool texts;
    LIST(NamedExample) examples;
    const char *contradiction; /* a sentence on two cases that nobody can both pass, or NULL */
    const char *shortfall;     /* a sentence on cases that the tables lack, or NULL */
    MappedFile file;
} AssignmentCases;

AssignmentCases *cases_new(const AssignmentSpec *assignment);

/* Returns the row's index. `board` and `name` may be NULL. */
uint32_t cases_add_row(AssignmentCases *all, const char *file, size_t line, const char *board,
                       const char *name);

/* Adds a case. The ids are from the pools of the function that the call counts toward. */
void cases_add_ids(AssignmentCases *all, size_t call, uint32_t row, const ValueId *arguments,
                   const ValueId *answers, size_t answer_count);

/* The same, from values. */
void cases_add(AssignmentCases *all, size_t call, uint32_t row, const Value *arguments,
               const Value *answers, size_t answer_count);

/* The same cases, except that the function has only those at these indexes, in this order. */
AssignmentCases *cases_subset(const AssignmentCases *all, size_t function, const size_t *indexes,
                              size_t count);

/* The same cases, without those from hidden.csv or any of their values. */
AssignmentCases *cases_without_hidden(const AssignmentCases *all);

/* One case, looked up. */
typedef struct {
    const CallSpec *call;
    Value arguments[MOST_PARAMETERS];
    const FunctionCases *cases;
    const ValueId *answer_ids;
    size_t answer_count;
} CaseView;

void case_view(const AssignmentCases *all, size_t function, size_t index, CaseView *view);

/* The expected value of call->answers[position], or past those another right result. */
static inline Value case_expected(const CaseView *view, size_t position) {
    return pool_get(view->cases->answers.bytes.bytes, view->answer_ids[position]);
}

const TableRow *case_row(const AssignmentCases *all, size_t function, size_t index);

/* A string of a row, or NULL. */
const char *row_text(const AssignmentCases *all, ValueId text);
