/* Writes page.html with the style, the class's data and the script put in. page.js describes the
 * data. Each student's feedback and code is a block of its own, which the page reads only when it
 * is opened, and which is in memory here only while it is written. */
#include "course/report/page.h"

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

static void add_marks(json_t *marks, const char *file, const json_t *assignment) {
    json_t *entries = assignment_entries(assignment);
    size_t i;
    json_t *entry;
    json_array_foreach(entries, i, entry) {
        const json_t *hint = json_object_get(entry, "hint");
        if (!equal(string_at(entry, "verdict"), "pass")) {
            add_mark(marks, file, entry, entry_name(entry), string_at(entry, "summary"));
            add_mark(marks, file, hint, entry_name(entry), string_at(hint, "text"));
        }
    }
    json_decref(entries);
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

static json_t *details_json(const Tally *tally, const Student *student, size_t room) {
    const char *whole = feedback_text(tally, student, READER_INSTRUCTOR).bytes;
    size_t feedback_room = room / 2;
    const char *feedback = lines_that_fit(whole, &feedback_room);
    room -= strlen(feedback);
    if (!equal(feedback, whole)) {
        feedback = format("%s\nThe rest is in %s.\n", feedback, feedback_path(student));
    }
    json_t *sources = json_array();
    const Submission *work = work_of(student);
    bool is_concealed = false;
    if (work != NULL && work->has_record) {
        is_concealed = json_object_size(tally->earned[work->index].concealed) > 0 &&
                       !tally->options->shows_hidden_cases;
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
    for (size_t i = 0; i < strings->count; i++) {
        json_array_append_new(list, json_string(strings->items[i]));
    }
    return list;
}

static json_t *place_json(const Submission *submission) {
    return submission != NULL ? json_integer((json_int_t)submission->index) : NULL;
}

static json_t *student_json(const Tally *tally, const Student *student) {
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
    if (student->person != NULL) {
        json_object_set_new(json, "logins", strings_json(&student->person->logins));
    }
    return json;
}

static json_t *submission_json(const Tally *tally, const Submission *submission) {
    const Earned *earned = &tally->earned[submission->index];
    json_t *json = json_pack("{ss ss ss}", "name", submission->name, "id", submission->id, "stem",
                             submission->stem);
    if (submission->status != STATUS_GRADED) {
        return json;
    }
    json_t *points = json_array();
    json_t *verdicts = json_array();
    for (size_t i = 0; i < tally->functions.count; i++) {
        const char *name = tally->functions.items[i].name;
        json_array_append_new(points, json_real(number_at(earned->points, name)));
        json_array_append_new(verdicts, json_string(string_at(earned->verdicts, name)));
    }
    json_object_update_new(json, json_pack("{so so sf}", "points", points, "verdicts", verdicts,
                                           "deductions", earned->deductions));
    return json;
}

static json_t *student_place(const Tally *tally, const Student *student) {
    return student != NULL ? json_integer(student - tally->roster->students.items) : NULL;
}

static json_t *lists_json(const Tally *tally, const StudentList *lists) {
    json_t *all = json_array();
    for (const StudentList *list = lists; list < lists + LIST_COUNT; list++) {
        json_t *items = json_array();
        for (size_t i = 0; i < list->count; i++) {
            json_array_append_new(items, json_pack("{so ss}", "student",
                                                   student_place(tally, list->items[i].student),
                                                   "remark", list->items[i].remark));
        }
        json_array_append_new(all, json_pack("{ss ss* so}", "title", list->title, "explanation",
                                             list->explanation, "items", items));
    }
    return all;
}

static json_t *changes_json(const Tally *tally, const Changes *changes) {
    json_t *items = json_array();
    FOR_EACH (const Change *change, *changes) {
        json_array_append_new(items, json_pack("{so* ss ss}", "student",
                                               student_place(tally, change->student), "label",
                                               change->label, "remark", change->description));
    }
    return items;
}

static json_t *class_json(const Tally *tally, IdenticalGroups identical) {
    const Roster *roster = tally->roster;
    json_t *assignments = json_array();
    for (size_t i = 0; i < tally->assignments.count; i++) {
        json_array_append_new(assignments, json_string(tally->assignments.items[i].name));
    }
    json_t *functions = json_array();
    for (size_t i = 0; i < tally->functions.count; i++) {
        json_array_append_new(functions, json_string(tally->functions.items[i].name));
    }
    json_t *students = json_array();
    for (size_t i = 0; i < roster->students.count; i++) {
        json_array_append_new(students, student_json(tally, &roster->students.items[i]));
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
    size_t room = ROOM_FOR_CLASS / roster->students.count;
    if (room < LEAST_ROOM_EACH) {
        room = LEAST_ROOM_EACH;
    } else if (room > MOST_ROOM_EACH) {
        room = MOST_ROOM_EACH;
    }
    for (size_t i = 0; i < roster->students.count; i++) {
        MemoryMark *mark = memory_mark();
        write_data(page, format("details-%zu", i),
                   details_json(tally, &roster->students.items[i], room));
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

void publish_page(const Tally *tally, const StudentList *lists, const Changes *changes,
                  IdenticalGroups identical) {
    FILE *page = fopen(out_draft_path(), "we");
    if (page == NULL) {
        fault("cannot write index.html: %s", strerror(errno));
    }
    const char *rest = write_until(page, PAGE_HTML, "@STYLE@");
    fputs(PAGE_CSS, page);
    rest = write_until(page, rest, "@DATA@");
    json_t *data = class_json(tally, identical);
    json_object_set_new(data, "lists", lists_json(tally, lists));
    json_object_set_new(data, "changes", changes_json(tally, changes));
    write_data(page, "data", data);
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
