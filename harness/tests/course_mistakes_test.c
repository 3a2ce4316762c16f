/* Which failures share a card on the class page, and what the card may say of them all. */
#include "course/report/mistakes.h"
#include "course/run/record.h"
#include "tests/support.h"

#include <stdlib.h>

#define DIAGONAL                                                                                   \
    "\"behaviour\": \"d\", \"wrong_answers\": \"2 1\", \"call\": \"f(1)\", \"cause\": "            \
    "\"Diagonal.\""
#define DRAW "\"behaviour\": \"w\", \"wrong_answers\": \"7\", \"call\": \"f(7)\""
#define BOTH "\"behaviour\": \"b\", \"wrong_answers\": \"1 7 2\", \"call\": \"f(1)\""
#define LOOP ", \"hint\": {\"kind\": \"loop\"}"

/* Each string holds the fields of one submission's failure. Returns a line for each card. */
static const char *cards_for(const char *const *failures) {
    Mistakes mistakes = {0};
    for (size_t i = 0; failures[i] != NULL; i++) {
        mistakes_add(&mistakes, i,
                     parse_json(format("[{\"name\": \"a\", \"functions\": "
                                       "[{\"name\": \"f\", \"verdict\": \"wrong\", %s}]}]",
                                       failures[i])));
    }
    json_t *cards = mistakes_finish(&mistakes);
    Text lines = {0};
    size_t i;
    json_t *card;
    json_array_foreach(cards, i, card) {
        char *members = json_dumps(json_object_get(card, "submissions"), JSON_COMPACT);
        const json_t *shared = json_object_get(card, "shared");
        text_add(&lines, "%s kind=%s call=%s cause=%s\n", members, string_at(card, "kind"),
                 string_at(shared, "call"), string_at(shared, "cause"));
        free(members);
    }
    return text_string(&lines);
}

Test(course_mistakes, a_card_says_only_what_holds_for_everyone_on_it) {
    const char *failures[] = {"\"behaviour\": \"m\", \"cause\": \"Past b3.\", \"call\": \"f(0)\"",
                              "\"behaviour\": \"m\", \"cause\": \"Past line.\", \"call\": \"f(0)\"",
                              DIAGONAL, NULL};
    cr_assert_str_eq(cards_for(failures),
                     "[0,1] kind= call=f(0) cause=\n[2] kind= call=f(1) cause=Diagonal.\n");
}

Test(course_mistakes, one_confirmed_cause_is_one_card) {
    const char *failures[] = {DIAGONAL LOOP, DRAW LOOP, DIAGONAL LOOP, NULL};
    cr_assert_str_eq(cards_for(failures), "[0,1,2] kind=loop call= cause=\n");
}

#define NUMBER(text) ", \"hint\": {\"kind\": \"number\", \"text\": \"" text "\"}"

Test(course_mistakes, one_kind_in_two_places_is_two_cards) {
    const char *failures[] = {DIAGONAL NUMBER("Line 9: the loop's start, `i = 1`."),
                              DRAW NUMBER("Line 12: the loop's start, `line = 2`."),
                              "\"behaviour\": \"t\"" NUMBER("Line 3: the table, `3`."), NULL};
    cr_assert_str_eq(cards_for(failures),
                     "[0,1] kind=number call= cause=\n[2] kind=number call= cause=\n");
}

Test(course_mistakes, a_missing_hint_neither_splits_a_card_nor_is_claimed) {
    const char *failures[] = {DIAGONAL, DIAGONAL LOOP, DIAGONAL LOOP, NULL};
    cr_assert_str_eq(cards_for(failures), "[0,1,2] kind= call=f(1) cause=Diagonal.\n");
}

Test(course_mistakes, a_function_with_two_bugs_is_on_both_cards) {
    const char *failures[] = {DIAGONAL, BOTH, DRAW, DIAGONAL, NULL};
    cr_assert_str_eq(cards_for(failures),
                     "[0,3,1] kind= call=f(1) cause=\n[2,1] kind= call=f(7) cause=\n");
}

Test(course_mistakes, a_call_is_not_claimed_for_one_whose_second_bug_may_change_it) {
    const char *failures[] = {
        "\"behaviour\": \"a\", \"wrong_answers\": \"1 2 3 4\", \"call\": \"f(1)\"",
        "\"behaviour\": \"most\", \"wrong_answers\": \"2 3 4 5 6\", \"call\": \"f(2)\"",
        "\"behaviour\": \"half\", \"wrong_answers\": \"1 2 7 8 9\", \"call\": \"f(1)\"", NULL};
    cr_assert_str_eq(cards_for(failures), "[0,1] kind= call= cause=\n[1] kind= call=f(2) cause=\n"
                                          "[2] kind= call=f(1) cause=\n");
}

Test(course_mistakes, a_rare_behaviour_does_not_take_over_a_common_one) {
    const char *failures[] = {BOTH, BOTH, DRAW, NULL};
    cr_assert_str_eq(cards_for(failures),
                     "[0,1] kind= call=f(1) cause=\n[2] kind= call=f(7) cause=\n");
}
