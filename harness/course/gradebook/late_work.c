/* Late work may come from another place than the rest, such as a folder of emailed files. So it is
 * paired with earlier work by the person in the gradebook, or else by key, id or name. */
#include "course/gradebook/late_work.h"

#include <string.h>

#define NOBODY SIZE_MAX

static bool have_same_people(const Match *first, const Match *second) {
    return first->people.count > 0 && first->people.count == second->people.count &&
           memcmp(first->people.items, second->people.items,
                  first->people.count * sizeof *first->people.items) == 0;
}

/* Each Moodle assignment numbers its participants anew, so there the name must agree as well. */
static bool have_same_key(const Submission *first, const Submission *second) {
    return equal(first->key, second->key) &&
           (first->system != SYSTEM_MOODLE || names_agree(first->name, second->name));
}

/* Whether two Blackboard submissions have the title that was taken off the first one's name. */
static bool have_same_title(const Submission *first, const Submission *second) {
    size_t title_size = (size_t)(first->name - first->long_name);
    return title_size > 0 && strncmp(first->long_name, second->long_name, title_size) == 0;
}

/* Within one system, two keys mean two people, whatever their names. */
static bool may_be_one_person(const Submission *earlier, const Submission *later) {
    if (earlier->system != later->system || later->system == SYSTEM_NONE) {
        return true;
    }
    return later->system == SYSTEM_BLACKBOARD && !have_same_title(earlier, later);
}

static size_t find_by_name(Submissions all, const NameIndex *earlier, const Submission *later) {
    Strings names = submission_names(later);
    for (size_t i = 0; i < names.count; i++) {
        KeyKinds kinds = later->system == SYSTEM_NONE ? KEY_ID | KEY_EXACT : KEY_EXACT;
        Places found = index_find(earlier, names.items[i], kinds);
        bool is_similar = found.count == 0 && later->system != SYSTEM_BLACKBOARD;
        if (is_similar) {
            found = index_find(earlier, names.items[i], KEY_SIMILAR);
        }
        if (found.count == 0) {
            continue;
        }
        const Submission *candidate = all.items[found.items[0]];
        bool is_another_folder = is_similar && candidate->system == later->system;
        if (found.count > 1 || is_another_folder || !may_be_one_person(candidate, later)) {
            return NOBODY;
        }
        return found.items[0];
    }
    return NOBODY;
}

/* The place of the earlier submission that the one at `place` replaces, or NOBODY. */
static size_t find_earlier(Submissions all, const Match *matches, const NameIndex *earlier,
                           size_t place) {
    const Submission *later = all.items[place];
    for (size_t i = 0; all.items[i]->download < later->download; i++) {
        if (!all.items[i]->is_replaced && (have_same_key(all.items[i], later) ||
                                           have_same_people(&matches[i], &matches[place]))) {
            return i;
        }
    }
    if (matches[place].kind != MATCH_NONE) {
        return NOBODY;
    }
    size_t found = find_by_name(all, earlier, later);
    return found != NOBODY && !all.items[found]->is_replaced ? found : NOBODY;
}

static void take_over(Submission *later, Submission *earlier) {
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
}

/* Another Moodle assignment may give a newcomer a number that is someone else's in the first. */
static void distrust_reused_number(Submissions all, Submission *later) {
    for (size_t i = 0; all.items[i]->download < later->download; i++) {
        if (equal(all.items[i]->key, later->key)) {
            later->key = format("%s/%s", later->key, later->name);
            later->feedback_name = NULL;
        }
    }
}

/* A few late submissions share too little to show where Blackboard's title ends. */
static void reuse_blackboard_title(Submissions all, Submission *later) {
    const Submission *first = all.items[0];
    size_t title_size = (size_t)(first->name - first->long_name);
    if (later->system == SYSTEM_BLACKBOARD && have_same_title(first, later)) {
        later->name = later->long_name + title_size;
    }
}

static NameIndex index_before(Submissions all, size_t end) {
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

void pair_with_earlier_work(Submissions all, Match *matches) {
    NameIndex earlier = {0};
    for (size_t place = 0; place < all.count; place++) {
        Submission *later = all.items[place];
        if (later->download == 0) {
            continue;
        }
        if (later->download != all.items[place - 1]->download) {
            earlier = (NameIndex){0};
            earlier = index_before(all, place);
        }
        reuse_blackboard_title(all, later);
        size_t found = find_earlier(all, matches, &earlier, place);
        if (found == NOBODY) {
            distrust_reused_number(all, later);
            continue;
        }
        take_over(later, all.items[found]);
        if (matches[found].people.count > 0) {
            matches[place] = matches[found];
        }
    }
}
