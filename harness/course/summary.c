/* summary.txt: what the run did, and each student whom the instructor should look at. Each part
 * adds a few sentences, or a heading with a line for each student that it applies to. */
#include "course/internal.h"

/* ---- The lists to follow up, which the page shows too ---- */

/* "" for the only assignment, and "base3 and rules" where several count. NULL for none. */
static const char *which(const Student *student, const Strings *assignments) {
    if (assignments->count == 0 || is_excused_anywhere(student)) {
        return NULL;
    }
    return earned_by(student)->do_several_count ? strings_in_words(assignments) : "";
}

/* Exactly the rows of grades.csv that have this status. */
static const char *not_graded(const Student *student) {
    bool applies = is_reported(student) && equal(status_name(student), "not graded");
    return applies ? instructor_note(student) : NULL;
}

static const char *grader_fault(const Student *student) {
    const Handin *work = work_of(student);
    return work != NULL && work->status == STATUS_FAULT ? work->reason : NULL;
}

static const char *nothing_handed_in(const Student *student) {
    const Handin *work = work_of(student);
    if (is_excused_anywhere(student)) {
        return NULL;
    }
    if (work == NULL) {
        return student->match_problem == NULL ? "" : NULL;
    }
    if (work->is_empty) {
        return work->reason;
    }
    const Strings *left_out = &work->earned.left_out;
    return work->status == STATUS_GRADED && left_out->count > 0
               ? format("for %s", strings_in_words(left_out))
               : NULL;
}

static const char *contested(const Student *student) {
    return work_of(student) == NULL && student->match_problem != NULL ? "" : NULL;
}

static const char *untouched_stubs(const Student *student) {
    const Earned *earned = earned_by(student);
    return earned != NULL ? which(student, &earned->untouched) : NULL;
}

static const char *not_compiling(const Student *student) {
    const Earned *earned = earned_by(student);
    return earned != NULL ? which(student, &earned->not_compiling) : NULL;
}

static const char *late(const Student *student) {
    if (lateness_of_student(student) != LATENESS_LATE) {
        return NULL;
    }
    double penalty = student->score.late_penalty;
    return penalty > 0 ? format("loses %s", points_text(penalty)) : "";
}

static const char *made_late(const Student *student) {
    const Handin *work = work_of(student);
    return work != NULL && work->is_made_late ? late(student) : NULL;
}

static const char *other_later_work(const Student *student) {
    const Handin *work = work_of(student);
    if (work == NULL || !work->has_later_work || made_late(student) != NULL) {
        return NULL;
    }
    return lateness_of_student(student) == LATENESS_LATE ? "late anyway" : "on time";
}

static const char *unused_upload(const Student *student) {
    const Handin *own = student->submission;
    if (own != NULL && own->has_later_work && student->adjustment.partner != NULL) {
        return format("They sent later work, but same_as names %s.",
                      student->adjustment.partner->name);
    }
    return own != NULL && own->status == STATUS_GRADED ? own->unused_upload : NULL;
}

static const char *excused(const Student *student) {
    if (is_exempt(student)) {
        return format("%s in the gradebook, which stays", student->person->exemption);
    }
    return student->adjustment.is_excused ? "" : NULL;
}

static const char *graders_notes(const Student *student) {
    if (student->submission == NULL) {
        return NULL;
    }
    const Strings *notes = &student->submission->earned.instructor_notes;
    return notes->count > 0 ? strings_joined(notes, " ") : NULL;
}

const FollowUp FOLLOW_UPS[] = {
    {not_graded, "Not graded", .explanation = "which is not a zero"},
    {grader_fault, "Grader fault", .explanation = "so the next run tries again"},
    {nothing_handed_in, .title = "Nothing handed in"},
    {contested, "Matched by several submissions",
     .explanation = "so none counts until you put them in one folder"},
    {untouched_stubs, .title = "Only the untouched stubs"},
    {not_compiling, .title = "Does not compile"},
    {late, "Late", .is_routine = true},
    {made_late, "Made late by work in a later download",
     .explanation = "unless you set late to no in the adjustments"},
    {other_later_work, .title = "Other work from a later download"},
    {unused_upload, .title = "Graded without one of their uploads"},
    {excused, .title = "Excused"},
    {graders_notes, .title = "Worth a look"},
    {0},
};

/* ---- The text ---- */

enum { MOST_LINES_ON_TERMINAL = 20 };

static const char BULLET[] = "  - ";

static void add_list(Text *text, const char *heading, Strings lines) {
    if (lines.count > 0) {
        text_add_paragraph(text, "%s:", heading);
    }
    FOR_EACH (const char *line, lines) {
        text_add(text, "%s%s\n", BULLET, line);
    }
}

static const char *with_remark(const char *label, const char *remark) {
    return remark != NULL && *remark != '\0' ? format("%s: %s", label, remark) : label;
}

static void add_follow_up(Text *text, const Roster *roster, const FollowUp *list) {
    Strings lines = {0};
    FOR_EACH (const Student *student, roster->students) {
        const char *remark = list->remark_on(student);
        if (remark != NULL) {
            strings_add(&lines, with_remark(student_label(student), remark));
        }
    }
    const char *heading = list->title;
    if (list->explanation != NULL) {
        heading = format("%s, %s", heading, list->explanation);
    }
    add_list(text, heading, lines);
}

static size_t count_reported(const Roster *roster) {
    size_t count = 0;
    FOR_EACH (const Student *student, roster->students) {
        count += is_reported(student);
    }
    return count;
}

static void add_totals(Text *text, const ClassResults *results) {
    size_t scored = 0;
    double sum = 0;
    FOR_EACH (const Student *student, results->roster->students) {
        scored += student->score.has_final;
        sum += student->score.final;
    }
    text_add(text, "Graded %zu of %zu.", scored, count_reported(results->roster));
    if (scored > 0) {
        text_add(text, " The mean is %s of %s.", points_text(sum / (double)scored),
                 points_text(results->max_score));
    }
    text_add(text, "\n");
}

static void add_changes(Text *text, const ScoreChanges *changes) {
    const size_t counts[] = {changes->raised, changes->lowered, changes->gained, changes->lost};
    const char *const words[] = {"up", "down", "new", "gone"};
    Strings parts = {0};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        if (counts[i] > 0) {
            strings_add(&parts, format("%zu %s", counts[i], words[i]));
        }
    }
    if (changes->count > 0) {
        text_add_paragraph(text, "%zu %s changed since the last run: %s. See changes.csv.",
                           changes->count, changes->count == 1 ? "score" : "scores",
                           strings_in_words(&parts));
    } else if (changes->has_earlier_run) {
        text_add(text, "No score changed since the last run.\n");
    }
}

static void add_likely_misuses(Text *text, const ClassResults *results) {
    Handins submissions = results->roster->submissions;
    const Handin *first = submissions.items[0];
    if (submissions.count == 1 && first->system == SYSTEM_NONE && first->files.count > 1) {
        text_add_paragraph(text,
                           "All that is in %s was taken for one student's work. If it is the whole "
                           "class's, give that folder or archive as %s.",
                           first->name, advice("--submissions", "SUBMISSIONS"));
    }
    FOR_EACH (const ClassAssignment *assignment, results->assignments) {
        if (results->assignments.count > 1 && assignment->started < results->graded_count) {
            const char *remedy =
                advice(" Name the assignments that count at the end of the command.",
                       " ONLY= chooses what counts.");
            text_add_paragraph(text, "Only %zu of them worked on %s, which counts for everyone.%s",
                               assignment->started, assignment->name,
                               results->options->selectors.count == 0 ? remedy : "");
        }
    }
}

static void add_lateness(Text *text, const ClassResults *results) {
    const Roster *roster = results->roster;
    const CourseOptions *options = results->options;
    size_t late = 0;
    size_t unknown = 0;
    size_t with_times = 0;
    FOR_EACH (const Student *student, roster->students) {
        const Handin *work = work_of(student);
        Lateness lateness = lateness_of_student(student);
        late += lateness == LATENESS_LATE;
        unknown += work != NULL && lateness == LATENESS_UNKNOWN;
        with_times += work != NULL && *work->time != '\0';
    }
    if (late > 0 && options->late_penalty > 0) {
        text_add(text, "Late: %zu, with a penalty of up to %s points.\n", late,
                 points_text(options->late_penalty * results->max_score));
    } else if (late > 0) {
        text_add(text, "Late: %zu, with no penalty.\n", late);
    }
    if (options->due != NULL && with_times == 0) {
        text_add(text, "%s has no effect, because the download has no times.\n",
                 advice("--due", "DUE"));
    }
    if (unknown > 0 && options->late_penalty > 0) {
        const char *remedy = "Name the late ones in the adjustments.";
        if (options->due == NULL && with_times > 0) {
            remedy = advice("Give the deadline with --due.", "Give the deadline with DUE=.");
        }
        text_add_paragraph(text, "Nothing says whether %zu were late, so they have no penalty. %s",
                           unknown, remedy);
    }
}

static void add_doubtful_matches(Text *text, const Roster *roster, const BookLayout *layout) {
    Strings unmatched = {0};
    Strings similar = {0};
    Strings groups = {0};
    FOR_EACH (const Student *student, roster->students) {
        const char *label = student_label(student);
        if (student->person == NULL) {
            strings_add(&unmatched, with_remark(label, student->match_problem));
        } else if (student->match == MATCH_SIMILAR) {
            strings_add(&similar, with_remark(student->submission->name, label));
        } else if (student->match == MATCH_CANVAS_GROUP) {
            strings_add(&groups, with_remark(student->submission->name, label));
        }
    }
    if (layout->system == SYSTEM_BRIGHTSPACE && layout->name_column == NO_COLUMN &&
        unmatched.count > 0) {
        text_add_paragraph(text, "The gradebook has no names to match a Brightspace download by. "
                                 "Export it with Last Name and First Name.");
    }
    add_list(text, "Handed in, but with no row of their own in the gradebook", unmatched);
    add_list(text, "Matched by a similar name, so check them", similar);
    add_list(text,
             "These look like groups. Canvas's download names only one member, so only that one "
             "was filled. Give each of the others a same_as in the adjustments",
             groups);
}

static void add_gradebook(Text *text, const ClassResults *results) {
    const BookLayout *layout = &results->gradebook->layout;
    const char *max_score = points_text(results->max_score);
    text_add(text, "Filled \"%s\" for %zu of %zu",
             printable_line(csv_cell_text(layout->header, layout->grade_column)),
             results->filling.count, count_reported(results->roster));
    if (results->filling.is_scaled) {
        text_add(text, ", scaled from %s to its %.12g points", max_score, layout->points);
    } else if (layout->points == 0) {
        text_add(text, ", out of %s since the gradebook gives no points for it", max_score);
    }
    text_add(text, ".\nThe cell of anyone without a score stays as it was.\n");
    add_doubtful_matches(text, results->roster, layout);
    add_list(text, "To excuse by hand, as this gradebook has no mark for it (left as they were)",
             results->filling.excused);
    add_list(text, "Had an entry already, which the copy replaces", results->filling.replaced);
    add_list(text, "Above the maximum, which Moodle would skip, so the copy has the maximum",
             results->filling.capped);
    add_list(text, "Locked in Moodle, which skips the row until you unlock the grade",
             results->filling.locked);
    add_list(text, "Still a draft in Moodle, and graded like the rest", results->filling.drafts);
}

static void add_import_steps(Text *text, CourseSystem system) {
    static const char *const STEPS[][2] = {
        [SYSTEM_CANVAS] =
            {"In Grades, import gradebook.csv. Then, in the assignment, give feedback.zip to "
             "Re-Upload Submissions.",
             "Export the gradebook anew and run this command again, before the same two steps. "
             "Canvas takes every cell of an older export as a change, an empty one too."},
        [SYSTEM_MOODLE] =
            {"Upload gradebook.csv as the grading worksheet first, and feedback.zip as multiple "
             "feedback files after that. In the other order, Moodle skips the grades.",
             "Download the worksheet anew and run this command again, before the same two steps. "
             "Moodle skips each row that has changed since the worksheet was made, unless you tick "
             "\"Allow updating records that have been modified more recently\"."},
        [SYSTEM_BLACKBOARD] =
            {"In the Grade Center, upload gradebook.csv with Work Offline. Hand out feedback/ "
             "yourself.",
             "Export the gradebook anew and run this command again before you upload."},
        [SYSTEM_BRIGHTSPACE] =
            {"In Grades, import gradebook.csv. Hand out feedback/ yourself.",
             "Export the gradebook anew and run this command again before you import."},
    };
    text_add_paragraph(text, "First import: %s", STEPS[system][0]);
    text_add_paragraph(text, "After a regrade: %s", STEPS[system][1]);
}

static void add_concealment(Text *text, const ClassResults *results) {
    FOR_EACH (const Handin *submission, results->roster->submissions) {
        if (!submission->earned.has_hidden_cases) {
            continue;
        }
        if (results->options->shows_hidden_cases) {
            text_add(text, "The students' feedback shows the hidden cases.\n");
        } else {
            text_add_paragraph(text,
                               "The students' feedback conceals the hidden cases. %s shows them.",
                               advice("--show-hidden", "SHOW_HIDDEN=1"));
        }
        return;
    }
}

Text summary_text(const ClassResults *results) {
    Text text = {0};
    add_totals(&text, results);
    add_changes(&text, &results->changes);
    add_likely_misuses(&text, results);
    add_lateness(&text, results);
    if (results->roster->ignored_columns.count > 0) {
        text_add_paragraph(&text, "These columns of the adjustments are not read: %s.",
                           strings_in_words(&results->roster->ignored_columns));
    }
    add_concealment(&text, results);
    for (const FollowUp *list = FOLLOW_UPS; list->title != NULL; list++) {
        if (!list->is_routine) {
            add_follow_up(&text, results->roster, list);
        }
    }
    if (results->identical.count > 0) {
        text_add(&text,
                 "Groups whose solutions compile to the same code: %zu. See identical.csv.\n",
                 results->identical.count);
    }
    if (results->gradebook->people.count > 0) {
        add_gradebook(&text, results);
    }
    add_list(&text, "Not in feedback.zip, as the course system has no place for it",
             results->not_in_zip);
    if (results->gradebook->people.count > 0) {
        add_import_steps(&text, results->gradebook->layout.system);
    }
    return text;
}

Text summary_shortened(Text summary) {
    Text shortened = {0};
    Strings lines = strings_split(summary.bytes, "\n");
    size_t listed = 0; /* in the current list */
    for (size_t i = 0; i < lines.count; i++) {
        listed = starts_with(lines.items[i], BULLET) ? listed + 1 : 0;
        bool ends_list = i + 1 == lines.count || !starts_with(lines.items[i + 1], BULLET);
        if (listed <= MOST_LINES_ON_TERMINAL) {
            text_add(&shortened, "%s\n", lines.items[i]);
        } else if (ends_list) {
            text_add(&shortened, "    and %zu more, in summary.txt\n",
                     listed - MOST_LINES_ON_TERMINAL);
        }
    }
    return shortened;
}
