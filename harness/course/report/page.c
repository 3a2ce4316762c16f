/* Writes page.html with the style, the class's data and the script put in. page.js describes the
 * data. Each student's feedback and code is a block of its own, which the page reads only when it
 * is opened, and which is in memory here only while it is written. */
#include "course/report/page.h"

#include "course/gradebook/fill.h"
#include "course/report/feedback.h"
#include "course/run/out.h"
#include "course/run/sources.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The page's room for feedback and code is shared equally, so that a large class still opens
 * quickly. What does not fit is in feedback/ and sources/. */
enum { ROOM_FOR_CLASS = 48 << 20, LEAST_ROOM_EACH = 16 << 10, MOST_ROOM_EACH = 512 << 10 };

#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"harness/course/report/" file "\"\n"        \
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

static void add_marks(json_t *marks, const char *file, const json_t *functions,
                      const char *name_key) {
    size_t i;
    json_t *function;
    json_array_foreach(functions, i, function) {
        const char *name = string_at(function, name_key);
        const json_t *hint = json_object_get(function, "hint");
        if (!equal(string_at(function, "verdict"), "pass")) {
            add_mark(marks, file, function, name, string_at(function, "summary"));
            add_mark(marks, file, hint, name, string_at(hint, "text"));
        }
    }
}

static json_t *source_json(const json_t *record, const json_t *source, size_t *room) {
    const char *name = string_at(source, "name");
    json_t *marks = json_array();
    size_t i;
    json_t *assignment;
    json_array_foreach(record_assignments(record), i, assignment) {
        add_marks(marks, name, json_object_get(assignment, "functions"), "name");
        add_marks(marks, name, json_object_get(assignment, "deductions"), "function");
    }
    Text bytes = source_bytes(source);
    const char *whole = printable_lines(decode_text(bytes.bytes, bytes.size).bytes);
    const char *shown = lines_that_fit(whole, room);
    return json_pack("{ss ss sb so}", "name", name, "text", shown, "is_cut", !equal(shown, whole),
                     "marks", marks);
}

static json_t *details_json(const Tally *tally, const Student *student, size_t room) {
    const char *whole = feedback_text(tally, student).bytes;
    size_t feedback_room = room / 2;
    const char *feedback = lines_that_fit(whole, &feedback_room);
    room -= strlen(feedback);
    if (!equal(feedback, whole)) {
        feedback = format("%s\nThe rest is in %s.\n", feedback, feedback_path(student));
    }
    json_t *sources = json_array();
    if (tally_earned(tally, student) != NULL) {
        json_t *record = record_load(work_of(student));
        size_t i;
        json_t *source;
        json_array_foreach(json_object_get(record, "sources"), i, source) {
            json_array_append_new(sources, source_json(record, source, &room));
        }
        json_decref(record);
    }
    return json_pack("{ss so}", "feedback", feedback, "sources", sources);
}

static json_t *strings_json(const Strings *strings) {
    json_t *list = json_array();
    for (size_t i = 0; i < strings->count; i++) {
        json_array_append_new(list, json_string(strings->items[i]));
    }
    return list;
}

static json_t *place_json(const Submission *submission) {
    return submission != NULL ? json_integer((json_int_t)submission->index) : NULL;
}

static json_t *student_json(const Tally *tally, const Gradebook *gradebook,
                            const Student *student) {
    const Score *score = tally_score(tally, student);
    json_t *json =
        json_pack("{ss ss ss ss ss so* so* ss}", "name", student->name, "id", student->id, "key",
                  printable_line(student->key), "status", status_name(tally, student), "late",
                  lateness_name(student), "own", place_json(student->submission), "work",
                  place_json(work_of(student)), "note", instructor_note(tally, student));
    if (is_reported(student)) {
        json_object_set_new(json, "file", json_string(feedback_path(student)));
    }
    if (score->has_final) {
        json_object_update_new(json,
                               json_pack("{sf sf sf}", "score", score->final, "late_penalty",
                                         score->late_penalty, "adjustment", score->adjustment));
    }
    const Person *person = student->person;
    if (person != NULL) {
        json_object_set_new(json, "person",
                            json_pack("{ss ss so sb}", "name", person->name, "id", person->id,
                                      "logins", strings_json(&person->logins), "is_exempt",
                                      is_exempt(gradebook, person)));
    }
    return json;
}

static json_t *submission_json(const Tally *tally, const Submission *submission) {
    const Earned *earned = &tally->earned[submission->index];
    json_t *json = json_pack("{ss ss sb}", "name", submission->name, "stem", submission->stem,
                             "is_empty", submission->is_empty);
    if (submission->status != STATUS_GRADED) {
        return json;
    }
    json_t *points = json_array();
    json_t *verdicts = json_array();
    for (size_t i = 0; i < tally->function_count; i++) {
        const char *name = tally->functions[i].name;
        json_array_append_new(points, json_real(number_at(earned->points, name)));
        json_array_append_new(verdicts, json_string(string_at(earned->verdicts, name)));
    }
    json_object_update_new(json, json_pack("{so so sf sb so so}", "points", points, "verdicts",
                                           verdicts, "deductions", earned->deductions, "is_started",
                                           earned->is_started, "left_out",
                                           strings_json(&earned->left_out), "notes",
                                           strings_json(&earned->instructor_notes)));
    return json;
}

static json_t *class_json(const Tally *tally, const Gradebook *gradebook,
                          IdenticalGroups identical) {
    const Roster *roster = tally->roster;
    json_t *assignments = json_array();
    for (size_t i = 0; i < tally->assignment_count; i++) {
        json_array_append_new(assignments, json_string(tally->assignments[i].name));
    }
    json_t *functions = json_array();
    for (size_t i = 0; i < tally->function_count; i++) {
        json_array_append_new(functions, json_string(tally->functions[i].name));
    }
    json_t *students = json_array();
    for (size_t i = 0; i < roster->count; i++) {
        json_array_append_new(students, student_json(tally, gradebook, &roster->students[i]));
    }
    json_t *submissions = json_array();
    for (size_t i = 0; i < roster->submissions.count; i++) {
        json_array_append_new(submissions, submission_json(tally, roster->submissions.items[i]));
    }
    json_t *groups = json_array();
    for (size_t i = 0; i < identical.count; i++) {
        json_array_append_new(groups, json_pack("{ss so}", "assignment",
                                                identical.items[i].assignment, "submissions",
                                                places_json(&identical.items[i].submissions)));
    }
    return json_pack("{sf so so so so so sO}", "max_score", tally->max_score, "assignments",
                     assignments, "functions", functions, "students", students, "submissions",
                     submissions, "identical", groups, "mistakes", tally->mistakes);
}

static void write_details(FILE *page, const Tally *tally) {
    const Roster *roster = tally->roster;
    size_t room = ROOM_FOR_CLASS / roster->count;
    if (room < LEAST_ROOM_EACH) {
        room = LEAST_ROOM_EACH;
    } else if (room > MOST_ROOM_EACH) {
        room = MOST_ROOM_EACH;
    }
    for (size_t i = 0; i < roster->count; i++) {
        MemoryMark *mark = memory_mark();
        write_data(page, format("details-%zu", i), details_json(tally, &roster->students[i], room));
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

void publish_page(const Tally *tally, const Gradebook *gradebook, IdenticalGroups identical) {
    FILE *page = fopen(out_draft_path(), "we");
    if (page == NULL) {
        fault("cannot write index.html: %s", strerror(errno));
    }
    const char *rest = write_until(page, PAGE_HTML, "@STYLE@");
    fputs(PAGE_CSS, page);
    rest = write_until(page, rest, "@DATA@");
    write_data(page, "data", class_json(tally, gradebook, identical));
    write_details(page, tally);
    rest = write_until(page, rest, "@SCRIPT@");
    fputs(PAGE_JS, page);
    fputs(rest, page);
    bool has_failed = ferror(page);
    if (fclose(page) != 0 || has_failed) {
        fault("cannot write index.html: %s", strerror(errno));
    }
    out_publish_draft("index.html");
}
