#include "sizes.h"

int row_length(void) {
    return 3;
}
