/* An archive is read twice: first for its names, and later for the files that will be graded. */
#include "course/import/download.h"

#include "base/base.h"
#include "course/import/archive_reader.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { MOST_ENTRIES = 200000 };

static Entries entries_of_archive(const char *path) {
    Entries entries = {0};
    ArchiveReader reader = archive_reader_open(path);
    Entry entry;
    while (archive_reader_next(&reader, &entry)) {
        if (entries.count == MOST_ENTRIES) {
            refuse("%s is past the limit of %s files. Unpack it, and grade the folder.", path,
                   with_commas(MOST_ENTRIES));
        }
        LIST_ADD(entries, entry);
    }
    archive_reader_close(&reader);
    if (reader.damage != NULL) {
        refuse("%s is not a folder or a whole archive (%s). If it is a download, fetch it again.",
               path, reader.damage);
    }
    return entries;
}

/* Empties the path of each entry that is `input` or lies in it, which makes it clutter. */
static void leave_out(Entries entries, const char *input) {
    if (input == NULL || !exists(input)) {
        return;
    }
    const char *file = real_path(input);
    const char *folder = format("%s/", file);
    FOR_EACH (Entry *entry, entries) {
        if (entry->source != NULL &&
            (equal(entry->source, file) || starts_with(entry->source, folder))) {
            entry->path = "";
        }
    }
}

static bool is_ordinary(const Entry *entry) {
    return !is_clutter(entry->path) && !leaves_folder(entry->path);
}

/* The one folder that holds every entry, or NULL. */
static const char *common_folder(Entries entries) {
    const char *folder = NULL;
    FOR_EACH (const Entry *entry, entries) {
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
static bool holds_a_class(Entries entries, const char *folder) {
    if (readings_of(folder, true).items[0].system != SYSTEM_NONE) {
        return false;
    }
    const char *first_key = NULL;
    FOR_EACH (const Entry *entry, entries) {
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
static void unwrap(Entries entries) {
    const char *folder = common_folder(entries);
    if (folder == NULL || !holds_a_class(entries, folder)) {
        return;
    }
    FOR_EACH (Entry *entry, entries) {
        if (is_ordinary(entry)) {
            entry->path += strnlen(entry->path, strlen(folder) + 1);
        }
    }
}

/* Leaves out the instructor's files, and other downloads that lie inside this one. */
static void leave_out_other_inputs(Entries entries, const Options *options, const char *folder) {
    leave_out(entries, options->gradebook);
    leave_out(entries, options->adjustments);
    for (size_t i = 0; i < options->downloads.count; i++) {
        const char *other = real_path(options->downloads.items[i]);
        if (other != NULL && starts_with(other, format("%s/", folder))) {
            leave_out(entries, other);
        }
    }
}

Download download_read(const Options *options, size_t place, const NameIndex *canvas_ids) {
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

    download.submissions = submissions_of(uploads_of(download.entries, canvas_ids), options->due);
    if (download.submissions.count == 0 && place == 0) {
        refuse("%s holds no submissions", download.path);
    }
    for (size_t i = 0; i < download.submissions.count; i++) {
        download.submissions.items[i]->download = place;
    }
    return download;
}

static void extract(ArchiveReader *reader, Entry *entry, Submission *owner, const char *target) {
    int file = open(target, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0) {
        fault("cannot write %s: %s", target, strerror(errno));
    }
    const char *problem = archive_reader_extract(reader, entry, file, &owner->usage);
    close(file);
    entry->source = target;
    if (problem != NULL) {
        submission_fail(owner, STATUS_REFUSED, problem);
    }
}

/* For each entry, the submission in which it counts, or NULL. */
static Submission **owners_of_entries(const Download *download) {
    Submission **owners = allocate(download->entries.count * sizeof(Submission *));
    FOR_EACH (Submission *submission, download->submissions) {
        for (size_t i = 0; i < submission->files.count; i++) {
            owners[submission->files.items[i] - download->entries.items] = submission;
        }
    }
    return owners;
}

/* Extracts from the entry `first` on, until the end or a damaged file. Returns where to go on. */
static size_t extract_from(Download *download, size_t first, Submission **owners,
                           const char *folder) {
    ArchiveReader reader = archive_reader_open(download->path);
    size_t at = 0;
    Entry ignored;
    while (at < download->entries.count && archive_reader_next(&reader, &ignored)) {
        if (at >= first && owners[at] != NULL && owners[at]->status == STATUS_WAITING) {
            /* The file is named by a number, so that nothing in the download picks its place. */
            extract(&reader, &download->entries.items[at], owners[at],
                    format("%s/%zu", folder, at));
        }
        at++;
    }
    archive_reader_close(&reader);
    if (at <= first) {
        refuse("cannot read the rest of %s: %s", download->path,
               reader.damage != NULL ? reader.damage : "it has changed");
    }
    return at;
}

void download_extract(Download *download, const char *folder) {
    if (is_folder(download->path)) {
        return;
    }
    if (!make_folders(folder)) {
        fault("cannot make %s: %s", folder, strerror(errno));
    }
    Submission **owners = owners_of_entries(download);
    /* One student's damaged file stops a reader, so another takes over after it. */
    for (size_t done = 0; done < download->entries.count;) {
        done = extract_from(download, done, owners, folder);
    }
}
