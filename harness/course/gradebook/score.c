/* The order is: the graded score, the late penalty, then the addition. A score that the instructor
 * set replaces all of that. Each part is rounded as it is shown, so that the parts add up. */
#include "course/gradebook/score.h"

#include <math.h>

const Submission *work_of(const Student *student) {
    while (student->adjustment.partner != NULL) {
        student = student->adjustment.partner;
    }
    return student->submission;
}

Lateness lateness_of_student(const Student *student) {
    while (student->adjustment.lateness == LATENESS_UNKNOWN &&
           student->adjustment.partner != NULL) {
        student = student->adjustment.partner;
    }
    if (student->adjustment.lateness != LATENESS_UNKNOWN || student->submission == NULL) {
        return student->adjustment.lateness;
    }
    return student->submission->lateness;
}

static double to_hundredths(double points) {
    return round(points * 100) / 100 + 0.0; /* adding 0.0 turns -0 into 0 */
}

Score score_of(const Student *student, double raw, double late_penalty) {
    const Adjustment *adjustment = &student->adjustment;
    const Submission *work = work_of(student);
    Score score = {.has_raw = work != NULL && work->status == STATUS_GRADED};
    if (score.has_raw) {
        score.raw = to_hundredths(raw);
    }
    score.has_final = adjustment->has_score || (score.has_raw && !adjustment->is_excused);
    if (!score.has_final) {
        return score;
    }

    if (adjustment->has_score) {
        score.final = to_hundredths(adjustment->score);
    } else {
        if (lateness_of_student(student) == LATENESS_LATE) {
            score.late_penalty = fmin(score.raw, to_hundredths(late_penalty));
        }
        score.final = to_hundredths(fmax(0, score.raw - score.late_penalty + adjustment->addition));
    }
    score.adjustment = to_hundredths(score.final - score.raw + score.late_penalty);
    return score;
}
