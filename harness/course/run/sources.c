/* The result's names are only compared with the files that are there, and never opened. */
#include "course/run/sources.h"

#include "base/base.h"
#include "course/run/record.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_REFUSED_FILE = 1 << 20 };

Strings sources_named_by(const json_t *assignment) {
    Strings names = {0};
    size_t i;
    json_t *source;
    json_array_foreach(json_object_get(assignment, "sources"), i, source) {
        strings_add(&names, format("%s", json_string_value(source)));
    }
    json_t *entries = assignment_entries(assignment);
    json_t *entry;
    json_array_foreach(entries, i, entry) {
        strings_add(&names, format("%s", string_at(entry, "file")));
        strings_add(&names, format("%s", string_at(json_object_get(entry, "hint"), "file")));
    }
    json_decref(entries);
    return names;
}

static json_t *source_json(const char *name, Text content) {
    json_t *text = NULL;
    if (strlen(content.bytes) == content.size) {
        text = json_string(content.bytes); /* NULL unless it is UTF-8 */
    }
    if (text != NULL) {
        return json_pack("{ss so}", "name", name, "text", text);
    }
    Text hex = {0};
    for (size_t i = 0; i < content.size; i++) {
        text_add(&hex, "%02x", (uint8_t)content.bytes[i]);
    }
    return json_pack("{ss ss}", "name", name, "hex", hex.bytes);
}

/* The files that are among `names`, and the C files that `reason` speaks of. */
static json_t *collect(const char *folder, Strings names, const char *reason) {
    json_t *sources = json_array();
    Walk walk = walk_open(folder, WALK_DEFAULTS);
    WalkEntry entry;
    while (walk_next(&walk, &entry)) {
        const char *name = printable_line(entry.relative);
        bool is_spoken_of = ends_with(lower_case(name), ".c") && strstr(reason, name) != NULL &&
                            entry.status.st_size <= LARGEST_REFUSED_FILE;
        if (entry.kind == WALK_FILE && (strings_contain(&names, name) || is_spoken_of)) {
            json_array_append_new(sources, source_json(name, read_or_fault(entry.path)));
        }
    }
    walk_close(&walk);
    return sources;
}

json_t *sources_of_result(const char *folder, const json_t *result) {
    Strings names = {0};
    size_t i;
    json_t *assignment;
    json_array_foreach(json_object_get(result, "assignments"), i, assignment) {
        strings_add_all(&names, sources_named_by(assignment));
    }
    return collect(folder, names, "");
}

json_t *sources_of_refusal(const char *folder, const char *reason) {
    return collect(folder, (Strings){0}, reason);
}

Text source_bytes(const json_t *source) {
    Text bytes = {0};
    text_add(&bytes, "%s", string_at(source, "text"));
    for (const char *hex = string_at(source, "hex"); hex[0] != '\0' && hex[1] != '\0'; hex += 2) {
        const char digits[] = {hex[0], hex[1], '\0'};
        uint8_t byte = (uint8_t)strtoul(digits, NULL, 16);
        text_add_bytes(&bytes, &byte, 1);
    }
    return bytes;
}
