#include "course/unpack.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

enum { MOST_SECONDS = 120 };

static const char FOLDER[] = "files";

/* A path as the student knows it. */
static const char *own_name(const char *path) {
    return starts_with(path, FOLDER) ? path + sizeof FOLDER : path;
}

static int create(const char *path) {
    int file = make_folders(folder_of(path))
                   ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)
                   : -1;
    if (file < 0) {
        bool is_the_name = errno == EEXIST || errno == ENOTDIR || errno == EISDIR ||
                           errno == ENAMETOOLONG || errno == EINVAL || errno == EILSEQ;
        (is_the_name ? refuse : fault)("%.200s cannot be unpacked: %s", own_name(path),
                                       strerror(errno));
    }
    return file;
}

static void refuse_if(const char *problem) {
    if (problem) {
        refuse("%s", problem);
    }
}

/* The archive becomes a folder of the same name. */
static void open_archive(const char *source, const char *folder, int level, Budget *budget) {
    if (level > MOST_ARCHIVE_LEVELS) {
        refuse("The submission is past the limit of %d archives inside one another.",
               MOST_ARCHIVE_LEVELS);
    }
    Reader reader = reader_open(source);
    for (Entry entry; reader_next(&reader, &entry);) {
        if (is_clutter(entry.path)) {
            continue;
        }
        refuse_if(entry_admit(&entry, budget));
        if (entry.kind != ENTRY_FILE) {
            continue;
        }
        const char *target = format("%s/%s", folder, entry.path);
        const char *inner = archive_ending(entry.path) ? format("archive-%d", level) : NULL;
        int file = create(inner ? inner : target);
        refuse_if(reader_extract(&reader, &entry, file, budget));
        close(file);
        if (inner) {
            open_archive(inner, target, level + 1, budget);
        }
    }
    reader_close(&reader);
    if (reader.damage) {
        refuse("%.200s cannot be unpacked: %s", own_name(folder), reader.damage);
    }
}

static void copy(const char *source, const char *target) {
    int from = open(source, O_RDONLY | O_NOFOLLOW | O_CLOEXEC), to = create(target);
    ssize_t size = from < 0 ? -1 : 1;
    while (size > 0) {
        size = sendfile(to, from, NULL, 1 << 20);
    }
    if (size < 0) {
        fault("cannot copy %s: %s", own_name(target), strerror(errno));
    }
    close(from);
    close(to);
}

const char *unpack_student(const Student *student) {
    alarm(MOST_SECONDS);
    if (!make_folders(FOLDER)) {
        fault("cannot make a folder to unpack in: %s", strerror(errno));
    }
    Budget budget = student->budget;
    for (size_t i = 0; i < student->file_count; i++) {
        const Entry *entry = student->files[i];
        const char *target = format("%s/%s", FOLDER, entry->path);
        if (archive_ending(entry->path)) {
            open_archive(entry->source, target, 1, &budget);
        } else {
            copy(entry->source, target);
        }
    }
    alarm(0);

    /* Folders that only wrap the rest would lengthen every name in the feedback. */
    const char *folder = FOLDER;
    for (Strings names; list_folder(folder, &names) && names.count == 1 &&
                        is_folder(format("%s/%s", folder, names.items[0]));) {
        folder = format("%s/%s", folder, names.items[0]);
    }
    return folder;
}
