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
    if (adjustments_parse("a.csv", file, &roster) != NULL) {
        return;
    }
    FOR_EACH (Student *student, roster.students) {
        StudentScore score = score_of(student, 85, 10);
        double sum = score.raw - score.late_penalty + score.adjustment;
        REQUIRE(score.final >= 0 && isfinite(score.final));
        REQUIRE(!score.has_final || fabs(sum - score.final) < 0.001);
    }
}
