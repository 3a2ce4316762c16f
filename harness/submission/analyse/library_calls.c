#include "submission/analyse/library_calls.h"

#include "base/base.h"

#include <string.h>

const char *written_name(const char *symbol) {
    if (starts_with(symbol, "__isoc")) { /* the year of a standard follows */
        return symbol + strlen("__isoc99_");
    }
    if (starts_with(symbol, "__ctype")) {
        return "a function of <ctype.h>, such as isdigit";
    }
    if (equal(symbol, "__assert_fail")) {
        return "assert";
    }
    if (equal(symbol, "__errno_location")) {
        return "errno";
    }
    return symbol;
}

/* fgets, getc and the others that take a stream show as a use of stdin. */
bool may_read_input(const char *symbol) {
    return is_among(written_name(symbol), "scanf vscanf wscanf vwscanf getchar getchar_unlocked "
                                          "getwchar gets getpass read readv stdin");
}

bool allocates_or_frees(const char *symbol) {
    const char *name = starts_with(symbol, "__wrap_") ? symbol + strlen("__wrap_") : symbol;
    return strstr(name, "alloc") != NULL ||
           is_among(name, "free strdup strndup asprintf memalign posix_memalign");
}

bool may_allocate_uncounted(const char *symbol) {
    return !is_among(
        written_name(symbol),
        "malloc calloc realloc free rand abs exit assert printf fprintf puts putchar "
        "fwrite stdout stderr strlen strcmp strcpy memcmp memcpy memset _GLOBAL_OFFSET_TABLE_");
}

static bool source_mentions(const Build *build, const char *name) {
    const char *builtin = format("__builtin_%s", name);
    FOR_EACH (const SourceFile *file, build->files.files) {
        bool is_compiled = file->is_header && !file->is_test;
        for (size_t u = 0; u < build->unit_count; u++) {
            is_compiled |= build->units[u].file == file;
        }
        if (is_compiled &&
            (outline_mentions(&file->outline, name) || outline_mentions(&file->outline, builtin))) {
            return true;
        }
    }
    return false;
}

bool is_written_call(const Build *build, const char *symbol) {
    if (!is_in_c_library(symbol) || starts_with(symbol, "__stack_chk") ||
        is_among(symbol, "__tls_get_addr stdin stdout stderr")) {
        return false;
    }
    /* The compiler copies and clears structs with the mem functions. Unless all calls are forbidden
     * it may also put one function for another, such as puts for printf. */
    bool may_be_inserted = is_among(symbol, "memcpy memset memmove") ||
                           !build->assignment->restrictions.forbids_all_calls;
    return !may_be_inserted || source_mentions(build, written_name(symbol));
}
