#include "cases.h"
#include "kinds.h"

bool starts_empty(void);
int first_size(void);
int after_two(int first, int second);
int after_one(int number);
int step(void);

void make_cases(void) {
    CASE(equal(1, is_odd(777)));
    CASE(equal(1, 2));
    for (int number = -3; number <= 3; number++) {
        CASE(is_odd(number));
    }
    CASE(count_odd((int[]){1, 2, -3, 1000}, 4));
    CASE(count_odd((int[]){4}, 0));
    CASE(scaled((Value){'a', 1.5f, {2, 3}}, 4));
    CASE(starts_empty());
    CASE(first_size());
    CASE(after_two(1, 2));
    CASE(after_one(3));
    CASE(step());
}
