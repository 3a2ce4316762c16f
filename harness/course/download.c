#include "course/download.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { MOST_ENTRIES = 200000 };

static void list_archive(Download *download) {
    Reader reader = reader_open(download->path);
    for (Entry entry; reader_next(&reader, &entry);) {
        if (download->count == MOST_ENTRIES) {
            refuse("%s is past the limit of %s files. Unpack it, and grade the folder.",
                   download->path, with_commas(MOST_ENTRIES));
        }
        APPEND(download->entries, download->count, entry);
    }
    reader_close(&reader);
    if (reader.damage) {
        refuse("%s is not a folder or a whole archive (%s). If it is a download, fetch it again.",
               download->path, reader.damage);
    }
}

/* The size of "submissions/", if everything is in such a folder and it is not one student's: it
 * holds a course system's names, or it was packed and holds several folders or archives. */
static size_t wrapper_size(const Download *download) {
    const char *wrapper = NULL, *first_key = NULL;
    bool is_a_class = false;
    for (const Entry *entry = download->entries; entry < download->entries + download->count;
         entry++) {
        if (is_clutter(entry->path) || leaves_folder(entry->path)) {
            continue;
        }
        wrapper = wrapper ? wrapper : copy_of(entry->path, strcspn(entry->path, "/"));
        if (entry->kind == ENTRY_FOLDER && equal(entry->path, wrapper)) {
            continue;
        }
        if (!starts_with(entry->path, format("%s/", wrapper))) {
            return 0;
        }
        const char *rest = entry->path + strlen(wrapper) + 1;
        Naming naming = naming_of(rest, entry->kind == ENTRY_FOLDER);
        is_a_class |= naming.system != SYSTEM_NONE;
        if (entry->source == NULL &&
            (entry->kind == ENTRY_FOLDER || strchr(rest, '/') || archive_ending(rest))) {
            first_key = first_key ? first_key : naming.key;
            is_a_class |= !equal(naming.key, first_key);
        }
    }
    return is_a_class && naming_of(wrapper, true).system == SYSTEM_NONE ? strlen(wrapper) + 1 : 0;
}

Download download_read(const char *path, const char *gradebook) {
    Download download = {.path = path};
    const char *absolute = real_path(path);
    if (absolute == NULL) {
        refuse("cannot read the submissions %s: %s", path, strerror(errno));
    }
    if (is_folder(path)) {
        entries_of_folder(absolute, &download.entries, &download.count);
    } else {
        list_archive(&download);
    }

    const char *left_out = gradebook ? real_path(gradebook) : NULL;
    for (size_t i = 0; left_out && i < download.count; i++) {
        Entry *entry = &download.entries[i];
        entry->path = entry->source && equal(entry->source, left_out) ? "" : entry->path;
    }
    MemoryMark *mark = memory_mark();
    size_t wrapper = wrapper_size(&download);
    memory_release(mark);
    for (size_t i = 0; wrapper > 0 && i < download.count; i++) {
        Entry *entry = &download.entries[i];
        if (!is_clutter(entry->path) && !leaves_folder(entry->path)) {
            entry->path += strnlen(entry->path, wrapper);
        }
    }

    download.roster = roster_of(download.entries, download.count);
    if (download.roster.count == 0) {
        refuse("%s holds no submissions", path);
    }
    return download;
}

/* The file is named by a number, so that nothing in the download chooses where it goes. */
static void extract(Reader *reader, Entry *entry, Student *student, const char *target) {
    int file = open(target, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0) {
        fault("cannot write %s: %s", target, strerror(errno));
    }
    const char *problem = reader_extract(reader, entry, file, &student->budget);
    close(file);
    entry->source = target;
    if (problem) {
        student_fail(student, STATUS_REFUSED, problem);
    }
}

void download_extract(Download *download, const char *folder) {
    if (is_folder(download->path)) {
        return;
    }
    if (!make_folders(folder)) {
        fault("cannot make %s: %s", folder, strerror(errno));
    }
    Student **owners = allocate(download->count * sizeof(Student *));
    for (size_t s = 0; s < download->roster.count; s++) {
        Student *student = &download->roster.students[s];
        for (size_t i = 0; i < student->file_count; i++) {
            owners[student->files[i] - download->entries] = student;
        }
    }
    /* One student's damaged file stops the reader, so another takes over after it. */
    for (size_t done = 0; done < download->count;) {
        Reader reader = reader_open(download->path);
        size_t at = 0, done_before = done;
        for (Entry entry; at < download->count && reader_next(&reader, &entry); at++) {
            if (at == done && owners[at] && owners[at]->status == STATUS_WAITING) {
                extract(&reader, &download->entries[at], owners[at], format("%s/%zu", folder, at));
            }
            done += at == done;
        }
        reader_close(&reader);
        if (done == done_before) {
            refuse("cannot read the rest of %s: %s", download->path,
                   reader.damage ? reader.damage : "it has changed");
        }
    }
}
