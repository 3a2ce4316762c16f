/* The Criterion suite that grades a submission. It has one test for each function, such as
 * base3::winner. `make suite` runs it with Criterion's own output, and `make grade` runs it
 * quietly.
 */
#pragma once

#include "lab/lab.h"

#include <criterion/criterion.h>

/* The body of each test. */
void test_function(const AssignmentSpec *assignment, size_t function);

/* The labs to make tests for, with spaces between them. */
#define SUITE_LABS_VARIABLE "TTTGRADE_LABS"

/* Names a file to which the suite writes how many tests passed and failed. */
#define SUITE_COUNTS_VARIABLE "TTTGRADE_COUNTS"
