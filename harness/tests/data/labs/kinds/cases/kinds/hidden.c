#include "cases.h"
#include "kinds.h"

void make_cases(void) {
    CASE(is_odd(12345));
}
