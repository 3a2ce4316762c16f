/* Stands between a call and the C library's functions that read. So it sees where a prompt ends,
 * and a loop that keeps reading though nothing comes. */
#include "run/surroundings/internal.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>

/* A right program may ask for more than there is, in a loop of a fixed length. */
enum { MOST_IDLE_READS = 1000000, MOST_WITH_OUTPUT = 5000, FEWEST_IN_A_LOOP = 10 };
enum { MOST_IF_IMPATIENT = 200 };

/* The latest reads in a row that got nothing. */
static struct {
    long count;
    long with_output; /* those of them before which something was printed */
    bool is_to_blame;
} idle;

static bool has_just_printed;
static bool may_have_allocated;

bool scanf_may_have_allocated(void) {
    return may_have_allocated;
}

void reading_goes_on(void) {
    memset(&idle, 0, sizeof idle);
}

void reading_got_nothing(RuntimeErrorKind cause) {
    if (surroundings.stop == NULL) {
        return;
    }
    idle.count++;
    idle.with_output += has_just_printed || __fpending(stdout) > 0;
    fflush(stdout);
    long most = surroundings.is_impatient ? MOST_IF_IMPATIENT : MOST_IDLE_READS;
    if (idle.count > most || idle.with_output > MOST_WITH_OUTPUT || idle.is_to_blame) {
        surroundings.stop(cause);
    }
}

bool reading_takes_the_blame(void) {
    idle.is_to_blame = !idle.is_to_blame && idle.with_output >= FEWEST_IN_A_LOOP;
    return idle.is_to_blame;
}

static void before_read(FILE *stream, ReadKind kind) {
    has_just_printed = __fpending(stdout) > 0;
    program_note_stack(); /* the C library may allocate */
    terminal_before_read(stream, kind);
}

static void after_read(FILE *stream, bool got_something, int character) {
    terminal_after_read(stream, character);
    if (got_something) {
        idle.count = 0;
        idle.with_output = 0;
    } else if (feof(stream)) {
        terminal_found_end(stream);
        reading_got_nothing(ERROR_READS_PAST_END);
    }
}

int __wrap_fgetc(FILE *stream) {
    before_read(stream, READS_CHARACTER);
    int character = fgetc(stream);
    after_read(stream, character != EOF, character);
    return character;
}

int __wrap_getc(FILE *stream) {
    return __wrap_fgetc(stream);
}

int __wrap_getchar(void) {
    return __wrap_fgetc(stdin);
}

char *__wrap_fgets(char *line, int size, FILE *stream) {
    before_read(stream, READS_OTHERWISE);
    char *result = fgets(line, size, stream);
    after_read(stream, result != NULL, EOF);
    return result;
}

size_t __wrap_fread(void *items, size_t size, size_t count, FILE *stream) {
    bool wants_one_character = size * count == 1;
    before_read(stream, wants_one_character ? READS_CHARACTER : READS_OTHERWISE);
    size_t got = fread(items, size, count, stream);
    after_read(stream, got > 0, wants_one_character && got > 0 ? *(uint8_t *)items : EOF);
    return got;
}

ssize_t __wrap_getdelim(char **line, size_t *room, int delimiter, FILE *stream) {
    before_read(stream, READS_OTHERWISE);
    ssize_t size = getdelim(line, room, delimiter, stream);
    after_read(stream, size > 0, EOF);
    return size;
}

ssize_t __wrap_getline(char **line, size_t *room, FILE *stream) {
    return __wrap_getdelim(line, room, '\n', stream);
}

/* It copies the line with memcpy, in which the sanitizers see an overrun. */
char *__wrap_gets(char *line) {
    static char *whole;
    static size_t room;
    ssize_t size = __wrap_getline(&whole, &room, stdin);
    if (size < 0) {
        return NULL;
    }
    size -= whole[size - 1] == '\n';
    whole[size] = '\0';
    return memcpy(line, whole, (size_t)size + 1);
}

static ReadKind kind_of_scan(const char *form) {
    if (equal(form, "%c") || equal(form, "%lc")) {
        return READS_CHARACTER;
    }
    bool skips_space = isspace((unsigned char)form[0]);
    if (form[0] == '%') {
        char conversion = form[1 + strspn(form + 1, "*0123456789hljztLm")];
        skips_space = strchr("cC[", conversion) == NULL;
    }
    return skips_space && strstr(form, "%n") == NULL ? READS_AFTER_SPACE : READS_OTHERWISE;
}

/* A count of 0 is also what "%*d" gives, so only the FILE tells whether anything was read. */
int reading_scan(FILE *stream, const char *form, va_list places) {
    ReadKind kind = kind_of_scan(form);
    before_read(stream, kind);
    may_have_allocated |= strchr(form, 'm') != NULL;
    const char *start = stream->_IO_read_ptr;
    int count = vfscanf(stream, form, places);
    const char *end = stream->_IO_read_ptr;
    bool has_moved = count > 0 || end != start || (count == 0 && feof(stream));
    after_read(stream, has_moved, kind == READS_CHARACTER && count > 0 ? (uint8_t)end[-1] : EOF);
    if (count == EOF) { /* it may have passed over white space first */
        terminal_found_end(stream);
    }
    if (!has_moved && !feof(stream)) {
        reading_got_nothing(ERROR_STUCK_ON_INPUT);
    }
    return count;
}

int __wrap_fscanf(FILE *stream, const char *form, ...) {
    va_list places;
    va_start(places, form);
    int count = reading_scan(stream, form, places);
    va_end(places);
    return count;
}

int __wrap_scanf(const char *form, ...) {
    va_list places;
    va_start(places, form);
    int count = reading_scan(stdin, form, places);
    va_end(places);
    return count;
}

SAME_AS(fscanf, __isoc99_fscanf);
SAME_AS(fscanf, __isoc23_fscanf);
SAME_AS(scanf, __isoc99_scanf);
SAME_AS(scanf, __isoc23_scanf);
