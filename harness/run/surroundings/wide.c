/* The C library cannot read or write wide characters on a stream in memory. So these go through its
 * functions for bytes, which convert in the same way for %lc and %ls. */
#include "run/surroundings/internal.h"

#include <stdlib.h>
#include <wchar.h>

int __wrap_fscanf(FILE *stream, const char *form, ...);

static int scan_wide(FILE *stream, const wchar_t *form, va_list places) {
    char narrow[BUFSIZ];
    if (wcstombs(narrow, form, sizeof narrow) >= sizeof narrow) {
        return EOF;
    }
    return reading_scan(stream, narrow, places);
}

int __wrap_fwscanf(FILE *stream, const wchar_t *form, ...) {
    va_list places;
    va_start(places, form);
    int count = scan_wide(stream, form, places);
    va_end(places);
    return count;
}

int __wrap_wscanf(const wchar_t *form, ...) {
    va_list places;
    va_start(places, form);
    int count = scan_wide(stdin, form, places);
    va_end(places);
    return count;
}

wint_t __wrap_fgetwc(FILE *stream) {
    wchar_t character;
    return __wrap_fscanf(stream, "%lc", &character) == 1 ? (wint_t)character : WEOF;
}

wint_t __wrap_getwchar(void) {
    return __wrap_fgetwc(stdin);
}

wchar_t *__wrap_fgetws(wchar_t *line, int size, FILE *stream) {
    int length = 0;
    while (length < size - 1 && (length == 0 || line[length - 1] != L'\n')) {
        wint_t character = __wrap_fgetwc(stream);
        if (character == WEOF) {
            break;
        }
        line[length++] = (wchar_t)character;
    }
    if (length == 0) {
        return NULL;
    }
    line[length] = L'\0';
    return line;
}

/* A real stream has a descriptor, and may be a wide one. */
int __wrap_fputws(const wchar_t *text, FILE *stream) {
    return fileno(stream) >= 0 ? fputws(text, stream) : fprintf(stream, "%ls", text);
}

wint_t __wrap_fputwc(wchar_t character, FILE *stream) {
    return __wrap_fputws((wchar_t[]){character, L'\0'}, stream) >= 0 ? (wint_t)character : WEOF;
}

int __wrap_fwprintf(FILE *stream, const wchar_t *form, ...) {
    wchar_t *text;
    size_t length;
    FILE *collected = open_wmemstream(&text, &length);
    if (collected == NULL) {
        return -1;
    }
    va_list values;
    va_start(values, form);
    int count = vfwprintf(collected, form, values);
    va_end(values);
    fclose(collected);
    bool is_written = __wrap_fputws(text, stream) >= 0;
    free(text);
    return is_written ? count : -1;
}

SAME_AS(fgetwc, getwc);
SAME_AS(fputwc, putwc);
SAME_AS(fwscanf, __isoc99_fwscanf);
SAME_AS(fwscanf, __isoc23_fwscanf);
SAME_AS(wscanf, __isoc99_wscanf);
SAME_AS(wscanf, __isoc23_wscanf);
