/* Copies plain files, and turns each archive into a folder of the same name. */
#include "course/import/unpack.h"

#include "base/base.h"
#include "course/import/archive_reader.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

enum { MOST_SECONDS = 120, COPY_STEP = 1 << 20 };

static const char FOLDER[] = UNPACKED_FOLDER;

/* A path as the student knows it. */
static const char *own_name(const char *path) {
    if (starts_with(path, FOLDER)) {
        return path + strlen(FOLDER) + 1;
    }
    return path;
}

static bool is_caused_by_the_name(int error) {
    return error == EEXIST || error == ENOTDIR || error == EISDIR || error == ENAMETOOLONG ||
           error == EINVAL || error == EILSEQ;
}

static int create(const char *path) {
    int file = -1;
    if (make_folders(folder_of(path))) {
        file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    }
    if (file < 0 && is_caused_by_the_name(errno)) {
        refuse("%.200s cannot be unpacked: %s", own_name(path), strerror(errno));
    }
    if (file < 0) {
        fault("%.200s cannot be unpacked: %s", own_name(path), strerror(errno));
    }
    return file;
}

static void refuse_if(const char *problem) {
    if (problem != NULL) {
        refuse("%s", problem);
    }
}

static void extract(ArchiveReader *reader, const Entry *entry, const char *target, Usage *usage) {
    int file = create(target);
    refuse_if(archive_reader_extract(reader, entry, file, usage));
    close(file);
}

static void open_archive(const char *source, const char *folder, int level, Usage *usage) {
    if (level > MOST_ARCHIVE_LEVELS) {
        refuse("The submission is past the limit of %d archives inside one another.",
               MOST_ARCHIVE_LEVELS);
    }
    ArchiveReader reader = archive_reader_open(source);
    Entry entry;
    while (archive_reader_next(&reader, &entry)) {
        if (is_clutter(entry.path)) {
            continue;
        }
        refuse_if(entry_admit(&entry, usage));
        if (entry.kind != ENTRY_FILE) {
            continue;
        }
        const char *target = format("%s/%s", folder, entry.path);
        if (archive_ending(entry.path) > 0) {
            const char *inner_archive = format("archive-%d", level);
            extract(&reader, &entry, inner_archive, usage);
            open_archive(inner_archive, target, level + 1, usage);
        } else {
            extract(&reader, &entry, target, usage);
        }
    }
    archive_reader_close(&reader);
    if (reader.damage != NULL) {
        refuse("%.200s cannot be unpacked: %s", own_name(folder), reader.damage);
    }
}

static void copy(const char *source, const char *target) {
    int from = open(source, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (from < 0) {
        fault("cannot read %s: %s", own_name(target), strerror(errno));
    }
    int to = create(target);
    ssize_t size;
    do {
        size = sendfile(to, from, NULL, COPY_STEP);
    } while (size > 0);
    if (size < 0) {
        fault("cannot copy %s: %s", own_name(target), strerror(errno));
    }
    close(from);
    close(to);
}

/* Folders that only wrap the rest would lengthen every name in the feedback. */
static void remove_wrapping_folders(void) {
    const char *folder = FOLDER;
    Strings names;
    while (list_folder(folder, &names) && names.count == 1) {
        const char *inner = format("%s/%s", folder, names.items[0]);
        if (!is_folder(inner)) {
            break;
        }
        folder = inner;
    }
    if (equal(folder, FOLDER)) {
        return;
    }
    if (rename(folder, "unwrapped") != 0 || !remove_tree(FOLDER) ||
        rename("unwrapped", FOLDER) != 0) {
        fault("cannot move %.200s: %s", own_name(folder), strerror(errno));
    }
}

void unpack_submission(const Submission *submission) {
    alarm(MOST_SECONDS);
    if (!make_folders(FOLDER)) {
        fault("cannot make a folder to unpack in: %s", strerror(errno));
    }
    Usage usage = submission->usage;
    FOR_EACH (const Entry *entry, submission->files) {
        const char *target = format("%s/%s", FOLDER, entry->path);
        if (archive_ending(entry->path) > 0) {
            open_archive(entry->source, target, 1, &usage);
        } else {
            copy(entry->source, target);
        }
    }
    remove_wrapping_folders();
    alarm(0);
}
