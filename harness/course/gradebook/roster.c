/* Matches each submission to the gradebook, settles who holds each person's row, and adds the
 * people who are left without a submission. */
#include "course/gradebook/roster.h"

#include "base/base.h"
#include "course/gradebook/late_work.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistr.h>

enum { LONGEST_STEM = 80 };

/* The submission that counts for one person in the gradebook. */
typedef struct {
    Submission *submission; /* or NULL */
    bool is_contested;      /* by another from the same download, so that neither counts */
    bool is_own_later_work;
} Claim;

bool is_reported(const Student *student) {
    return student->submission != NULL || student->adjustment.line > 0;
}

bool is_exempt(const Student *student) {
    return student->person != NULL && student->person->exemption != NULL;
}

bool is_excused_anywhere(const Student *student) {
    return student->adjustment.is_excused || is_exempt(student);
}

const char *student_label(const Student *student) {
    return name_and_id(student->name, student->id);
}

/* A member's own later work builds on the team's, and a newer download of the team leaves it. */
static void make_claim(Claim *claim, Submission *submission, const Match *match) {
    Submission *holder = claim->submission;
    bool is_teams = match->kind == MATCH_MOODLE_TEAM;
    if (is_teams && submission->earlier != NULL && claim->is_own_later_work) {
        return;
    }
    claim->is_contested = holder != NULL && holder->download == submission->download;
    if (!is_teams && !claim->is_contested && submission->earlier == NULL) {
        submission->earlier = holder;
    }
    claim->is_own_later_work = !is_teams && submission->download > 0;
    claim->submission = submission;
}

static Claim *claims_of(Submissions all, const Match *matches, const Gradebook *gradebook) {
    Claim *claims = allocate(gradebook->people.count * sizeof *claims);
    for (size_t i = 0; i < all.count; i++) {
        for (size_t p = 0; p < matches[i].people.count; p++) {
            make_claim(&claims[matches[i].people.items[p]], all.items[i], &matches[i]);
        }
    }
    return claims;
}

static Student student_from_gradebook(const Person *person) {
    return (Student){.name = person->name,
                     .id = person->id,
                     .key = format("gradebook/%s", person->id),
                     .person = person};
}

static Student matched_student(const Gradebook *gradebook, const Person *person,
                               const Submission *submission, MatchKind match) {
    Student student = student_from_gradebook(person);
    student.submission = submission;
    student.match = match;
    if (match != MATCH_MOODLE_TEAM) {
        student.key = submission->key;
        if (gradebook->layout.name_column == NO_COLUMN || equal(person->name, person->id)) {
            student.name = submission->name;
        }
    }
    return student;
}

/* Adds the students whose work this is. Returns false if all of them have later work. */
static bool add_students(Roster *roster, const Submission *submission, const Match *match,
                         const Claim *claims, const Gradebook *gradebook) {
    const char *problem = match->problem;
    size_t count_before = roster->students.count;
    for (size_t i = 0; i < match->people.count; i++) {
        const Person *person = &gradebook->people.items[match->people.items[i]];
        const Claim *claim = &claims[match->people.items[i]];
        if (claim->is_contested) {
            problem =
                format("another submission also matches %s", name_and_id(person->name, person->id));
        } else if (claim->submission == submission) {
            LIST_ADD(roster->students, matched_student(gradebook, person, submission, match->kind));
        }
    }
    bool is_nobodys = match->people.count == 0 || problem != NULL;
    if (roster->students.count == count_before && is_nobodys) {
        LIST_ADD(roster->students, (Student){.name = submission->name,
                                             .id = submission->id,
                                             .key = submission->key,
                                             .submission = submission,
                                             .match_problem = problem});
    }
    return roster->students.count > count_before;
}

static int compare_names(const char *name, const char *key, const char *other_name,
                         const char *other_key) {
    int order = strcasecmp(name, other_name);
    return order != 0 ? order : strcmp(key, other_key);
}

static int students_by_name(const void *a, const void *b) {
    const Student *first = a;
    const Student *second = b;
    return compare_names(first->name, first->key, second->name, second->key);
}

static int submissions_by_name(const void *a, const void *b) {
    const Submission *first = *(Submission *const *)a;
    const Submission *second = *(Submission *const *)b;
    return compare_names(first->name, first->key, second->name, second->key);
}

/* Letters and digits of any script, with an underscore for each run of anything else. */
static const char *plain_stem(const char *name) {
    Text stem = {0};
    while (*name != '\0' && stem.size < LONGEST_STEM) {
        size_t size = (size_t)u8_strmblen((const uint8_t *)name);
        if (size > 1 || isalnum((unsigned char)*name) || (*name == '-' && stem.size > 0)) {
            text_add_bytes(&stem, name, size);
        } else if (!ends_with(text_string(&stem), "_")) {
            text_add(&stem, "_");
        }
        name += size;
    }
    return stem.size > 0 ? stem.bytes : "_";
}

static const char *new_stem(Map *taken, const char *name, const char *id) {
    if (*id != '\0') {
        name = format("%s_%s", name, id);
    }
    const char *stem = plain_stem(name);
    /* The stems are compared folded, since a disk may be blind to letter case. */
    for (int number = 2; map_has(taken, unicode_folded(stem)); number++) {
        stem = format("%s-%d", plain_stem(name), number);
    }
    map_add(taken, unicode_folded(stem));
    return stem;
}

static void find_authors(Roster *roster) {
    for (size_t i = 0; i < roster->submissions.count; i++) {
        roster->submissions.items[i]->index = i;
    }
    roster->authors = allocate(roster->submissions.count * sizeof(Student *));
    FOR_EACH (const Student *student, roster->students) {
        if (student->submission != NULL && student->match != MATCH_MOODLE_TEAM) {
            roster->authors[student->submission->index] = student;
        }
    }
}

/* Submissions come first, and one that has its author's id keeps its own name. So adding a
 * gradebook to a run on that system's download renames no file. */
static void choose_stems(Roster *roster) {
    Map taken = {0};
    for (size_t i = 0; i < roster->submissions.count; i++) {
        Submission *submission = roster->submissions.items[i];
        const Student *author = roster->authors[i];
        if (author == NULL || equal(author->id, submission->id) ||
            (submission->system == SYSTEM_BLACKBOARD && equal(author->id, submission->name))) {
            submission->stem = new_stem(&taken, submission->name, submission->id);
        } else {
            submission->stem = new_stem(&taken, author->name, author->id);
        }
    }
    FOR_EACH (Student *student, roster->students) {
        if (student->submission == NULL || student->match == MATCH_MOODLE_TEAM) {
            student->stem = new_stem(&taken, student->name, student->id);
        } else {
            student->stem = student->submission->stem;
        }
    }
}

/* Those that count and all earlier work of theirs, which gets the same stem. */
static Submissions uploads_in_use(Submissions all) {
    for (size_t i = all.count; i-- > 0;) {
        Submission *earlier = all.items[i]->earlier;
        if (earlier != NULL && earlier->stem == NULL) {
            earlier->stem = all.items[i]->stem;
        }
    }
    Submissions in_use = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i]->stem != NULL) {
            LIST_ADD(in_use, all.items[i]);
        }
    }
    return in_use;
}

Roster roster_of(Submissions all, const Gradebook *gradebook) {
    Match *matches = allocate(all.count * sizeof *matches);
    for (size_t i = 0; i < all.count && gradebook->people.count > 0; i++) {
        matches[i] = match_submission(gradebook, all.items[i]);
    }
    pair_with_earlier_work(all, matches);
    const Claim *claims = claims_of(all, matches, gradebook);

    Roster roster = {0};
    for (size_t i = 0; i < all.count; i++) {
        Submission *submission = all.items[i];
        if (!submission->is_replaced &&
            add_students(&roster, submission, &matches[i], claims, gradebook)) {
            LIST_ADD(roster.submissions, submission);
        }
    }
    for (size_t i = 0; i < gradebook->people.count; i++) {
        if (claims[i].submission == NULL || claims[i].is_contested) {
            Student student = student_from_gradebook(&gradebook->people.items[i]);
            if (claims[i].is_contested) {
                student.match_problem = "Several submissions match this student, so none counts.";
            }
            LIST_ADD(roster.students, student);
        }
    }
    if (roster.students.count > 0) {
        qsort(roster.students.items, roster.students.count, sizeof(Student), students_by_name);
    }
    if (roster.submissions.count > 0) {
        qsort(roster.submissions.items, roster.submissions.count, sizeof(Submission *),
              submissions_by_name);
    }
    find_authors(&roster);
    choose_stems(&roster);
    roster.uploads = uploads_in_use(all);
    return roster;
}
