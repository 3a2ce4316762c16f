/* The class: everyone who is in a download or in the gradebook, and whose work is whose.
 *
 * Each submission is matched to the gradebook, and paired with the same student's earlier work.
 * Then it is settled who holds each person's row, and the people who are left without a submission
 * are added. */
#include "course/internal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistr.h>

/* ---- Matching ----
 * A download from the gradebook's own system is matched by id, and any other by login or name. In
 * doubt a submission is nobody's. */

static BookMatch one_person(const Gradebook *book, Places found, MatchKind kind) {
    if (found.count == 0) {
        return (BookMatch){.kind = MATCH_NONE};
    }
    if (found.count == 1) {
        return (BookMatch){.kind = kind, .people = found};
    }
    const Person *first = &book->people.items[found.items[0]];
    const Person *second = &book->people.items[found.items[1]];
    return (BookMatch){.kind = MATCH_AMBIGUOUS,
                       .problem = format("may be %s or %s", name_and_id(first->name, first->id),
                                         name_and_id(second->name, second->id))};
}

static BookMatch match_by_name(const Gradebook *book, const Handin *submission) {
    Places by_login = index_find(&book->index, submission->login, KEY_EXACT);
    if (by_login.count == 1) {
        return one_person(book, by_login, MATCH_EXACT);
    }
    /* A plain folder may be named by the id. A login that equals an id does so by chance. */
    KeyKinds kinds = submission->system == SYSTEM_NONE ? KEY_ID | KEY_EXACT : KEY_EXACT;
    Strings names = submission_names(submission);
    FOR_EACH (const char *name, names) {
        Places found = index_find(&book->index, name, kinds);
        if (found.count > 0) {
            return one_person(book, found, MATCH_EXACT);
        }
    }
    if (submission->system == SYSTEM_BLACKBOARD) { /* a similar login is another person's */
        return (BookMatch){.kind = MATCH_NONE};
    }
    return one_person(book, index_find(&book->index, submission->name, KEY_SIMILAR), MATCH_SIMILAR);
}

static bool goes_by(const Person *person, const char *name) {
    FOR_EACH (const char *login, person->logins) {
        if (equal(compact_name(login), compact_name(name))) {
            return true;
        }
    }
    return names_agree(person->name, name);
}

static BookMatch match_canvas(const Gradebook *book, const Handin *submission) {
    BookMatch match =
        one_person(book, index_find(&book->index, submission->id, KEY_ID), MATCH_EXACT);
    bool is_anonymous = starts_with(submission->name, "anon_");
    if (match.kind == MATCH_NONE && is_anonymous) {
        match.problem = "downloaded while the assignment was anonymous";
    }
    if (match.kind == MATCH_EXACT && book->layout.name_column != NO_COLUMN && !is_anonymous &&
        !goes_by(&book->people.items[match.people.items[0]], submission->name)) {
        match.kind = MATCH_CANVAS_GROUP;
    }
    return match;
}

/* "Team 1.1" and "Team 11" have the same compact name, and are not one team. */
static bool is_one_group(const Gradebook *book, Places members) {
    size_t column = book->layout.group_column;
    const char *group = person_cell(&book->people.items[members.items[0]], column);
    FOR_EACH (size_t member, members) {
        if (!equal(person_cell(&book->people.items[member], column), group)) {
            return false;
        }
    }
    return true;
}

static bool is_own_moodle_folder(const Gradebook *book, const Person *person, const char *name) {
    const char *group = person_cell(person, book->layout.group_column);
    if (*group != '\0') { /* an older Moodle gives each member a folder "Team Red-Jane Doe" */
        return equal(compact_name(name), compact_name(person->name)) ||
               equal(compact_name(name), compact_name(format("%s %s", group, person->name)));
    }
    return names_agree(name, person->name) ||
           names_agree(name, person_cell(person, book->layout.id_column));
}

static BookMatch match_moodle_team(const Gradebook *book, const char *name) {
    Places members = index_find(&book->groups, name, KEY_EXACT);
    if (members.count == 0) {
        members = index_find(&book->groups, compact_name(name), KEY_ID);
    }
    if (members.count == 0) {
        return (BookMatch){.kind = MATCH_NONE};
    }
    if (!is_one_group(book, members)) {
        return (BookMatch){.kind = MATCH_AMBIGUOUS, .problem = "several groups have such a name"};
    }
    return (BookMatch){.kind = MATCH_MOODLE_TEAM, .people = members};
}

/* A team's folder has the group's number, which may equal some participant's. So the number counts
 * only if the name agrees with it. */
static BookMatch match_moodle(const Gradebook *book, const Handin *submission) {
    BookMatch team = match_moodle_team(book, submission->name);
    if (team.kind != MATCH_NONE) {
        return team;
    }
    Places by_id = index_find(&book->index, submission->id, KEY_ID);
    BookMatch no_match = {.kind = MATCH_NONE};
    if (by_id.count == 1) {
        const Person *person = &book->people.items[by_id.items[0]];
        if (is_own_moodle_folder(book, person, submission->name)) {
            return one_person(book, by_id, MATCH_EXACT);
        }
        no_match.problem = format("participant %s is %s there", person->id, person->name);
    }
    /* Each Moodle assignment numbers its participants anew, also one that collects late work. */
    if (submission->download > 0) {
        return match_by_name(book, submission);
    }
    return no_match;
}

static BookMatch match_submission(const Gradebook *gradebook, const Handin *submission) {
    CourseSystem system = gradebook->layout.system;
    if (system == SYSTEM_CANVAS && submission->system == SYSTEM_CANVAS) {
        return match_canvas(gradebook, submission);
    }
    if (system == SYSTEM_MOODLE && submission->system == SYSTEM_MOODLE) {
        return match_moodle(gradebook, submission);
    }
    BookMatch match = match_by_name(gradebook, submission);
    return match.kind == MATCH_NONE ? match_moodle_team(gradebook, submission->name) : match;
}

/* ---- Later work ----
 * It may come from another place than the rest, such as a folder of emailed files. So it is paired
 * with earlier work by the person in the gradebook, or else by key, id or name. */

static bool have_same_people(const BookMatch *first, const BookMatch *second) {
    return first->people.count > 0 && first->people.count == second->people.count &&
           memcmp(first->people.items, second->people.items,
                  first->people.count * sizeof *first->people.items) == 0;
}

/* Each Moodle assignment numbers its participants anew, so there the name must agree as well. */
static bool have_same_key(const Handin *first, const Handin *second) {
    return equal(first->key, second->key) &&
           (first->system != SYSTEM_MOODLE || names_agree(first->name, second->name));
}

/* Whether two Blackboard submissions have the title that was taken off the first one's name. */
static bool have_same_title(const Handin *first, const Handin *second) {
    size_t title_size = (size_t)(first->name - first->long_name);
    return title_size > 0 && strncmp(first->long_name, second->long_name, title_size) == 0;
}

/* Within one system, two keys mean two people, whatever their names. */
static bool may_be_one_person(const Handin *earlier, const Handin *later) {
    if (earlier->system != later->system || later->system == SYSTEM_NONE) {
        return true;
    }
    return later->system == SYSTEM_BLACKBOARD && !have_same_title(earlier, later);
}

static Handin *find_by_name(Handins all, const NameIndex *earlier, const Handin *later) {
    Strings names = submission_names(later);
    FOR_EACH (const char *name, names) {
        KeyKinds kinds = later->system == SYSTEM_NONE ? KEY_ID | KEY_EXACT : KEY_EXACT;
        Places found = index_find(earlier, name, kinds);
        bool is_similar = found.count == 0 && later->system != SYSTEM_BLACKBOARD;
        if (is_similar) {
            found = index_find(earlier, name, KEY_SIMILAR);
        }
        if (found.count == 0) {
            continue;
        }
        Handin *candidate = all.items[found.items[0]];
        bool is_another_folder = is_similar && candidate->system == later->system;
        if (found.count > 1 || is_another_folder || !may_be_one_person(candidate, later)) {
            return NULL;
        }
        return candidate;
    }
    return NULL;
}

/* The earlier submission that `later` replaces, or NULL. */
static Handin *find_earlier(Handins all, const NameIndex *index, const Handin *later) {
    for (size_t i = 0; all.items[i]->download < later->download; i++) {
        Handin *earlier = all.items[i];
        if (!earlier->is_replaced &&
            (have_same_key(earlier, later) || have_same_people(&earlier->match, &later->match))) {
            return earlier;
        }
    }
    if (later->match.kind != MATCH_NONE) {
        return NULL;
    }
    Handin *found = find_by_name(all, index, later);
    return found != NULL && !found->is_replaced ? found : NULL;
}

static void take_over(Handin *later, Handin *earlier) {
    earlier->is_replaced = true;
    later->earlier = earlier;
    if (later->system != SYSTEM_CANVAS || later->feedback_name == NULL) {
        later->feedback_name = earlier->feedback_name;
    }
    later->system = earlier->system;
    later->key = earlier->key;
    later->name = earlier->name;
    later->long_name = earlier->long_name;
    later->id = earlier->id;
    later->login = earlier->login;
    if (earlier->match.people.count > 0) {
        later->match = earlier->match;
    }
}

/* Another Moodle assignment may give a newcomer a number that is someone else's in the first. */
static void distrust_reused_number(Handins all, Handin *later) {
    for (size_t i = 0; all.items[i]->download < later->download; i++) {
        if (equal(all.items[i]->key, later->key)) {
            later->key = format("%s/%s", later->key, later->name);
            later->feedback_name = NULL;
        }
    }
}

/* A few late submissions share too little to show where Blackboard's title ends. */
static void reuse_blackboard_title(Handins all, Handin *later) {
    const Handin *first = all.items[0];
    size_t title_size = (size_t)(first->name - first->long_name);
    if (later->system == SYSTEM_BLACKBOARD && have_same_title(first, later)) {
        later->name = later->long_name + title_size;
    }
}

static NameIndex index_before(Handins all, size_t end) {
    NameIndex index = {0};
    for (size_t i = 0; i < end; i++) {
        if (!all.items[i]->is_replaced) {
            index_add_id(&index, all.items[i]->id, i);
            index_add_login(&index, all.items[i]->login, i);
            index_add_name(&index, all.items[i]->name, i);
        }
    }
    return index;
}

/* A submission whose student has a later one is marked as replaced, and becomes that one's
 * `earlier`. The later one takes over its name and id, and its match if it has one. */
static void pair_with_earlier_work(Handins all) {
    NameIndex index = {0};
    for (size_t place = 0; place < all.count; place++) {
        Handin *later = all.items[place];
        if (later->download == 0) {
            continue;
        }
        if (later->download != all.items[place - 1]->download) {
            index = index_before(all, place);
        }
        reuse_blackboard_title(all, later);
        Handin *earlier = find_earlier(all, &index, later);
        if (earlier != NULL) {
            take_over(later, earlier);
        } else {
            distrust_reused_number(all, later);
        }
    }
}

/* ---- Students ---- */

enum { LONGEST_STEM = 80 };

/* The submission that counts for one person in the gradebook. */
typedef struct {
    Handin *submission; /* or NULL */
    bool is_contested;  /* by another from the same download, so that neither counts */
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
static void make_claim(Claim *claim, Handin *submission) {
    Handin *holder = claim->submission;
    bool is_teams = submission->match.kind == MATCH_MOODLE_TEAM;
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

static Student student_from_gradebook(const Person *person) {
    return (Student){.name = person->name,
                     .id = person->id,
                     .key = format("gradebook/%s", person->id),
                     .person = person};
}

static Student matched_student(const Gradebook *gradebook, const Person *person,
                               const Handin *submission) {
    Student student = student_from_gradebook(person);
    student.submission = submission;
    student.match = submission->match.kind;
    if (student.match != MATCH_MOODLE_TEAM) {
        student.key = submission->key;
        if (gradebook->layout.name_column == NO_COLUMN || equal(person->name, person->id)) {
            student.name = submission->name;
        }
    }
    return student;
}

/* Adds the students whose work this is. Returns false if all of them have later work. */
static bool add_students(Roster *roster, const Handin *submission, const Claim *claims,
                         const Gradebook *gradebook) {
    const BookMatch *match = &submission->match;
    const char *problem = match->problem;
    size_t count_before = roster->students.count;
    FOR_EACH (size_t place, match->people) {
        const Person *person = &gradebook->people.items[place];
        const Claim *claim = &claims[place];
        if (claim->is_contested) {
            problem =
                format("another submission also matches %s", name_and_id(person->name, person->id));
        } else if (claim->submission == submission) {
            LIST_ADD(roster->students, matched_student(gradebook, person, submission));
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
    const Handin *first = *(Handin *const *)a;
    const Handin *second = *(Handin *const *)b;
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

static void sort_and_link(Roster *roster) {
    if (roster->students.count > 0) {
        qsort(roster->students.items, roster->students.count, sizeof(Student), students_by_name);
    }
    if (roster->submissions.count > 0) {
        qsort(roster->submissions.items, roster->submissions.count, sizeof(Handin *),
              submissions_by_name);
    }
    for (size_t i = 0; i < roster->submissions.count; i++) {
        roster->submissions.items[i]->index = i;
    }
    FOR_EACH (const Student *student, roster->students) {
        if (student->submission != NULL && student->match != MATCH_MOODLE_TEAM) {
            roster->submissions.items[student->submission->index]->author = student;
        }
    }
}

/* Submissions come first, and one that has its author's id keeps its own name. So adding a
 * gradebook to a run on that system's download renames no file. */
static void choose_stems(Roster *roster) {
    Map taken = {0};
    FOR_EACH (Handin *submission, roster->submissions) {
        const Student *author = submission->author;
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
static Handins uploads_in_use(Handins all) {
    for (size_t i = all.count; i-- > 0;) {
        Handin *earlier = all.items[i]->earlier;
        if (earlier != NULL && earlier->stem == NULL) {
            earlier->stem = all.items[i]->stem;
        }
    }
    Handins in_use = {0};
    FOR_EACH (Handin *submission, all) {
        if (submission->stem != NULL) {
            LIST_ADD(in_use, submission);
        }
    }
    return in_use;
}

Roster roster_of(Handins all, const Gradebook *gradebook) {
    FOR_EACH (Handin *submission, all) {
        if (gradebook->people.count > 0) {
            submission->match = match_submission(gradebook, submission);
        }
    }
    pair_with_earlier_work(all);
    Claim *claims = allocate(gradebook->people.count * sizeof *claims);
    FOR_EACH (Handin *submission, all) {
        FOR_EACH (size_t place, submission->match.people) {
            make_claim(&claims[place], submission);
        }
    }

    Roster roster = {0};
    FOR_EACH (Handin *submission, all) {
        if (!submission->is_replaced && add_students(&roster, submission, claims, gradebook)) {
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
    sort_and_link(&roster);
    choose_stems(&roster);
    roster.uploads = uploads_in_use(all);
    return roster;
}
