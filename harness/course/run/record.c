/* A record holds as long as the conditions stored in it equal those worked out now. */
#include "course/run/record.h"

#include "base/base.h"
#include "course/run/hash.h"
#include "course/run/out.h"
#include "run/run.h"

const char *string_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

json_t *record_assignments(const json_t *record) {
    return json_object_get(json_object_get(record, "result"), "assignments");
}

json_t *assignment_entries(const json_t *assignment) {
    json_t *entries = json_array();
    json_array_extend(entries, json_object_get(assignment, "functions"));
    json_array_extend(entries, json_object_get(assignment, "deductions"));
    return entries;
}

const char *entry_name(const json_t *entry) {
    return string_at(entry, json_object_get(entry, "name") != NULL ? "name" : "function");
}

Effort effort_in(const json_t *assignment) {
    if (json_array_size(json_object_get(assignment, "sources")) == 0) {
        return EFFORT_NO_FILE;
    }
    Effort effort = EFFORT_STUBS;
    size_t i;
    json_t *function;
    json_array_foreach(json_object_get(assignment, "functions"), i, function) {
        const char *verdict = string_at(function, "verdict");
        if (equal(verdict, "missing")) {
            effort = EFFORT_UNRECOGNISED;
        } else if (!equal(verdict, "not_started")) {
            return EFFORT_ATTEMPT;
        }
    }
    return effort;
}

static uint64_t hash_strings(uint64_t hash, Strings strings) {
    return hash_string(hash, strings_in_words(&strings));
}

static uint64_t hash_grader(const Options *options, const char *tttgrade) {
    uint64_t hash = hash_file(HASH_START, "/proc/self/exe");
    hash = hash_file(hash, tttgrade);
    hash = hash_strings(hash, options->selectors);
    hash = hash_strings(hash, guards_in_force());
    hash = hash_string(hash, options->is_lenient ? "lenient" : "");
    Strings names;
    list_folder(runtime_path("."), &names);
    for (size_t i = 0; i < names.count; i++) {
        if (!equal(names.items[i], "cases")) {
            hash = hash_tree(hash, runtime_path(names.items[i]));
        }
    }
    return hash;
}

Setup setup_of(const Options *options, const char *tttgrade) {
    Setup setup = {hash_grader(options, tttgrade), json_object()};
    Strings names;
    list_folder(options->cases, &names);
    for (size_t i = 0; i < names.count; i++) {
        uint64_t hash = hash_tree(HASH_START, format("%s/%s", options->cases, names.items[i]));
        json_object_set_new(setup.case_hashes, names.items[i], json_string(hash_text(hash)));
    }
    return setup;
}

uint64_t input_hash_of(const Setup *setup, const Submission *submission) {
    uint64_t hash = setup->grader_hash;
    for (size_t i = 0; i < submission->files.count; i++) {
        hash = hash_string(hash, submission->files.items[i]->path);
        hash = hash_file(hash, submission->files.items[i]->source);
    }
    return hash;
}

/* A student's uploads in several downloads share a stem. */
static const char *record_name(const Submission *submission) {
    if (submission->download > 0) {
        const char *folder = submission->is_combined ? "work/combined" : "results";
        return format("%s/%s+%zu.json", folder, submission->stem, submission->download);
    }
    return format("results/%s.json", submission->stem);
}

static json_t *conditions_of(const Setup *setup, const Submission *submission, uint64_t input_hash,
                             const json_t *record) {
    json_t *cases = json_object();
    size_t i;
    json_t *assignment;
    json_array_foreach(record_assignments(record), i, assignment) {
        const char *name = string_at(assignment, "name");
        json_object_set_new(cases, name, json_string(string_at(setup->case_hashes, name)));
    }
    return json_pack("{ss ss so}", "student", submission->key, "fingerprint", hash_text(input_hash),
                     "cases", cases);
}

void record_store(const Setup *setup, Submission *submission, uint64_t input_hash, json_t *record) {
    json_object_set_new(record, "conditions", conditions_of(setup, submission, input_hash, record));
    out_store(record_name(submission), record);
    submission->has_record = true;
}

void record_store_combined(Submission *submission, json_t *record) {
    submission->is_combined = true;
    out_store(record_name(submission), record);
    submission->has_record = true;
}

bool record_recall(const Setup *setup, Submission *submission, uint64_t input_hash) {
    json_t *record = out_load(record_name(submission));
    json_t *conditions = conditions_of(setup, submission, input_hash, record);
    bool holds = json_equal(json_object_get(record, "conditions"), conditions);
    if (holds && json_object_get(record, "result") != NULL) {
        submission->status = STATUS_GRADED;
    } else if (holds) {
        submission_fail(submission, STATUS_REFUSED, string_at(record, "refusal"));
    }
    submission->has_record = holds;
    json_decref(conditions);
    json_decref(record);
    return holds;
}

json_t *record_load(const Submission *submission) {
    json_t *record = out_load(record_name(submission));
    if (record == NULL) {
        fault("cannot read %s", out_state_path(record_name(submission)));
    }
    return record;
}
