/* What the files of surroundings/ share. */
#pragma once

#include "run/run.h"

#include <stdarg.h>
#include <stdio.h>

/* The C library's headers give some functions another name, as _FILE_OFFSET_BITS or the standard of
 * C asks. */
#define SAME_AS(function, other)                                                                   \
    __attribute__((alias("__wrap_" #function))) __typeof__(__wrap_##function) __wrap_##other

/* ---- terminal.c ---- */

extern Surroundings surroundings; /* {0} outside a call that has any */

/* What read and write do on the descriptors 0, 1 and 2. */
ssize_t terminal_read(void *bytes, size_t size);
ssize_t terminal_write(int descriptor, const void *bytes, size_t size);

/* The stream that the call started with for descriptor 0, 1 or 2. */
FILE *terminal_stream(int descriptor);

void terminal_note_missing(const char *path);

typedef enum { READS_CHARACTER, READS_AFTER_SPACE, READS_OTHERWISE } ReadKind;

/* These go round a read of any stream. The first ends the prompt, if one is waiting. `character` is
 * what a read of one character got, and otherwise EOF. */
void terminal_before_read(FILE *stream, ReadKind kind);
void terminal_after_read(FILE *stream, int character);

/* Says that a read of the stream got nothing but its end. */
void terminal_found_end(FILE *stream);

/* ---- reading.c ---- */

int reading_scan(FILE *stream, const char *form, va_list places); /* vfscanf */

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
    int users;       /* its name and its descriptors */
} Content;

void files_begin(void);

/* What open does with these flags, but for the descriptor. Returns NULL, and sets errno, if it
 * fails. A NULL path gives a file with no name. The caller releases it. */
Content *files_open(const char *path, int flags);

/* Cuts it or fills it with zeros, and makes it safe to write to. */
void content_resize(Content *content, size_t size);
void content_release(Content *content);

struct stat content_status(const Content *content);

/* ---- descriptors.c ---- */

/* Writes out what the streams still hold, and ends all descriptors. */
void descriptors_end(void);
