/* Fills in the model from an assignment of version 1.0, written in C (contract/assignment.h). */
#pragma once

#include "contract/assignment.h"
#include "model/spec.h"

AssignmentSpec *spec_from_rows(const Assignment *rows);
