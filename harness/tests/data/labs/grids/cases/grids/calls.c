#include "cases.h"
#include "grids.h"

void make_cases(void) {
    int wide[2][3] = {{1, 2, 3}, {4, 5, 6}};
    int square[3][3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
    int turned[3][3];
    int out[12];
    CASE(transpose(2, 3, wide, turned));
    CASE(transpose(3, 3, square, turned));
    CASE(corner(3, square));
    CASE(last(3, square));
    CASE(count_up(out, 2, 3));
    CASE(count_up(out, -2, -3));
    CASE(divisors(6, out));
    CASE(divisor_sum(6));
    CASE(parts(3, (char[][MAX]){"fig", "a%s", "pear"}));
}
