/* grades.csv: a row for each student, and a column for each function. */
#pragma once

#include "course/report/tally.h"

Text grades_table(const Tally *tally);
