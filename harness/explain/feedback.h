/* Turns a judgement into a result that a beginner can act on. This folder runs nothing: all that it
 * says comes from the outcomes and the evidence that it is given. */
#pragma once

#include "diagnose/diagnose.h"
#include "explain/result.h"

/* The result of the selected functions, with the notes that cost no points. */
AssignmentResult explain_assignment(const Judgement *judgement);
