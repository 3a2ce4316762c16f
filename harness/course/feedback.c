/* What each student is told, the notes beside their score, and feedback.zip. A student's feedback
 * is a heading with the score and how it came about, then tttgrade's text. */
#include "course/internal.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

char *feedback_path(const Student *student) {
    return format("feedback/%s.txt", student->stem);
}

static void add_sentence(Text *note, const char *sentence) {
    if (*sentence != '\0' && note->size > 0) {
        text_add(note, " ");
    }
    text_add(note, "%s", sentence);
}

static void add_note_on_work(Text *note, const Handin *work) {
    const Strings *left_out = &work->earned.left_out;
    if (work->reason != NULL) {
        add_sentence(note, work->reason);
    } else if (left_out->count > 0) {
        add_sentence(note, format("Nothing was handed in for %s.", strings_in_words(left_out)));
    }
    add_sentence(note, work->remark);
    if (work->unused_upload != NULL) {
        add_sentence(note, work->unused_upload);
    }
}

/* All that the student is told beside the score, or in place of it. */
static Text student_note(const Student *student) {
    Text note = {0};
    const Student *partner = student->adjustment.partner;
    if (partner != NULL) {
        add_sentence(&note, format("The work of %s counts.", partner->name));
    } else if (student->match == MATCH_MOODLE_TEAM) {
        add_sentence(&note, format("Handed in by %s.", student->submission->name));
    }
    if (work_of(student) == NULL) {
        const char *problem = student->match_problem;
        add_sentence(&note, problem != NULL ? problem : "No submission was found.");
    } else {
        add_note_on_work(&note, work_of(student));
    }
    return note;
}

char *instructor_note(const Student *student) {
    Text note = student_note(student);
    if (student->submission != NULL) {
        FOR_EACH (const char *sentence, student->submission->earned.instructor_notes) {
            add_sentence(&note, sentence);
        }
    }
    if (student->adjustment.comment != NULL) {
        Strings lines = strings_split(student->adjustment.comment, "\n");
        add_sentence(&note, "Comment:");
        FOR_EACH (const char *line, lines) {
            add_sentence(&note, line);
        }
    }
    return text_string(&note);
}

static void add_not_graded(Text *text, const Handin *work) {
    text_add(text, "Not graded.");
    if (work != NULL && work->status == STATUS_FAULT) {
        text_add(text, " This is the grader's fault, not yours.");
    }
    text_add(text, "\n");
}

static void add_part(Text *text, const char *name, const char *sign, double points) {
    text_add(text, "  %-13s %7s\n", name, format("%s%s", sign, points_text(points)));
}

static void add_score(Text *text, const ClassResults *results, const Student *student) {
    const StudentScore *score = &student->score;
    text_add(text, "Score: %s/%s\n", points_text(score->final), points_text(results->max_score));
    if (score->has_raw && (score->late_penalty != 0 || score->adjustment != 0)) {
        add_part(text, "Graded score", "", score->raw);
        if (score->late_penalty != 0) {
            add_part(text, "Late penalty", "-", score->late_penalty);
        }
        if (score->adjustment != 0) {
            add_part(text, "Adjustment", score->adjustment > 0 ? "+" : "", score->adjustment);
        }
    }
    if (student->adjustment.has_score) {
        text_add(text, "Your instructor set this score.\n");
    }
}

static void add_result(Text *text, const ClassResults *results, Text note, const Handin *work,
                       Audience audience) {
    if (note.size > 0) {
        text_add_paragraph(text, "%s", note.bytes);
    }
    if (work == NULL) {
        return;
    }
    bool shows_hidden_cases = audience == FOR_INSTRUCTOR || results->options->shows_hidden_cases;
    FOR_EACH (const ClassAssignment *assignment, results->assignments) {
        EarnedPart part = earned_part(&work->earned, assignment->name);
        const char *report = part.concealed_report;
        if (shows_hidden_cases || *report == '\0') {
            report = part.report;
        }
        if (*report != '\0') {
            text_add(text, "\n%s", printable_lines(report));
        }
    }
}

Text feedback_text(const ClassResults *results, const Student *student, Audience audience) {
    const StudentScore *score = &student->score;
    Text text = {0};
    text_add(&text, FEEDBACK_START "%s\n", student_label(student));
    if (student->adjustment.is_excused) {
        text_add(&text, "Score: none. You are excused from this assignment.\n");
    } else if (score->has_final) {
        add_score(&text, results, student);
    } else {
        add_not_graded(&text, work_of(student));
    }
    if (lateness_of_student(student) == LATENESS_LATE) {
        bool is_unpenalised = score->has_final && score->late_penalty == 0 && score->raw > 0;
        text_add(&text, "Handed in late.%s\n",
                 is_unpenalised ? " The score has no penalty for that." : "");
    }
    if (student->adjustment.comment != NULL) {
        text_add_paragraph(&text, "Comment: %s", student->adjustment.comment);
    }
    add_result(&text, results, student_note(student), work_of(student), audience);
    return text;
}

/* What a whole team may read: nothing in it comes from one member's adjustments. */
static Text team_feedback_text(const ClassResults *results, const Handin *submission) {
    Text text = {0};
    text_add(&text, "Team: %s\n", submission->name);
    if (submission->status == STATUS_GRADED) {
        text_add(&text, "Score: %s/%s, before any late penalty or adjustment\n",
                 points_text(submission->earned.score), points_text(results->max_score));
    } else {
        add_not_graded(&text, submission);
    }
    Text note = {0};
    add_note_on_work(&note, submission);
    add_result(&text, results, note, submission, FOR_STUDENT);
    return text;
}

/* ---- feedback.zip ----
 * Moodle takes feedback.txt in each student's folder. Canvas takes a file under the name of the
 * student's own upload, and shows it under that name, so its content must suit that name. For other
 * systems the zip holds feedback/. */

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
    const Handin *submission = student->submission;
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
    FOR_EACH (const Student *student, roster->students) {
        if (is_reported(student) && name_for_system(student, gradebook) != NULL) {
            return true;
        }
    }
    return false;
}

static void add_feedback(struct archive *zip, const char *name, const ClassResults *results,
                         const Student *student) {
    MemoryMark *mark = memory_mark();
    if (student->match == MATCH_MOODLE_TEAM) {
        add_file(zip, name, team_feedback_text(results, student->submission));
    } else {
        add_file(zip, name, to_suit_name(name, feedback_text(results, student, FOR_STUDENT)));
    }
    memory_release(mark);
}

Strings publish_feedback_zip(const ClassResults *results) {
    const Gradebook *gradebook = results->gradebook;
    const Roster *roster = results->roster;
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
            add_feedback(zip, name, results, student);
        }
    }
    close_archive(zip);
    out_publish_draft("feedback.zip");
    return left_out;
}
