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
