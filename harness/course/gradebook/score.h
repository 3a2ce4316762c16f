/* From the score that a submission earned to a student's final score. */
#pragma once

#include "course/gradebook/roster.h"

/* Where there is a final score, it equals raw - late_penalty + adjustment. */
typedef struct {
    bool has_raw; /* the work that counts was graded */
    bool has_final;
    double raw;
    double late_penalty;
    double adjustment;
    double final;
} Score;

/* The submission that counts for a student: their partner's, their own, their team's, or NULL. */
const Submission *work_of(const Student *student);

/* The adjustments' word on it, or else the partner's lateness, or else the download's. */
Lateness lateness_of_student(const Student *student);

/* `raw` is what the student's work earned, if it was graded. `late_penalty` is in points. */
Score score_of(const Student *student, double raw, double late_penalty);
