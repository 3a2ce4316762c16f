/* Sets of an assignment's functions. */
#pragma once

#include "base/text.h"

enum { MAX_FUNCTIONS = 64 };

/* Bit i stands for functions[i]. */
typedef uint64_t FunctionSet;
#define FUNCTION_BIT(index) ((FunctionSet)1 << (index))

static inline bool set_has(FunctionSet set, size_t index) {
    return (set & FUNCTION_BIT(index)) != 0;
}

static inline size_t set_size(FunctionSet set) {
    return (size_t)__builtin_popcountll(set);
}

/* The set of the first `count` functions. */
static inline FunctionSet set_of_first(size_t count) {
    return count == MAX_FUNCTIONS ? ~(FunctionSet)0 : FUNCTION_BIT(count) - 1;
}
