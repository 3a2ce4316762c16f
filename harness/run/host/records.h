/* What passes between tttgrade and a host: the program that loads a student's code for `make run`
 * or `make check`. Environment variables name the files, which hold these structs end to end. */
#pragma once

#include "run/probe/protocol.h"

#define LIBRARY_VARIABLE "TTTGRADE_LIBRARY"   /* the student's code */
#define ERRORS_VARIABLE "TTTGRADE_ERRORS"     /* gets an ErrorRecord for each error */
#define OUTCOMES_VARIABLE "TTTGRADE_OUTCOMES" /* gets a TestRecord for each test that was run */
#define SEALED_VARIABLE "TTTGRADE_SEALED"     /* is set if the code must run as in a probe */
#define TESTS_VARIABLE "TTTGRADE_TESTS"       /* the function of each test, with spaces between */

enum { TEST_NAME_SIZE = 256 };

/* The student's code can write these, so host_run checks them. */
typedef struct {
    char test[TEST_NAME_SIZE]; /* "winner::full_board", or "" outside a test */
    int32_t exit_status;       /* for ERROR_EXIT */
    RuntimeError error;
} ErrorRecord;

typedef enum { TEST_PASSED, TEST_FAILED, TEST_CRASHED, TEST_TIMED_OUT } TestOutcome;

typedef struct {
    char name[TEST_NAME_SIZE];
    char file[1024];
    int line; /* of the assertion that failed, or else of the test */
    TestOutcome outcome;
} TestRecord;
