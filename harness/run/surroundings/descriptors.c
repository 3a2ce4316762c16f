/* A call's open files: descriptors on the contents in files.c, and the C library's own streams on
 * those descriptors. The kernel sees none of them. */
#include "run/surroundings/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

enum { FIRST_DESCRIPTOR = 3, MOST_DESCRIPTORS = 1024 };

typedef struct {
    Content *content; /* NULL once the descriptor is gone, for a stream that outlasts it */
    size_t offset;
    int flags;
    int descriptor;
    FILE *stream; /* which then owns this; or NULL */
} OpenFile;

static OpenFile *open_files[MOST_DESCRIPTORS];
static int descriptor_end; /* none from here on is in use */

int __wrap_fileno(FILE *stream);

static int fail_with(int error) {
    errno = error;
    return -1;
}

/* ---- One open file. These are also the functions of its stream. ---- */

static ssize_t read_open_file(void *cookie, char *bytes, size_t size) {
    OpenFile *file = cookie;
    if (file == NULL || file->content == NULL || (file->flags & O_ACCMODE) == O_WRONLY) {
        return fail_with(EBADF);
    }
    if (file->offset >= file->content->size) {
        return 0;
    }
    size = MIN(size, file->content->size - file->offset);
    memcpy(bytes, file->content->bytes + file->offset, size);
    file->offset += size;
    reading_goes_on();
    return (ssize_t)size;
}

/* Returns 0 if it fails, as a stream wants. */
static ssize_t write_open_file(void *cookie, const char *bytes, size_t size) {
    OpenFile *file = cookie;
    if (file == NULL || file->content == NULL || (file->flags & O_ACCMODE) == O_RDONLY) {
        errno = EBADF;
        return 0;
    }
    (void)VALGRIND_CHECK_MEM_IS_DEFINED(bytes, size);
    if ((file->flags & O_APPEND) != 0) {
        file->offset = file->content->size;
    }
    size_t end = file->offset + MIN(size, (size_t)INT32_MAX);
    content_resize(file->content, MAX(end, file->content->size));
    memcpy(file->content->bytes + file->offset, bytes, size);
    file->offset += size;
    if (file->stream != NULL) { /* glibc would go on from the offset that it knew before this */
        file->stream->_offset = -1;
    }
    return (ssize_t)size;
}

static int seek_open_file(void *cookie, off64_t *offset, int whence) {
    OpenFile *file = cookie;
    if (file == NULL || file->content == NULL) {
        return fail_with(EBADF);
    }
    size_t starts[] = {[SEEK_SET] = 0, [SEEK_CUR] = file->offset, [SEEK_END] = file->content->size};
    if (whence < SEEK_SET || whence > SEEK_END || *offset < -(off64_t)starts[whence] ||
        *offset > INT32_MAX) {
        return fail_with(EINVAL);
    }
    *offset += (off64_t)starts[whence];
    file->offset = (size_t)*offset;
    return 0;
}

static void end_descriptor(OpenFile *file) {
    if (file->content != NULL) {
        open_files[file->descriptor] = NULL;
        content_release(file->content);
        file->content = NULL;
    }
    if (file->stream == NULL) {
        free(file);
    }
}

static int close_stream(void *cookie) {
    OpenFile *file = cookie;
    file->stream = NULL;
    end_descriptor(file);
    return 0;
}

void descriptors_end(void) {
    for (int descriptor = FIRST_DESCRIPTOR; descriptor < descriptor_end; descriptor++) {
        OpenFile *file = open_files[descriptor];
        if (file != NULL && file->stream != NULL) {
            fflush(file->stream);
        }
        if (file != NULL) {
            end_descriptor(file);
        }
    }
    descriptor_end = 0;
}

/* ---- Descriptors ---- */

/* Whether the call has files, and the descriptor could be that of one. */
static bool is_in_memory(int descriptor) {
    return surroundings.has_files && descriptor >= FIRST_DESCRIPTOR;
}

/* Whether the call has surroundings, and the descriptor is a standard one. */
static bool is_of_terminal(int descriptor) {
    return surroundings.stop != NULL && descriptor >= 0 && descriptor < FIRST_DESCRIPTOR;
}

static OpenFile *file_at(int descriptor) {
    errno = descriptor < descriptor_end && open_files[descriptor] != NULL ? errno : EBADF;
    return descriptor < descriptor_end ? open_files[descriptor] : NULL;
}

/* The standard descriptor that the path stands for, or -1. */
static int terminal_named(const char *path, int flags) {
    if (equal(path, "/dev/stdin") || equal(path, "/dev/tty")) {
        return (flags & O_ACCMODE) == O_WRONLY ? STDOUT_FILENO : STDIN_FILENO;
    }
    if (equal(path, "/dev/stdout")) {
        return STDOUT_FILENO;
    }
    return equal(path, "/dev/stderr") ? STDERR_FILENO : -1;
}

static int open_in_memory(const char *path, int flags) {
    if (path != NULL && terminal_named(path, flags) >= 0) {
        return terminal_named(path, flags);
    }
    int descriptor = FIRST_DESCRIPTOR;
    while (descriptor < MOST_DESCRIPTORS && open_files[descriptor] != NULL) {
        descriptor++;
    }
    if (descriptor == MOST_DESCRIPTORS) {
        return fail_with(EMFILE);
    }
    Content *content = files_open(path, flags);
    OpenFile *file = content != NULL ? malloc(sizeof *file) : NULL;
    if (file == NULL) {
        content_release(content);
        return -1;
    }
    *file = (OpenFile){content, .flags = flags, .descriptor = descriptor};
    open_files[descriptor] = file;
    descriptor_end = MAX(descriptor_end, descriptor + 1);
    return descriptor;
}

int __wrap_open(const char *path, int flags, ...) {
    if (surroundings.has_files) {
        return path != NULL ? open_in_memory(path, flags) : fail_with(EFAULT);
    }
    if ((flags & (O_ACCMODE | O_CREAT | O_TRUNC)) != O_RDONLY) {
        before_change_on_disk(path);
    }
    va_list rest;
    va_start(rest, flags);
    mode_t mode = (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return open(path, flags, mode);
}

int __wrap_creat(const char *path, mode_t mode) {
    return __wrap_open(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}

int __wrap_mkstemp(char *pattern) {
    static const char BLANK[] = "XXXXXX";
    if (!surroundings.has_files) {
        before_change_on_disk(pattern);
        return mkstemp(pattern);
    }
    if (!ends_with(pattern, BLANK)) {
        return fail_with(EINVAL);
    }
    int descriptor;
    uint16_t number = 0;
    do {
        snprintf(pattern + strlen(pattern) - strlen(BLANK), sizeof BLANK, "%06u", number++);
        descriptor = open_in_memory(pattern, O_RDWR | O_CREAT | O_EXCL);
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor;
}

int __wrap_close(int descriptor) {
    if (is_of_terminal(descriptor)) {
        return 0;
    }
    if (!is_in_memory(descriptor)) {
        return close(descriptor);
    }
    if (file_at(descriptor) == NULL) {
        return -1;
    }
    end_descriptor(file_at(descriptor));
    return 0;
}

/* After freopen, a standard descriptor is that of its stream's new file. */
static int reopened(int descriptor) {
    if (!is_of_terminal(descriptor)) {
        return descriptor;
    }
    FILE *streams[] = {stdin, stdout, stderr};
    int now = __wrap_fileno(streams[descriptor]);
    return now >= 0 ? now : descriptor;
}

ssize_t __wrap_read(int descriptor, void *bytes, size_t size) {
    descriptor = reopened(descriptor);
    ssize_t got;
    if (descriptor == STDIN_FILENO && surroundings.input != NULL) {
        terminal_before_read(terminal_stream(STDIN_FILENO),
                             size == 1 ? READS_CHARACTER : READS_OTHERWISE);
        got = terminal_read(bytes, size);
        terminal_after_read(terminal_stream(STDIN_FILENO),
                            size == 1 && got == 1 ? *(uint8_t *)bytes : EOF);
    } else if (is_in_memory(descriptor)) {
        got = read_open_file(file_at(descriptor), bytes, size);
    } else {
        return read(descriptor, bytes, size);
    }
    if (got == 0 && size > 0) {
        reading_got_nothing(ERROR_READS_PAST_END);
    }
    return got;
}

ssize_t __wrap_write(int descriptor, const void *bytes, size_t size) {
    descriptor = reopened(descriptor);
    if (is_of_terminal(descriptor) && descriptor != STDIN_FILENO) {
        return terminal_write(descriptor, bytes, size);
    }
    if (!is_in_memory(descriptor)) {
        return write(descriptor, bytes, size);
    }
    ssize_t written = write_open_file(file_at(descriptor), bytes, size);
    return written == 0 && size > 0 ? -1 : written;
}

/* A copy that is at that offset. It has no content if there is no such file or offset. */
static OpenFile file_from(int descriptor, off_t offset) {
    OpenFile there =
        file_at(descriptor) != NULL && offset >= 0 ? *file_at(descriptor) : (OpenFile){0};
    there.offset = (size_t)offset;
    return there;
}

ssize_t __wrap_pread(int descriptor, void *bytes, size_t size, off_t offset) {
    if (!is_in_memory(descriptor)) {
        return pread(descriptor, bytes, size, offset);
    }
    OpenFile there = file_from(descriptor, offset);
    return read_open_file(&there, bytes, size);
}

ssize_t __wrap_pwrite(int descriptor, const void *bytes, size_t size, off_t offset) {
    if (!is_in_memory(descriptor)) {
        return pwrite(descriptor, bytes, size, offset);
    }
    OpenFile there = file_from(descriptor, offset);
    ssize_t written = write_open_file(&there, bytes, size);
    return written == 0 && size > 0 ? -1 : written;
}

/* A case's file is mapped as a copy, so writing through to it is refused. */
void *__wrap_mmap(void *address, size_t size, int rights, int flags, int descriptor, off_t offset) {
    if (!is_in_memory(descriptor) || (flags & MAP_ANONYMOUS) != 0) {
        return mmap(address, size, rights, flags, descriptor, offset);
    }
    if ((flags & MAP_SHARED) != 0 && (rights & PROT_WRITE) != 0) {
        errno = ENODEV;
        return MAP_FAILED;
    }
    void *copy = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED || __wrap_pread(descriptor, copy, size, offset) < 0) {
        return MAP_FAILED;
    }
    mprotect(copy, size, rights);
    return copy;
}

int __wrap_dprintf(int descriptor, const char *form, ...) {
    va_list values;
    va_start(values, form);
    char *text;
    int size = vasprintf(&text, form, values);
    va_end(values);
    if (size >= 0) {
        size = (int)__wrap_write(descriptor, text, (size_t)size);
        free(text);
    }
    return size;
}

off_t __wrap_lseek(int descriptor, off_t offset, int whence) {
    descriptor = reopened(descriptor);
    if (is_of_terminal(descriptor)) {
        return fail_with(ESPIPE);
    }
    if (!is_in_memory(descriptor)) {
        return lseek(descriptor, offset, whence);
    }
    return seek_open_file(file_at(descriptor), &offset, whence) == 0 ? offset : -1;
}

int __wrap_fstat(int descriptor, struct stat *status) {
    descriptor = reopened(descriptor);
    if (!is_in_memory(descriptor)) {
        return fstat(descriptor, status);
    }
    if (file_at(descriptor) == NULL) {
        return -1;
    }
    *status = content_status(file_at(descriptor)->content);
    return 0;
}

int __wrap_ftruncate(int descriptor, off_t size) {
    if (!is_in_memory(descriptor)) {
        return ftruncate(descriptor, size);
    }
    OpenFile *file = file_at(descriptor);
    if (file == NULL || size < 0 || (file->flags & O_ACCMODE) == O_RDONLY) {
        return fail_with(file == NULL ? EBADF : EINVAL);
    }
    content_resize(file->content, (size_t)MIN(size, INT32_MAX));
    return 0;
}

int __wrap_fsync(int descriptor) {
    if (!is_in_memory(descriptor)) {
        return fsync(descriptor);
    }
    return file_at(descriptor) != NULL ? 0 : -1;
}

/* ---- Streams ---- */

/* Those of open, or -1 for no mode of fopen. */
static int flags_of(const char *mode) {
    int flags = strchr(mode, 'x') != NULL ? O_EXCL : 0;
    bool does_both = strchr(mode, '+') != NULL;
    switch (mode[0]) {
    case 'r': return does_both ? O_RDWR : O_RDONLY;
    case 'w': return flags | O_CREAT | O_TRUNC | (does_both ? O_RDWR : O_WRONLY);
    case 'a': return flags | O_CREAT | O_APPEND | (does_both ? O_RDWR : O_WRONLY);
    default: return fail_with(EINVAL);
    }
}

FILE *__wrap_fdopen(int descriptor, const char *mode) {
    if (is_of_terminal(descriptor)) {
        return terminal_stream(descriptor);
    }
    if (!is_in_memory(descriptor)) {
        return fdopen(descriptor, mode);
    }
    OpenFile *file = file_at(descriptor);
    if (file == NULL) {
        return NULL;
    }
    if (mode[0] == 'a' && strchr(mode, '+') == NULL) {
        file->offset = file->content->size;
    }
    const char plain_mode[] = {mode[0], strchr(mode, '+') != NULL ? '+' : '\0', '\0'};
    cookie_io_functions_t functions = {read_open_file, write_open_file, seek_open_file,
                                       close_stream};
    file->stream = fopencookie(file, plain_mode, functions);
    return file->stream;
}

static void before_open_on_disk(const char *path, const char *mode) {
    if (path != NULL && flags_of(mode) != O_RDONLY) {
        before_change_on_disk(path);
    }
}

/* A probe has its own. */
__attribute__((weak)) FILE *fopen_without_files(const char *path, const char *mode) {
    return fopen(path, mode);
}

FILE *__wrap_fopen(const char *path, const char *mode) {
    if (!surroundings.has_files) {
        before_open_on_disk(path, mode);
        return fopen_without_files(path, mode);
    }
    int flags = flags_of(mode);
    int descriptor = flags >= 0 ? __wrap_open(path, flags, 0) : -1;
    return descriptor >= 0 ? __wrap_fdopen(descriptor, mode) : NULL;
}

FILE *__wrap_tmpfile(void) {
    if (!surroundings.has_files) {
        return tmpfile();
    }
    int descriptor = open_in_memory(NULL, O_RDWR);
    return descriptor >= 0 ? __wrap_fdopen(descriptor, "w+") : NULL;
}

int __wrap_fileno(FILE *stream) {
    for (int descriptor = 0; is_of_terminal(descriptor); descriptor++) {
        if (stream == terminal_stream(descriptor)) {
            return descriptor;
        }
    }
    for (int descriptor = FIRST_DESCRIPTOR; descriptor < descriptor_end; descriptor++) {
        if (open_files[descriptor] != NULL && open_files[descriptor]->stream == stream) {
            return descriptor;
        }
    }
    return fileno(stream);
}

/* The standard streams stay open for the next call, and for reading this one's output. */
int __wrap_fclose(FILE *stream) {
    if (stream != NULL && is_of_terminal(__wrap_fileno(stream))) {
        fflush(stream);
        return 0;
    }
    return fclose(stream);
}

/* Gives the stream the file and the mode of `other`, and closes that with the stream's old file. */
static void take_over(FILE *stream, OpenFile *file, FILE *other) {
    enum { MODE_BITS = 0x100c }; /* glibc's for no reads, no writes and appending */
    OpenFile *others = file_at(__wrap_fileno(other));
    fseek(stream, 0, SEEK_SET); /* which empties its buffer */
    __fpurge(stream);
    clearerr(stream);
    stream->_flags = (stream->_flags & ~MODE_BITS) | (other->_flags & MODE_BITS);
    Content *old = file->content;
    *file = (OpenFile){others->content, others->offset, others->flags, file->descriptor, stream};
    others->content = old;
    fclose(other);
}

/* A standard stream is replaced by a new one, and any other stays the same FILE. */
FILE *__wrap_freopen(const char *path, const char *mode, FILE *stream) {
    if (!surroundings.has_files) {
        before_open_on_disk(path, mode);
        return freopen(path, mode, stream);
    }
    if (path == NULL) { /* only the mode would change, as from "r" to "rb" */
        return stream;
    }
    fflush(stream);
    FILE *opened = __wrap_fopen(path, mode);
    if (opened == NULL) {
        return NULL;
    }
    int descriptor = __wrap_fileno(stream);
    if (is_in_memory(descriptor) && is_in_memory(__wrap_fileno(opened))) {
        take_over(stream, file_at(descriptor), opened);
        return stream;
    }
    stdin = stream == stdin ? opened : stdin;
    stdout = stream == stdout ? opened : stdout;
    stderr = stream == stderr ? opened : stderr;
    __wrap_fclose(stream);
    return opened;
}

SAME_AS(open, open64);
SAME_AS(mkstemp, mkstemp64);
SAME_AS(creat, creat64);
SAME_AS(lseek, lseek64);
SAME_AS(pread, pread64);
SAME_AS(pwrite, pwrite64);
SAME_AS(mmap, mmap64);
SAME_AS(fstat, fstat64);
SAME_AS(ftruncate, ftruncate64);
SAME_AS(fopen, fopen64);
SAME_AS(freopen, freopen64);
SAME_AS(tmpfile, tmpfile64);
