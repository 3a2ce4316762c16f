/* A thin layer over libarchive, which gives names in the locale's encoding: main makes that UTF-8.
 */
#include "course/import/archive_reader.h"

#include "base/base.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <string.h>
#include <unistr.h>

enum { BLOCK_SIZE = 16384 };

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
    archive_reader_close(&reader);
    return is_found;
}

/* Windows writes a zip's names in CP437. macOS writes UTF-8, but does not mark it either. */
ArchiveReader archive_reader_open(const char *path) {
    if (is_zip_with_names_not_in_utf8(path)) {
        return open_with_charset(path, "CP437");
    }
    return open_with_charset(path, NULL);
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

bool archive_reader_next(ArchiveReader *reader, Entry *entry) {
    struct archive_entry *header = next_header(reader);
    if (header == NULL) {
        return false;
    }
    const char *path = archive_entry_pathname(header);
    if (path == NULL) {
        path = "unreadable name";
    }
    *entry = (Entry){.path = tidy_path(path),
                     .kind = kind_of(header),
                     .size = (uint64_t)archive_entry_size(header)};
    return true;
}

const char *archive_reader_extract(ArchiveReader *reader, const Entry *entry, int file,
                                   Usage *usage) {
    usage->bytes -= entry->size; /* count what comes out, in place of what was declared */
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
        const char *problem = usage_add_bytes(usage, (uint64_t)size);
        if (problem != NULL) {
            return problem;
        }
        if (!write_all(file, chunk, (size_t)size)) {
            fault("cannot unpack %s: %s", entry->path, strerror(errno));
        }
    }
}

void archive_reader_close(ArchiveReader *reader) {
    archive_read_free(reader->archive);
}
