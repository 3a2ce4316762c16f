/* The Criterion suite that grades a submission. It has one test for each function:
 *
 *     Test(base3, winner) {
 *         test_function("base3", "winner");
 *     }
 *
 * The build writes those lines to build/suite/tests.c, from the assignments' headers.
 * `make suite` runs the suite with Criterion's own output, and `make grade` runs it quietly. */
#pragma once

#include <criterion/criterion.h>

void test_function(const char *assignment_name, const char *function_name);

/* Names a file to which the suite writes how many tests passed and failed. */
#define SUITE_COUNTS_VARIABLE "TTTGRADE_COUNTS"
