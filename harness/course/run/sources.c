/* The result's names are only compared with the files that are there, and never opened. */
#include "course/run/sources.h"

#include "base/files.h"
#include "base/walk.h"
#include "course/run/record.h"

#include <stdlib.h>
#include <string.h>

static void add_cited_files(Strings *names, const json_t *functions) {
    size_t i;
    json_t *function;
    json_array_foreach(functions, i, function) {
        strings_add(names, string_at(function, "file"));
        strings_add(names, string_at(json_object_get(function, "hint"), "file"));
    }
}

/* Those that were compiled, and any header that the feedback points into. */
static Strings names_in_result(const json_t *result) {
    Strings names = {0};
    size_t a;
    json_t *assignment;
    json_array_foreach(json_object_get(result, "assignments"), a, assignment) {
        size_t i;
        json_t *source;
        json_array_foreach(json_object_get(assignment, "sources"), i, source) {
            strings_add(&names, json_string_value(source));
        }
        add_cited_files(&names, json_object_get(assignment, "functions"));
        add_cited_files(&names, json_object_get(assignment, "deductions"));
    }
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

json_t *sources_collect(const char *folder, const json_t *result) {
    Strings wanted = names_in_result(result);
    json_t *sources = json_array();
    Walk walk = walk_open(folder, WALK_DEFAULTS);
    WalkEntry entry;
    while (walk_next(&walk, &entry)) {
        const char *name = printable_line(entry.relative);
        if (entry.kind == WALK_FILE && strings_contain(&wanted, name)) {
            json_array_append_new(sources, source_json(name, read_or_fault(entry.path)));
        }
    }
    walk_close(&walk);
    return sources;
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
