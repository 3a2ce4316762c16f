/* Reads an INI file as editors and spreadsheets save it. Each line is tidied, and inih splits it
 * into a key and a value. inih is given a line at a time, because it tells neither the line that a
 * key is on nor more than the first 49 characters of a section's name. */
#include "base/base.h"

#include <ini.h>
#include <string.h>

_Static_assert(LONGEST_INI_LINE + 2 <= INI_MAX_LINE, "inih would cut a line in two");

/* Without its comment, its extra spaces, and the quotes and empty cells of a spreadsheet. */
static const char *tidy(const char *bytes, size_t size) {
    char *line = copy_of(bytes, size);
    line[strcspn(line, "#;")] = '\0';
    char *slashes = strstr(line, "//");
    if (slashes != NULL) {
        *slashes = '\0';
    }
    Strings words = strings_split(line, " \t\f\v\"");
    line = strings_joined(&words, " ");
    size_t kept = strlen(line);
    while (kept > 0 && strchr(", ", line[kept - 1]) != NULL) {
        kept--;
    }
    line[kept] = '\0';
    return line;
}

static int keep_key_and_value(void *context, const char *section, const char *key,
                              const char *value) {
    (void)section;
    IniLine *line = context;
    line->kind = INI_SETTING;
    line->key = format("%s", key);
    line->value = format("%s", value);
    return true;
}

IniFile ini_read(const char *bytes, size_t size) {
    Text text = decode_text(bytes, size);
    IniFile file = {.is_text = strlen(text.bytes) == text.size};
    const char *section = NULL;
    int section_line = 0;
    const char *rest = with_plain_spaces(text.bytes);
    while (file.is_text && *rest != '\0') {
        size_t length = strcspn(rest, "\n");
        file.line_count++;
        IniLine line = {section,
                        section_line,
                        .line = file.line_count,
                        .kind = INI_MALFORMED,
                        .as_typed = copy_of(rest, length),
                        .text = tidy(rest, length)};
        rest += length + (rest[length] == '\n');
        if (line.text[0] == '\0') {
            continue;
        }
        if (line.text[0] == '[' && strchr(line.text, ']') != NULL) {
            line.kind = INI_HEADING;
            section = tidy(line.text + 1, strcspn(line.text + 1, "]"));
            section_line = line.line;
        } else if (strlen(line.text) > LONGEST_INI_LINE) {
            line.kind = INI_TOO_LONG;
        } else {
            ini_parse_string(line.text, keep_key_and_value, &line);
        }
        LIST_ADD(file, line);
    }
    return file;
}
