/* The files that the instructor gets, each written from the tally. */
#pragma once

#include "course/tally.h"

/* grades.csv */
Text grades_table(const Tally *tally);

/* One student's file in feedback/, and its path from the output folder. */
Text feedback_text(const Tally *tally, size_t student);
char *feedback_path(const Student *student);

/* index.html */
Text class_page(const Tally *tally);

/* What the terminal shows at the end. */
Text class_summary(const Tally *tally);
