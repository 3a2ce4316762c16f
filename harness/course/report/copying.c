/* Groups submissions by the fingerprint that tttgrade gives each solution. */
#include "course/report/copying.h"

#include "base/base.h"
#include "course/report/table.h"
#include "course/run/out.h"
#include "course/run/sources.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static void add_groups_of(IdenticalGroups *groups, const Tally *tally, const char *assignment) {
    Map by_fingerprint = {0};
    for (size_t i = 0; i < tally->roster->submissions.count; i++) {
        const char *fingerprint = string_at(tally->earned[i].fingerprints, assignment);
        if (*fingerprint == '\0') {
            continue;
        }
        places_add(map_get_or_make(&by_fingerprint, fingerprint, sizeof(Places)), i);
    }
    FOR_EACH (const Places *members, by_fingerprint.values) {
        if (members->count > 1) {
            LIST_ADD(*groups, (IdenticalGroup){.assignment = assignment, .submissions = *members});
        }
    }
}

static int largest_first(const void *a, const void *b) {
    const IdenticalGroup *first = a;
    const IdenticalGroup *second = b;
    if (first->submissions.count != second->submissions.count) {
        return first->submissions.count > second->submissions.count ? -1 : 1;
    }
    if (first->submissions.items[0] != second->submissions.items[0]) {
        return first->submissions.items[0] < second->submissions.items[0] ? -1 : 1;
    }
    return strcmp(first->assignment, second->assignment);
}

IdenticalGroups identical_groups(const Tally *tally) {
    IdenticalGroups groups = {0};
    for (size_t i = 0; i < tally->assignments.count; i++) {
        add_groups_of(&groups, tally, tally->assignments.items[i].name);
    }
    if (groups.count > 0) {
        qsort(groups.items, groups.count, sizeof *groups.items, largest_first);
    }
    return groups;
}

static const char *sources_folder(const Submission *submission) {
    return format("sources/%s", submission->stem);
}

/* Partners who both handed in their work are expected to be identical. */
static const char *partner_note(const Student *author) {
    if (author == NULL || author->adjustment.partner == NULL) {
        return "";
    }
    return format("partner of %s", student_label(author->adjustment.partner));
}

Text identical_table(const Tally *tally, IdenticalGroups groups) {
    Text table = {0};
    text_add(&table, "group,assignment,student,id,sources,note\n");
    for (size_t g = 0; g < groups.count; g++) {
        const IdenticalGroup *group = &groups.items[g];
        for (size_t i = 0; i < group->submissions.count; i++) {
            const Submission *submission =
                tally->roster->submissions.items[group->submissions.items[i]];
            const Student *author = tally->roster->authors[submission->index];
            table_add_text(&table, format("%zu", g + 1));
            table_add_text(&table, group->assignment);
            table_add_text(&table, author != NULL ? author->name : submission->name);
            table_add_text(&table, author != NULL ? author->id : submission->id);
            table_add_text(&table, sources_folder(submission));
            table_add_text(&table, partner_note(author));
            table_end_row(&table);
        }
    }
    return table;
}

/* A path that fitted in the student's archive may be too long for the output folder. */
static const char *short_enough(const char *name, size_t number) {
    if (strlen(name) < NAME_MAX) {
        return name;
    }
    return format("long-name-%zu%s", number, ends_with(name, ".h") ? ".h" : ".c");
}

void publish_sources(const Submission *submission) {
    json_t *record = record_load(submission);
    size_t i;
    json_t *source;
    json_array_foreach(json_object_get(record, "sources"), i, source) {
        const char *name = short_enough(string_at(source, "name"), i + 1);
        out_publish(format("%s/%s", sources_folder(submission), name), source_bytes(source));
    }
    json_decref(record);
}
