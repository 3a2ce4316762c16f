#include "course/uploads.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static int by_student(const void *a, const void *b) {
    const Upload *first = a, *second = b;
    int order = strcmp(first->naming.key, second->naming.key);
    order = order ? order : strcmp(first->naming.place, second->naming.place);
    order = order ? order : strcmp(second->naming.attempt, first->naming.attempt);
    order = order ? order : strcmp(first->naming.file, second->naming.file);
    return order ? order : (first->entry > second->entry) - (first->entry < second->entry);
}

size_t uploads_of_one_student(const Uploads *uploads, size_t first) {
    size_t end = first;
    while (end < uploads->count &&
           equal(uploads->items[end].naming.key, uploads->items[first].naming.key)) {
        end++;
    }
    return end - first;
}

/* Canvas numbers each file, so hw_1_2026_ann.c beside hw_1_2026_bob.c only looks like its work. */
static bool shares_a_number(const Upload *uploads, size_t count) {
    for (const Upload *a = uploads; a < uploads + count; a++) {
        for (const Upload *b = uploads; b < a; b++) {
            if (equal(a->naming.attempt, b->naming.attempt) &&
                !equal(a->naming.file, b->naming.file)) {
                return true;
            }
        }
    }
    return false;
}

/* base3-1.c repeats base3.c only if that is here too: part-1.c and part-2.c are two files. */
static const char *first_name_of(const char *file, const Upload *uploads, size_t count) {
    const char *first = file;
    for (const char *shorter; !equal(shorter = without_repeat_mark(file), file); file = shorter) {
        for (size_t i = 0; i < count; i++) {
            first = equal(uploads[i].naming.file, shorter) ? shorter : first;
        }
    }
    return first;
}

static void settle_canvas_names(Upload *uploads, size_t count) {
    bool is_plain = shares_a_number(uploads, count);
    for (Upload *upload = uploads; upload < uploads + count; upload++) {
        if (is_plain) {
            upload->naming = plain_naming(upload->entry->path, false);
        } else {
            upload->naming.place = first_name_of(upload->naming.file, uploads, count);
        }
    }
}

static bool is_readme(const Entry *entry, const Naming *naming) {
    return entry->kind == ENTRY_FILE && naming->system == SYSTEM_NONE &&
           !strchr(entry->path, '/') && strcasecmp(naming->name, "readme") == 0;
}

Uploads uploads_of(Entry *entries, size_t count) {
    Uploads uploads = {allocate(count * sizeof(Upload)), 0};
    for (Entry *entry = entries; entry < entries + count; entry++) {
        if (is_clutter(entry->path)) {
            continue;
        }
        Naming naming = naming_of(entry->path, entry->kind == ENTRY_FOLDER);
        if (!is_readme(entry, &naming)) {
            uploads.items[uploads.count++] = (Upload){entry, naming};
        }
    }
    qsort(uploads.items, uploads.count, sizeof(Upload), by_student);
    for (size_t first = 0, size; first < uploads.count; first += size) {
        size = uploads_of_one_student(&uploads, first);
        if (uploads.items[first].naming.system == SYSTEM_CANVAS) {
            settle_canvas_names(uploads.items + first, size);
        }
    }
    qsort(uploads.items, uploads.count, sizeof(Upload), by_student);
    return uploads;
}
