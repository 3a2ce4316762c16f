/* Learns what can be known of each function without running it, by comparing the student's compiled
 * code and its debug information with those of the stubs. */
#pragma once

#include "submission/analyse/findings.h"
#include "submission/compile/build.h"

/* It may link the build's libraries again; see bridges.h. The caller closes analysis->debug. */
Analysis *analyse_build(Build *build);
