/* Reads each entry's name, and uses the rest of the download to settle Canvas's ambiguous ones. */
#include "course/import/uploads.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_DIGITS = 24 };

int compare_attempts(const UploadName *first, const UploadName *second) {
    size_t first_size = strlen(first->attempt);
    size_t second_size = strlen(second->attempt);
    if (first_size != second_size) { /* a longer number is larger */
        return first_size < second_size ? -1 : 1;
    }
    return strcmp(first->attempt, second->attempt);
}

static int by_student(const void *a, const void *b) {
    const Upload *first = a;
    const Upload *second = b;
    int order = strcmp(first->name.key, second->name.key);
    if (order == 0) {
        order = strcmp(first->slot, second->slot);
    }
    if (order == 0) {
        order = compare_attempts(&second->name, &first->name);
    }
    if (order == 0) {
        order = strcmp(first->name.file, second->name.file);
    }
    if (order == 0 && first->entry != second->entry) {
        order = first->entry < second->entry ? -1 : 1;
    }
    return order;
}

size_t uploads_of_one_student(const Uploads *uploads, size_t first) {
    const char *key = uploads->items[first].name.key;
    size_t end = first;
    while (end < uploads->count && equal(uploads->items[end].name.key, key)) {
        end++;
    }
    return end - first;
}

/* The commonest length of an attachment's number, among the names that have one reading. If there
 * are none it is MOST_DIGITS, which favours the longest: a site has more files than people. */
static int usual_attachment_digits(const Readings *readings, size_t count) {
    size_t names_with[MOST_DIGITS + 1] = {0};
    size_t usual = MOST_DIGITS;
    for (size_t i = 0; i < count; i++) {
        if (readings[i].count != 1 || readings[i].items[0].system != SYSTEM_CANVAS) {
            continue;
        }
        size_t digits = strnlen(readings[i].items[0].attempt, MOST_DIGITS);
        names_with[digits]++;
        if (digits > 0 && names_with[digits] > names_with[usual]) {
            usual = digits;
        }
    }
    return (int)usual;
}

/* Prefers a reading whose id is in the gradebook, and then one whose attachment's number has the
 * usual length. On a tie, it takes the numbers for part of a group's name. */
static UploadName likeliest_reading(const Readings *readings, const NameIndex *canvas_ids,
                                    int usual_digits) {
    UploadName best = readings->items[0];
    int least_doubt = INT32_MAX;
    for (size_t i = 0; readings->count > 1 && i < readings->count; i++) {
        const UploadName *reading = &readings->items[i];
        int doubt = 0;
        if (*reading->attempt != '\0') {
            doubt = abs((int)strnlen(reading->attempt, MOST_DIGITS) - usual_digits);
        }
        if (index_find(canvas_ids, reading->id, KEY_ID).count == 0) {
            doubt += MOST_DIGITS;
        }
        if (doubt <= least_doubt) {
            best = *reading;
            least_doubt = doubt;
        }
    }
    return best;
}

/* Canvas numbers each file, so hw_1_2026_ann.c beside hw_1_2026_bob.c only looks like its work. */
static bool two_files_share_a_number(const Upload *sorted, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (equal(sorted[i].name.attempt, sorted[i - 1].name.attempt) &&
            !equal(sorted[i].name.file, sorted[i - 1].name.file)) {
            return true;
        }
    }
    return false;
}

/* base3-1.c repeats base3.c only if that is here too: part-1.c and part-2.c are two files. */
static const char *original_name(const char *file, const Upload *uploads, size_t count) {
    const char *original = file;
    while (!equal(without_repeat_mark(file), file)) {
        file = without_repeat_mark(file);
        for (size_t i = 0; i < count; i++) {
            if (equal(uploads[i].name.file, file)) {
                original = file;
            }
        }
    }
    return original;
}

/* Takes the uploads that have one Canvas id. */
static void settle_canvas_names(Upload *uploads, size_t count) {
    bool is_plain = two_files_share_a_number(uploads, count);
    for (Upload *upload = uploads; upload < uploads + count; upload++) {
        if (is_plain) {
            upload->name = plain_upload_name(upload->entry->path, false);
        } else {
            upload->slot = original_name(upload->name.file, uploads, count);
        }
    }
}

static bool is_about_the_download(const Upload *upload, bool is_from_brightspace) {
    const Entry *entry = upload->entry;
    if (entry->kind != ENTRY_FILE || upload->name.system != SYSTEM_NONE ||
        strchr(entry->path, '/') != NULL) {
        return false;
    }
    return strcasecmp(upload->name.name, "readme") == 0 ||
           (is_from_brightspace && equal(entry->path, "index.html"));
}

/* The uploads in the entries' order. */
static Uploads read_names(Entries entries, const NameIndex *canvas_ids) {
    Readings *readings = allocate(entries.count * sizeof *readings); /* none for clutter */
    bool is_from_brightspace = false;
    for (size_t i = 0; i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        if (!is_clutter(entry->path)) {
            readings[i] = readings_of(entry->path, entry->kind == ENTRY_FOLDER);
            is_from_brightspace |= readings[i].items[0].system == SYSTEM_BRIGHTSPACE;
        }
    }

    int usual_digits = usual_attachment_digits(readings, entries.count);
    Uploads uploads = {allocate(entries.count * sizeof(Upload)), 0};
    for (size_t i = 0; i < entries.count; i++) {
        if (readings[i].count == 0) {
            continue;
        }
        Upload upload = {.entry = &entries.items[i],
                         .name = likeliest_reading(&readings[i], canvas_ids, usual_digits),
                         .slot = ""};
        if (!is_about_the_download(&upload, is_from_brightspace)) {
            uploads.items[uploads.count] = upload;
            uploads.count++;
        }
    }
    return uploads;
}

Uploads uploads_of(Entries entries, const NameIndex *canvas_ids) {
    Uploads uploads = read_names(entries, canvas_ids);
    qsort(uploads.items, uploads.count, sizeof(Upload), by_student);
    for (size_t first = 0; first < uploads.count;) {
        size_t count = uploads_of_one_student(&uploads, first);
        if (uploads.items[first].name.system == SYSTEM_CANVAS) {
            settle_canvas_names(uploads.items + first, count);
        }
        first += count;
    }
    qsort(uploads.items, uploads.count, sizeof(Upload), by_student);
    return uploads;
}
