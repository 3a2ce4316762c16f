/* Each failure goes on the card for its behaviour and, if a hint confirmed its cause, on the card
 * for that kind of cause. A function with two bugs also joins the commoner cards whose wrong
 * answers it gives. Cards that then say nothing new are dropped. */
#include "course/report/mistakes.h"

#include "course/import/places.h"
#include "course/run/record.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Rarer behaviours than these are not looked for among the others, which keeps the work linear. */
enum { MOST_COMMON_BEHAVIOURS = 200 };

static const char *const SHARED_FIELDS[] = {"summary", "cause", "call", "expected", "returned"};
static const char *const EXAMPLE_FIELDS[] = {"board", "board_columns", "file", "line", "hint"};

struct Card {
    const char *function;
    const char *kind; /* NULL on the card for a behaviour */
    size_t order;     /* in which the cards were made */
    Places members;
    size_t own_count; /* the first members, who have exactly this behaviour or kind */
    json_t *shared;
    json_t *example;
    uint32_t *wrong_answers; /* sorted hashes of each failing case with its answer, if known */
    size_t wrong_count;
    bool is_dropped;
};

static void copy_fields(json_t *to, const json_t *from, const char *const *fields, size_t count) {
    for (size_t i = 0; i < count; i++) {
        json_object_set(to, fields[i], json_object_get(from, fields[i])); /* ignores NULL */
    }
}

static int by_value(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a;
    uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static void read_wrong_answers(Card *card, const char *hashes) {
    while (true) {
        char *end;
        uint32_t hash = (uint32_t)strtoul(hashes, &end, 16);
        if (end == hashes) {
            break;
        }
        APPEND(card->wrong_answers, card->wrong_count, hash);
        hashes = end;
    }
    if (card->wrong_count > 0) {
        qsort(card->wrong_answers, card->wrong_count, sizeof(uint32_t), by_value);
    }
}

static void start_card(Mistakes *mistakes, const char *function, const char *kind,
                       const json_t *failure) {
    Card card = {.function = function, .order = mistakes->count, .shared = json_object()};
    copy_fields(card.shared, failure, SHARED_FIELDS, COUNT_OF(SHARED_FIELDS));
    if (kind != NULL) {
        card.kind = format("%s", kind);
    } else {
        read_wrong_answers(&card, string_at(failure, "wrong_answers"));
    }
    APPEND(mistakes->cards, mistakes->count, card);
}

/* An example with a hint points at the faulty line, so it is better than one without. */
static void offer_example(Card *card, size_t submission, const json_t *failure) {
    bool is_better =
        json_object_get(failure, "hint") != NULL && json_object_get(card->example, "hint") == NULL;
    if (card->example == NULL || is_better) {
        json_decref(card->example);
        card->example = json_pack("{sI}", "submission", (json_int_t)submission);
        copy_fields(card->example, failure, SHARED_FIELDS, COUNT_OF(SHARED_FIELDS));
        copy_fields(card->example, failure, EXAMPLE_FIELDS, COUNT_OF(EXAMPLE_FIELDS));
    }
}

/* A hint's own words, without its line number and the code that it quotes in backticks. They tell a
 * wrong number at a loop's start from one in a table, which have the same kind. */
static const char *hint_wording(const json_t *failure) {
    Text words = {0};
    bool is_quoted = false;
    for (const char *at = string_at(json_object_get(failure, "hint"), "text"); *at != '\0'; at++) {
        if (*at == '`') {
            is_quoted = !is_quoted;
        } else if (!is_quoted && isalpha((unsigned char)*at)) {
            text_add_bytes(&words, at, 1);
        }
    }
    return text_string(&words);
}

static void add_to_card(Mistakes *mistakes, const char *function, const char *kind,
                        size_t submission, const json_t *failure) {
    const char *key = format("%s behaviour %s", function, string_at(failure, "behaviour"));
    if (kind != NULL) {
        key = format("%s kind %s %s", function, kind, hint_wording(failure));
    }
    if (json_object_get(mistakes->places, key) == NULL) {
        json_object_set_new(mistakes->places, key, json_integer((json_int_t)mistakes->count));
        start_card(mistakes, function, kind, failure);
    }
    Card *card = &mistakes->cards[(size_t)number_at(mistakes->places, key)];
    for (size_t i = 0; i < COUNT_OF(SHARED_FIELDS); i++) {
        const char *field = SHARED_FIELDS[i];
        if (!json_equal(json_object_get(card->shared, field), json_object_get(failure, field))) {
            json_object_del(card->shared, field);
        }
    }
    offer_example(card, submission, failure);
    places_add(&card->members, submission);
    card->own_count++;
}

static void add_failures(Mistakes *mistakes, size_t submission, const json_t *assignment,
                         const char *list, const char *name_key) {
    size_t i;
    json_t *failure;
    json_array_foreach(json_object_get(assignment, list), i, failure) {
        const char *verdict = string_at(failure, "verdict");
        if (equal(verdict, "pass") || equal(verdict, "not_started")) {
            continue;
        }
        const char *function =
            format("%s/%s", string_at(assignment, "name"), string_at(failure, name_key));
        add_to_card(mistakes, function, NULL, submission, failure);
        const char *kind = string_at(json_object_get(failure, "hint"), "kind");
        if (*kind != '\0') {
            add_to_card(mistakes, function, kind, submission, failure);
        }
    }
}

void mistakes_add(Mistakes *mistakes, size_t submission, const json_t *assignments) {
    if (mistakes->places == NULL) {
        mistakes->places = json_object();
    }
    size_t i;
    json_t *assignment;
    json_array_foreach(assignments, i, assignment) {
        add_failures(mistakes, submission, assignment, "functions", "name");
        add_failures(mistakes, submission, assignment, "deductions", "function");
    }
}

static const uint32_t *find_wrong_answer(const Card *card, uint32_t hash) {
    return bsearch(&hash, card->wrong_answers, card->wrong_count, sizeof hash, by_value);
}

/* Two bugs together change a few answers of each, so three in four is close enough. */
static bool is_most_of(size_t count, size_t total) {
    return 4 * count >= 3 * total;
}

/* How many of `part`'s wrong answers `card` gives too, or 0 unless that is most of them. */
static size_t wrong_answers_in_common(const Card *card, const Card *part) {
    if (part->wrong_count >= card->wrong_count || !equal(part->function, card->function)) {
        return 0;
    }
    size_t common = part->wrong_count;
    for (size_t i = 0; i < part->wrong_count; i++) {
        if (find_wrong_answer(card, part->wrong_answers[i]) == NULL) {
            common--;
        }
        if (!is_most_of(common, part->wrong_count)) {
            return 0;
        }
    }
    return common;
}

static bool show_the_same_case(const Card *first, const Card *second) {
    return equal(string_at(first->shared, "call"), string_at(second->shared, "call")) &&
           equal(string_at(first->shared, "returned"), string_at(second->shared, "returned"));
}

/* Adds a card's own members to each commoner card whose wrong answers they give. The card is
 * dropped if several of those account for most of its wrong answers. */
static void join_commoner_cards(Mistakes *mistakes, Card *card) {
    size_t joined = 0;
    size_t accounted_for = 0;
    for (size_t p = 0; p < mistakes->count && p < MOST_COMMON_BEHAVIOURS; p++) {
        Card *part = &mistakes->cards[p];
        if (part->own_count < card->own_count) {
            continue;
        }
        size_t common = wrong_answers_in_common(card, part);
        if (common == 0) {
            continue;
        }
        for (size_t i = 0; i < card->own_count; i++) {
            places_add(&part->members, card->members.items[i]);
        }
        if (common < part->wrong_count && !show_the_same_case(card, part)) {
            json_object_del(part->shared, "call"); /* it may be one of the few that differ */
            json_object_del(part->shared, "returned");
        }
        joined++;
        accounted_for += common;
    }
    card->is_dropped = joined > 1 && is_most_of(accounted_for, card->wrong_count);
}

static bool has_all_members_of(const Card *card, const Card *other) {
    for (size_t i = 0; i < other->members.count; i++) {
        if (!places_contain(&card->members, other->members.items[i])) {
            return false;
        }
    }
    return true;
}

/* Of the card for a kind and the card for a behaviour, one may have all the other's members. */
static void drop_repeats_of(Mistakes *mistakes, Card *kind) {
    bool has_commonest_example = false;
    for (Card *card = mistakes->cards; card < mistakes->cards + mistakes->count; card++) {
        if (card->kind != NULL || card->is_dropped || !equal(card->function, kind->function)) {
            continue;
        }
        if (has_all_members_of(kind, card)) {
            card->is_dropped = true;
            if (!has_commonest_example) { /* the cards are sorted, so the first is the commonest */
                json_decref(kind->example);
                kind->example = json_incref(card->example);
                has_commonest_example = true;
            }
        } else if (has_all_members_of(card, kind)) {
            kind->is_dropped = true;
            return;
        }
    }
}

static int commonest_first(const void *a, const void *b) {
    const Card *first = a;
    const Card *second = b;
    if (first->members.count != second->members.count) {
        return first->members.count > second->members.count ? -1 : 1;
    }
    return first->order < second->order ? -1 : 1;
}

static void sort_cards(Mistakes *mistakes) {
    if (mistakes->count > 0) {
        qsort(mistakes->cards, mistakes->count, sizeof(Card), commonest_first);
    }
}

static json_t *card_json(const Card *card) {
    json_t *own = NULL;
    if (card->own_count < card->members.count) {
        /* The count and the pattern do not hold for those who joined. */
        own = json_pack("{sI ss}", "count", (json_int_t)card->own_count, "cause",
                        string_at(card->shared, "cause"));
        json_object_del(card->shared, "summary");
        json_object_del(card->shared, "cause");
    }
    return json_pack("{ss ss* so so* sO sO}", "function", card->function, "kind", card->kind,
                     "submissions", places_json(&card->members), "own", own, "shared", card->shared,
                     "example", card->example);
}

json_t *mistakes_finish(Mistakes *mistakes) {
    sort_cards(mistakes);
    for (size_t i = 0; i < mistakes->count; i++) {
        join_commoner_cards(mistakes, &mistakes->cards[i]);
    }
    for (size_t i = 0; i < mistakes->count; i++) {
        if (mistakes->cards[i].kind != NULL) {
            drop_repeats_of(mistakes, &mistakes->cards[i]);
        }
    }
    sort_cards(mistakes);

    json_t *cards = json_array();
    for (Card *card = mistakes->cards; card < mistakes->cards + mistakes->count; card++) {
        if (!card->is_dropped) {
            json_array_append_new(cards, card_json(card));
        }
        json_decref(card->shared);
        json_decref(card->example);
    }
    json_decref(mistakes->places);
    return cards;
}
