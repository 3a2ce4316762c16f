/* A student's feedback is a heading with the score and how it came about, then tttgrade's text. */
#include "course/report/feedback.h"

#include "course/gradebook/fill.h"

char *feedback_path(const Student *student) {
    return format("feedback/%s.txt", student->stem);
}

static void add_sentence(Text *note, const char *sentence) {
    if (*sentence != '\0' && note->size > 0) {
        text_add(note, " ");
    }
    text_add(note, "%s", sentence);
}

static void add_note_on_work(Text *note, const Tally *tally, const Submission *work) {
    const Strings *left_out = &tally->earned[work->index].left_out;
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
static Text student_note(const Tally *tally, const Student *student) {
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
        add_note_on_work(&note, tally, work_of(student));
    }
    return note;
}

char *instructor_note(const Tally *tally, const Student *student) {
    Text note = student_note(tally, student);
    if (student->submission != NULL) {
        const Strings *notes = &tally->earned[student->submission->index].instructor_notes;
        for (size_t i = 0; i < notes->count; i++) {
            add_sentence(&note, notes->items[i]);
        }
    }
    if (student->adjustment.comment != NULL) {
        Strings lines = strings_split(student->adjustment.comment, "\n");
        add_sentence(&note, "Comment:");
        for (size_t i = 0; i < lines.count; i++) {
            add_sentence(&note, lines.items[i]);
        }
    }
    return text_string(&note);
}

static void add_not_graded(Text *text, const Submission *work) {
    text_add(text, "Not graded.");
    if (work != NULL && work->status == STATUS_FAULT) {
        text_add(text, " This is the grader's fault, not yours.");
    }
    text_add(text, "\n");
}

static void add_part(Text *text, const char *name, const char *sign, double points) {
    text_add(text, "  %-13s %7s\n", name, format("%s%s", sign, points_text(points)));
}

static void add_score(Text *text, const Tally *tally, const Student *student) {
    const Score *score = tally_score(tally, student);
    text_add(text, "Score: %s/%s\n", points_text(score->final), points_text(tally->max_score));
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

static void add_result(Text *text, const Tally *tally, Text note, const Submission *work,
                       Reader reader) {
    if (note.size > 0) {
        text_add_paragraph(text, "%s", note.bytes);
    }
    if (work == NULL) {
        return;
    }
    const Earned *earned = &tally->earned[work->index];
    bool shows_hidden_cases = reader == READER_INSTRUCTOR || tally->options->shows_hidden_cases;
    for (size_t i = 0; i < tally->assignments.count; i++) {
        const char *name = tally->assignments.items[i].name;
        const char *report = string_at(earned->concealed, name);
        if (shows_hidden_cases || *report == '\0') {
            report = string_at(earned->reports, name);
        }
        if (*report != '\0') {
            text_add(text, "\n%s", printable_lines(report));
        }
    }
}

Text feedback_text(const Tally *tally, const Student *student, Reader reader) {
    const Score *score = tally_score(tally, student);
    Text text = {0};
    text_add(&text, FEEDBACK_START "%s\n", student_label(student));
    if (student->adjustment.is_excused) {
        text_add(&text, "Score: none. You are excused from this assignment.\n");
    } else if (score->has_final) {
        add_score(&text, tally, student);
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
    add_result(&text, tally, student_note(tally, student), work_of(student), reader);
    return text;
}

Text team_feedback_text(const Tally *tally, const Submission *submission) {
    Text text = {0};
    text_add(&text, "Team: %s\n", submission->name);
    if (submission->status == STATUS_GRADED) {
        text_add(&text, "Score: %s/%s, before any late penalty or adjustment\n",
                 points_text(tally->earned[submission->index].score),
                 points_text(tally->max_score));
    } else {
        add_not_graded(&text, submission);
    }
    Text note = {0};
    add_note_on_work(&note, tally, submission);
    add_result(&text, tally, note, submission, READER_STUDENT);
    return text;
}
