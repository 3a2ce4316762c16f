/* An assignment for the tests of table/, described by hand so that they need no compiler. */
#pragma once

#include "author/author.h"

/* bool is_leap(int year);
 * void sort(int values[], int count);           values = inout [count]
 * void reverse(char *to, const char *from);     to = out string[8]
 * bool parse(const char *text, long *value);    value = out when return
 * double mean(const float values[], int count); values = in [count]
 * enum grade grade_of(struct student who);      {char name[6]; short scores[3]; int count;}
 * void greet(char initial);                     prints = yes
 * int roll(int sides);                          checked by property
 * int best(const char *cells, char player);     on 2x2 boards of ".xo", whose letters are "012"
 */
AssignmentSpec *sample_lab(void);

/* A lab whose only function is main. */
AssignmentSpec *sample_program(void);

/* A lab whose only function is `int ask(int low)`, which prints, and reads a part of its input. */
AssignmentSpec *sample_reader(void);

/* The tables of a few cases of each function of that lab, with two hidden ones. */
TableFiles sample_tables(void);

/* Lists the call's answers, as registering its assignment would. */
void sample_list_answers(CallSpec *call);

/* Whether the two have the same cases with the same answers, in any order. */
bool have_same_cases(const AssignmentCases *a, const AssignmentCases *b);

/* Reads the files with the hidden cases. */
ReadTables sample_read(const AssignmentSpec *assignment, TableFiles files);

/* The files with one replaced or added. A NULL text removes it. */
TableFiles files_with(TableFiles files, const char *name, const char *text);

TableFiles files_written(WrittenTables written);

/* Aborts unless the readers keep their promises on these bytes. */
void parse_table(const uint8_t *bytes, size_t size);
