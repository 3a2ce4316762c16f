/* Turns a download's entries into one submission for each student or team.
 *
 * Each entry's name is read, and the rest of the download settles Canvas's ambiguous ones. Then
 * each student's uploads are taken together: the last attempt is kept, and checked against the
 * limits. */
#include "course/internal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    DownloadEntry *entry;
    UploadName name;
    /* An upload replaces those of earlier attempts that have the same slot. For Canvas the slot is
     * the file's name. Elsewhere it is "", since a new attempt replaces every file. */
    const char *slot;
} Upload;

typedef LIST(Upload) Uploads; /* by student, then by slot, then with the last attempt first */

enum { MOST_DIGITS = 24 };

/* Less than, equal to or greater than 0 as the first attempt is earlier, the same or later. */
static int compare_attempts(const UploadName *first, const UploadName *second) {
    size_t first_size = strlen(first->attempt);
    size_t second_size = strlen(second->attempt);
    if (first_size != second_size) { /* a longer number is larger */
        return first_size < second_size ? -1 : 1;
    }
    return strcmp(first->attempt, second->attempt);
}

static int by_student(const void *a, const void *b) {
    const Upload *first = a;
    const Upload *second = b;
    int order = strcmp(first->name.key, second->name.key);
    if (order == 0) {
        order = strcmp(first->slot, second->slot);
    }
    if (order == 0) {
        order = compare_attempts(&second->name, &first->name);
    }
    if (order == 0) {
        order = strcmp(first->name.file, second->name.file);
    }
    if (order == 0 && first->entry != second->entry) {
        order = first->entry < second->entry ? -1 : 1;
    }
    return order;
}

/* The uploads from `first` on that are one student's. */
static Uploads uploads_of_one_student(Uploads all, size_t first) {
    const char *key = all.items[first].name.key;
    size_t end = first;
    while (end < all.count && equal(all.items[end].name.key, key)) {
        end++;
    }
    return (Uploads){all.items + first, end - first};
}

/* The commonest length of an attachment's number, among the names that have one reading. If there
 * are none it is MOST_DIGITS, which favours the longest: a site has more files than people. */
static int usual_attachment_digits(const NameReadings *readings, size_t count) {
    size_t names_with[MOST_DIGITS + 1] = {0};
    size_t usual = MOST_DIGITS;
    for (size_t i = 0; i < count; i++) {
        if (readings[i].count != 1 || readings[i].items[0].system != SYSTEM_CANVAS) {
            continue;
        }
        size_t digits = strnlen(readings[i].items[0].attempt, MOST_DIGITS);
        names_with[digits]++;
        if (digits > 0 && names_with[digits] > names_with[usual]) {
            usual = digits;
        }
    }
    return (int)usual;
}

/* Prefers a reading whose id is in the gradebook, and then one whose attachment's number has the
 * usual length. On a tie, it takes the numbers for part of a group's name. */
static UploadName likeliest_reading(const NameReadings *readings, const NameIndex *canvas_ids,
                                    int usual_digits) {
    UploadName best = readings->items[0];
    int least_doubt = INT32_MAX;
    for (size_t i = 0; readings->count > 1 && i < readings->count; i++) {
        const UploadName *reading = &readings->items[i];
        int doubt = 0;
        if (*reading->attempt != '\0') {
            doubt = abs((int)strnlen(reading->attempt, MOST_DIGITS) - usual_digits);
        }
        if (index_find(canvas_ids, reading->id, KEY_ID).count == 0) {
            doubt += MOST_DIGITS;
        }
        if (doubt <= least_doubt) {
            best = *reading;
            least_doubt = doubt;
        }
    }
    return best;
}

/* Canvas numbers each file, so hw_1_2026_ann.c beside hw_1_2026_bob.c only looks like its work. */
static bool two_files_share_a_number(Uploads sorted) {
    for (size_t i = 1; i < sorted.count; i++) {
        const UploadName *name = &sorted.items[i].name;
        const UploadName *previous = &sorted.items[i - 1].name;
        if (equal(name->attempt, previous->attempt) && !equal(name->file, previous->file)) {
            return true;
        }
    }
    return false;
}

/* base3-1.c repeats base3.c only if that is here too: part-1.c and part-2.c are two files. */
static const char *original_name(const char *file, Uploads uploads) {
    const char *original = file;
    while (!equal(without_repeat_mark(file), file)) {
        file = without_repeat_mark(file);
        FOR_EACH (const Upload *upload, uploads) {
            if (equal(upload->name.file, file)) {
                original = file;
            }
        }
    }
    return original;
}

/* Takes the uploads that have one Canvas id. */
static void settle_canvas_names(Uploads uploads) {
    bool is_plain = two_files_share_a_number(uploads);
    FOR_EACH (Upload *upload, uploads) {
        if (is_plain) {
            upload->name = plain_upload_name(upload->entry->path, false);
        } else {
            upload->slot = original_name(upload->name.file, uploads);
        }
    }
}

static bool is_about_the_download(const Upload *upload, bool is_from_brightspace) {
    const DownloadEntry *entry = upload->entry;
    if (entry->kind != ENTRY_FILE || upload->name.system != SYSTEM_NONE ||
        strchr(entry->path, '/') != NULL) {
        return false;
    }
    return strcasecmp(upload->name.name, "readme") == 0 ||
           (is_from_brightspace && equal(entry->path, "index.html"));
}

/* The uploads in the entries' order. */
static Uploads read_names(DownloadEntries entries, const NameIndex *canvas_ids) {
    NameReadings *readings = allocate(entries.count * sizeof *readings); /* none for clutter */
    bool is_from_brightspace = false;
    for (size_t i = 0; i < entries.count; i++) {
        const DownloadEntry *entry = &entries.items[i];
        if (!is_clutter(entry->path)) {
            readings[i] = readings_of(entry->path, entry->kind == ENTRY_FOLDER);
            is_from_brightspace |= readings[i].items[0].system == SYSTEM_BRIGHTSPACE;
        }
    }

    int usual_digits = usual_attachment_digits(readings, entries.count);
    Uploads uploads = {allocate(entries.count * sizeof(Upload)), 0};
    for (size_t i = 0; i < entries.count; i++) {
        if (readings[i].count == 0) {
            continue;
        }
        Upload upload = {.entry = &entries.items[i],
                         .name = likeliest_reading(&readings[i], canvas_ids, usual_digits),
                         .slot = ""};
        if (!is_about_the_download(&upload, is_from_brightspace)) {
            uploads.items[uploads.count] = upload;
            uploads.count++;
        }
    }
    return uploads;
}

/* Leaves out clutter, and a README or Brightspace's index.html beside the students. */
static Uploads uploads_of(DownloadEntries entries, const NameIndex *canvas_ids) {
    Uploads uploads = read_names(entries, canvas_ids);
    qsort(uploads.items, uploads.count, sizeof(Upload), by_student);
    for (size_t first = 0; first < uploads.count;) {
        Uploads own = uploads_of_one_student(uploads, first);
        if (own.items[0].name.system == SYSTEM_CANVAS) {
            settle_canvas_names(own);
        }
        first += own.count;
    }
    qsort(uploads.items, uploads.count, sizeof(Upload), by_student);
    return uploads;
}

/* ---- One student's uploads ---- */

void submission_fail(Handin *submission, HandinStatus status, const char *reason) {
    if (submission->reason == NULL) {
        submission->status = status;
        submission->reason = printable_line(reason);
    }
}

Strings submission_names(const Handin *submission) {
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
    FOR_EACH (const char *part, parts) {
        if (strspn(part, "0123456789") == strlen(part)) {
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
static void offer_canvas_feedback_name(Handin *submission, const Upload *upload) {
    const char *path = upload->entry->path;
    if (leaves_folder(path)) {
        return;
    }
    if (submission->feedback_name == NULL ||
        (ends_with(path, ".c") && !ends_with(submission->feedback_name, ".c"))) {
        submission->feedback_name = canvas_feedback_name(path, &upload->name);
    }
}

static void add_upload(Handin *submission, const Upload *upload) {
    DownloadEntry *entry = upload->entry;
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
    const char *problem = entry_admit(entry, &submission->used);
    if (problem != NULL) {
        submission_fail(submission, STATUS_REFUSED, problem);
    } else if (is_a_file && entry->kind == ENTRY_FILE) {
        LIST_ADD(submission->files, entry);
    }
}

/* Adds the last attempt of each slot, and says which that is wherever there were several. */
static void add_last_attempts(Handin *submission, Uploads uploads) {
    Strings counted = {0};
    const Upload *last = NULL; /* of the current slot */
    size_t attempts = 0;       /* in the current slot, so far */
    FOR_EACH (const Upload *upload, uploads) {
        if (last == NULL || !equal(upload->slot, last->slot)) {
            last = upload;
            attempts = 1;
        } else if (compare_attempts(&upload->name, &upload[-1].name) != 0) {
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
static Handin *submission_of(Uploads uploads, const char *due) {
    const UploadName *latest = &uploads.items[0].name;
    FOR_EACH (const Upload *upload, uploads) {
        if (compare_attempts(&upload->name, latest) > 0) {
            latest = &upload->name;
        }
    }
    Handin *submission = allocate(sizeof *submission);
    *submission = (Handin){.system = latest->system,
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
    add_last_attempts(submission, uploads);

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
static void drop_blackboard_title(Handins submissions) {
    const char *title = NULL;
    size_t size = 0;
    FOR_EACH (Handin *submission, submissions) {
        const char *name = submission->name;
        if (submission->system != SYSTEM_BLACKBOARD) {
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
    FOR_EACH (Handin *submission, submissions) {
        if (submission->system == SYSTEM_BLACKBOARD) {
            submission->name += size;
        }
    }
}

Handins submissions_of(DownloadEntries entries, const NameIndex *canvas_ids, const char *due) {
    Uploads uploads = uploads_of(entries, canvas_ids);
    Handins submissions = {0};
    for (size_t first = 0; first < uploads.count;) {
        Uploads own = uploads_of_one_student(uploads, first);
        LIST_ADD(submissions, submission_of(own, due));
        first += own.count;
    }
    drop_blackboard_title(submissions);
    return submissions;
}

/* ---- The whole download ---- */

/* Empties the path of each entry that is `input` or lies in it, which makes it clutter. */
static void leave_out(DownloadEntries entries, const char *input) {
    if (input == NULL || !exists(input)) {
        return;
    }
    const char *file = real_path(input);
    const char *folder = format("%s/", file);
    FOR_EACH (DownloadEntry *entry, entries) {
        if (entry->source != NULL &&
            (equal(entry->source, file) || starts_with(entry->source, folder))) {
            entry->path = "";
        }
    }
}

/* Leaves out the instructor's files, and other downloads that lie inside this one. */
static void leave_out_other_inputs(DownloadEntries entries, const CourseOptions *options,
                                   const char *folder) {
    leave_out(entries, options->gradebook);
    leave_out(entries, options->adjustments);
    FOR_EACH (const char *download, options->downloads) {
        const char *other = real_path(download);
        if (other != NULL && starts_with(other, format("%s/", folder))) {
            leave_out(entries, other);
        }
    }
}

static bool is_ordinary(const DownloadEntry *entry) {
    return !is_clutter(entry->path) && !leaves_folder(entry->path);
}

/* The one folder that holds every entry, or NULL. */
static const char *common_folder(DownloadEntries entries) {
    const char *folder = NULL;
    FOR_EACH (const DownloadEntry *entry, entries) {
        if (!is_ordinary(entry)) {
            continue;
        }
        const char *first_part = copy_of(entry->path, strcspn(entry->path, "/"));
        bool is_loose_file = entry->kind != ENTRY_FOLDER && equal(first_part, entry->path);
        if (is_loose_file || (folder != NULL && !equal(folder, first_part))) {
            return NULL;
        }
        folder = first_part;
    }
    return folder;
}

/* Whether the common folder holds a class and not one student's work: it has a course system's
 * names in it, or it was packed and holds several folders or archives. */
static bool holds_a_class(DownloadEntries entries, const char *folder) {
    if (readings_of(folder, true).items[0].system != SYSTEM_NONE) {
        return false;
    }
    const char *first_key = NULL;
    FOR_EACH (const DownloadEntry *entry, entries) {
        if (!is_ordinary(entry) || equal(entry->path, folder)) {
            continue;
        }
        const char *inner = entry->path + strlen(folder) + 1;
        UploadName name = readings_of(inner, entry->kind == ENTRY_FOLDER).items[0];
        if (name.system != SYSTEM_NONE) {
            return true;
        }
        bool is_folder_or_archive =
            entry->kind == ENTRY_FOLDER || strchr(inner, '/') != NULL || archive_ending(inner) > 0;
        if (entry->source == NULL && is_folder_or_archive) {
            if (first_key != NULL && !equal(first_key, name.key)) {
                return true;
            }
            first_key = name.key;
        }
    }
    return false;
}

/* Takes "submissions/" off every path, if such a folder is wrapped around the class. */
static void unwrap(DownloadEntries entries) {
    const char *folder = common_folder(entries);
    if (folder == NULL || !holds_a_class(entries, folder)) {
        return;
    }
    FOR_EACH (DownloadEntry *entry, entries) {
        if (is_ordinary(entry)) {
            entry->path += strnlen(entry->path, strlen(folder) + 1);
        }
    }
}

Download download_read(const CourseOptions *options, size_t place, const NameIndex *canvas_ids) {
    Download download = {.path = options->downloads.items[place]};
    const char *absolute = real_path(download.path);
    if (absolute == NULL) {
        refuse("cannot read the submissions %s: %s", download.path, strerror(errno));
    }
    if (is_folder(absolute)) {
        download.entries = entries_of_folder(absolute);
        leave_out_other_inputs(download.entries, options, absolute);
    } else {
        download.entries = entries_of_archive(download.path);
    }
    unwrap(download.entries);

    download.submissions = submissions_of(download.entries, canvas_ids, options->due);
    if (download.submissions.count == 0 && place == 0) {
        refuse("%s holds no submissions", download.path);
    }
    FOR_EACH (Handin *submission, download.submissions) {
        submission->download = place;
    }
    return download;
}
