/* Moodle takes feedback.txt in each student's folder. Canvas takes a file under the name of the
 * student's own upload, and shows it under that name, so its content must suit that name. */
#include "course/report/feedback_zip.h"

#include "base/base.h"
#include "course/report/feedback.h"
#include "course/run/out.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

enum {
    ARCHIVE_OVERHEAD = 65536,
    FILE_TIME = 1000000000, /* fixed, so that the same feedback gives the same zip */
};

static void check(struct archive *archive, la_ssize_t status) {
    if (status < 0 && status != ARCHIVE_WARN) {
        fault("cannot write feedback.zip: %s", strerror(archive_errno(archive)));
    }
}

static void add_file(struct archive *archive, const char *name, Text content) {
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)content.size);
    archive_entry_set_mtime(entry, FILE_TIME, 0);
    check(archive, archive_write_header(archive, entry));
    check(archive, archive_write_data(archive, content.bytes, content.size));
    archive_entry_free(entry);
}

static void close_archive(struct archive *archive) {
    check(archive, archive_write_close(archive));
    archive_write_free(archive);
}

/* An archive of the kind that `name` says, holding feedback.txt. It is a zip if there is no writer
 * for that kind, as for rar. */
static Text as_archive(const char *name, Text feedback) {
    struct archive *archive = archive_write_new();
    if (archive_write_set_format_filter_by_ext_def(archive, lower_case(name), ".zip") < 0) {
        fault("cannot make an archive like %s", name);
    }
    archive_write_set_filter_option(archive, "gzip", "timestamp", NULL);
    archive_write_set_bytes_in_last_block(archive, 1);
    size_t capacity = 2 * feedback.size + ARCHIVE_OVERHEAD;
    Text packed = {.bytes = allocate(capacity), .capacity = capacity};
    check(archive, archive_write_open_memory(archive, packed.bytes, capacity, &packed.size));
    add_file(archive, "feedback.txt", feedback);
    close_archive(archive);
    return packed;
}

/* Line comments, since the feedback may quote code that ends a block comment. The empty last line
 * is for a final backslash to join. */
static Text as_c_comment(Text feedback) {
    Text comment = {0};
    text_add_indented(&comment, "// ", feedback.bytes);
    text_add(&comment, "\n");
    return comment;
}

/* A browser would run markup that a student's code printed. */
static Text as_html(Text feedback) {
    Text html = {0};
    text_add(&html, "<meta charset=\"utf-8\"><pre>");
    for (const char *at = feedback.bytes; *at != '\0'; at++) {
        if (*at == '<' || *at == '&') {
            text_add(&html, "&#%d;", *at);
        } else {
            text_add_bytes(&html, at, 1);
        }
    }
    text_add(&html, "</pre>\n");
    return html;
}

static Text to_suit_name(const char *name, Text feedback) {
    const char *lower = lower_case(name);
    if (ends_with(lower, ".c") || ends_with(lower, ".h")) {
        return as_c_comment(feedback);
    }
    if (ends_with(lower, ".html") || ends_with(lower, ".htm")) {
        return as_html(feedback);
    }
    if (archive_ending(name) > 0) {
        return as_archive(name, feedback);
    }
    return feedback;
}

/* The name under which the course system gives a file to this student, or NULL. */
static const char *name_for_system(const Student *student, const Gradebook *gradebook) {
    const Submission *submission = student->submission;
    if (gradebook->layout.system != SYSTEM_MOODLE || student->match == MATCH_MOODLE_TEAM) {
        return submission != NULL ? submission->feedback_name : NULL;
    }
    if (student->person == NULL) { /* the folder's number may be someone else's */
        return NULL;
    }
    bool is_from_moodle = submission != NULL && submission->system == SYSTEM_MOODLE;
    if (is_from_moodle && equal(submission->id, student->person->id)) {
        return submission->feedback_name;
    }
    if (gradebook->layout.group_column != NO_COLUMN) { /* Moodle would read a group's number */
        return NULL;
    }
    return moodle_feedback_name(student->person->name, student->person->id);
}

static bool has_a_system(const Roster *roster, const Gradebook *gradebook) {
    for (size_t i = 0; i < roster->students.count; i++) {
        if (is_reported(&roster->students.items[i]) &&
            name_for_system(&roster->students.items[i], gradebook) != NULL) {
            return true;
        }
    }
    return false;
}

static void add_feedback(struct archive *zip, const char *name, const Tally *tally,
                         const Student *student) {
    MemoryMark *mark = memory_mark();
    if (student->match == MATCH_MOODLE_TEAM) {
        add_file(zip, name, team_feedback_text(tally, student->submission));
    } else {
        add_file(zip, name, to_suit_name(name, feedback_text(tally, student, READER_STUDENT)));
    }
    memory_release(mark);
}

Strings publish_feedback_zip(const Tally *tally, const Gradebook *gradebook) {
    const Roster *roster = tally->roster;
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_format_option(zip, "zip", "hdrcharset", "UTF-8");
    check(zip, archive_write_open_filename(zip, out_draft_path()));

    bool is_for_a_system = has_a_system(roster, gradebook);
    Map added = {0}; /* a team's members share one name */
    Strings left_out = {0};
    FOR_EACH (const Student *student, roster->students) {
        if (!is_reported(student) || (student->adjustment.is_excused && work_of(student) == NULL)) {
            continue;
        }
        const char *name = base_name(feedback_path(student));
        if (is_for_a_system) {
            name = name_for_system(student, gradebook);
        }
        if (name == NULL) {
            strings_add(&left_out,
                        format("%s: %s", student_label(student), feedback_path(student)));
        } else if (!map_has(&added, name)) {
            map_add(&added, name);
            add_feedback(zip, name, tally, student);
        }
    }
    close_archive(zip);
    out_publish_draft("feedback.zip");
    return left_out;
}
