/* The reports in plain words: each student's, and the summary of the class. */
#include "course/reports.h"

char *feedback_path(const Student *student) {
    return format("feedback/%s.txt", student->stem);
}

Text feedback_text(const Tally *tally, size_t student) {
    const Student *who = &tally->roster->students[student];
    Text text = {0};
    text_add(&text, "Student: %s\n", student_label(who));
    if (who->status == STATUS_GRADED) {
        text_add(&text, "Score: %s/%s\n", points_text(tally->grades[student].score),
                 points_text(tally->max_score));
    } else {
        text_add(&text, "Not graded.%s\n",
                 who->status == STATUS_FAULT ? " This is the grader's fault, not yours." : "");
    }
    if (equal(who->late, "yes")) {
        text_add(&text, "Handed in late. The score has no penalty for that.\n");
    }
    const char *note = tally_note(tally, student);
    if (*note) {
        text_add_paragraph(&text, "%s", note);
    }
    if (who->status == STATUS_GRADED) {
        json_t *record = record_load(who);
        text_add(&text, "\n%s", string_at(record, "feedback"));
        json_decref(record);
    }
    return text;
}

static void list_students(Text *text, const Roster *roster, Status status, const char *heading) {
    for (const Student *student = roster->students; student < roster->students + roster->count;
         student++) {
        if (student->status == status) {
            text_add(text, "%s  - %s: %s\n", heading, student_label(student), student->reason);
            heading = "";
        }
    }
}

Text class_summary(const Tally *tally) {
    Text text = {0};
    double sum = 0;
    for (size_t i = 0; i < tally->roster->count; i++) {
        sum += tally->grades[i].score;
    }
    text_add(&text, "Graded %zu of %zu.", tally->graded, tally->roster->count);
    if (tally->graded > 0) {
        text_add(&text, " The mean is %s of %s.", points_text(sum / (double)tally->graded),
                 points_text(tally->max_score));
    }
    text_add(&text, "\n");
    const Student *first = tally->roster->students;
    if (tally->roster->count == 1 && first->system == SYSTEM_NONE && first->file_count > 1) {
        text_add_paragraph(&text,
                           "All that is in %s was taken for one student's work. If it is the whole "
                           "class's, give that folder or archive as SUBMISSIONS.",
                           first->name);
    }
    const char *name;
    json_t *assignment;
    json_object_foreach(tally->assignments, name, assignment) {
        size_t started = (size_t)number_at(assignment, "started");
        if (json_object_size(tally->assignments) > 1 && started < tally->graded) {
            text_add_paragraph(&text,
                               "Only %zu of them worked on %s, which counts for everyone. ONLY= "
                               "chooses what counts.",
                               started, name);
        }
    }
    list_students(&text, tally->roster, STATUS_REFUSED, "Not graded, which is not a zero:\n");
    list_students(&text, tally->roster, STATUS_FAULT,
                  "Not graded, by the grader's own fault. The next run tries again:\n");
    return text;
}
