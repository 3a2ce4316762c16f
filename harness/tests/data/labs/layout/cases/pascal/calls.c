#include "cases.h"
#include "pascal.h"

long middle(int height);
long middle_then_free(int height);

void make_cases(void) {
    for (int height = 1; height <= 8; height++) {
        CASE(middle(height));
        CASE(middle_then_free(height));
    }
}
