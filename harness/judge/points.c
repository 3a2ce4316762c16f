#include "judge/points.h"

#include <math.h>

static double rounded(double points) {
    return round(points * 100) / 100;
}

void award_credit(Finding *finding, bool is_right, const Entry *entry, const Rubric *rubric) {
    finding->credit = finding->verdict == VERDICT_PASS ? 1 : is_right ? rubric->memory_credit : 0;
    if (entry->breaks_restriction && finding->verdict == VERDICT_PASS) {
        finding->verdict = VERDICT_RESTRICTION;
    }
    if (entry->breaks_restriction && rubric->restriction_credit < finding->credit) {
        finding->credit = rubric->restriction_credit;
    }
}

/* A given function costs points only for a fault of its own. */
static bool is_deducted(const Entry *entry, const Finding *finding) {
    return finding->verdict != VERDICT_PASS && finding->verdict != VERDICT_NOT_STARTED &&
           !entry->is_blameless && !finding->lacks_stand_ins &&
           !(entry->is_stub && finding->unreplaced);
}

Points function_points(const Docket *docket, size_t function) {
    const Finding *finding = &docket->findings[function];
    double points = rounded(docket->rubric.points[function]);
    if (docket_function(docket, function)->is_given) {
        return (Points){0, is_deducted(&docket->entries[function], finding) ? points : 0};
    }
    return (Points){rounded(points * finding->credit), points};
}

Points assignment_points(const Docket *docket, FunctionSet selected) {
    Points total = {0};
    for (size_t i = 0; i < MAX_FUNCTIONS; i++) {
        if (selected & FUNCTION_BIT(i)) {
            Points points = function_points(docket, i);
            total = add_points(total, docket_function(docket, i)->is_given
                                          ? (Points){-points.max_score, 0}
                                          : points);
        }
    }
    return (Points){total.score > 0 ? total.score : 0, total.max_score};
}

Points add_points(Points a, Points b) {
    return (Points){rounded(a.score + b.score), rounded(a.max_score + b.max_score)};
}
