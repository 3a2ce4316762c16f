/* Finds the lines of the reference that no case reaches. */
#pragma once

#include "assemble/assemble.h"

/* The reference is compiled with these, into that object in the lab's work folder. */
#define COVERAGE_FLAGS "-fsanitize-coverage=trace-pc -ffunction-sections"
#define COVERED_OBJECT "record-reference.o"

void coverage_start(const char *library, uintptr_t load_address);

/* Only what runs while this is on counts: calls.c may use the reference to build its inputs. */
void coverage_switch(bool is_on);

/* A line of text for each file that has such lines. */
const char *coverage_notes(const Lab *lab, const char *library);
