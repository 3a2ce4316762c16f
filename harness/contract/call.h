/* One call of a graded function, as the adapter in its assignment's row sees it. The probe knows
 * no more of an assignment than its adapters. */
#pragma once

#include "base/base.h"

enum { MAX_BUFFERS = 2, MAX_NUMBERS = 6, MAX_VALUE_SIZE = 64 };

/* Fills a buffer before the function writes it, so that what it leaves out is seen. */
#define JUNK '\xa5'

/* Any integer parameter or result. A student may declare `int` where the contract says `char`, so
 * adapters pass a whole register, and the probe narrows the result to the type declared. */
typedef long Whole;

/* A function's address, which only its adapter gives a type. */
typedef void (*Symbol)(void);

/* The heap that the student's malloc and free use. */
typedef struct {
    void *(*allocate)(size_t size);
    void (*release)(void *block);
    bool (*is_live)(const void *block); /* allocated a moment ago, and not yet freed */
} Heap;

typedef struct {
    Symbol function;
    void *buffer[MAX_BUFFERS]; /* the pointer parameters in order: heap blocks of the exact size */
    const int32_t *number;     /* the integer parameters in order */
    size_t declared_size;      /* of the result as the student declares it; 0 if none is wanted */
    const Heap *heap;
    Whole whole;  /* where an integer result goes */
    void *result; /* where any other result goes */
} Call;

typedef void Adapter(Call *call);
