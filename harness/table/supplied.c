/* Reads the files that an instructor puts beside the tables, for the cases to be given. */
#include "table/table.h"

#include <errno.h>
#include <string.h>

enum { MOST_SHARED_BYTES = 16 << 20 };

static bool is_plain_text(Text text) {
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        if (byte < ' ' && byte != '\t' && byte != '\n') {
            return false;
        }
    }
    return true;
}

/* It has a byte order mark, or ends its lines with \r\n. */
static bool has_signs_of_windows(Text raw) {
    bool is_utf16 = !equal(encoding_of(raw.bytes, raw.size), UTF8_OR_LATIN1);
    return is_utf16 || starts_with(raw.bytes, BYTE_ORDER_MARK) || strstr(raw.bytes, "\r\n") != NULL;
}

const char *supplied_file_read(const char *path, size_t most, Text *content) {
    struct stat status;
    if (stat(path, &status) == 0 && (size_t)status.st_size > most) {
        return format("%s is larger than the limit of %s bytes", path, with_commas(most));
    }
    if (!read_file(path, content)) {
        return format("cannot read %s: %s", path, strerror(errno));
    }
    if (has_signs_of_windows(*content)) {
        Text text = decode_text(content->bytes, content->size);
        *content = is_plain_text(text) ? text : *content;
    }
    return NULL;
}

const char *shared_files_read(const char *folder, Text *files) {
    const char *shared = format("%s/" SHARED_FILES_FOLDER, folder);
    Strings names = is_folder(shared) ? files_under(shared) : (Strings){0};
    if (names.count > MOST_SUPPLIED_FILES) {
        return format("%s holds more than the limit of %d files", shared, MOST_SUPPLIED_FILES);
    }
    size_t total = 0;
    FOR_EACH (const char *name, names) {
        Text content = {0};
        const char *path = format("%s/%s", shared, name);
        const char *error = supplied_file_read(path, MOST_SHARED_BYTES, &content);
        if (error != NULL) {
            return error;
        }
        total += content.size;
        if (total > MOST_SHARED_BYTES) {
            return format("%s holds more than the limit of %d MB", shared, MOST_SHARED_BYTES >> 20);
        }
        if (strlen(name) > LONGEST_FILE_NAME) {
            return format("%s has a longer name than the limit of %d", path, LONGEST_FILE_NAME);
        }
        texts_add(files, (Value){name, strlen(name)});
        texts_add(files, (Value){text_string(&content), content.size});
    }
    return NULL;
}
