/* Adds up the class's results, which all the reports are written from. It reads one record at a
 * time, and keeps what several reports need. */
#include "course/internal.h"

#include <string.h>

/* ---- The cards of "Most common mistakes" ----
 * The grader gives each failure a key for its cause, if it confirmed one, and one for its
 * behaviour. */

/* The array under `key`, which is added if there is none yet. */
static json_t *group_at(json_t *groups, const char *key) {
    if (json_object_get(groups, key) == NULL) {
        json_object_set_new_nocheck(groups, key, json_array());
    }
    return json_object_get(groups, key);
}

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

static void add_failure(json_t *mistakes, const char *function, size_t submission,
                        const json_t *entry) {
    const char *key = format("%s cause %s", function, string_at(entry, "diagnosis_key"));
    if (json_object_get(entry, "diagnosis_key") == NULL) {
        key = format("%s behaviour %s", function, string_at(entry, "behaviour"));
    }
    json_array_append_new(group_at(mistakes, key), failure_for_card(entry, function, submission));
}

void mistakes_add(json_t *mistakes, size_t submission, const json_t *assignments) {
    size_t a;
    json_t *assignment;
    json_array_foreach(assignments, a, assignment) {
        if (effort_in(assignment) == EFFORT_NO_FILE) {
            continue;
        }
        for (size_t i = 0; i < record_entry_count(assignment); i++) {
            const json_t *entry = record_entry(assignment, i);
            const char *verdict = string_at(entry, "verdict");
            bool is_told_elsewhere = json_object_get(entry, "same_as") != NULL;
            if (!equal(verdict, "pass") && !equal(verdict, "not_started") && !is_told_elsewhere) {
                add_failure(mistakes,
                            format("%s/%s", string_at(assignment, "name"), entry_name(entry)),
                            submission, entry);
            }
        }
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
    static const char *const CASE_FIELDS[] = {"call", "expected", "returned"};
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

json_t *mistakes_finish(json_t *mistakes) {
    json_t *cards = json_array();
    const char *key;
    json_t *failures;
    json_object_foreach(mistakes, key, failures) {
        json_array_append_new(cards, card_of(failures));
    }
    json_decref(mistakes);
    return cards;
}

/* ---- Points ---- */

static ClassAssignment *assignment_called(ClassResults *results, const char *name) {
    FOR_EACH (ClassAssignment *assignment, results->assignments) {
        if (equal(assignment->name, name)) {
            return assignment;
        }
    }
    LIST_ADD(results->assignments, (ClassAssignment){.name = format("%s", name)});
    return &results->assignments.items[results->assignments.count - 1];
}

static bool has_compile_error(const json_t *assignment) {
    for (size_t i = 0; i < record_entry_count(assignment); i++) {
        if (equal(string_at(record_entry(assignment, i), "verdict"), "compile_error")) {
            return true;
        }
    }
    return false;
}

/* A copy that outlasts the record. */
static const char *kept_string(const json_t *object, const char *key) {
    const char *text = string_at(object, key);
    return *text != '\0' ? copy_of(text, strlen(text)) : "";
}

static void add_assignment(ClassResults *results, Earned *earned, const json_t *result) {
    ClassAssignment *assignment = assignment_called(results, string_at(result, "name"));
    assignment->max_score = number_at(result, "max_score");
    earned->score += number_at(result, "score");

    EarnedPart part = {.assignment = assignment->name,
                       .effort = effort_in(result),
                       .report = kept_string(result, "report"),
                       .concealed_report = kept_string(result, "concealed_report"),
                       .fingerprint = ""};
    if (part.effort > EFFORT_STUBS) {
        assignment->started++;
        part.fingerprint = kept_string(result, "fingerprint");
    }
    LIST_ADD(earned->parts, part);
    earned->has_hidden_cases |= json_object_get(result, "concealed_report") != NULL;
    if (has_compile_error(result)) {
        strings_add(&earned->not_compiling, assignment->name);
    }

    size_t i;
    json_t *item;
    json_array_foreach(json_object_get(result, "functions"), i, item) {
        const char *name = format("%s/%s", assignment->name, string_at(item, "name"));
        strings_add_once(&results->functions, name);
        LIST_ADD(earned->functions,
                 (EarnedPoints){name, number_at(item, "score"), kept_string(item, "verdict")});
    }
    json_array_foreach(json_object_get(result, "deductions"), i, item) {
        const char *name = format("%s/%s", assignment->name, string_at(item, "function"));
        LIST_ADD(earned->deducted, (EarnedPoints){name, number_at(item, "points"), ""});
        earned->deductions += number_at(item, "points");
    }
    json_array_foreach(json_object_get(result, "instructor_notes"), i, item) {
        strings_add(&earned->instructor_notes, printable_line(json_string_value(item)));
    }
}

static void add_records(ClassResults *results) {
    const Roster *roster = results->roster;
    bool *counts_for_someone = allocate(roster->submissions.count * sizeof(bool));
    FOR_EACH (const Student *student, roster->students) {
        const Handin *work = work_of(student);
        if (work != NULL) {
            counts_for_someone[work->index] = true;
        }
    }
    json_t *mistakes = json_object();
    FOR_EACH (Handin *submission, roster->submissions) {
        if (submission->status != STATUS_GRADED) {
            continue;
        }
        json_t *record = record_load(submission);
        size_t i;
        json_t *assignment;
        json_array_foreach(record_assignments(record), i, assignment) {
            add_assignment(results, &submission->earned, assignment);
        }
        results->graded_count++;
        if (counts_for_someone[submission->index]) {
            mistakes_add(mistakes, submission->index, record_assignments(record));
        }
        json_decref(record);
    }
    results->mistakes = mistakes_finish(mistakes);
}

static void drop_unstarted(ClassResults *results) {
    Strings started = {0};
    FOR_EACH (const ClassAssignment *assignment, results->assignments) {
        if (assignment->started > 0) {
            results->assignments.items[started.count] = *assignment;
            strings_add(&started, assignment->name);
        }
    }
    if (started.count == 0) {
        return; /* a class of untouched stubs still gets its zeros out of something */
    }
    results->assignments.count = started.count;
    Strings kept = {0};
    FOR_EACH (const char *function, results->functions) {
        if (strings_contain(&started, copy_of(function, strcspn(function, "/")))) {
            strings_add(&kept, function);
        }
    }
    results->functions = kept;
}

/* One student who works ahead must not halve everyone else's percentage. */
static void refuse_work_of_a_few(const ClassResults *results) {
    Strings counts = {0};
    const ClassAssignment *commonest = results->assignments.items;
    bool has_few = false;
    FOR_EACH (const ClassAssignment *assignment, results->assignments) {
        strings_add(&counts, format("%zu started %s", assignment->started, assignment->name));
        has_few |= assignment->started > 0 && 2 * assignment->started < results->graded_count;
        if (assignment->started > commonest->started) {
            commonest = assignment;
        }
    }
    if (has_few && results->assignments.count > 1) {
        refuse("of %zu submissions, %s. An assignment counts for everyone or for nobody, so say "
               "which count: add %s%s%s.",
               results->graded_count, strings_in_words(&counts), advice("", "ONLY="),
               commonest->name, advice(" to the end of the command (ONLY= for make class)", ""));
    }
}

static void find_unstarted(const ClassResults *results, Earned *earned) {
    earned->do_several_count = results->assignments.count > 1;
    FOR_EACH (const ClassAssignment *assignment, results->assignments) {
        Effort effort = earned_part(earned, assignment->name).effort;
        if (effort == EFFORT_STUBS) {
            strings_add(&earned->untouched, assignment->name);
        } else if (effort == EFFORT_NO_FILE) {
            strings_add(&earned->left_out, assignment->name);
        }
    }
}

/* A zero for an assignment that may be in the refused upload would be a wrong grade. */
static void withhold_if_incomplete(Handin *submission) {
    const Earned *earned = &submission->earned;
    if (submission->may_lack_work && earned->left_out.count + earned->untouched.count > 0) {
        submission_fail(submission, STATUS_REFUSED,
                        "The later upload does not hold all of the work.");
    }
}

ClassResults results_of(const CourseOptions *options, Roster *roster, Gradebook *gradebook) {
    ClassResults results = {.options = options, .roster = roster, .gradebook = gradebook};
    add_records(&results);
    if (options->selectors.count == 0) {
        drop_unstarted(&results);
        refuse_work_of_a_few(&results);
    }
    FOR_EACH (const ClassAssignment *assignment, results.assignments) {
        results.max_score += assignment->max_score;
    }
    FOR_EACH (Handin *submission, roster->submissions) {
        if (submission->status == STATUS_GRADED) {
            find_unstarted(&results, &submission->earned);
            withhold_if_incomplete(submission);
        }
    }
    FOR_EACH (Student *student, roster->students) {
        const Earned *earned = earned_by(student);
        double raw = earned != NULL ? earned->score : 0;
        student->score = score_of(student, raw, options->late_penalty * results.max_score);
    }
    return results;
}

EarnedPart earned_part(const Earned *earned, const char *assignment) {
    FOR_EACH (const EarnedPart *part, earned->parts) {
        if (equal(part->assignment, assignment)) {
            return *part;
        }
    }
    return (EarnedPart){assignment, EFFORT_NO_FILE, "", "", ""};
}

EarnedPoints earned_points(const Earned *earned, const char *function) {
    FOR_EACH (const EarnedPoints *points, earned->functions) {
        if (equal(points->function, function)) {
            return *points;
        }
    }
    return (EarnedPoints){function, 0, ""};
}

const Earned *earned_by(const Student *student) {
    const Handin *work = work_of(student);
    if (work == NULL || work->status != STATUS_GRADED) {
        return NULL;
    }
    return &work->earned;
}

const char *status_name(const Student *student) {
    const Handin *work = work_of(student);
    if (student->score.has_final) {
        return "graded";
    }
    if (is_excused_anywhere(student)) {
        return "excused";
    }
    return work != NULL && work->status == STATUS_FAULT ? "grader fault" : "not graded";
}

const char *lateness_name(const Student *student) {
    static const char *const NAMES[] = {
        [LATENESS_UNKNOWN] = "", [LATENESS_ON_TIME] = "no", [LATENESS_LATE] = "yes"};
    return NAMES[lateness_of_student(student)];
}
