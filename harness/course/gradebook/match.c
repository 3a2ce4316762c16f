/* A download from the gradebook's own system is matched by id, and any other by login or name. */
#include "course/gradebook/match.h"

static Match one_person(const Gradebook *book, Places found, MatchKind kind) {
    if (found.count == 0) {
        return (Match){.kind = MATCH_NONE};
    }
    if (found.count == 1) {
        return (Match){.kind = kind, .people = found};
    }
    const Person *first = &book->people.items[found.items[0]];
    const Person *second = &book->people.items[found.items[1]];
    return (Match){.kind = MATCH_AMBIGUOUS,
                   .problem = format("may be %s or %s", name_and_id(first->name, first->id),
                                     name_and_id(second->name, second->id))};
}

static Match match_by_name(const Gradebook *book, const Submission *submission) {
    Places by_login = index_find(&book->index, submission->login, KEY_EXACT);
    if (by_login.count == 1) {
        return one_person(book, by_login, MATCH_EXACT);
    }
    /* A plain folder may be named by the id. A login that equals an id does so by chance. */
    KeyKinds kinds = submission->system == SYSTEM_NONE ? KEY_ID | KEY_EXACT : KEY_EXACT;
    Strings names = submission_names(submission);
    for (size_t i = 0; i < names.count; i++) {
        Places found = index_find(&book->index, names.items[i], kinds);
        if (found.count > 0) {
            return one_person(book, found, MATCH_EXACT);
        }
    }
    if (submission->system == SYSTEM_BLACKBOARD) { /* a similar login is another person's */
        return (Match){.kind = MATCH_NONE};
    }
    return one_person(book, index_find(&book->index, submission->name, KEY_SIMILAR), MATCH_SIMILAR);
}

static bool goes_by(const Person *person, const char *name) {
    for (size_t i = 0; i < person->logins.count; i++) {
        if (equal(compact_name(person->logins.items[i]), compact_name(name))) {
            return true;
        }
    }
    return names_agree(person->name, name);
}

static Match match_canvas(const Gradebook *book, const Submission *submission) {
    Match match = one_person(book, index_find(&book->index, submission->id, KEY_ID), MATCH_EXACT);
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
    const char *group = person_cell(book, &book->people.items[members.items[0]], column);
    for (size_t i = 1; i < members.count; i++) {
        if (!equal(person_cell(book, &book->people.items[members.items[i]], column), group)) {
            return false;
        }
    }
    return true;
}

static bool is_own_moodle_folder(const Gradebook *book, const Person *person, const char *name) {
    const char *group = person_cell(book, person, book->layout.group_column);
    if (*group != '\0') { /* an older Moodle gives each member a folder "Team Red-Jane Doe" */
        return equal(compact_name(name), compact_name(person->name)) ||
               equal(compact_name(name), compact_name(format("%s %s", group, person->name)));
    }
    return names_agree(name, person->name) ||
           names_agree(name, person_cell(book, person, book->layout.id_column));
}

static Match match_moodle_team(const Gradebook *book, const char *name) {
    Places members = index_find(&book->groups, name, KEY_EXACT);
    if (members.count == 0) {
        members = index_find(&book->groups, compact_name(name), KEY_ID);
    }
    if (members.count == 0) {
        return (Match){.kind = MATCH_NONE};
    }
    if (!is_one_group(book, members)) {
        return (Match){.kind = MATCH_AMBIGUOUS, .problem = "several groups have such a name"};
    }
    return (Match){.kind = MATCH_MOODLE_TEAM, .people = members};
}

/* A team's folder has the group's number, which may equal some participant's. So the number counts
 * only if the name agrees with it. */
static Match match_moodle(const Gradebook *book, const Submission *submission) {
    Match team = match_moodle_team(book, submission->name);
    if (team.kind != MATCH_NONE) {
        return team;
    }
    Places by_id = index_find(&book->index, submission->id, KEY_ID);
    Match no_match = {.kind = MATCH_NONE};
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

Match match_submission(const Gradebook *gradebook, const Submission *submission) {
    System system = gradebook->layout.system;
    if (system == SYSTEM_CANVAS && submission->system == SYSTEM_CANVAS) {
        return match_canvas(gradebook, submission);
    }
    if (system == SYSTEM_MOODLE && submission->system == SYSTEM_MOODLE) {
        return match_moodle(gradebook, submission);
    }
    Match match = match_by_name(gradebook, submission);
    return match.kind == MATCH_NONE ? match_moodle_team(gradebook, submission->name) : match;
}
