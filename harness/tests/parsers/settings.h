/* Describes the lab in tests/data/signatures/ with any text as its assignment.ini. */
#pragma once

#include "lab/lab.h"
#include "tests/parsers/parsers.h"

Parser parse_settings;

/* The model's `problem` is the mistake in the text, if there is one. */
AssignmentSpec *describe_sample_lab(const char *bytes, size_t size);
