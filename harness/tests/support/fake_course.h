/* Runs tttcourse with data/course/fake-tttgrade, which gives a file that holds "85" 85 points. */
#pragma once

#include "tests/support.h"

/* Writes in/PATH with this one line. */
void upload(const char *path, const char *line);

/* Puts tttcourse and the fake grader in $T/bin. The two below do this by themselves. */
void install_fake_grader(void);

/* Runs `tttcourse --submissions in --out out ARGUMENTS` in $T. */
Ran try_course(const char *arguments);

/* The same, asserting that it succeeds. Returns its output. */
char *run_course(const char *arguments);

/* Copies harness/tests/data/NAME to $T/TO. */
void copy_sample(const char *name, const char *to);

/* Some columns of grades.csv, as in "1,2", with a space after each student. */
const char *grades_columns(const char *numbers);

/* Each file of feedback.zip as "== name", and then its content. A zip inside it is listed in its
 * place. */
const char *feedback_zip(void);

/* What index.html draws the class from. */
json_t *page_data(void);
