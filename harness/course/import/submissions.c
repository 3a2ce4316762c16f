/* Takes one student's uploads at a time, keeps the last attempt, and checks it against the limits.
 */
#include "course/import/submissions.h"

#include <string.h>

void submission_fail(Submission *submission, Status status, const char *reason) {
    if (submission->reason == NULL) {
        submission->status = status;
        submission->reason = printable_line(reason);
    }
}

const char *name_and_id(const char *name, const char *id) {
    if (*id == '\0') {
        return name;
    }
    return format("%s (%s)", name, id);
}

Strings submission_names(const Submission *submission) {
    Strings names = {0};
    const char *name = submission->long_name;
    while (name < submission->name) {
        strings_add(&names, name);
        name = strchr(name, '_') + 1;
    }
    strings_add(&names, submission->name);
    return names;
}

/* The final underscore is for Moodle before 4.1. Later versions take the name with it too. */
const char *moodle_feedback_name(const char *name, const char *id) {
    if (*id == '\0') {
        return NULL;
    }
    char *plain = format("%s", name);
    for (char *at = plain; *at != '\0'; at++) {
        if (strchr("_/\\", *at) != NULL) { /* Moodle splits the path at these */
            *at = ' ';
        }
    }
    return format("%s_%s_assignsubmission_file_/feedback.txt", plain, id);
}

static bool has_a_number_as_a_part(const char *name) {
    Strings parts = strings_split(name, "_");
    for (size_t i = 0; i < parts.count; i++) {
        if (strspn(parts.items[i], "0123456789") == strlen(parts.items[i])) {
            return true;
        }
    }
    return false;
}

/* Canvas splits the name at underscores. It takes the first two numbers for the ids, and a last
 * part that starts with "link" for a web address. The student sees their own name for the file
 * anyway. */
static const char *canvas_feedback_name(const char *path, const UploadName *upload) {
    const char *ids = format("_%s_%s_", upload->id, upload->attempt);
    const char *owner = copy_of(path, strlen(path) - strlen(ids) - strlen(upload->file));
    if (has_a_number_as_a_part(owner)) {
        owner = "group";
    }
    const char *underscore = strrchr(upload->file, '_');
    const char *last_part = underscore != NULL ? underscore + 1 : upload->file;
    if (starts_with(last_part, "link")) {
        return format("%s%sfeedback-%s", owner, ids, last_part);
    }
    return format("%s%s%s", owner, ids, upload->file);
}

/* Canvas takes feedback for one of the student's uploads. A C file suits best. */
static void offer_canvas_feedback_name(Submission *submission, const Upload *upload) {
    const char *path = upload->entry->path;
    if (leaves_folder(path)) {
        return;
    }
    if (submission->feedback_name == NULL ||
        (ends_with(path, ".c") && !ends_with(submission->feedback_name, ".c"))) {
        submission->feedback_name = canvas_feedback_name(path, &upload->name);
    }
}

static void add_upload(Submission *submission, const Upload *upload) {
    Entry *entry = upload->entry;
    bool is_a_file = *upload->name.file != '\0';
    if (is_a_file && upload->name.system == SYSTEM_CANVAS) {
        offer_canvas_feedback_name(submission, upload);
    }
    if (is_a_file && !leaves_folder(entry->path)) {
        entry->path = upload->name.file;
    }
    if (submission->reason != NULL) {
        return;
    }
    const char *problem = entry_admit(entry, &submission->usage);
    if (problem != NULL) {
        submission_fail(submission, STATUS_REFUSED, problem);
    } else if (is_a_file && entry->kind == ENTRY_FILE) {
        LIST_ADD(submission->files, entry);
    }
}

/* Adds the last attempt of each slot, and says which that is wherever there were several. */
static void add_last_attempts(Submission *submission, const Upload *uploads, size_t count) {
    Strings counted = {0};
    const Upload *last = NULL; /* of the current slot */
    size_t attempts = 0;       /* in the current slot, so far */
    for (size_t i = 0; i < count; i++) {
        const Upload *upload = &uploads[i];
        if (last == NULL || !equal(upload->slot, last->slot)) {
            last = upload;
            attempts = 1;
        } else if (compare_attempts(&upload->name, &uploads[i - 1].name) != 0) {
            attempts++;
            if (attempts == 2) {
                strings_add(&counted, *last->slot != '\0' ? last->name.file : last->name.attempt);
            }
        }
        if (attempts == 1) {
            add_upload(submission, upload);
        }
        if (attempts > submission->attempts) {
            submission->attempts = attempts;
        }
    }
    if (counted.count > 0) {
        submission->remark =
            printable_line(format("The last of %zu attempts counts: %s.", submission->attempts,
                                  strings_in_words(&counted)));
    }
}

static Lateness lateness_of(const UploadName *name, const char *due) {
    if (name->system == SYSTEM_CANVAS) {
        return name->is_late ? LATENESS_LATE : LATENESS_ON_TIME;
    }
    if (due != NULL && *name->time != '\0') {
        return strcmp(name->time, due) > 0 ? LATENESS_LATE : LATENESS_ON_TIME;
    }
    return LATENESS_UNKNOWN;
}

/* Takes one student's uploads, sorted. */
static Submission *submission_of(const Upload *uploads, size_t count, const char *due) {
    const UploadName *latest = &uploads[0].name;
    for (size_t i = 1; i < count; i++) {
        if (compare_attempts(&uploads[i].name, latest) > 0) {
            latest = &uploads[i].name;
        }
    }
    Submission *submission = allocate(sizeof *submission);
    *submission = (Submission){.system = latest->system,
                               .key = latest->key,
                               .name = printable_line(latest->name),
                               .id = latest->id,
                               .login = printable_line(latest->login),
                               .lateness = lateness_of(latest, due),
                               .time = latest->time,
                               .remark = ""};
    submission->long_name = submission->name;
    if (submission->system == SYSTEM_MOODLE) {
        submission->feedback_name = moodle_feedback_name(submission->name, submission->id);
    }
    add_last_attempts(submission, uploads, count);

    submission->is_empty = submission->files.count == 0 && submission->reason == NULL;
    if (submission->is_empty && submission->system == SYSTEM_NONE) {
        submission_fail(submission, STATUS_REFUSED, "No file was handed in.");
    } else if (submission->is_empty) {
        submission_fail(submission, STATUS_REFUSED,
                        "No file was handed in. Text typed into the course site is not graded.");
    }
    return submission;
}

/* Blackboard writes TITLE_LOGIN, and both may hold underscores: the title is what all share. */
static void drop_blackboard_title(Submissions submissions) {
    const char *title = NULL;
    size_t size = 0;
    for (size_t i = 0; i < submissions.count; i++) {
        const char *name = submissions.items[i]->name;
        if (submissions.items[i]->system != SYSTEM_BLACKBOARD) {
            continue;
        }
        if (title == NULL) {
            title = name;
            size = strlen(name) - 1;
        }
        while (size > 0 && (title[size - 1] != '_' || strncmp(title, name, size) != 0)) {
            size--;
        }
    }
    for (size_t i = 0; i < submissions.count; i++) {
        if (submissions.items[i]->system == SYSTEM_BLACKBOARD) {
            submissions.items[i]->name += size;
        }
    }
}

Submissions submissions_of(Uploads uploads, const char *due) {
    Submissions submissions = {0};
    for (size_t first = 0; first < uploads.count;) {
        size_t count = uploads_of_one_student(&uploads, first);
        LIST_ADD(submissions, submission_of(uploads.items + first, count, due));
        first += count;
    }
    drop_blackboard_title(submissions);
    return submissions;
}
