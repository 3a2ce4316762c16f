/* Lists what an archive or a folder holds, and gets each student's files out of it within the
 * limits on what one student may hand in. No path in an archive is trusted.
 *
 * A download is read twice: first for its names, and later for the files that will be graded. The
 * archives among those are opened last, by the submission's own worker. libarchive reads zip, tar,
 * 7z and rar, and gives names in the locale's encoding, which main makes UTF-8. */
#include "course/internal.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/sendfile.h>
#include <unistd.h>
#include <unistr.h>

enum { MOST_MEGABYTES = 50, MOST_FILES = 5000, MOST_FOLDER_LEVELS = 20, MOST_ARCHIVE_LEVELS = 3 };
enum { MOST_ENTRIES = 200000, MOST_SECONDS = 120, BLOCK_SIZE = 16384, COPY_STEP = 1 << 20 };

/* Adds bytes to what is used. Returns why they are refused, or NULL. */
static const char *quota_add_bytes(Quota *used, uint64_t bytes) {
    const uint64_t most = (uint64_t)MOST_MEGABYTES << 20;
    if (bytes > most || used->bytes + bytes > most) {
        return format("The submission is past the limit of %d MB, unpacked.", MOST_MEGABYTES);
    }
    used->bytes += bytes;
    return NULL;
}

bool leaves_folder(const char *path) {
    bool has_drive_letter = path[0] != '\0' && starts_with(path + 1, ":/");
    bool climbs = equal(path, "..") || starts_with(path, "../") || ends_with(path, "/..") ||
                  strstr(path, "/../") != NULL;
    return path[0] == '/' || has_drive_letter || climbs;
}

const char *entry_admit(const DownloadEntry *entry, Quota *used) {
    if (leaves_folder(entry->path)) {
        return format("The path %.200s leaves the submission's folder.", entry->path);
    }
    switch (entry->kind) {
    case ENTRY_UNREADABLE: return format("The folder %.200s cannot be read.", entry->path);
    case ENTRY_LINK: return format("%.200s is a link, which is not accepted.", entry->path);
    case ENTRY_DEVICE:
        return format("%.200s is a device or a pipe, which is not accepted.", entry->path);
    default: break;
    }
    if (strings_split(entry->path, "/").count > MOST_FOLDER_LEVELS) {
        return format("The submission is past the limit of %d levels of folders.",
                      MOST_FOLDER_LEVELS);
    }
    used->files++;
    if (used->files > MOST_FILES) {
        return format("The submission is past the limit of %s files.", with_commas(MOST_FILES));
    }
    return quota_add_bytes(used, entry->size);
}

static bool is_clutter_name(const char *name) {
    /* A student with one name may be enrolled as ". Name". */
    bool is_hidden = name[0] == '.' && name[1] != ' ';
    return is_hidden || equal(name, "__MACOSX") || equal(name, "Thumbs.db") ||
           equal(name, "desktop.ini");
}

bool is_clutter(const char *path) {
    Strings parts = strings_split(path, "/");
    FOR_EACH (const char *part, parts) {
        if (is_clutter_name(part)) {
            return !leaves_folder(path); /* such a path is reported, not ignored */
        }
    }
    return parts.count == 0;
}

size_t archive_ending(const char *name) {
    static const char *const ENDINGS[] = {".zip",     ".tar",    ".tgz", ".tar.gz",
                                          ".tar.bz2", ".tar.xz", ".7z",  ".rar"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        size_t size = strlen(ENDINGS[i]);
        if (strlen(name) > size && strcasecmp(name + strlen(name) - size, ENDINGS[i]) == 0) {
            return size;
        }
    }
    return 0;
}

/* The path as UTF-8, with slashes for backslashes, and without "./" or doubled and final slashes.
 */
static const char *tidy_path(const char *raw) {
    bool is_absolute = raw[0] == '/' || raw[0] == '\\';
    Strings parts = strings_split(raw, "/\\");
    Text path = {0};
    FOR_EACH (const char *part, parts) {
        /* Each by itself: a folder's name must read the same beside a file named in Latin-1. */
        part = from_encoding(UTF8_OR_LATIN1, part, strlen(part)).bytes;
        if (equal(part, ".")) {
            continue;
        }
        if (path.size > 0 || is_absolute) {
            text_add(&path, "/");
        }
        text_add(&path, "%s", part);
    }
    return text_string(&path);
}

static DownloadEntry entry_of(const WalkEntry *found) {
    DownloadEntry entry = {.path = tidy_path(found->relative), .source = found->path};
    switch (found->kind) {
    case WALK_FILE:
        entry.kind = ENTRY_FILE;
        entry.size = (uint64_t)found->status.st_size;
        break;
    case WALK_FOLDER: entry.kind = ENTRY_FOLDER; break;
    case WALK_LINK: entry.kind = ENTRY_LINK; break;
    case WALK_SPECIAL: entry.kind = ENTRY_DEVICE; break;
    default: entry.kind = ENTRY_UNREADABLE;
    }
    return entry;
}

DownloadEntries entries_of_folder(const char *folder) {
    DownloadEntries entries = {0};
    Walk walk = walk_open(folder, WALK_DEFAULTS);
    WalkEntry found;
    while (walk_next(&walk, &found)) {
        if (found.depth == 0) {
            if (found.kind == WALK_ERROR) {
                refuse("cannot read %s: %s", folder, strerror(found.error));
            }
            continue;
        }
        if (is_clutter_name(found.name)) {
            walk_skip(&walk);
            continue;
        }
        LIST_ADD(entries, entry_of(&found));
        if (found.depth > 2 * MOST_FOLDER_LEVELS) {
            walk_skip(&walk); /* what was listed is enough for entry_admit to refuse it */
        }
    }
    walk_close(&walk);
    return entries;
}

/* ---- Archives ---- */

typedef struct {
    struct archive *archive;
    const char *damage; /* why it cannot be read further, or NULL */
} ArchiveReader;

static void note_damage(ArchiveReader *reader) {
    const char *cause = archive_error_string(reader->archive);
    if (cause == NULL) {
        cause = "it is damaged";
    }
    reader->damage = format("%s", cause);
}

/* `zip_charset` is for the names in a zip that are not marked as UTF-8. NULL leaves their bytes. */
static ArchiveReader open_with_charset(const char *path, const char *zip_charset) {
    ArchiveReader reader = {.archive = archive_read_new()};
    /* Read from its directory, a zip that was cut short cannot pass for a smaller one. */
    archive_read_support_format_zip_seekable(reader.archive);
    archive_read_support_format_tar(reader.archive);
    archive_read_support_format_7zip(reader.archive);
    archive_read_support_format_rar(reader.archive);
    archive_read_support_format_rar5(reader.archive);
    archive_read_support_filter_gzip(reader.archive);
    archive_read_support_filter_bzip2(reader.archive);
    archive_read_support_filter_xz(reader.archive);
    if (zip_charset != NULL) {
        archive_read_set_format_option(reader.archive, "zip", "hdrcharset", zip_charset);
    }
    if (archive_read_open_filename(reader.archive, path, BLOCK_SIZE) != ARCHIVE_OK) {
        note_damage(&reader);
    }
    return reader;
}

/* Returns NULL at the end, and on damage. */
static struct archive_entry *next_header(ArchiveReader *reader) {
    if (reader->damage != NULL) {
        return NULL;
    }
    struct archive_entry *header;
    int status = archive_read_next_header(reader->archive, &header);
    if (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
        return header;
    }
    if (status != ARCHIVE_EOF) {
        note_damage(reader);
    }
    return NULL;
}

static bool is_zip_with_names_not_in_utf8(const char *path) {
    ArchiveReader reader = open_with_charset(path, NULL);
    bool is_found = false;
    while (!is_found) {
        struct archive_entry *header = next_header(&reader);
        if (header == NULL || archive_format(reader.archive) != ARCHIVE_FORMAT_ZIP) {
            break;
        }
        const char *name = archive_entry_pathname(header);
        is_found = name != NULL && u8_check((const uint8_t *)name, strlen(name)) != NULL;
    }
    archive_read_free(reader.archive);
    return is_found;
}

/* Windows writes a zip's names in CP437. macOS writes UTF-8, but does not mark it either. */
static ArchiveReader archive_reader_open(const char *path) {
    return open_with_charset(path, is_zip_with_names_not_in_utf8(path) ? "CP437" : NULL);
}

static EntryKind kind_of(struct archive_entry *header) {
    if (archive_entry_hardlink(header) != NULL) {
        return ENTRY_LINK;
    }
    switch (archive_entry_filetype(header)) {
    case AE_IFREG: return ENTRY_FILE;
    case AE_IFDIR: return ENTRY_FOLDER;
    case AE_IFLNK: return ENTRY_LINK;
    default: return ENTRY_DEVICE;
    }
}

/* Returns false at the end, and on damage. */
static bool archive_reader_next(ArchiveReader *reader, DownloadEntry *entry) {
    struct archive_entry *header = next_header(reader);
    if (header == NULL) {
        return false;
    }
    const char *path = archive_entry_pathname(header);
    if (path == NULL) {
        path = "unreadable name";
    }
    *entry = (DownloadEntry){.path = tidy_path(path),
                             .kind = kind_of(header),
                             .size = (uint64_t)archive_entry_size(header)};
    return true;
}

/* Writes the current entry, which entry_admit has accepted, to a descriptor. Returns why it is
 * refused, or NULL. */
static const char *archive_reader_extract(ArchiveReader *reader, const DownloadEntry *entry,
                                          int file, Quota *used) {
    used->bytes -= entry->size; /* count what comes out, in place of what was declared */
    while (true) {
        char chunk[65536];
        la_ssize_t size = archive_read_data(reader->archive, chunk, sizeof chunk);
        if (size == 0) {
            return NULL;
        }
        if (size < 0) {
            note_damage(reader);
            return format("%.200s cannot be unpacked: %s", entry->path, reader->damage);
        }
        const char *problem = quota_add_bytes(used, (uint64_t)size);
        if (problem != NULL) {
            return problem;
        }
        if (!write_all(file, chunk, (size_t)size)) {
            fault("cannot unpack %s: %s", entry->path, strerror(errno));
        }
    }
}

DownloadEntries entries_of_archive(const char *path) {
    DownloadEntries entries = {0};
    ArchiveReader reader = archive_reader_open(path);
    DownloadEntry entry;
    while (archive_reader_next(&reader, &entry)) {
        if (entries.count == MOST_ENTRIES) {
            refuse("%s is past the limit of %s files. Unpack it, and grade the folder.", path,
                   with_commas(MOST_ENTRIES));
        }
        LIST_ADD(entries, entry);
    }
    archive_read_free(reader.archive);
    if (reader.damage != NULL) {
        refuse("%s is not a folder or a whole archive (%s). If it is a download, fetch it again.",
               path, reader.damage);
    }
    return entries;
}

static void extract_upload(ArchiveReader *reader, DownloadEntry *entry, Handin *owner,
                           const char *target) {
    int file = open(target, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0) {
        fault("cannot write %s: %s", target, strerror(errno));
    }
    const char *problem = archive_reader_extract(reader, entry, file, &owner->used);
    close(file);
    entry->source = target;
    if (problem != NULL) {
        submission_fail(owner, STATUS_REFUSED, problem);
    }
}

/* Extracts from the entry `first` on, until the end or a damaged file. Returns where to go on. */
static size_t extract_from(Download *download, size_t first, Handin **owners, const char *folder) {
    ArchiveReader reader = archive_reader_open(download->path);
    size_t at = 0;
    DownloadEntry ignored;
    while (at < download->entries.count && archive_reader_next(&reader, &ignored)) {
        if (at >= first && owners[at] != NULL && owners[at]->status == STATUS_WAITING) {
            /* The file is named by a number, so that nothing in the download picks its place. */
            extract_upload(&reader, &download->entries.items[at], owners[at],
                           format("%s/%zu", folder, at));
        }
        at++;
    }
    archive_read_free(reader.archive);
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
    /* For each entry, the submission in which it counts, or NULL. */
    Handin **owners = allocate(download->entries.count * sizeof(Handin *));
    FOR_EACH (Handin *submission, download->submissions) {
        FOR_EACH (const DownloadEntry *file, submission->files) {
            owners[file - download->entries.items] = submission;
        }
    }
    /* One student's damaged file stops a reader, so another takes over after it. */
    for (size_t done = 0; done < download->entries.count;) {
        done = extract_from(download, done, owners, folder);
    }
}

/* ---- One submission's files ---- */

/* A path as the student knows it. */
static const char *own_name(const char *path) {
    if (starts_with(path, UNPACKED_FOLDER)) {
        return path + strlen(UNPACKED_FOLDER) + 1;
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

static void extract(ArchiveReader *reader, const DownloadEntry *entry, const char *target,
                    Quota *used) {
    int file = create(target);
    refuse_if(archive_reader_extract(reader, entry, file, used));
    close(file);
}

static void open_archive(const char *source, const char *folder, int level, Quota *used) {
    if (level > MOST_ARCHIVE_LEVELS) {
        refuse("The submission is past the limit of %d archives inside one another.",
               MOST_ARCHIVE_LEVELS);
    }
    ArchiveReader reader = archive_reader_open(source);
    DownloadEntry entry;
    while (archive_reader_next(&reader, &entry)) {
        if (is_clutter(entry.path)) {
            continue;
        }
        refuse_if(entry_admit(&entry, used));
        if (entry.kind != ENTRY_FILE) {
            continue;
        }
        const char *target = format("%s/%s", folder, entry.path);
        if (archive_ending(entry.path) > 0) {
            const char *inner_archive = format("archive-%d", level);
            extract(&reader, &entry, inner_archive, used);
            open_archive(inner_archive, target, level + 1, used);
        } else {
            extract(&reader, &entry, target, used);
        }
    }
    archive_read_free(reader.archive);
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
    const char *folder = UNPACKED_FOLDER;
    Strings names;
    while (list_folder(folder, &names) && names.count == 1) {
        const char *inner = format("%s/%s", folder, names.items[0]);
        if (!is_folder(inner)) {
            break;
        }
        folder = inner;
    }
    if (equal(folder, UNPACKED_FOLDER)) {
        return;
    }
    if (rename(folder, "unwrapped") != 0 || !remove_tree(UNPACKED_FOLDER) ||
        rename("unwrapped", UNPACKED_FOLDER) != 0) {
        fault("cannot move %.200s: %s", own_name(folder), strerror(errno));
    }
}

void unpack_submission(const Handin *submission) {
    alarm(MOST_SECONDS);
    if (!make_folders(UNPACKED_FOLDER)) {
        fault("cannot make a folder to unpack in: %s", strerror(errno));
    }
    Quota used = submission->used;
    FOR_EACH (const DownloadEntry *entry, submission->files) {
        const char *target = format("%s/%s", UNPACKED_FOLDER, entry->path);
        if (archive_ending(entry->path) > 0) {
            open_archive(entry->source, target, 1, &used);
        } else {
            copy(entry->source, target);
        }
    }
    remove_wrapping_folders();
    alarm(0);
}
