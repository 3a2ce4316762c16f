/* What an instructor may want to know of a solution as a whole. None of it changes a grade. */
#pragma once

#include "submission/analyse/findings.h"

/* Fills in static_bytes, table_remark and fingerprint, once each function has been analysed. */
void analyse_whole_solution(Analysis *analysis);
