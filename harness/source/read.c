/* Reads a submission's files. */
#include "submission/submission.h"

#include "base/files.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MOST_BYTES_IN_ALL = 8 * MOST_SOURCE_BYTES };

typedef struct {
    Submission submission;
    size_t entries, bytes;
    bool is_handout; /* all of one was handed in, with the grader's own source */
} Reading;

static bool has_ending(const char *name, const char *ending) {
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot + 1, ending) == 0;
}

static bool is_header_name(const char *name) {
    return has_ending(name, "h") || has_ending(name, "inc");
}

bool is_source_name(const char *name) {
    return has_ending(name, "c") || is_header_name(name);
}

/* Without what a terminal, a diagnostic or a command line would read as more than a name. */
static char *safe_name(const Submission *submission, const char *name) {
    char *safe = printable_line(name);
    for (char *at = safe; (at = strpbrk(at, "\\:\"@"));) {
        *at = '_';
    }
    for (size_t i = 0; i < submission->count; i++) {
        if (equal(submission->files[i].name, safe)) {
            return safe_name(submission, format("_%s", safe));
        }
    }
    return safe;
}

/* What the file is, if it is not source text. */
static const char *other_kind(const Text *raw, const Text *decoded) {
    static const struct {
        const char *start, *kind;
    } SIGNATURES[] = {
        {"%PDF", "a PDF document"},
        {"PK\003\004", "a Word document or a zip archive"},
        {"\xd0\xcf\x11\xe0", "a Word document"},
        {"{\\rtf", "a rich text (RTF) document: save it as plain text"},
        {"\177ELF", "a compiled program"},
    };
    for (size_t i = 0; i < COUNT_OF(SIGNATURES); i++) {
        if (starts_with(raw->bytes, SIGNATURES[i].start)) {
            return SIGNATURES[i].kind;
        }
    }
    size_t length = strlen(decoded->bytes);
    for (size_t at = length; at < decoded->size; at++) {
        if (decoded->bytes[at] != '\0' && length < 1024) {
            return "not a text file";
        }
    }
    return strspn(decoded->bytes, " \t\n") == length ? "empty" : NULL;
}

static void add_file(Reading *reading, const char *name, const struct stat *status) {
    Submission *submission = &reading->submission;
    const char *safe = safe_name(submission, name);
    if (status->st_size > MOST_SOURCE_BYTES) {
        refuse("%s is larger than the limit of 1 MB for a source file", safe);
    }
    reading->bytes += (size_t)status->st_size;
    if (submission->count == MOST_SOURCE_FILES || reading->bytes > MOST_BYTES_IN_ALL) {
        refuse("the submission is past the limit of %d source files or 8 MB of them",
               MOST_SOURCE_FILES);
    }
    Text raw;
    if (!read_file(format("%s/%s", submission->folder, name), &raw)) {
        refuse("cannot read %s: %s", safe, strerror(errno));
    }
    Text text = decode_text(raw.bytes, raw.size);
    const char *kind = other_kind(&raw, &text);
    if (kind && !(is_header_name(name) && equal(kind, "empty"))) {
        strings_add(&submission->passed_over, format("%s is %s.", safe, kind));
    } else {
        APPEND(submission->files, submission->count,
               (SourceFile){safe, outline_of(text.bytes, text.size), is_header_name(name)});
    }
}

static bool is_clutter(const char *name) {
    return name[0] == '.' || name[0] == '#' || equal(name, "__MACOSX") || ends_with(name, "~");
}

static void add_folder(Reading *reading, const char *prefix, int depth, bool headers_only) {
    Submission *submission = &reading->submission;
    Strings names;
    if (!list_folder(format("%s/%s", submission->folder, prefix), &names) && !headers_only) {
        refuse("cannot read %s/%s: %s", submission->folder, prefix, strerror(errno));
    }
    reading->entries += headers_only ? 0 : names.count;
    if (reading->entries > MOST_ENTRIES || depth > DEEPEST_FOLDER) {
        refuse("the submission is past the limit of %s files or %d levels of folders",
               with_commas(MOST_ENTRIES), DEEPEST_FOLDER);
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *name = format("%s%s", prefix, names.items[i]);
        struct stat status;
        if (is_clutter(names.items[i]) || (headers_only && !is_header_name(name)) ||
            lstat(format("%s/%s", submission->folder, name), &status) != 0) {
            continue;
        }
        bool is_source = is_source_name(name);
        if (S_ISDIR(status.st_mode)) {
            bool is_graders =
                reading->is_handout &&
                (equal(name, "harness") || equal(name, "build") || equal(name, "reference"));
            if (!headers_only && !is_graders) {
                add_folder(reading, format("%s/", name), depth + 1, false);
            }
        } else if (is_source && S_ISREG(status.st_mode)) {
            add_file(reading, name, &status);
        } else {
            strings_add(&submission->passed_over,
                        format(is_source ? "%s is a link or a device, which is never read."
                                         : "%s is not a .c file.",
                               safe_name(submission, name)));
        }
    }
}

Submission submission_read(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        refuse("cannot read the submission %s: %s", printable_line(path), strerror(errno));
    }
    Reading reading = {0};
    if (S_ISDIR(status.st_mode)) {
        reading.submission.folder = path;
        reading.is_handout = is_folder(format("%s/student_stubs", path)) &&
                             exists(format("%s/harness/build.mk", path));
        add_folder(&reading, "", 0, false);
    } else if (S_ISREG(status.st_mode)) {
        reading.submission.folder = folder_of(path);
        add_file(&reading, base_name(path), &status);
        if (reading.submission.count > 0 && !reading.submission.files[0].is_header) {
            Strings own = reading.submission.passed_over;
            add_folder(&reading, "", 0, true);
            reading.submission.passed_over = own;
        }
    } else {
        refuse("the submission %s is neither a file nor a folder", printable_line(path));
    }
    return reading.submission;
}

const SourceFile *submission_file(const Submission *submission, const char *path) {
    const SourceFile *best = NULL;
    for (size_t i = 0; i < submission->count && !starts_with(path, "/usr/"); i++) {
        const SourceFile *file = &submission->files[i];
        bool matches =
            ends_with(path, file->name) && (strlen(path) == strlen(file->name) ||
                                            path[strlen(path) - strlen(file->name) - 1] == '/');
        if (matches && (best == NULL || strlen(file->name) > strlen(best->name))) {
            best = file;
        }
    }
    return best;
}
