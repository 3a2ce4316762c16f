/* What each student is told, and the notes beside their score. */
#pragma once

#include "course/report/tally.h"

/* The path of a student's file, from the output folder. */
char *feedback_path(const Student *student);

/* The instructor sees the hidden cases. A student does only once the options release them. */
typedef enum { READER_STUDENT, READER_INSTRUCTOR } Reader;

Text feedback_text(const Tally *tally, const Student *student, Reader reader);

/* What a whole team may read: nothing in it comes from one member's adjustments. */
Text team_feedback_text(const Tally *tally, const Submission *submission);

/* One line for the instructor, with what the student is told beside the score, and more. */
char *instructor_note(const Tally *tally, const Student *student);
