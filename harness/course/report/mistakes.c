/* The grader gives each failure a key for its cause, if it confirmed one, and one for its
 * behaviour.
 */
#include "course/report/mistakes.h"

#include "course/import/places.h"
#include "course/run/record.h"

static const char *const CASE_FIELDS[] = {"call", "expected", "returned"};

static json_t *failure_for_card(const json_t *entry, const char *function, size_t submission) {
    static const char *const FIELDS[] = {
        "verdict", "diagnosis",     "behaviour",      "cause", "call", "expected", "returned",
        "board",   "board_columns", "is_hidden_case", "file",  "line", "hint"};
    json_t *failure =
        json_pack("{ss sI}", "function", function, "submission", (json_int_t)submission);
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        json_object_set(failure, FIELDS[i], json_object_get(entry, FIELDS[i])); /* ignores NULL */
    }
    return failure;
}

static void add_failure(Mistakes *mistakes, const char *function, size_t submission,
                        const json_t *entry) {
    const char *key = format("%s cause %s", function, string_at(entry, "diagnosis_key"));
    if (json_object_get(entry, "diagnosis_key") == NULL) {
        key = format("%s behaviour %s", function, string_at(entry, "behaviour"));
    }
    if (mistakes->failures == NULL) {
        mistakes->failures = json_object();
    }
    json_array_append_new(group_at(mistakes->failures, key),
                          failure_for_card(entry, function, submission));
}

void mistakes_add(Mistakes *mistakes, size_t submission, const json_t *assignments) {
    size_t a;
    json_t *assignment;
    json_array_foreach(assignments, a, assignment) {
        if (effort_in(assignment) == EFFORT_NO_FILE) {
            continue;
        }
        json_t *entries = assignment_entries(assignment);
        size_t i;
        json_t *entry;
        json_array_foreach(entries, i, entry) {
            const char *verdict = string_at(entry, "verdict");
            if (!equal(verdict, "pass") && !equal(verdict, "not_started")) {
                add_failure(mistakes,
                            format("%s/%s", string_at(assignment, "name"), entry_name(entry)),
                            submission, entry);
            }
        }
        json_decref(entries);
    }
}

/* Keeps the failures that have the commonest value in a field. */
static void keep_commonest(json_t *failures, const char *field) {
    json_t *by_value = json_object();
    json_t *commonest = NULL;
    size_t i;
    json_t *failure;
    json_array_foreach(failures, i, failure) {
        json_t *alike = group_at(by_value, string_at(failure, field));
        json_array_append(alike, failure);
        if (json_array_size(alike) > json_array_size(commonest)) {
            commonest = alike;
        }
    }
    json_array_clear(failures);
    json_array_extend(failures, commonest);
    json_decref(by_value);
}

static bool show_the_same_case(const json_t *first, const json_t *second) {
    for (size_t i = 0; i < COUNT_OF(CASE_FIELDS); i++) {
        if (!equal(string_at(first, CASE_FIELDS[i]), string_at(second, CASE_FIELDS[i]))) {
            return false;
        }
    }
    return true;
}

/* Leaves only the typical ones in `failures`. */
static json_t *card_of(json_t *failures) {
    json_t *submissions = json_array();
    bool shares_case = true;
    size_t i;
    json_t *failure;
    json_array_foreach(failures, i, failure) {
        json_array_append(submissions, json_object_get(failure, "submission"));
        shares_case &= show_the_same_case(failure, json_array_get(failures, 0));
    }
    keep_commonest(failures, "behaviour");
    keep_commonest(failures, "diagnosis");
    keep_commonest(failures, "cause");
    json_t *example = json_array_get(failures, 0);
    return json_pack("{ss so sO sb}", "function", string_at(example, "function"), "submissions",
                     submissions, "example", example, "shares_case", shares_case);
}

json_t *mistakes_finish(Mistakes *mistakes) {
    json_t *cards = json_array();
    const char *key;
    json_t *failures;
    json_object_foreach(mistakes->failures, key, failures) {
        json_array_append_new(cards, card_of(failures));
    }
    json_decref(mistakes->failures);
    return cards;
}
