#include "cases.h"
#include "shout.h"

void make_cases(void) {
    ON_INPUT("4 5\n");
    CASE(ask_number());
    ON_INPUT("x\n");
    CASE(ask_number());
    ON_INPUT("");
    CASE(ask_number());
    CASE(keep("log", 1));
    CASE(keep("log", 22));
    ON_FILE("log", "7\n");
    CASE(keep("log", 1));
}
