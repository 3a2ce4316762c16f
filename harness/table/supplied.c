/* Reads the files that an instructor puts beside the tables, for the cases to be given. */
#include "table/table.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistr.h>

enum { MOST_SHARED_BYTES = 16 << 20 };

static bool has_control_bytes(Text text) {
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        if (byte < ' ' && !isspace(byte) && byte != '\033') {
            return true;
        }
    }
    return false;
}

static bool is_ascii(Text text) {
    return u8_mbsnlen((const uint8_t *)text.bytes, text.size) == text.size;
}

/* Text has a byte order mark or \r\n, if Windows saved it. Binary data may have those by chance. */
static Text without_signs_of_windows(Text raw) {
    if (!equal(encoding_of(raw.bytes, raw.size), UTF8_OR_LATIN1)) {
        Text text = decode_text(raw.bytes, raw.size);
        bool is_text = !has_control_bytes(text) && (is_ascii(text) || strchr(text.bytes, '\n'));
        return is_text ? text : raw;
    }
    if (has_control_bytes(raw)) {
        return raw;
    }
    bool is_utf8 = u8_check((const uint8_t *)raw.bytes, raw.size) == NULL;
    if (is_utf8 && strchr(raw.bytes, '\n') == NULL) { /* an old Mac ends its lines with \r */
        return decode_text(raw.bytes, raw.size);
    }
    size_t start = starts_with(raw.bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    Text text = {copy_of(raw.bytes, raw.size), 0, raw.size + 1};
    bool has_bare_newline = false;
    for (size_t at = start; at < raw.size; at++) {
        if (raw.bytes[at] != '\r' || raw.bytes[at + 1] != '\n') {
            text.bytes[text.size++] = raw.bytes[at];
        }
        has_bare_newline |= raw.bytes[at] == '\n' && (at == 0 || raw.bytes[at - 1] != '\r');
    }
    text.bytes[text.size] = '\0';
    return is_utf8 || !has_bare_newline ? text : raw;
}

const char *supplied_file_read(const char *path, size_t most, Text *content) {
    struct stat status;
    if (stat(path, &status) == 0 && (size_t)status.st_size > most) {
        return format("%s is larger than the limit of %s bytes", path, with_commas(most));
    }
    if (!read_file(path, content)) {
        return format("cannot read %s: %s", path, strerror(errno));
    }
    *content = without_signs_of_windows(*content);
    return NULL;
}

const char *shared_files_read(const char *folder, Text *files) {
    const char *shared = format("%s/" SHARED_FILES_FOLDER, folder);
    Strings names = files_under(shared);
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
        files_add(files, name, (Value){text_string(&content), content.size});
    }
    return NULL;
}
