/* Invented classes, for the tests and the fuzzer. Every submission in them counts as graded. */
#pragma once

#include "course/course.h"

/* The class in these downloads, each of which is given as its paths, with a line for each. */
Roster roster_of_paths(Strings downloads, const Gradebook *gradebook, const char *due);

/* A few students from each course system. */
Roster sample_class(const Gradebook *gradebook);

/* The fuzzer's entry points, in parsers/. */
void parse_adjustments(const uint8_t *bytes, size_t size);
void parse_gradebook(const uint8_t *bytes, size_t size);
