#include "course/roster.h"

#include "course/uploads.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_STEM = 80 };

void student_fail(Student *student, Status status, const char *reason) {
    if (student->reason == NULL) {
        student->status = status;
        student->reason = printable_line(reason);
    }
}

const char *student_label(const Student *student) {
    return *student->id ? format("%s (%s)", student->name, student->id) : student->name;
}

static int by_name(const void *a, const void *b) {
    const Student *first = a, *second = b;
    int order = strcasecmp(first->name, second->name);
    return order ? order : strcmp(first->key, second->key);
}

static void take(Student *student, const Upload *upload) {
    Entry *entry = upload->entry;
    if (*upload->naming.file && !leaves_folder(entry->path)) {
        entry->path = upload->naming.file;
    }
    const char *problem = student->reason ? NULL : entry_admit(entry, &student->budget);
    if (problem) {
        student_fail(student, STATUS_REFUSED, problem);
    } else if (entry->kind == ENTRY_FILE && *upload->naming.file) {
        APPEND(student->files, student->file_count, entry);
    }
}

/* From one student's uploads, sorted. */
static Student student_of(const Upload *uploads, size_t count) {
    Student student = {.attempts = 1};
    const Naming *latest = &uploads[0].naming, *counted = latest;
    Strings kept = {0};
    for (size_t i = 0, attempts = 1; i < count; i++) {
        const Naming *naming = &uploads[i].naming;
        if (!equal(naming->place, counted->place)) {
            counted = naming;
            attempts = 1;
        } else if (i > 0 && !equal(naming->attempt, uploads[i - 1].naming.attempt) &&
                   ++attempts == 2) {
            strings_add(&kept, *counted->place ? counted->file
                                               : counted->attempt + strspn(counted->attempt, " "));
        }
        if (attempts == 1) {
            take(&student, &uploads[i]);
        }
        student.attempts = attempts > student.attempts ? attempts : student.attempts;
        latest = strcmp(naming->attempt, latest->attempt) > 0 ? naming : latest;
    }
    student.system = latest->system;
    student.key = latest->key;
    student.name = student.long_name = printable_line(latest->name);
    student.id = latest->id;
    student.late = latest->system != SYSTEM_CANVAS ? "" : latest->is_late ? "yes" : "no";
    student.remark = kept.count == 0
                         ? ""
                         : printable_line(format("The last of %zu attempts counts: %s.",
                                                 student.attempts, strings_in_words(&kept)));
    if (student.file_count == 0) {
        student_fail(&student, STATUS_REFUSED,
                     student.system == SYSTEM_NONE
                         ? "No file was handed in."
                         : "No file was handed in. Text typed into the course site is not graded.");
    }
    return student;
}

/* Blackboard writes TITLE_USER, and both may hold underscores: the title is what all share. */
static void drop_blackboard_title(Roster *roster) {
    const char *title = NULL;
    size_t size = 0;
    for (Student *student = roster->students; student < roster->students + roster->count;
         student++) {
        if (student->system == SYSTEM_BLACKBOARD) {
            size = title ? size : strlen(student->name) - 1;
            title = title ? title : student->name;
            while (size > 0 &&
                   (title[size - 1] != '_' || strncmp(title, student->name, size) != 0)) {
                size--;
            }
        }
    }
    for (size_t i = 0; i < roster->count; i++) {
        roster->students[i].name += roster->students[i].system == SYSTEM_BLACKBOARD ? size : 0;
    }
}

/* Letters and digits of any script, with an underscore for each run of anything else. */
static char *plain_stem(const char *name) {
    Text stem = {0};
    for (; *name && (stem.size < LONGEST_STEM || (*name & 0xc0) == 0x80); name++) {
        if ((*name & 0x80) || isalnum((unsigned char)*name) || (*name == '-' && stem.size > 0)) {
            text_add_bytes(&stem, name, 1);
        } else if (!ends_with(text_string(&stem), "_")) {
            text_add(&stem, "_");
        }
    }
    return stem.size ? stem.bytes : format("_");
}

static void choose_stems(Roster *roster) {
    json_t *taken = json_object();
    for (Student *student = roster->students; student < roster->students + roster->count;
         student++) {
        const char *plain =
            plain_stem(*student->id ? format("%s_%s", student->name, student->id) : student->name);
        for (int number = 1;; number++) {
            student->stem = number == 1 ? plain : format("%s-%d", plain, number);
            char *folded = lower_case(student->stem); /* a disk may be blind to letter case */
            if (json_object_get(taken, folded) == NULL) {
                json_object_set_new(taken, folded, json_true());
                break;
            }
        }
    }
    json_decref(taken);
}

Roster roster_of(Entry *entries, size_t count) {
    Uploads uploads = uploads_of(entries, count);
    Roster roster = {0};
    for (size_t first = 0, size; first < uploads.count; first += size) {
        size = uploads_of_one_student(&uploads, first);
        APPEND(roster.students, roster.count, student_of(uploads.items + first, size));
    }
    if (roster.count > 0) {
        drop_blackboard_title(&roster);
        qsort(roster.students, roster.count, sizeof *roster.students, by_name);
        choose_stems(&roster);
    }
    return roster;
}
