/* Writes a model as C. */
#pragma once

#include "lab/lab.h"

/* A C file that defines the model with its adapters, and exports it. With STAND_INS defined, it
 * has the stand-ins of the student's form instead. It names nothing of the lab's except in strings,
 * so no name in a lab can clash with the harness's. */
const char *emit_assignment(const AssignmentSpec *spec, bool has_checks);
