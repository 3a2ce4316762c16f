/* What the files of surroundings/ share. */
#pragma once

#include "run/run.h"

#include <stdio.h>

/* ---- terminal.c ---- */

extern Surroundings surroundings; /* {0} outside a call that has any */

/* What read and write do on the descriptors 0, 1 and 2. */
ssize_t terminal_read(void *bytes, size_t size);
ssize_t terminal_write(int descriptor, const void *bytes, size_t size);

/* The stream that the call started with for descriptor 0, 1 or 2. */
FILE *terminal_stream(int descriptor);

/* Ends the prompt, if one is waiting, since that stream is about to be read. */
void terminal_before_read(FILE *stream);

/* ---- reading.c ---- */

/* Says that input has come, so the reads that got nothing before it were no endless loop. */
void reading_goes_on(void);

/* Counts a read that got nothing, and stops the call after too many in a row. */
void reading_got_nothing(RuntimeErrorKind cause);

/* For a call whose output has reached its limit. If it is in a loop of such reads, this returns
 * true once, and the next of them stops it. */
bool reading_takes_the_blame(void);

/* ---- files.c ---- */

typedef struct {
    uint8_t *bytes;
    size_t size;
    size_t capacity; /* 0 while the bytes are the case's own */
} Content;

void files_begin(void);

/* What open does with these flags, but for the descriptor. Returns NULL, and sets errno, if it
 * fails. A NULL path gives a file with no name. */
Content *files_open(const char *path, int flags);

/* Makes it at least that long, with zeros, and safe to write to. */
void content_prepare(Content *content, size_t size);

struct stat content_status(const Content *content);

/* ---- descriptors.c ---- */

/* Writes out what the streams still hold, and ends all descriptors. */
void descriptors_end(void);
