/* An assignment's cases, as read from its tables. docs/formats.md describes the files. */
#pragma once

#include "contract/assignment.h"

enum { CASES_FORMAT = 1 };

/* The cases of one function, in the tables' order. */
typedef struct {
    size_t count;
    GridId *boards;
    uint8_t *inputs;   /* records of Layout.input_size */
    uint8_t *expected; /* values of Layout.graded_size; meaningless for a property */
} Cases;

typedef struct {
    size_t function, index; /* of its case */
    const char *name;
} Example;

typedef struct {
    const Assignment *assignment;
    Cases cases[MAX_FUNCTIONS];
    Example *examples;
    size_t example_count;
    const char *contradiction; /* a sentence on an example that no answer can satisfy, or NULL */
} CaseSet;

typedef enum { TABLE_ALL, TABLE_REACHABLE, TABLE_REPEATED, TABLE_COUNT } Table;

const char *table_file(Table table);
bool table_has(Table table, const Function *function);

/* Reads every table and any examples from `folder`. A malformed one is a fault. */
CaseSet *cases_load(const Assignment *assignment, const char *folder);

/* These add one decoded file. They return NULL, or "line: cause" if it is malformed. */
const char *cases_add_table(CaseSet *set, Text text);
const char *cases_add_examples(CaseSet *set, Text text);

/* Reads arguments such as "0 x" into an input record. Returns NULL, or why it cannot. */
const char *input_set_arguments(const Function *function, const char *arguments, uint8_t *input);

/* Writes the board, in the form that the function takes, into an input record. */
void input_set_board(const Function *function, const Layout *layout, const Grid *grid,
                     uint8_t *input);

/* Reads a board or "none". */
bool board_read(const Assignment *assignment, const char *text, GridId *board);
