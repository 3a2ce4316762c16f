/* Each submission's stored result, which is what lets a run resume and skip what has not changed.
 * It is a JSON object with
 *   conditions  the submission's key; a hash of its files, the options and the grader; and a hash
 *               of the tables and rubric of each assignment that was graded
 *   result      tttgrade's JSON, in the format `class`
 *   sources     the files that were graded, byte for byte. Each has `name`, as the result spells
 *               it, and `text` or, if it is not plain UTF-8, `hex`
 * or with `refusal`, the reason that there is none, in place of `result`.
 *
 * A record holds as long as the conditions stored in it equal those worked out now. The hash is no
 * defence against a chosen collision, so equal hashes are never enough to give one student
 * another's result. */
#include "course/internal.h"

#include "run/run.h"

#include <stdlib.h>
#include <string.h>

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

size_t record_entry_count(const json_t *assignment) {
    return json_array_size(json_object_get(assignment, "functions")) +
           json_array_size(json_object_get(assignment, "deductions"));
}

json_t *record_entry(const json_t *assignment, size_t place) {
    const json_t *functions = json_object_get(assignment, "functions");
    if (place < json_array_size(functions)) {
        return json_array_get(functions, place);
    }
    return json_array_get(json_object_get(assignment, "deductions"),
                          place - json_array_size(functions));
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

/* ---- Conditions ---- */

/* What every result depends on, as it is when the run starts. */
static uint64_t grader_hash; /* of the programs, their runtime files and the options */
static Map case_hashes;      /* from an assignment's name to the hash of its folder of cases */

/* Adds the names and contents of all that is under a folder, or the content of a file. */
static uint64_t hash_tree(uint64_t hash, const char *path) {
    Walk walk = walk_open(path, WALK_FOLLOW_ALL);
    WalkEntry entry;
    while (walk_next(&walk, &entry)) {
        if (entry.name[0] == '.') { /* an editor's swap file changes no grade */
            walk_skip(&walk);
        } else if (entry.kind == WALK_FILE) {
            hash = hash_string(hash, entry.relative);
            hash = hash_file(hash, entry.path);
        }
    }
    walk_close(&walk);
    return hash;
}

void records_open(const CourseOptions *options, const char *tttgrade) {
    Strings guards = guards_in_force();
    uint64_t hash = hash_file(HASH_START, "/proc/self/exe");
    hash = hash_file(hash, tttgrade);
    hash = hash_string(hash, strings_in_words(&options->selectors));
    hash = hash_string(hash, strings_in_words(&guards));
    hash = hash_string(hash, options->is_lenient ? "lenient" : "");
    Strings names;
    list_folder(runtime_path("."), &names);
    FOR_EACH (const char *name, names) {
        if (!equal(name, "cases")) {
            hash = hash_tree(hash, runtime_path(name));
        }
    }
    grader_hash = hash;

    list_folder(options->cases, &names);
    FOR_EACH (const char *name, names) {
        const char *folder = format("%s/%s", options->cases, name);
        map_put(&case_hashes, name, hash_text(hash_tree(HASH_START, folder)));
    }
}

static const char *input_hash_of(const Handin *submission) {
    uint64_t hash = grader_hash;
    FOR_EACH (const DownloadEntry *file, submission->files) {
        hash = hash_string(hash, file->path);
        hash = hash_file(hash, file->source);
    }
    return hash_text(hash);
}

/* A student's uploads in several downloads share a stem. */
static const char *record_name(const Handin *submission) {
    if (submission->download > 0) {
        const char *folder = submission->is_combined ? "work/combined" : "results";
        return format("%s/%s+%zu.json", folder, submission->stem, submission->download);
    }
    return format("results/%s.json", submission->stem);
}

static json_t *conditions_of(const Handin *submission, const json_t *record) {
    json_t *cases = json_object();
    size_t i;
    json_t *assignment;
    json_array_foreach(record_assignments(record), i, assignment) {
        const char *name = string_at(assignment, "name");
        const char *hash = map_get(&case_hashes, name);
        json_object_set_new(cases, name, json_string(hash != NULL ? hash : ""));
    }
    return json_pack("{ss ss so}", "student", submission->key, "fingerprint",
                     submission->input_hash, "cases", cases);
}

void record_store(Handin *submission, json_t *record) {
    json_object_set_new(record, "conditions", conditions_of(submission, record));
    out_store(record_name(submission), record);
    submission->has_record = true;
}

void record_store_combined(Handin *submission, json_t *record) {
    submission->is_combined = true;
    out_store(record_name(submission), record);
    submission->has_record = true;
}

bool record_recall(Handin *submission) {
    submission->input_hash = input_hash_of(submission);
    json_t *record = out_load(record_name(submission));
    json_t *conditions = conditions_of(submission, record);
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

json_t *record_load(const Handin *submission) {
    json_t *record = out_load(record_name(submission));
    if (record == NULL) {
        fault("cannot read %s", out_state_path(record_name(submission)));
    }
    return record;
}

/* ---- Sources ----
 * The result's names are only compared with the files that are there, and never opened. */

enum { LARGEST_REFUSED_FILE = 1 << 20 };

Strings sources_named_by(const json_t *assignment) {
    Strings names = {0};
    size_t i;
    json_t *source;
    json_array_foreach(json_object_get(assignment, "sources"), i, source) {
        strings_add(&names, format("%s", json_string_value(source)));
    }
    for (i = 0; i < record_entry_count(assignment); i++) {
        const json_t *entry = record_entry(assignment, i);
        strings_add(&names, format("%s", string_at(entry, "file")));
        strings_add(&names, format("%s", string_at(json_object_get(entry, "hint"), "file")));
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

json_t *record_of_result(const char *folder, json_t *result) {
    Strings names = {0};
    size_t i;
    json_t *assignment;
    json_array_foreach(json_object_get(result, "assignments"), i, assignment) {
        strings_add_all(&names, sources_named_by(assignment));
    }
    return json_pack("{sO so}", "result", result, "sources", collect(folder, names, ""));
}

json_t *record_of_refusal(const char *folder, const char *reason) {
    return json_pack("{ss so}", "refusal", reason, "sources",
                     collect(folder, (Strings){0}, reason));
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
