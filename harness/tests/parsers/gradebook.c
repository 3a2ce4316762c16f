/* In a gradebook that is accepted, each person is on the roster once, only grades change, and the
 * filled file reads back as it was filled. */
#include "course/course.h"
#include "tests/course_sample.h"
#include "tests/parsers/parsers.h"

static bool is_left_empty(const CsvRow *row) {
    for (size_t column = 0; column < row->cells.count; column++) {
        if (!row->cells.items[column].is_dropped && *row->cells.items[column].text != '\0') {
            return false;
        }
    }
    return true;
}

static void require_only_grades_changed(const Gradebook *before, const CsvDocument *after) {
    REQUIRE(after->error == NULL);
    size_t r = 0;
    FOR_EACH (const CsvRow *row, before->document.rows) {
        if (is_left_empty(row)) {
            continue;
        }
        REQUIRE(r < after->rows.count);
        size_t kept = 0;
        for (size_t column = 0; column < row->cells.count; column++) {
            if (row->cells.items[column].is_dropped) {
                REQUIRE(column != before->layout.grade_column &&
                        column != before->layout.id_column);
                continue;
            }
            REQUIRE(
                equal(csv_cell_text(row, column), csv_cell_text(&after->rows.items[r], kept++)));
            REQUIRE(!row->cells.items[column].is_changed || column == before->layout.grade_column ||
                    *row->cells.items[column].text == '\0');
        }
        r++;
    }
    REQUIRE(r == after->rows.count);
}

static void fill_and_read_back(Gradebook *gradebook) {
    Roster roster = sample_class(gradebook);
    size_t matched = 0;
    FOR_EACH (Student *student, roster.students) {
        student->score = score_of(student, 85, 10);
        matched += student->person != NULL;
    }
    REQUIRE(matched == gradebook->people.count);
    gradebook_fill(gradebook, &roster, 100);
    Text filled = csv_document_bytes(&gradebook->document);
    CsvDocument again = csv_document_read(filled.bytes, filled.size);
    /* Both are judged from the content, of which some columns have been left out. */
    if (again.separator == gradebook->document.separator &&
        equal(again.encoding, gradebook->document.encoding)) {
        require_only_grades_changed(gradebook, &again);
    }
}

void parse_gradebook(const uint8_t *bytes, size_t size) {
    static const char *const TITLES[] = {"A1", "Grade"};
    Text file = {0};
    text_add_bytes(&file, bytes, size);
    for (size_t i = 0; i < COUNT_OF(TITLES); i++) {
        Gradebook gradebook;
        if (gradebook_parse("g.csv", file, TITLES[i], &gradebook) == NULL) {
            fill_and_read_back(&gradebook);
        }
    }
}
