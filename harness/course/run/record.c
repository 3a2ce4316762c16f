#include "course/record.h"

#include "base/files.h"
#include "course/hash.h"
#include "course/out.h"
#include "sandbox/guards.h"

const char *string_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

json_t *record_assignments(const json_t *record) {
    return json_object_get(json_object_get(record, "result"), "assignments");
}

static uint64_t hash_strings(uint64_t hash, Strings strings) {
    return hash_string(hash, strings_in_words(&strings));
}

Basis basis_of(const Options *options, const char *tttgrade) {
    uint64_t hash = hash_path(hash_path(HASH_START, "/proc/self/exe"), tttgrade);
    hash = hash_strings(hash_strings(hash, options->selectors), guards_in_force());
    hash = hash_string(hash, options->is_lenient ? "lenient" : "");
    Strings names;
    list_folder(kit_path("."), &names);
    for (size_t i = 0; i < names.count; i++) {
        hash = equal(names.items[i], "cases") ? hash : hash_path(hash, kit_path(names.items[i]));
    }

    Basis basis = {hash, json_object()};
    list_folder(options->cases, &names);
    for (size_t i = 0; i < names.count; i++) {
        hash = hash_path(HASH_START, format("%s/%s", options->cases, names.items[i]));
        json_object_set_new(basis.cases, names.items[i], json_string(hash_text(hash)));
    }
    return basis;
}

uint64_t fingerprint_of(const Basis *basis, const Student *student) {
    uint64_t hash = basis->grader;
    for (size_t i = 0; i < student->file_count; i++) {
        hash = hash_path(hash_string(hash, student->files[i]->path), student->files[i]->source);
    }
    return hash;
}

static const char *name_of(const Student *student) {
    return format("results/%s.json", student->stem);
}

/* What the record must say of itself to hold now. */
static json_t *conditions(const Basis *basis, const Student *student, uint64_t fingerprint,
                          const json_t *record) {
    json_t *cases = json_object(), *assignment;
    size_t i;
    json_array_foreach(record_assignments(record), i, assignment) {
        const char *name = string_at(assignment, "name");
        json_object_set_new(cases, name, json_string(string_at(basis->cases, name)));
    }
    return json_pack("{ss ss so}", "student", student->key, "fingerprint", hash_text(fingerprint),
                     "cases", cases);
}

void record_store(const Basis *basis, const Student *student, uint64_t fingerprint,
                  json_t *record) {
    json_object_set_new(record, "conditions", conditions(basis, student, fingerprint, record));
    out_store(name_of(student), record);
}

bool record_recall(const Basis *basis, Student *student, uint64_t fingerprint) {
    json_t *record = json_load_file(out_state_path(name_of(student)), 0, NULL);
    json_t *wanted = conditions(basis, student, fingerprint, record);
    bool holds = json_equal(json_object_get(record, "conditions"), wanted);
    if (holds && json_object_get(record, "result")) {
        student->status = STATUS_GRADED;
    } else if (holds) {
        student_fail(student, STATUS_REFUSED, string_at(record, "refusal"));
    }
    json_decref(wanted);
    json_decref(record);
    return holds;
}

json_t *record_load(const Student *student) {
    json_error_t error;
    json_t *record = json_load_file(out_state_path(name_of(student)), 0, &error);
    if (record == NULL) {
        fault("cannot read the stored result of %s: %s", student->name, error.text);
    }
    return record;
}
