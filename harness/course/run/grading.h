/* Grades a class's submissions. */
#pragma once

#include "course/import/submissions.h"
#include "course/options.h"

/* Leaves no submission waiting. A stored result that still holds is used again, and submissions
 * with the same files are graded once. It ends the program if the grader's setup is faulty. */
void grade_submissions(const Options *options, Submissions submissions);
