#include "awkward.h"
#include "cases.h"

int makes_one(void);
long pushes(int value);
long pops(int value);

void make_cases(void) {
    CASE(index(2, 1));
    CASE(next(2, 1));
    CASE(half(5));
    CASE(count_digits("a1b22"));
    CASE(square(3));
    CASE(makes_one());
    CASE(pushes(-5));
    CASE(pops(-7));
}
