/* Reads one record at a time, and keeps what several reports need. */
#include "course/report/tally.h"

#include "course/report/mistakes.h"

static AssignmentTally *assignment_called(Tally *tally, const char *name) {
    for (size_t i = 0; i < tally->assignments.count; i++) {
        if (equal(tally->assignments.items[i].name, name)) {
            return &tally->assignments.items[i];
        }
    }
    LIST_ADD(tally->assignments, (AssignmentTally){.name = format("%s", name)});
    return &tally->assignments.items[tally->assignments.count - 1];
}

static void note_function(Tally *tally, FunctionTally function) {
    for (size_t i = 0; i < tally->functions.count; i++) {
        if (equal(tally->functions.items[i].name, function.name)) {
            return;
        }
    }
    LIST_ADD(tally->functions, function);
}

static bool has_compile_error(const json_t *assignment) {
    bool is_found = false;
    json_t *entries = assignment_entries(assignment);
    size_t i;
    json_t *entry;
    json_array_foreach(entries, i, entry) {
        is_found |= equal(string_at(entry, "verdict"), "compile_error");
    }
    json_decref(entries);
    return is_found;
}

static void add_assignment(Tally *tally, Earned *earned, const json_t *result) {
    AssignmentTally *assignment = assignment_called(tally, string_at(result, "name"));
    assignment->max_score = number_at(result, "max_score");
    earned->score += number_at(result, "score");

    Effort effort = effort_in(result);
    if (effort == EFFORT_STUBS) {
        strings_add(&earned->untouched, assignment->name);
    } else if (effort > EFFORT_STUBS) {
        strings_add(&earned->started, assignment->name);
        assignment->started++;
    }
    if (has_compile_error(result)) {
        strings_add(&earned->not_compiling, assignment->name);
    }
    json_object_set(earned->reports, assignment->name, json_object_get(result, "report"));
    json_object_set(earned->concealed, assignment->name,
                    json_object_get(result, "concealed_report"));

    size_t i;
    json_t *item;
    json_array_foreach(json_object_get(result, "functions"), i, item) {
        const char *name = format("%s/%s", assignment->name, string_at(item, "name"));
        note_function(tally, (FunctionTally){name, assignment->name, number_at(item, "max_score")});
        json_object_set(earned->points, name, json_object_get(item, "score"));
        json_object_set(earned->verdicts, name, json_object_get(item, "verdict"));
    }

    json_array_foreach(json_object_get(result, "deductions"), i, item) {
        const char *name = format("%s/%s", assignment->name, string_at(item, "function"));
        json_object_set(earned->deducted, name, json_object_get(item, "points"));
        earned->deductions += number_at(item, "points");
    }
    json_array_foreach(json_object_get(result, "instructor_notes"), i, item) {
        strings_add(&earned->instructor_notes, printable_line(json_string_value(item)));
    }
    if (effort > EFFORT_STUBS && *string_at(result, "fingerprint") != '\0') {
        json_object_set(earned->fingerprints, assignment->name,
                        json_object_get(result, "fingerprint"));
    }
}

static void add_record(Tally *tally, Earned *earned, const json_t *record) {
    earned->points = json_object();
    earned->verdicts = json_object();
    earned->deducted = json_object();
    earned->fingerprints = json_object();
    earned->reports = json_object();
    earned->concealed = json_object();
    size_t i;
    json_t *assignment;
    json_array_foreach(record_assignments(record), i, assignment) {
        add_assignment(tally, earned, assignment);
    }
    tally->graded_count++;
}

static void add_records(Tally *tally) {
    const Roster *roster = tally->roster;
    bool *counts_for_someone = allocate(roster->submissions.count * sizeof(bool));
    for (size_t i = 0; i < roster->students.count; i++) {
        const Submission *work = work_of(&roster->students.items[i]);
        if (work != NULL) {
            counts_for_someone[work->index] = true;
        }
    }
    Mistakes mistakes = {0};
    for (size_t i = 0; i < roster->submissions.count; i++) {
        if (roster->submissions.items[i]->status != STATUS_GRADED) {
            continue;
        }
        json_t *record = record_load(roster->submissions.items[i]);
        add_record(tally, &tally->earned[i], record);
        if (counts_for_someone[i]) {
            mistakes_add(&mistakes, i, record_assignments(record));
        }
        json_decref(record);
    }
    tally->mistakes = mistakes_finish(&mistakes);
}

static void drop_unstarted(Tally *tally) {
    Strings started = {0};
    for (size_t i = 0; i < tally->assignments.count; i++) {
        if (tally->assignments.items[i].started > 0) {
            tally->assignments.items[started.count] = tally->assignments.items[i];
            strings_add(&started, tally->assignments.items[i].name);
        }
    }
    if (started.count == 0) {
        return; /* a class of untouched stubs still gets its zeros out of something */
    }
    tally->assignments.count = started.count;
    size_t kept = 0;
    for (size_t i = 0; i < tally->functions.count; i++) {
        if (strings_contain(&started, tally->functions.items[i].assignment)) {
            tally->functions.items[kept] = tally->functions.items[i];
            kept++;
        }
    }
    tally->functions.count = kept;
}

/* One student who works ahead must not halve everyone else's percentage. */
static void refuse_work_of_a_few(const Tally *tally) {
    Strings counts = {0};
    const AssignmentTally *commonest = tally->assignments.items;
    bool has_few = false;
    FOR_EACH (const AssignmentTally *assignment, tally->assignments) {
        strings_add(&counts, format("%zu started %s", assignment->started, assignment->name));
        has_few |= assignment->started > 0 && 2 * assignment->started < tally->graded_count;
        if (assignment->started > commonest->started) {
            commonest = assignment;
        }
    }
    if (has_few && tally->assignments.count > 1) {
        refuse("of %zu submissions, %s. An assignment counts for everyone or for nobody, so say "
               "which count: add %s%s%s.",
               tally->graded_count, strings_in_words(&counts), advice("", "ONLY="), commonest->name,
               advice(" to the end of the command (ONLY= for make class)", ""));
    }
}

static void find_unstarted(const Tally *tally, Earned *earned) {
    Strings handed_in = earned->untouched;
    earned->untouched = (Strings){0};
    for (size_t i = 0; i < tally->assignments.count; i++) {
        const char *name = tally->assignments.items[i].name;
        if (strings_contain(&handed_in, name)) {
            strings_add(&earned->untouched, name);
        } else if (!strings_contain(&earned->started, name)) {
            strings_add(&earned->left_out, name);
        }
    }
}

/* A zero for an assignment that may be in the refused upload would be a wrong grade. */
static void withhold_if_incomplete(Submission *submission, const Earned *earned) {
    if (submission->may_lack_work && earned->left_out.count + earned->untouched.count > 0) {
        submission_fail(submission, STATUS_REFUSED,
                        "The later upload does not hold all of the work.");
    }
}

Tally tally_of(const Roster *roster, const Options *options) {
    Submissions submissions = roster->submissions;
    Tally tally = {.options = options,
                   .roster = roster,
                   .earned = allocate(submissions.count * sizeof(Earned)),
                   .scores = allocate(roster->students.count * sizeof(Score))};
    add_records(&tally);
    if (options->selectors.count == 0) {
        drop_unstarted(&tally);
        refuse_work_of_a_few(&tally);
    }
    for (size_t i = 0; i < tally.assignments.count; i++) {
        tally.max_score += tally.assignments.items[i].max_score;
    }
    for (size_t i = 0; i < submissions.count; i++) {
        if (submissions.items[i]->status == STATUS_GRADED) {
            find_unstarted(&tally, &tally.earned[i]);
            withhold_if_incomplete(submissions.items[i], &tally.earned[i]);
        }
    }
    for (size_t i = 0; i < roster->students.count; i++) {
        const Earned *earned = tally_earned(&tally, &roster->students.items[i]);
        double raw = earned != NULL ? earned->score : 0;
        tally.scores[i] =
            score_of(&roster->students.items[i], raw, options->late_penalty * tally.max_score);
    }
    return tally;
}

void tally_release(Tally *tally) {
    for (size_t i = 0; i < tally->roster->submissions.count; i++) {
        json_decref(tally->earned[i].points);
        json_decref(tally->earned[i].verdicts);
        json_decref(tally->earned[i].deducted);
        json_decref(tally->earned[i].fingerprints);
        json_decref(tally->earned[i].reports);
        json_decref(tally->earned[i].concealed);
    }
    json_decref(tally->mistakes);
}

const Score *tally_score(const Tally *tally, const Student *student) {
    return &tally->scores[student - tally->roster->students.items];
}

const Earned *tally_earned(const Tally *tally, const Student *student) {
    const Submission *work = work_of(student);
    if (work == NULL || work->status != STATUS_GRADED) {
        return NULL;
    }
    return &tally->earned[work->index];
}

const char *status_name(const Tally *tally, const Student *student) {
    const Submission *work = work_of(student);
    if (tally_score(tally, student)->has_final) {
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
