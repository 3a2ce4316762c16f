/* From outcomes to points. */
#include "judge/internal.h"

#include <math.h>

static double rounded(double points) {
    return round(points * 100) / 100;
}

void award_credit(Outcome *outcome, const FunctionInput *function, const Rubric *rubric) {
    if (outcome->verdict == VERDICT_PASS) {
        outcome->credit = 1;
    } else if (outcome->has_right_answers) {
        outcome->credit = rubric->memory_credit;
    } else {
        outcome->credit = 0;
    }
    if (function->breaks_restriction) {
        outcome->credit = fmin(outcome->credit, rubric->restriction_credit);
        if (outcome->verdict == VERDICT_PASS) {
            outcome->verdict = VERDICT_RESTRICTION;
        }
    }
}

/* A given function costs points only for a fault of its own. */
static bool is_deducted(const FunctionInput *function, const Outcome *outcome) {
    if (outcome->verdict == VERDICT_PASS || outcome->verdict == VERDICT_NOT_STARTED) {
        return false;
    }
    bool fails_through_a_helper = function->is_stub && outcome->unreplaced != 0;
    return !function->is_blameless && !outcome->lacks_stand_ins && !fails_through_a_helper;
}

Points function_points(const JudgeInput *input, size_t function, const Outcome *outcome) {
    double points = rounded(input->rubric.points[function]);
    if (input->assignment->functions[function].is_given) {
        return (Points){0, is_deducted(&input->functions[function], outcome) ? points : 0};
    }
    return (Points){rounded(points * outcome->credit), points};
}

Points assignment_points(const JudgeInput *input, const Outcome *outcomes) {
    Points total = {0};
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        if (!set_has(input->selected, i)) {
            continue;
        }
        Points points = function_points(input, i, &outcomes[i]);
        if (input->assignment->functions[i].is_given) {
            points = (Points){-points.max_score, 0};
        }
        total = add_points(total, points);
    }
    total.score = fmax(total.score, 0);
    return total;
}

Points add_points(Points a, Points b) {
    return (Points){rounded(a.score + b.score), rounded(a.max_score + b.max_score)};
}

Points deduct_points(Points total, double points) {
    return (Points){fmax(rounded(total.score - points), 0), total.max_score};
}

double points_of_amount(Amount amount, double max_score) {
    return rounded(amount.is_share ? amount.number * max_score : amount.number);
}
