/* The answers to one function's calls, as a stand-in of the student's form holds them. It is a hash
 * table that keeps only the keys of the arguments:
 *
 *   AnswerTable   the head, and then a key for each slot, which is 0 if the slot is empty
 *   ids           for each slot, a ValueId for each of the call's answers
 *   pool          their values, from a multiple of 8 on
 */
#pragma once

#include "lab/cases.h"

typedef struct {
    uint32_t slot_count; /* 0 if there are no answers */
    uint32_t answer_count;
    uint64_t pool_at;
    uint64_t keys[];
} AnswerTable;

/* The same for arguments that differ only in padding, or in room that is not in use. Never 0. */
uint64_t arguments_key(const CallSpec *call, const Value *arguments);

/* The table of the function's own cases. It leaves out those that do not show all that the
 * reference gave. */
Text answer_table_bytes(const AssignmentCases *all, size_t function);

/* Sets a value for each of the call's answers, or returns false. */
bool answer_table_find(const AnswerTable *table, uint64_t key, Value *answers);
