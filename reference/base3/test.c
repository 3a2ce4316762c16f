/* Your own tests. They earn no points, and the grader never reads them.
 *
 * Test(function, name) { ... } is one test, and cr_assert(condition) fails it if the condition is
 * false. Copy a test to write another.
 *
 * Run them: make check ONLY=base3
 */
#include "base3.h"

#include <criterion/criterion.h>

Test(b3tous, reads_the_first_digit_as_the_most_significant) {
    char b3[10] = "210000000";
    unsigned short us = b3tous(b3);
    cr_assert(us == 15309, "expected 15309, but b3tous returned %d", us);
}
