/* Joins each student's uploads from several downloads into the work that counts. Only the grader
 * knows which assignment a file is for, so each upload is graded alone, and the results are joined
 * assignment by assignment. */
#include "course/internal.h"

/* One student's two records, and the one that is made from them. */
typedef struct {
    json_t *earlier;
    json_t *later;
    json_t *assignments;
    json_t *sources;
    json_t *versions; /* each that an earlier upload had of an assignment: name, score and texts */
    Strings kept;     /* the started assignments that come from the earlier record */
    bool has_new_work;
} Combination;

static json_t *item_called(const json_t *list, const char *name) {
    size_t i;
    json_t *item;
    json_array_foreach(list, i, item) {
        if (equal(string_at(item, "name"), name)) {
            return item;
        }
    }
    return NULL;
}

/* Mail may change a file's line ends, and add one. */
static const char *text_of(const json_t *source) {
    Text bytes = source_bytes(source);
    Strings lines = strings_split(decode_text(text_string(&bytes), bytes.size).bytes, "\r\n");
    return strings_joined(&lines, "\n");
}

/* `texts` is the set of the compiled files' contents, so their names do not matter. */
static json_t *version_of(const json_t *record, const json_t *assignment) {
    json_t *texts = json_object();
    size_t i;
    json_t *name;
    json_array_foreach(json_object_get(assignment, "sources"), i, name) {
        const json_t *source =
            item_called(json_object_get(record, "sources"), json_string_value(name));
        json_object_set_new(texts, printable_lines(text_of(source)), json_true());
    }
    return json_pack("{ss sf so}", "name", string_at(assignment, "name"), "score",
                     number_at(assignment, "score"), "texts", texts);
}

/* A higher score shows a change that is only in a header. A lower one shows a file left behind. */
static bool adds_nothing_to(const json_t *old, const json_t *new) {
    const char *text;
    json_t *unused;
    json_object_foreach(json_object_get(new, "texts"), text, unused) {
        if (json_object_get(json_object_get(old, "texts"), text) == NULL) {
            return false;
        }
    }
    return equal(string_at(old, "name"), string_at(new, "name")) &&
           number_at(new, "score") <= number_at(old, "score");
}

/* A newer download still has the upload that an emailed file has replaced, so all versions count.
 */
static bool is_unchanged(const Combination *combination, const json_t *after) {
    json_t *new = version_of(combination->later, after);
    bool is_known = false;
    size_t i;
    json_t *old;
    json_array_foreach(combination->versions, i, old) {
        is_known |= adds_nothing_to(old, new);
    }
    json_decref(new);
    return is_known;
}

/* A stub that was packed with the late work replaces nothing. Either may be NULL. */
static bool is_replaced(const Combination *combination, const json_t *before, const json_t *after) {
    if (before == NULL || after == NULL) {
        return before == NULL;
    }
    return effort_in(after) >= effort_in(before) && !is_unchanged(combination, after);
}

static void rename_in_place(json_t *place, const char *old, const char *new) {
    if (equal(string_at(place, "file"), old)) {
        json_object_set_new(place, "file", json_string(new));
    }
}

static void rename_source(json_t *assignment, const char *old, const char *new) {
    size_t i;
    json_t *item;
    json_array_foreach(json_object_get(assignment, "sources"), i, item) {
        if (equal(json_string_value(item), old)) {
            json_string_set(item, new);
        }
    }
    for (i = 0; i < record_entry_count(assignment); i++) {
        rename_in_place(record_entry(assignment, i), old, new);
        rename_in_place(json_object_get(record_entry(assignment, i), "hint"), old, new);
    }
}

/* Adds an assignment with its files. One whose name another file has taken moves to a folder. */
static void add_assignment(Combination *combination, const json_t *record, json_t *assignment) {
    Strings names = sources_named_by(assignment);
    size_t i;
    json_t *source;
    json_array_foreach(json_object_get(record, "sources"), i, source) {
        const char *name = string_at(source, "name");
        json_t *namesake = item_called(combination->sources, name);
        if (!strings_contain(&names, name) || json_equal(namesake, source)) {
            continue;
        }
        json_t *copy = json_copy(source);
        if (namesake != NULL) {
            const char *moved = format("%s/%s", string_at(assignment, "name"), name);
            json_object_set_new(copy, "name", json_string(moved));
            rename_source(assignment, name, moved);
        }
        json_array_append_new(combination->sources, copy);
    }
    json_array_append(combination->assignments, assignment);
}

/* Either may be NULL. */
static void choose(Combination *combination, json_t *before, json_t *after) {
    if (is_replaced(combination, before, after)) {
        combination->has_new_work |= effort_in(after) > EFFORT_STUBS;
        add_assignment(combination, combination->later, after);
        return;
    }
    if (effort_in(before) > EFFORT_STUBS) {
        strings_add(&combination->kept, format("%s", string_at(before, "name")));
    }
    add_assignment(combination, combination->earlier, before);
}

/* Takes a graded `earlier`. Returns whether anything in `later` is new. */
static bool combine_records(Handin *later, const Handin *earlier) {
    Combination combination = {.earlier = record_load(earlier),
                               .assignments = json_array(),
                               .sources = json_array(),
                               .versions = json_array()};
    if (later->status == STATUS_GRADED) {
        combination.later = record_load(later);
    }
    json_t *earlier_assignments = record_assignments(combination.earlier);
    json_t *later_assignments = record_assignments(combination.later);
    size_t i;
    json_t *item;
    json_array_extend(combination.versions, json_object_get(combination.earlier, "versions"));
    json_array_foreach(earlier_assignments, i, item) {
        if (!equal(earlier->stem, later->stem)) { /* what a member keeps of the team's is no copy */
            json_object_del(item, "fingerprint");
        }
        json_array_append_new(combination.versions, version_of(combination.earlier, item));
        choose(&combination, item, item_called(later_assignments, string_at(item, "name")));
    }
    json_array_foreach(later_assignments, i, item) {
        if (item_called(earlier_assignments, string_at(item, "name")) == NULL) {
            choose(&combination, NULL, item);
        }
    }
    record_store_combined(later, json_pack("{s{so} so so}", "result", "assignments",
                                           combination.assignments, "sources", combination.sources,
                                           "versions", combination.versions));
    json_decref(combination.earlier);
    json_decref(combination.later);

    if (combination.has_new_work && combination.kept.count > 0) {
        later->remark =
            format("%s%sThe earlier upload counts for %s.", later->remark,
                   *later->remark != '\0' ? " " : "", strings_in_words(&combination.kept));
    }
    return combination.has_new_work;
}

/* For all that its refusal says. */
static bool may_hold_work(const Handin *refused) {
    return !refused->is_empty && !starts_with(refused->reason, "No file defines");
}

/* Returns whether anything in `later` is new. An upload that cannot be graded costs no earlier work
 * its grade. */
static bool combine_results(Handin *later, const Handin *earlier) {
    if (earlier->status == STATUS_FAULT) {
        later->status = STATUS_FAULT;
        later->reason = earlier->reason;
    }
    if (later->status == STATUS_FAULT) {
        return false;
    }
    if (earlier->status == STATUS_REFUSED) {
        later->may_lack_work = earlier->may_lack_work || may_hold_work(earlier);
        if (later->status == STATUS_GRADED && !earlier->is_empty) {
            later->unused_upload = format("An earlier upload was not graded. %s", earlier->reason);
        }
        return later->status == STATUS_GRADED ||
               (!later->is_empty && !equal(later->reason, earlier->reason));
    }
    bool has_new_work = combine_records(later, earlier);
    later->unused_upload = earlier->unused_upload;
    later->may_lack_work = earlier->may_lack_work;
    if (later->status == STATUS_REFUSED) {
        later->unused_upload = format("A later upload was not graded. %s", later->reason);
        later->status = STATUS_GRADED;
        later->reason = NULL;
        later->is_empty = false;
    }
    return has_new_work;
}

static void combine(Handin *later) {
    static const Handin NOTHING = {0};
    const Handin *earlier = later->earlier != NULL ? later->earlier : &NOTHING;
    bool has_new_work = later->earlier != NULL ? combine_results(later, earlier) : !later->is_empty;
    later->has_later_work = has_new_work || earlier->has_later_work;
    if (!has_new_work && later->earlier != NULL) {
        later->attempts = earlier->attempts;
        later->remark = earlier->remark;
    }
    if (!has_new_work || earlier->lateness == LATENESS_LATE) {
        later->lateness = earlier->lateness;
        later->is_made_late = earlier->is_made_late;
    } else if (later->lateness != LATENESS_ON_TIME) {
        later->lateness = LATENESS_LATE;
        later->is_made_late = true;
    }
}

void combine_uploads(Handins uploads) {
    FOR_EACH (Handin *submission, uploads) {
        if (submission->download > 0) {
            combine(submission);
        }
    }
}
