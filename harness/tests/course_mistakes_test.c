/* Which failures share a card on the class page, and which of them is its example. */
#include "course/course.h"
#include "tests/support.h"

#include <stdlib.h>

#define ANSWERS(key) "\"behaviour\": \"" key "\", \"call\": \"f(" key ")\""
#define CAUSE(key, words) ", \"diagnosis_key\": \"" key "\", \"diagnosis\": \"" words "\""

/* Each string holds the fields of one submission's failure. Returns a line for each card. */
static const char *cards_for(const char *const *failures) {
    json_t *mistakes = json_object();
    for (size_t i = 0; failures[i] != NULL; i++) {
        mistakes_add(mistakes, i,
                     parse_json(format("[{\"name\": \"a\", \"sources\": [\"a.c\"], \"functions\": "
                                       "[{\"name\": \"f\", \"verdict\": \"wrong\", %s}]}]",
                                       failures[i])));
    }
    json_t *cards = mistakes_finish(mistakes);
    Text lines = {0};
    size_t i;
    json_t *card;
    json_array_foreach(cards, i, card) {
        char *members = json_dumps(json_object_get(card, "submissions"), JSON_COMPACT);
        text_add(&lines, "%s like %g%s\n", members,
                 number_at(json_object_get(card, "example"), "submission"),
                 json_is_true(json_object_get(card, "shares_case")) ? ", one case" : "");
        free(members);
    }
    return text_string(&lines);
}

Test(course_mistakes, one_confirmed_cause_is_one_card_with_a_typical_example) {
    const char *failures[] = {ANSWERS("1") CAUSE("loop", "i"), ANSWERS("2") CAUSE("loop", "k"),
                              ANSWERS("2") CAUSE("loop", "i"), ANSWERS("2") CAUSE("loop", "i"),
                              NULL};
    cr_assert_str_eq(cards_for(failures), "[0,1,2,3] like 2\n");
}

Test(course_mistakes, two_causes_of_the_same_answers_are_two_cards) {
    const char *failures[] = {ANSWERS("1") CAUSE("loop", ""), ANSWERS("1") CAUSE("table", ""),
                              NULL};
    cr_assert_str_eq(cards_for(failures), "[0] like 0, one case\n[1] like 1, one case\n");
}

Test(course_mistakes, without_a_cause_only_the_very_same_answers_share_a_card) {
    const char *failures[] = {ANSWERS("1") ", \"wrong_answers\": \"1 2\"",
                              ANSWERS("2") ", \"wrong_answers\": \"1 2 3\"",
                              ANSWERS("1") ", \"wrong_answers\": \"1 2\"", NULL};
    cr_assert_str_eq(cards_for(failures), "[0,2] like 0, one case\n[1] like 1, one case\n");
}
