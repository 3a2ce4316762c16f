/* Adjustments that are accepted must give scores from 0 up, whose parts add up. */
#include "course/course.h"
#include "tests/course_sample.h"
#include "tests/parsers/parsers.h"

#include <math.h>

void parse_adjustments(const uint8_t *bytes, size_t size) {
    Gradebook none = {0};
    Roster roster = sample_class(&none);
    Text file = {0};
    text_add_bytes(&file, bytes, size);
    Strings ignored = {0};
    if (adjustments_parse("a.csv", file, &roster, &ignored) != NULL) {
        return;
    }
    for (size_t i = 0; i < roster.students.count; i++) {
        Score score = score_of(&roster.students.items[i], 85, 10);
        double sum = score.raw - score.late_penalty + score.adjustment;
        REQUIRE(score.final >= 0 && isfinite(score.final));
        REQUIRE(!score.has_final || fabs(sum - score.final) < 0.001);
    }
}
