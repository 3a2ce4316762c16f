/* Each list has a rule, which gives a student's remark, or NULL if the student is not on it. */
#include "course/report/follow_up.h"

#include "course/report/feedback.h"

typedef const char *Rule(const Tally *tally, const Student *student);

/* "" for the only assignment, and "base3 and rules" where several count. NULL for none. */
static const char *which(const Tally *tally, const Strings *assignments) {
    if (assignments->count == 0) {
        return NULL;
    }
    return tally->assignments.count > 1 ? strings_in_words(assignments) : "";
}

static const char *not_graded(const Tally *tally, const Student *student) {
    bool applies = is_reported(student) && equal(status_name(tally, student), "not graded");
    return applies ? instructor_note(tally, student) : NULL;
}

static const char *grader_fault(const Tally *tally, const Student *student) {
    (void)tally;
    const Submission *work = work_of(student);
    return work != NULL && work->status == STATUS_FAULT ? work->reason : NULL;
}

static const char *nothing_handed_in(const Tally *tally, const Student *student) {
    const Submission *work = work_of(student);
    if (is_excused_anywhere(student)) {
        return NULL;
    }
    if (work == NULL) {
        return student->match_problem == NULL ? "" : NULL;
    }
    if (work->is_empty) {
        return work->reason;
    }
    const Strings *left_out = &tally->earned[work->index].left_out;
    return work->status == STATUS_GRADED && left_out->count > 0
               ? format("for %s", strings_in_words(left_out))
               : NULL;
}

static const char *contested(const Tally *tally, const Student *student) {
    (void)tally;
    return work_of(student) == NULL && student->match_problem != NULL ? "" : NULL;
}

static const char *untouched_stubs(const Tally *tally, const Student *student) {
    const Earned *earned = tally_earned(tally, student);
    return earned != NULL && !is_excused_anywhere(student) ? which(tally, &earned->untouched)
                                                           : NULL;
}

static const char *not_compiling(const Tally *tally, const Student *student) {
    const Earned *earned = tally_earned(tally, student);
    return earned != NULL && !is_excused_anywhere(student) ? which(tally, &earned->not_compiling)
                                                           : NULL;
}

static const char *late(const Tally *tally, const Student *student) {
    if (lateness_of_student(student) != LATENESS_LATE) {
        return NULL;
    }
    double penalty = tally_score(tally, student)->late_penalty;
    return penalty > 0 ? format("loses %s", points_text(penalty)) : "";
}

static const char *made_late(const Tally *tally, const Student *student) {
    const Submission *work = work_of(student);
    return work != NULL && work->is_made_late ? late(tally, student) : NULL;
}

static const char *other_later_work(const Tally *tally, const Student *student) {
    const Submission *work = work_of(student);
    if (work == NULL || !work->has_later_work || made_late(tally, student) != NULL) {
        return NULL;
    }
    return lateness_of_student(student) == LATENESS_LATE ? "late anyway" : "on time";
}

static const char *unused_upload(const Tally *tally, const Student *student) {
    (void)tally;
    const Submission *own = student->submission;
    if (own != NULL && own->has_later_work && student->adjustment.partner != NULL) {
        return format("They sent later work, but same_as names %s.",
                      student->adjustment.partner->name);
    }
    return own != NULL && own->status == STATUS_GRADED ? own->unused_upload : NULL;
}

static const char *excused(const Tally *tally, const Student *student) {
    (void)tally;
    if (is_exempt(student)) {
        return format("%s in the gradebook, which stays", student->person->exemption);
    }
    return student->adjustment.is_excused ? "" : NULL;
}

static const char *graders_notes(const Tally *tally, const Student *student) {
    if (student->submission == NULL) {
        return NULL;
    }
    const Strings *notes = &tally->earned[student->submission->index].instructor_notes;
    return notes->count > 0 ? strings_joined(notes, " ") : NULL;
}

static const struct {
    Rule *rule;
    StudentList list;
} KINDS[LIST_COUNT] = {
    [LIST_NOT_GRADED] = {not_graded, {.title = "Not graded", .explanation = "which is not a zero"}},
    [LIST_GRADER_FAULT] = {grader_fault,
                           {.title = "Grader fault", .explanation = "so the next run tries again"}},
    [LIST_NOTHING_HANDED_IN] = {nothing_handed_in, {.title = "Nothing handed in"}},
    [LIST_CONTESTED] = {contested,
                        {.title = "Matched by several submissions",
                         .explanation = "so none counts until you put them in one folder"}},
    [LIST_UNTOUCHED_STUBS] = {untouched_stubs, {.title = "Only the untouched stubs"}},
    [LIST_NOT_COMPILING] = {not_compiling, {.title = "Does not compile"}},
    [LIST_LATE] = {late, {.title = "Late", .is_routine = true}},
    [LIST_MADE_LATE] = {made_late,
                        {.title = "Made late by work in a later download",
                         .explanation = "unless you set late to no in the adjustments"}},
    [LIST_OTHER_LATER_WORK] = {other_later_work, {.title = "Other work from a later download"}},
    [LIST_UNUSED_UPLOAD] = {unused_upload, {.title = "Graded without one of their uploads"}},
    [LIST_EXCUSED] = {excused, {.title = "Excused"}},
    [LIST_GRADERS_NOTES] = {graders_notes, {.title = "Worth a look"}},
};

const StudentList *follow_up_lists(const Tally *tally) {
    const Roster *roster = tally->roster;
    StudentList *lists = allocate(LIST_COUNT * sizeof *lists);
    for (ListKind kind = 0; kind < LIST_COUNT; kind++) {
        StudentList *list = &lists[kind];
        *list = KINDS[kind].list;
        for (size_t i = 0; i < roster->students.count; i++) {
            const char *remark = KINDS[kind].rule(tally, &roster->students.items[i]);
            if (remark != NULL) {
                LIST_ADD(*list, (Listed){&roster->students.items[i], remark});
            }
        }
    }
    return lists;
}
