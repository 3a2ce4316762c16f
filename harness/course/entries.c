#include "course/entries.h"

#include "base/files.h"

#include <archive_entry.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const char *spend_bytes(Budget *budget, uint64_t bytes) {
    const uint64_t most = (uint64_t)MOST_MEGABYTES << 20;
    budget->bytes += bytes > most ? most + 1 : bytes;
    return budget->bytes > most
               ? format("The submission is past the limit of %d MB, unpacked.", MOST_MEGABYTES)
               : NULL;
}

bool leaves_folder(const char *path) {
    return path[0] == '/' || (path[0] && starts_with(path + 1, ":/")) ||
           strstr(format("/%s/", path), "/../");
}

const char *entry_admit(const Entry *entry, Budget *budget) {
    if (leaves_folder(entry->path)) {
        return format("The path %.200s leaves the submission's folder.", entry->path);
    }
    if (entry->kind == ENTRY_CLOSED_FOLDER) {
        return format("The folder %.200s cannot be read.", entry->path);
    }
    if (entry->kind > ENTRY_FOLDER) {
        return format("%.200s is a %s, which is not accepted.", entry->path,
                      entry->kind == ENTRY_LINK ? "link" : "device or a pipe");
    }
    if (strings_split(entry->path, "/").count > MOST_FOLDER_LEVELS) {
        return format("The submission is past the limit of %d levels of folders.",
                      MOST_FOLDER_LEVELS);
    }
    if (++budget->files > MOST_FILES) {
        return format("The submission is past the limit of %s files.", with_commas(MOST_FILES));
    }
    return spend_bytes(budget, entry->size);
}

bool is_clutter(const char *path) {
    Strings parts = strings_split(path, "/");
    for (size_t i = 0; i < parts.count; i++) {
        const char *part = parts.items[i];
        /* A student with one name may be enrolled as ". Name". */
        if ((part[0] == '.' && part[1] != ' ') || equal(part, "__MACOSX") ||
            equal(part, "Thumbs.db") || equal(part, "desktop.ini")) {
            return !leaves_folder(path);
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

/* As UTF-8, with Windows's backslashes turned, and without "./" or doubled and final slashes. */
static const char *tidy_path(const char *raw) {
    Strings parts = strings_split(decode_text(raw, strlen(raw)).bytes, "/\\");
    Text path = {0};
    for (size_t i = 0; i < parts.count; i++) {
        if (!equal(parts.items[i], ".")) {
            text_add(&path, "%s%s", path.size || strspn(raw, "/\\") ? "/" : "", parts.items[i]);
        }
    }
    return text_string(&path);
}

static EntryKind kind_of(mode_t mode) {
    return S_ISREG(mode)   ? ENTRY_FILE
           : S_ISDIR(mode) ? ENTRY_FOLDER
           : S_ISLNK(mode) ? ENTRY_LINK
                           : ENTRY_DEVICE;
}

static void add_folder(const char *folder, size_t root_size, int level, Entry **entries,
                       size_t *count) {
    Strings names;
    if (!list_folder(folder, &names)) {
        if (level == 0) {
            refuse("cannot read %s: %s", folder, strerror(errno));
        }
        (*entries)[*count - 1].kind = ENTRY_CLOSED_FOLDER;
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *source = format("%s/%s", folder, names.items[i]);
        struct stat status;
        if (is_clutter(names.items[i]) || lstat(source, &status) != 0) {
            continue;
        }
        Entry entry = {tidy_path(source + root_size + 1), kind_of(status.st_mode),
                       S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0, source};
        APPEND(*entries, *count, entry);
        if (entry.kind == ENTRY_FOLDER && level <= 2 * MOST_FOLDER_LEVELS) {
            add_folder(source, root_size, level + 1, entries, count);
        }
    }
}

void entries_of_folder(const char *folder, Entry **entries, size_t *count) {
    add_folder(folder, strlen(folder), 0, entries, count);
}

static void note_damage(Reader *reader) {
    const char *cause = archive_error_string(reader->archive);
    reader->damage = format("%s", cause ? cause : "it is damaged");
}

Reader reader_open(const char *path) {
    Reader reader = {archive_read_new(), NULL};
    /* Read from its directory, a zip that was cut short cannot pass for a smaller one. */
    archive_read_support_format_zip_seekable(reader.archive);
    archive_read_support_format_tar(reader.archive);
    archive_read_support_format_7zip(reader.archive);
    archive_read_support_format_rar(reader.archive);
    archive_read_support_format_rar5(reader.archive);
    archive_read_support_filter_gzip(reader.archive);
    archive_read_support_filter_bzip2(reader.archive);
    archive_read_support_filter_xz(reader.archive);
    if (archive_read_open_filename(reader.archive, path, 16384) != ARCHIVE_OK) {
        note_damage(&reader);
    }
    return reader;
}

bool reader_next(Reader *reader, Entry *entry) {
    struct archive_entry *header;
    int status = reader->damage ? ARCHIVE_EOF : archive_read_next_header(reader->archive, &header);
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
        if (status != ARCHIVE_EOF) {
            note_damage(reader);
        }
        return false;
    }
    const char *path = archive_entry_pathname(header);
    *entry = (Entry){tidy_path(path ? path : "unreadable name"),
                     archive_entry_hardlink(header) ? ENTRY_LINK
                                                    : kind_of(archive_entry_filetype(header)),
                     (uint64_t)archive_entry_size(header), NULL};
    return true;
}

const char *reader_extract(Reader *reader, const Entry *entry, int file, Budget *budget) {
    char chunk[65536];
    budget->bytes -= entry->size; /* count what comes out, in place of what was declared */
    for (la_ssize_t size; (size = archive_read_data(reader->archive, chunk, sizeof chunk)) != 0;) {
        if (size < 0) {
            note_damage(reader);
            return format("%.200s cannot be unpacked: %s", entry->path, reader->damage);
        }
        const char *problem = spend_bytes(budget, (uint64_t)size);
        if (problem) {
            return problem;
        }
        if (!write_all(file, chunk, (size_t)size)) {
            fault("cannot unpack %s: %s", entry->path, strerror(errno));
        }
    }
    return NULL;
}

void reader_close(Reader *reader) {
    archive_read_free(reader->archive);
}
