/* Compares two outputs by a call's OutputRules. Each is first reduced to the bytes that count, and
 * every byte keeps its offset, so that feedback can point at the first difference. */
#include "lab/lab.h"

#include <ctype.h>
#include <math.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_COPIES = 2000, LONGEST_SEARCHED_LINE = 4096 };

typedef struct {
    char *bytes;       /* they have a NUL before them and after them */
    uint32_t *offsets; /* of each in the whole output, and then where the last one ends */
    size_t size;
} Reduced;

static Reduced with_room_for(size_t size) {
    return (Reduced){(char *)allocate(size + 2) + 1, allocate((size + 1) * sizeof(uint32_t)), 0};
}

static void keep(Reduced *kept, char byte, uint32_t offset) {
    kept->bytes[kept->size] = byte;
    kept->offsets[kept->size] = offset;
    kept->size++;
    kept->bytes[kept->size] = '\0';
    kept->offsets[kept->size] = offset + 1;
}

static Reduced whole(Value output) {
    Reduced all = with_room_for(output.size);
    for (size_t at = 0; at < output.size; at++) {
        keep(&all, ((const char *)output.bytes)[at], (uint32_t)at);
    }
    return all;
}

static bool is_space(char byte) {
    return isspace((unsigned char)byte) != 0;
}

/* Without the blanks at the ends of its lines, and the white space at its end. */
static Reduced trimmed(Reduced text) {
    Reduced kept = with_room_for(text.size);
    size_t start = 0; /* of the white space that waits to see what follows it */
    for (size_t at = 0; at < text.size; at++) {
        if (is_space(text.bytes[at])) {
            continue;
        }
        const char *last_newline = memrchr(text.bytes + start, '\n', at - start);
        for (; start <= at; start++) {
            bool ends_a_line = last_newline != NULL && text.bytes + start < last_newline;
            if (!ends_a_line || text.bytes[start] == '\n') {
                keep(&kept, text.bytes[start], text.offsets[start]);
            }
        }
    }
    return kept;
}

/* Its words, with one space between each two. */
static Reduced squeezed(Reduced text) {
    Reduced kept = with_room_for(text.size);
    for (size_t at = 0; at < text.size; at++) {
        if (is_space(text.bytes[at])) {
            continue;
        }
        if (kept.size > 0 && is_space(text.bytes[at - 1])) {
            keep(&kept, ' ', kept.offsets[kept.size]);
        }
        keep(&kept, text.bytes[at], text.offsets[at]);
    }
    return kept;
}

static int compile(regex_t *expression, const char *pattern, bool ignores_case) {
    return regcomp(expression, pattern, REG_EXTENDED | REG_NEWLINE | (ignores_case * REG_ICASE));
}

/* The C library copies what a count repeats, and tries every way to match a \1. Either could take
 * longer than any grading. */
static const char *why_too_costly(const char *pattern) {
    double copies = 1;
    for (const char *at = pattern; *at != '\0'; at++) {
        if (at[0] == '\\' && at[1] >= '1' && at[1] <= '9') {
            return "it has no \\1 to \\9";
        }
        if (at[0] == '{') {
            const char *comma = at + 1 + strspn(at + 1, "0123456789");
            double most = *comma == ',' ? strtod(comma + 1, NULL) : 0;
            copies *= fmax(1, fmax(strtod(at + 1, NULL), most));
        }
        at += at[0] == '\\' && at[1] != '\0';
    }
    return copies > MOST_COPIES ? format("its counts in { } multiply to more than %d", MOST_COPIES)
                                : NULL;
}

const char *output_pattern_error(const char *pattern) {
    const char *cost = why_too_costly(pattern);
    if (cost != NULL) {
        return cost;
    }
    regex_t expression;
    int error = compile(&expression, pattern, false);
    if (error == 0) {
        regfree(&expression);
        return NULL;
    }
    char words[200];
    regerror(error, &expression, words, sizeof words);
    return lower_case(words);
}

/* Its matches, with a newline between each two. An empty one is no match. */
static Reduced matches_in(Reduced text, const OutputRules *rules) {
    Reduced kept = with_room_for(2 * text.size);
    regex_t expression;
    if (compile(&expression, rules->match, rules->ignores_case) != 0) {
        out_of_memory();
    }
    regmatch_t match = {0, (regoff_t)text.size};
    while (match.rm_so < match.rm_eo &&
           regexec(&expression, text.bytes, 1, &match, REG_STARTEND) == 0) {
        for (regoff_t at = match.rm_so; at < match.rm_eo; at++) {
            if (at == match.rm_so && kept.size > 0) {
                keep(&kept, '\n', kept.offsets[kept.size]);
            }
            keep(&kept, text.bytes[at], text.offsets[at]);
        }
        match = (regmatch_t){match.rm_eo + (match.rm_so == match.rm_eo), (regoff_t)text.size};
    }
    regfree(&expression);
    return kept;
}

static Reduced reduced(Value output, const OutputRules *rules) {
    Reduced text = whole(output);
    if (rules->mode != OUTPUT_EXACT) {
        text = trimmed(text);
    }
    if (rules->match != NULL) {
        text = matches_in(text, rules);
    }
    return rules->mode == OUTPUT_WORDS ? squeezed(text) : text;
}

/* The size of the decimal number at the start of the text, or 0. */
static size_t read_number(const char *text, double *number) {
    const char *digits = text + (*text == '-' || *text == '+');
    bool starts_with_point = *digits == '.' && !isdigit((unsigned char)digits[-1]) &&
                             digits[-1] != '.'; /* and not as in 1.2.3 or 1..5 */
    if (!isdigit((unsigned char)digits[starts_with_point])) {
        return 0;
    }
    if (digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x') { /* as in 0x0 pixels */
        *number = 0;
        return (size_t)(digits + 1 - text);
    }
    char *end;
    *number = strtod(text, &end);
    return (size_t)(end - text) - (end[-1] == '.'); /* that point ends a sentence */
}

static bool is_close(double expected, double actual, double tolerance) {
    const double ROUNDING = 1 + 1e-9; /* 0.334 - 0.333 is a little more than 0.001 */
    return fabs(actual - expected) <= ROUNDING * tolerance * fmax(1, fabs(expected));
}

/* Moves both past one character or number, unless they differ there. */
static bool step(const CallSpec *call, const char **expected, const char **actual) {
    double wanted = 0;
    double found = 0;
    size_t wanted_size = call->tolerance > 0 ? read_number(*expected, &wanted) : 0;
    size_t found_size = wanted_size > 0 ? read_number(*actual, &found) : 0;
    bool is_same = **expected == **actual;
    if (!isfinite(wanted)) { /* it has too many digits for a double */
        is_same = found_size == wanted_size && memcmp(*expected, *actual, wanted_size) == 0;
    } else if (wanted_size > 0) {
        is_same = found_size > 0 && is_close(wanted, found, call->tolerance);
    } else if (call->output.ignores_case) {
        is_same = tolower((unsigned char)**expected) == tolower((unsigned char)**actual);
    }
    if (is_same) {
        *expected += MAX(wanted_size, 1);
        *actual += MAX(found_size, 1);
    }
    return is_same;
}

static OutputDifference compare(const CallSpec *call, Reduced expected, Reduced actual) {
    const char *wanted = expected.bytes;
    const char *found = actual.bytes;
    const char *wanted_end = wanted + expected.size;
    const char *found_end = found + actual.size;
    while (wanted < wanted_end && found < found_end && step(call, &wanted, &found)) {
    }
    /* Where only one has ended, and on a whole line or word, the next one is what differs. */
    bool is_by_lines = call->output.mode != OUTPUT_EXACT || call->output.match != NULL;
    bool one_has_ended = (wanted == wanted_end) != (found == found_end);
    const char **longer = wanted == wanted_end ? &found : &wanted;
    const char *separator = call->output.mode == OUTPUT_WORDS ? " " : "\n";
    bool lacks_line = is_by_lines && one_has_ended && **longer == *separator;
    if (lacks_line) {
        *longer += strspn(*longer, separator);
    }
    return (OutputDifference){
        .differs = one_has_ended || wanted < wanted_end,
        .expected_at = expected.offsets[wanted - expected.bytes],
        .actual_at = actual.offsets[found - actual.bytes],
        .expected_has_ended = (lacks_line || expected.size == 0) && wanted == wanted_end,
        .actual_has_ended = (lacks_line || actual.size == 0) && found == found_end};
}

/* Trimming takes a space from the end of one line, and leaves the same space inside the other. */
static void skip_shared_spaces(Value expected, Value actual, OutputDifference *difference) {
    const char *wanted = expected.bytes;
    const char *found = actual.bytes;
    while (difference->expected_at < expected.size && difference->actual_at < actual.size &&
           wanted[difference->expected_at] == found[difference->actual_at] &&
           isblank((unsigned char)found[difference->actual_at])) {
        difference->expected_at++;
        difference->actual_at++;
    }
}

static size_t longest_line(Value output) {
    size_t longest = 0;
    size_t length = 0;
    for (size_t at = 0; at < output.size; at++) {
        length = ((const char *)output.bytes)[at] == '\n' ? 0 : length + 1;
        longest = MAX(longest, length);
    }
    return longest;
}

OutputDifference output_difference(const CallSpec *call, Value expected, Value actual) {
    if (values_are_identical(expected, actual)) {
        return (OutputDifference){.differs = false};
    }
    /* A search can take the square of a line's length, so a runaway line is compared whole. */
    OutputRules rules = call->output;
    if (rules.match != NULL && longest_line(actual) > LONGEST_SEARCHED_LINE + 4 * expected.size) {
        rules.match = NULL;
    }
    MemoryMark *mark = memory_mark();
    OutputDifference difference = compare(call, reduced(expected, &rules), reduced(actual, &rules));
    memory_release(mark);
    difference.expected_at = difference.expected_has_ended ? expected.size : difference.expected_at;
    difference.actual_at = difference.actual_has_ended ? actual.size : difference.actual_at;
    skip_shared_spaces(expected, actual, &difference);
    return difference;
}
