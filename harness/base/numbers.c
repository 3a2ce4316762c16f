/* Reads the numbers that people type: in a file of settings, a spreadsheet or a command line. */
#include "base/base.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

bool parse_number(const char *text, long low, long high, long *number) {
    char *end;
    errno = 0;
    *number = strtol(text, &end, 10);
    /* ".000" is not among these endings, because its point may be a thousands separator. */
    bool is_whole = *end == '\0' || equal(end, ".0") || equal(end, ".00");
    return end != text && is_whole && errno == 0 && *number >= low && *number <= high;
}

/* As in 1,000, but not in 0,001 or 1,500e-6. */
static bool may_mean_thousands(const char *text, const char *comma) {
    bool has_whole_part = text + strspn(text, "+-0") < comma;
    return has_whole_part && strspn(comma + 1, DIGITS) == 3 && comma[4] == '\0';
}

bool parse_decimal(const char *text, double low, double high, double *number) {
    char *plain = trim_blanks(format("%s", text));
    char *comma = strchr(plain, ',');
    if (comma != NULL && !may_mean_thousands(plain, comma)) {
        *comma = '.';
    }
    char *end;
    *number = strtod(plain, &end);
    bool is_decimal = plain[strspn(plain, "0123456789.+-eE")] == '\0'; /* not 0x10, inf or nan */
    return is_decimal && end != plain && *end == '\0' && *number >= low && *number <= high;
}

bool parse_percentage(const char *text, double *percent) {
    return ends_with(text, "%") && parse_decimal(copy_of(text, strlen(text) - 1), 0, 100, percent);
}
