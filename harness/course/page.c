/* index.html: the whole class in one file, which needs no network.
 *
 * It is page.html with the style, the class's data and the script put in. page.js describes the
 * data. Each student's feedback and code is a block of its own, which the page reads only when it
 * is opened, and which is in memory here only while it is written. */
#include "course/internal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The page's room for feedback and code is shared equally, so that a large class still opens
 * quickly. What does not fit is in feedback/ and sources/. */
enum { ROOM_FOR_CLASS = 48 << 20, LEAST_ROOM_EACH = 16 << 10, MOST_ROOM_EACH = 512 << 10 };

#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"harness/course/" file "\"\n"               \
            ".byte 0\n.popsection");                                                               \
    extern const char(name)[] __attribute__((visibility("hidden")))

EMBED(PAGE_HTML, "page.html");
EMBED(PAGE_CSS, "page.css");
EMBED(PAGE_JS, "page.js");

/* Writes JSON as a data block, and releases it. With no "<" in it, nothing can end the block. */
static void write_data(FILE *page, const char *id, json_t *value) {
    char *json = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(10));
    if (json == NULL) {
        fault("cannot write the page's data as JSON");
    }
    fprintf(page, "<script id=\"%s\" type=\"application/json\">", id);
    for (const char *at = json; *at != '\0';) {
        at += fwrite(at, 1, strcspn(at, "<"), page);
        if (ferror(page)) {
            break;
        }
        if (*at == '<') {
            fputs("\\u003c", page);
            at++;
        }
    }
    fputs("</script>\n", page);
    free(json);
    json_decref(value);
}

/* The whole lines of `text` that fit in `*room`, which shrinks by their size. */
static const char *lines_that_fit(const char *text, size_t *room) {
    size_t size = strlen(text);
    if (size > *room) {
        const char *last_end = memrchr(text, '\n', *room);
        size = last_end != NULL ? (size_t)(last_end - text) + 1 : 0;
    }
    *room -= size;
    return copy_of(text, size);
}

static void add_mark(json_t *marks, const char *file, const json_t *place, const char *function,
                     const char *text) {
    if (equal(string_at(place, "file"), file) && number_at(place, "line") > 0) {
        json_array_append_new(marks, json_pack("{sO ss}", "line", json_object_get(place, "line"),
                                               "text", format("%s: %s", function, text)));
    }
}

static void add_marks(json_t *marks, const char *file, const json_t *assignment) {
    for (size_t i = 0; i < record_entry_count(assignment); i++) {
        const json_t *entry = record_entry(assignment, i);
        const json_t *hint = json_object_get(entry, "hint");
        if (!equal(string_at(entry, "verdict"), "pass")) {
            add_mark(marks, file, entry, entry_name(entry), string_at(entry, "summary"));
            add_mark(marks, file, hint, entry_name(entry), string_at(hint, "text"));
        }
    }
}

static json_t *source_json(const json_t *record, const json_t *source, size_t *room) {
    const char *name = string_at(source, "name");
    json_t *marks = json_array();
    size_t i;
    json_t *assignment;
    json_array_foreach(record_assignments(record), i, assignment) {
        add_marks(marks, name, assignment);
    }
    Text bytes = source_bytes(source);
    const char *whole = printable_lines(decode_text(bytes.bytes, bytes.size).bytes);
    const char *shown = lines_that_fit(whole, room);
    return json_pack("{ss ss sb so}", "name", name, "text", shown, "is_cut", !equal(shown, whole),
                     "marks", marks);
}

static json_t *details_json(const ClassResults *results, const Student *student, size_t room) {
    const char *whole = feedback_text(results, student, FOR_INSTRUCTOR).bytes;
    size_t feedback_room = room / 2;
    const char *feedback = lines_that_fit(whole, &feedback_room);
    room -= strlen(feedback);
    if (!equal(feedback, whole)) {
        feedback = format("%s\nThe rest is in %s.\n", feedback, feedback_path(student));
    }
    json_t *sources = json_array();
    const Handin *work = work_of(student);
    bool is_concealed = false;
    if (work != NULL && work->has_record) {
        is_concealed = work->earned.has_hidden_cases && !results->options->shows_hidden_cases;
        json_t *record = record_load(work);
        size_t i;
        json_t *source;
        json_array_foreach(json_object_get(record, "sources"), i, source) {
            json_array_append_new(sources, source_json(record, source, &room));
        }
        json_decref(record);
    }
    return json_pack("{ss sb so}", "feedback", feedback, "is_concealed", is_concealed, "sources",
                     sources);
}

static json_t *strings_json(const Strings *strings) {
    json_t *list = json_array();
    FOR_EACH (const char *string, *strings) {
        json_array_append_new(list, json_string(string));
    }
    return list;
}

static json_t *place_json(const Handin *submission) {
    return submission != NULL ? json_integer((json_int_t)submission->index) : NULL;
}

static json_t *student_json(const Student *student) {
    const StudentScore *score = &student->score;
    json_t *json =
        json_pack("{ss ss ss ss ss so* so* ss}", "name", student->name, "id", student->id, "key",
                  printable_line(student->key), "status", status_name(student), "late",
                  lateness_name(student), "own", place_json(student->submission), "work",
                  place_json(work_of(student)), "note", instructor_note(student));
    if (is_reported(student)) {
        json_object_set_new(json, "file", json_string(feedback_path(student)));
    }
    if (score->has_final) {
        json_object_update_new(json,
                               json_pack("{sf sf sf}", "score", score->final, "late_penalty",
                                         score->late_penalty, "adjustment", score->adjustment));
    }
    if (student->person != NULL) {
        json_object_set_new(json, "logins", strings_json(&student->person->logins));
    }
    return json;
}

static json_t *submission_json(const ClassResults *results, const Handin *submission) {
    const Earned *earned = &submission->earned;
    json_t *json = json_pack("{ss ss ss}", "name", submission->name, "id", submission->id, "stem",
                             submission->stem);
    if (submission->status != STATUS_GRADED) {
        return json;
    }
    json_t *points = json_array();
    json_t *verdicts = json_array();
    FOR_EACH (const char *function, results->functions) {
        EarnedPoints won = earned_points(earned, function);
        json_array_append_new(points, json_real(won.points));
        json_array_append_new(verdicts, json_string(won.verdict));
    }
    json_object_update_new(json, json_pack("{so so sf}", "points", points, "verdicts", verdicts,
                                           "deductions", earned->deductions));
    return json;
}

static json_t *student_place(const ClassResults *results, const Student *student) {
    return student != NULL ? json_integer(student - results->roster->students.items) : NULL;
}

static json_t *lists_json(const ClassResults *results) {
    json_t *all = json_array();
    for (const FollowUp *list = FOLLOW_UPS; list->title != NULL; list++) {
        json_t *items = json_array();
        FOR_EACH (const Student *student, results->roster->students) {
            const char *remark = list->remark_on(student);
            if (remark != NULL) {
                json_array_append_new(items,
                                      json_pack("{so ss}", "student",
                                                student_place(results, student), "remark", remark));
            }
        }
        json_array_append_new(all, json_pack("{ss ss* so}", "title", list->title, "explanation",
                                             list->explanation, "items", items));
    }
    return all;
}

static json_t *changes_json(const ClassResults *results) {
    json_t *items = json_array();
    FOR_EACH (const ScoreChange *change, results->changes) {
        json_array_append_new(items, json_pack("{so* ss ss}", "student",
                                               student_place(results, change->student), "label",
                                               change->label, "remark", change->description));
    }
    return items;
}

static json_t *identical_json(const ClassResults *results) {
    json_t *groups = json_array();
    FOR_EACH (const IdenticalGroup *group, results->identical) {
        json_t *places = json_array();
        FOR_EACH (const Handin *submission, group->submissions) {
            json_array_append_new(places, place_json(submission));
        }
        json_array_append_new(
            groups, json_pack("{ss so}", "assignment", group->assignment, "submissions", places));
    }
    return groups;
}

static json_t *class_json(const ClassResults *results) {
    const Roster *roster = results->roster;
    json_t *assignments = json_array();
    FOR_EACH (const ClassAssignment *assignment, results->assignments) {
        json_array_append_new(assignments, json_string(assignment->name));
    }
    json_t *students = json_array();
    FOR_EACH (const Student *student, roster->students) {
        json_array_append_new(students, student_json(student));
    }
    json_t *submissions = json_array();
    FOR_EACH (const Handin *submission, roster->submissions) {
        json_array_append_new(submissions, submission_json(results, submission));
    }
    return json_pack("{sf so so so so so sO so so}", "max_score", results->max_score, "assignments",
                     assignments, "functions", strings_json(&results->functions), "students",
                     students, "submissions", submissions, "identical", identical_json(results),
                     "mistakes", results->mistakes, "lists", lists_json(results), "changes",
                     changes_json(results));
}

static void write_details(FILE *page, const ClassResults *results) {
    const Roster *roster = results->roster;
    size_t room = ROOM_FOR_CLASS / roster->students.count;
    if (room < LEAST_ROOM_EACH) {
        room = LEAST_ROOM_EACH;
    } else if (room > MOST_ROOM_EACH) {
        room = MOST_ROOM_EACH;
    }
    for (size_t i = 0; i < roster->students.count; i++) {
        MemoryMark *mark = memory_mark();
        write_data(page, format("details-%zu", i),
                   details_json(results, &roster->students.items[i], room));
        memory_release(mark);
    }
}

/* Writes the template up to a marker, and returns what follows that. */
static const char *write_until(FILE *page, const char *template, const char *marker) {
    const char *at = strstr(template, marker);
    if (at == NULL) {
        fault("page.html lacks %s", marker);
    }
    fwrite(template, 1, (size_t)(at - template), page);
    return at + strlen(marker);
}

void publish_page(const ClassResults *results) {
    FILE *page = fopen(out_draft_path(), "we");
    if (page == NULL) {
        fault("cannot write index.html: %s", strerror(errno));
    }
    const char *rest = write_until(page, PAGE_HTML, "@STYLE@");
    fputs(PAGE_CSS, page);
    rest = write_until(page, rest, "@DATA@");
    write_data(page, "data", class_json(results));
    write_details(page, results);
    rest = write_until(page, rest, "@SCRIPT@");
    fputs(PAGE_JS, page);
    fputs(rest, page);
    bool has_failed = ferror(page);
    if (fclose(page) != 0 || has_failed) {
        fault("cannot write index.html: %s", strerror(errno));
    }
    out_publish_draft("index.html");
}
