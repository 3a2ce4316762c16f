#include "cases.h"
#include "names.h"

void make_cases(void) {
    CASE(name_length((char[16]){"Ada"}));
}
