/* When the game of rules is played. The gallery has what then comes of it. */
#include "submission/submission.h"
#include "tests/samples.h"

/* Whether the game is played if main.c is the given one after that sed script. */
static bool is_played_after(const char *script) {
    labs_load();
    hand_in("rules", reference_with("rules", ""));
    must("sed '%s' reference/rules/main.c >\"$T/in/main.c\"", script);
    Submission submission = submission_read(scratch("in"));
    return sources_of(&submission, spec_named("rules"), ONE_FUNCTION).has_main;
}

Test(given_main, an_unchanged_game_is_not_played) {
    cr_expect_not(is_played_after(""));
    cr_expect_not(is_played_after("s/^    */\\t/; s|^}$|} // done|; s/$/\\r/"));
}

Test(given_main, a_change_to_anything_that_main_leads_to_has_it_played) {
    cr_expect(is_played_after("s/return 0;/return 1;/"));
    cr_expect(is_played_after("s/I won/I win/"));
    cr_expect(is_played_after("s/visible == 1/visible > 0/"));
    cr_expect(is_played_after("s/display/show/; s/row < 3/row < 2/"));
}

Test(given_main, a_main_of_the_students_own_is_not_played) {
    cr_expect_not(is_played_after("s/    game();/char board[3][3] = {0}; display(board);/"));
    cr_expect_not(is_played_after("s/    game();/puts(\"testing\"); game();/"));
    cr_expect_not(is_played_after("/^static/,/^}/d; s/    game();/puts(\"testing\");/"));
    cr_expect_not(is_played_after("/^int main/,$d; s/I won/I win/"));
}
