#include "names.h"

#include <string.h>

int name_length(char *name) {
    // BEGIN SOLUTION
    return (int)strlen(name);
    // END SOLUTION
}
