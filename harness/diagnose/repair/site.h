/* What the finders share: questions about the text around an error, and making a change. */
#pragma once

#include "diagnose/repair/edit.h"

/* `region_start` is the offset at which the broken function or declaration begins. */
ErrorSite error_site_of(const Build *build, const Outline *outline, const Diagnostic *error,
                        size_t region_start);

/* Adds a change that is marked at its start, and returns it for the caller to fill in further. */
TextChange *propose(TextChanges *changes, size_t start, size_t end, const char *replacement);
TextChange *propose_for_token(TextChanges *changes, const ErrorSite *site, size_t index,
                              const char *replacement);
TextChange *propose_after_token(TextChanges *changes, const ErrorSite *site, size_t index,
                                const char *addition);

bool starts_its_line(const Outline *outline, size_t index);
bool ends_its_line(const Outline *outline, size_t index);

/* How far the line of that token is indented, in columns. */
int indentation_at(const Outline *outline, size_t index);

/* The offsets of the start of the line that holds an offset, and of its newline. */
size_t line_start(const Outline *outline, size_t offset);
size_t line_end(const Outline *outline, size_t offset);

/* How many tokens in the range are this word or sign. */
size_t count_tokens(const Outline *outline, TokenRange range, const char *text);

/* The number of a token's line, as text. */
const char *line_number_of(const Outline *outline, size_t index);
