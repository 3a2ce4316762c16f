/* A locale is read from files, which a sealed process cannot open. So one is loaded beforehand, and
 * stands for every other: the grade must not depend on which of them a machine has. */
#include "run/probe/probe.h"

#include <locale.h>
#include <string.h>

static const char LOADED[] = "C.UTF-8";

void locale_prepare(void) {
    static volatile locale_t in_use; /* the C library keeps it for as long as it is */
    if (in_use == NULL) {
        in_use = newlocale(LC_ALL_MASK, LOADED, NULL);
    }
}

char *__wrap_setlocale(int category, const char *name) {
    bool is_plain = name == NULL || equal(name, "C") || equal(name, "POSIX");
    bool is_saved_mixture = !is_plain && strchr(name, '=') != NULL;
    return setlocale(category, is_plain || is_saved_mixture ? name : LOADED);
}
