/* What cases/NAME/calls.c includes. That file defines make_cases, and makes the calls to try:
 *
 *     void make_cases(void) {
 *         CASE(is_leap(1900));
 *
 *         int values[] = {3, 1, 2};
 *         CASE(sort(values, 3));
 *     }
 *
 * It is ordinary C. It is linked with the reference and run once, and the reference's answers go
 * into the tables. hidden.c has the same form. drivers.c takes DRIVER from here. */
#pragma once

#include <stddef.h> /* NULL, which ends a board, an input or the files */

void make_cases(void);

/* Makes the call, and records its inputs and all its answers. The calls among its arguments are
 * not recorded. The same case twice counts once. */
#define CASE(...) TTTGRADE_RECORD(1, 0, #__VA_ARGS__, __VA_ARGS__)

/* A case that the grader makes that many times, for a PROPERTY in checks.c. Here it is made once.
 */
#define REPEAT(times, ...) TTTGRADE_RECORD(times, 1, #__VA_ARGS__, __VA_ARGS__)

/* The cases that follow are on this board: a character for each cell in reading order, with '.'
 * for a free one. NULL ends it. */
#define ON_BOARD(cells) tttgrade_on_board(cells, __FILE__, __LINE__)

/* Runs main with these strings as its arguments, or with none, and records all its answers. */
#define RUN(...)                                                                                   \
    tttgrade_run((const char *[]){0, __VA_ARGS__}, TTTGRADE_COUNT(__VA_ARGS__), __FILE__, __LINE__)

/* The standard input of the cases that follow. The text is copied. NULL ends it. */
#define ON_INPUT(text) tttgrade_on_input(text, __FILE__, __LINE__)

/* One more file in the current folder of the cases that follow. ON_FILE(NULL, NULL) ends all. */
#define ON_FILE(name, text) tttgrade_on_file(name, text, __FILE__, __LINE__)

/* The runs that follow are graded under this name, which is written in quotes. */
#define PART(name) tttgrade_part(name, __FILE__, __LINE__)

/* Another right result for the last case, whose result is an integer, a character or an enum. */
#define ALSO_ACCEPT(value) tttgrade_also_accept((long long)(value), __FILE__, __LINE__)

/* Goes before the definition of a driver, and names the function that its cases count toward:
 *
 *     DRIVER(list_pop) int pop_after_two(int first, int second) { ... }
 */
#define DRIVER(function)

/* What the macros call. The frame's address tells the call in a CASE from those that it leads to.
 */
#define TTTGRADE_RECORD(times, is_repeat, text, ...)                                               \
    do {                                                                                           \
        tttgrade_begin_case(text, __builtin_frame_address(0), __FILE__, __LINE__);                 \
        (void)(__VA_ARGS__);                                                                       \
        tttgrade_end_case((long long)(times), is_repeat);                                          \
    } while (0)

#define TTTGRADE_COUNT(...) ((int)(sizeof(const char *[]){0, __VA_ARGS__} / sizeof(char *)) - 1)

void tttgrade_run(const char *const *after_first, int count, const char *file, int line);
void tttgrade_on_input(const char *text, const char *file, int line);
void tttgrade_on_file(const char *name, const char *text, const char *file, int line);
void tttgrade_part(const char *name, const char *file, int line);
void tttgrade_begin_case(const char *text, const void *frame, const char *file, int line);
void tttgrade_end_case(long long times, int is_repeat);
void tttgrade_on_board(const char *cells, const char *file, int line);
void tttgrade_also_accept(long long value, const char *file, int line);
