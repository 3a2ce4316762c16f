/* Finding the variables that C text declares. */
#include "c/c.h"
#include "tests/support.h"

#include <string.h>
#include <unistd.h>

Test(variables, a_closing_bracket_after_a_keyword_does_not_lead_back) {
    static const char *const TEXTS[] = {"int f(int n) { for }n; }", "int f(int n) { g(for); }",
                                        "int f(int n) { for (;;) if ) }"};
    alarm(10);
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        Outline outline = outline_of(TEXTS[i], strlen(TEXTS[i]));
        DeclaredNames names = outline_variables(&outline, 0, outline.token_count);
        cr_assert_gt(names.count, 0, "%s", TEXTS[i]);
        cr_expect_str_eq(outline_token_text(&outline, names.items[0].name), "n");
    }
}
