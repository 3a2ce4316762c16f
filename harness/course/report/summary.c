/* Each part adds a few sentences, or a heading with a line for each student that it applies to. */
#include "course/report/summary.h"

#include <string.h>

enum { MOST_LINES_ON_TERMINAL = 20 };

static const char BULLET[] = "  - ";

/* Returns the student's line in a list, or NULL if the student is not on it. */
typedef const char *ListLine(const Student *student);

static void add_list(Text *text, const char *heading, Strings lines) {
    if (lines.count > 0) {
        text_add_paragraph(text, "%s:", heading);
    }
    for (size_t i = 0; i < lines.count; i++) {
        text_add(text, "%s%s\n", BULLET, lines.items[i]);
    }
}

static Strings lines_for(const RunFacts *facts, ListLine *line_of) {
    Strings lines = {0};
    const Roster *roster = facts->tally->roster;
    for (size_t i = 0; i < roster->students.count; i++) {
        const char *line = line_of(&roster->students.items[i]);
        if (line != NULL) {
            strings_add(&lines, line);
        }
    }
    return lines;
}

static const char *with_remark(const char *label, const char *remark) {
    return remark != NULL && *remark != '\0' ? format("%s: %s", label, remark) : label;
}

static void add_student_list(Text *text, const StudentList *list) {
    Strings lines = {0};
    FOR_EACH (const Listed *listed, *list) {
        strings_add(&lines, with_remark(student_label(listed->student), listed->remark));
    }
    const char *heading = list->title;
    if (list->explanation != NULL) {
        heading = format("%s, %s", heading, list->explanation);
    }
    add_list(text, heading, lines);
}

static const char *unmatched(const Student *student) {
    if (student->person != NULL) {
        return NULL;
    }
    return with_remark(student_label(student), student->match_problem);
}

static const char *matched_by_similar_name(const Student *student) {
    if (student->match != MATCH_SIMILAR) {
        return NULL;
    }
    return with_remark(student->submission->name, student_label(student));
}

static const char *canvas_group(const Student *student) {
    if (student->match != MATCH_CANVAS_GROUP) {
        return NULL;
    }
    return with_remark(student->submission->name, student_label(student));
}

static size_t count_reported(const Roster *roster) {
    size_t count = 0;
    for (size_t i = 0; i < roster->students.count; i++) {
        count += is_reported(&roster->students.items[i]);
    }
    return count;
}

static void add_totals(Text *text, const Tally *tally) {
    size_t scored = 0;
    double sum = 0;
    for (size_t i = 0; i < tally->roster->students.count; i++) {
        scored += tally->scores[i].has_final;
        sum += tally->scores[i].final;
    }
    text_add(text, "Graded %zu of %zu.", scored, count_reported(tally->roster));
    if (scored > 0) {
        text_add(text, " The mean is %s of %s.", points_text(sum / (double)scored),
                 points_text(tally->max_score));
    }
    text_add(text, "\n");
}

static void add_changes(Text *text, const Changes *changes) {
    const size_t counts[] = {changes->raised, changes->lowered, changes->gained, changes->lost};
    const char *const words[] = {"up", "down", "new", "gone"};
    Strings parts = {0};
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        total += counts[i];
        if (counts[i] > 0) {
            strings_add(&parts, format("%zu %s", counts[i], words[i]));
        }
    }
    if (total > 0) {
        text_add_paragraph(text, "%zu %s changed since the last run: %s. See changes.csv.", total,
                           total == 1 ? "score" : "scores", strings_in_words(&parts));
    } else if (changes->has_earlier_run) {
        text_add(text, "No score changed since the last run.\n");
    }
}

static void add_likely_misuses(Text *text, const Tally *tally) {
    Submissions submissions = tally->roster->submissions;
    const Submission *first = submissions.items[0];
    if (submissions.count == 1 && first->system == SYSTEM_NONE && first->files.count > 1) {
        text_add_paragraph(text,
                           "All that is in %s was taken for one student's work. If it is the whole "
                           "class's, give that folder or archive as %s.",
                           first->name, advice("--submissions", "SUBMISSIONS"));
    }
    for (size_t i = 0; i < tally->assignments.count && tally->assignments.count > 1; i++) {
        const AssignmentTally *assignment = &tally->assignments.items[i];
        if (assignment->started < tally->graded_count) {
            const char *remedy =
                advice(" Name the assignments that count at the end of the command.",
                       " ONLY= chooses what counts.");
            text_add_paragraph(text, "Only %zu of them worked on %s, which counts for everyone.%s",
                               assignment->started, assignment->name,
                               tally->options->selectors.count == 0 ? remedy : "");
        }
    }
}

static void add_lateness(Text *text, const RunFacts *facts) {
    const Roster *roster = facts->tally->roster;
    const Options *options = facts->tally->options;
    size_t late = facts->lists[LIST_LATE].count;
    size_t unknown = 0;
    size_t with_times = 0;
    for (size_t i = 0; i < roster->students.count; i++) {
        const Submission *work = work_of(&roster->students.items[i]);
        Lateness lateness = lateness_of_student(&roster->students.items[i]);
        unknown += work != NULL && lateness == LATENESS_UNKNOWN;
        with_times += work != NULL && *work->time != '\0';
    }
    if (late > 0 && options->late_penalty > 0) {
        text_add(text, "Late: %zu, with a penalty of up to %s points.\n", late,
                 points_text(options->late_penalty * facts->tally->max_score));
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

static void add_gradebook(Text *text, const RunFacts *facts) {
    const Layout *layout = &facts->gradebook->layout;
    const CsvRow *header = &facts->gradebook->document.rows.items[layout->header];
    const char *max_score = points_text(facts->tally->max_score);
    text_add(text, "Filled \"%s\" for %zu of %zu",
             printable_line(csv_cell_text(header, layout->grade_column)), facts->filling.count,
             count_reported(facts->tally->roster));
    if (facts->filling.is_scaled) {
        text_add(text, ", scaled from %s to its %.12g points", max_score, layout->points);
    } else if (layout->points == 0) {
        text_add(text, ", out of %s since the gradebook gives no points for it", max_score);
    }
    text_add(text, ".\nThe cell of anyone without a score stays as it was.\n");
    if (layout->system == SYSTEM_BRIGHTSPACE && layout->name_column == NO_COLUMN &&
        lines_for(facts, unmatched).count > 0) {
        text_add_paragraph(text, "The gradebook has no names to match a Brightspace download by. "
                                 "Export it with Last Name and First Name.");
    }
    add_list(text, "Handed in, but with no row of their own in the gradebook",
             lines_for(facts, unmatched));
    add_list(text, "Matched by a similar name, so check them",
             lines_for(facts, matched_by_similar_name));
    add_list(text,
             "These look like groups. Canvas's download names only one member, so only that one "
             "was filled. Give each of the others a same_as in the adjustments",
             lines_for(facts, canvas_group));
    add_list(text, "To excuse by hand, as this gradebook has no mark for it (left as they were)",
             facts->filling.excused);
    add_list(text, "Had an entry already, which the copy replaces", facts->filling.replaced);
    add_list(text, "Above the maximum, which Moodle would skip, so the copy has the maximum",
             facts->filling.capped);
    add_list(text, "Locked in Moodle, which skips the row until you unlock the grade",
             facts->filling.locked);
    add_list(text, "Still a draft in Moodle, and graded like the rest", facts->filling.drafts);
}

static void add_import_steps(Text *text, System system) {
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

static void add_concealment(Text *text, const Tally *tally) {
    for (size_t i = 0; i < tally->roster->submissions.count; i++) {
        if (json_object_size(tally->earned[i].concealed) == 0) {
            continue;
        }
        if (tally->options->shows_hidden_cases) {
            text_add(text, "The students' feedback shows the hidden cases.\n");
        } else {
            text_add_paragraph(text,
                               "The students' feedback conceals the hidden cases. %s shows them.",
                               advice("--show-hidden", "SHOW_HIDDEN=1"));
        }
        return;
    }
}

Text summary_text(const RunFacts *facts) {
    Text text = {0};
    add_totals(&text, facts->tally);
    add_changes(&text, &facts->changes);
    add_likely_misuses(&text, facts->tally);
    add_lateness(&text, facts);
    if (facts->ignored_columns.count > 0) {
        text_add_paragraph(&text, "These columns of the adjustments are not read: %s.",
                           strings_in_words(&facts->ignored_columns));
    }
    add_concealment(&text, facts->tally);
    for (const StudentList *list = facts->lists; list < facts->lists + LIST_COUNT; list++) {
        if (!list->is_routine) {
            add_student_list(&text, list);
        }
    }
    if (facts->identical_groups > 0) {
        text_add(&text,
                 "Groups whose solutions compile to the same code: %zu. See identical.csv.\n",
                 facts->identical_groups);
    }
    if (facts->gradebook->people.count > 0) {
        add_gradebook(&text, facts);
    }
    add_list(&text, "Not in feedback.zip, as the course system has no place for it",
             facts->not_in_zip);
    if (facts->gradebook->people.count > 0) {
        add_import_steps(&text, facts->gradebook->layout.system);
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
