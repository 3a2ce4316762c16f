/* What passes between tttgrade and a host: the program that loads a student's code for `make run`
 * or `make check`. Environment variables name the files, which hold these structs end to end. */
#pragma once

#include "probe/protocol.h"

#define LIBRARY_VARIABLE "TTTGRADE_LIBRARY"   /* the student's code */
#define ERRORS_VARIABLE "TTTGRADE_ERRORS"     /* gets an ErrorRecord for each error */
#define OUTCOMES_VARIABLE "TTTGRADE_OUTCOMES" /* gets a TestRecord for each test that was run */

enum { TEST_NAME_SIZE = 256 };

typedef struct {
    char test[TEST_NAME_SIZE]; /* "winner::full_board", or "" outside a test */
    int32_t process;           /* whose number ends the name of the sanitizers' log */
    int32_t exit_status;       /* for ERROR_EXIT */
    RuntimeError error;        /* for a leak, only the log says where */
} ErrorRecord;

typedef enum { TEST_PASSED, TEST_FAILED, TEST_CRASHED, TEST_TIMED_OUT } TestOutcome;

typedef struct {
    char name[TEST_NAME_SIZE];
    char file[1024];
    int line; /* of the assertion that failed, or else of the test */
    TestOutcome outcome;
} TestRecord;
