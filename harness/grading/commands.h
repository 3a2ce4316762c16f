/* What tttgrade can do besides the commands in grader.h. Each has a file of its own name. */
#pragma once

#include "grading/options.h"

ExitStatus run_batch(const Options *options);
ExitStatus run_suite(const Options *options);
ExitStatus run_check(const Options *options);
ExitStatus run_original(const Options *options);
ExitStatus run_example_test(const Options *options);

/* run.c. Returns the exit status of the student's program. */
int run_main(const Options *options);
