/* What a table holds of one call: how many cases, and a checksum that tells which. The writer
 * stores a tally, and the reader compares it with its own. */
#pragma once

#include "lab/lab.h"

typedef struct {
    size_t count;
    uint32_t checksum; /* of the cases' boards and arguments, in any order; not of their answers */
} CallTally;

typedef struct {
    const ValueSpec *parameter;
    const void *bytes;
    uint64_t hash;
} HashedArgument;

/* The arguments that were hashed last, since neighbouring cases share most of theirs. It starts as
 * {0}, and is valid until a case is added to a pool that it has seen. */
typedef struct {
    HashedArgument entries[256];
    Text scratch;
} RecentArguments;

/* Adds the function's case at `index`, that many times. */
void tally_add(CallTally *tally, RecentArguments *recent, const AssignmentCases *all,
               size_t function, size_t index, size_t times);
