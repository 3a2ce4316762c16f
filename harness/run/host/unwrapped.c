/* A stand-in is linked so that the probe sees its calls to the C library: malloc becomes
 * __wrap_malloc. A student's tests have no probe, so these pass each call on. */
#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *__wrap_malloc(size_t size) {
    return malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    return realloc(block, size);
}

void __wrap_free(void *block) {
    free(block);
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return aligned_alloc(alignment, size);
}

void *__wrap_reallocarray(void *block, size_t count, size_t size) {
    return reallocarray(block, count, size);
}

void *__wrap_memalign(size_t alignment, size_t size) {
    return memalign(alignment, size);
}

void *__wrap_valloc(size_t size) {
    return valloc(size);
}

int __wrap_posix_memalign(void **block, size_t alignment, size_t size) {
    return posix_memalign(block, alignment, size);
}

char *__wrap_strdup(const char *text) {
    return strdup(text);
}

char *__wrap_strndup(const char *text, size_t size) {
    return strndup(text, size);
}

int __wrap_asprintf(char **text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(text, format, arguments);
    va_end(arguments);
    return length;
}
