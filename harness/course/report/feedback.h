/* What each student is told, and the notes beside their score. */
#pragma once

#include "course/report/tally.h"

/* The path of a student's file, from the output folder. */
char *feedback_path(const Student *student);

/* The content of that file. */
Text feedback_text(const Tally *tally, const Student *student);

/* What a whole team may read: nothing in it comes from one member's adjustments. */
Text team_feedback_text(const Tally *tally, const Submission *submission);

/* One line for the instructor, with what the student is told beside the score, and more. */
char *instructor_note(const Tally *tally, const Student *student);
