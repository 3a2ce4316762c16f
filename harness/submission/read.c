/* Reads a submission's files: walks its folder, decodes each source file, and notes why each other
 * file was passed over. */
#include "submission/internal.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_SOURCE_BYTES = 1 << 20,
    MOST_SOURCE_FILES = 200,
    DEEPEST_FOLDER = 10, /* what lies deeper is passed over */
    MOST_BYTES_IN_ALL = 8 * MOST_SOURCE_BYTES,
    MOST_TOKENS_IN_ALL = 3000000, /* which keeps the outlines near 100 MB */
    BINARY_SNIFF_BYTES = 1024,    /* a NUL this early, with more after it, makes a file binary */
};

typedef struct {
    Submission submission;
    size_t bytes;
    size_t tokens;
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

/* The name without what a terminal, a diagnostic or a command line would read as more than a name.
 * It differs from those of the files read so far. */
static char *safe_name(const Submission *submission, const char *name) {
    char *safe = printable_line(name);
    for (char *at = safe; *at != '\0'; at++) {
        if (strchr("\\:\"@", *at) != NULL) {
            *at = '_';
        }
    }
    FOR_EACH (const SourceFile *file, submission->files) {
        if (equal(file->name, safe)) {
            return safe_name(submission, format("_%s", safe));
        }
    }
    return safe;
}

/* What the file is if it is not source text, and otherwise NULL. */
static const char *other_kind(const Text *raw, const Text *decoded) {
    static const struct {
        const char *start;
        const char *kind;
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
    size_t first_nul = strlen(decoded->bytes);
    for (size_t at = first_nul; first_nul < BINARY_SNIFF_BYTES && at < decoded->size; at++) {
        if (decoded->bytes[at] != '\0') {
            return "not a text file";
        }
    }
    return strspn(decoded->bytes, " \t\n") == first_nul ? "empty" : NULL;
}

static bool includes_criterion(const Outline *outline) {
    Strings included = outline_includes(outline);
    FOR_EACH (const char *name, included) {
        if (starts_with(name, "criterion/") || equal(base_name(name), "criterion.h")) {
            return true;
        }
    }
    return false;
}

static void add_file(Reading *reading, const char *name, const struct stat *status) {
    Submission *submission = &reading->submission;
    const char *safe = safe_name(submission, name);
    if (status->st_size > MOST_SOURCE_BYTES) {
        refuse("%s is larger than the limit of 1 MB for a source file", safe);
    }
    reading->bytes += (size_t)status->st_size;
    if (submission->files.count == MOST_SOURCE_FILES || reading->bytes > MOST_BYTES_IN_ALL) {
        refuse("the submission is past the limit of %d source files or 8 MB of them",
               MOST_SOURCE_FILES);
    }
    Text raw;
    if (!read_file(format("%s/%s", submission->folder, name), &raw)) {
        refuse("cannot read %s: %s", safe, strerror(errno));
    }
    Text text = decode_text(raw.bytes, raw.size);
    const char *kind = other_kind(&raw, &text);
    bool is_header = is_header_name(name);
    if (kind && !(is_header && equal(kind, "empty"))) {
        strings_add(&submission->passed_over, format("%s is %s.", safe, kind));
        return;
    }
    SourceFile file = {safe, outline_of(text.bytes, text.size), .is_header = is_header};
    reading->tokens += file.outline.token_count;
    if (reading->tokens > MOST_TOKENS_IN_ALL) {
        refuse("the submission is past the limit of %s words and signs",
               with_commas(MOST_TOKENS_IN_ALL));
    }
    file.is_test = includes_criterion(&file.outline);
    LIST_ADD(submission->files, file);
}

/* What editors and archivers leave behind. */
static bool is_clutter(const char *name) {
    return name[0] == '.' || name[0] == '#' || equal(name, "__MACOSX") || ends_with(name, "~");
}

/* A student may hand in a whole handout, which holds the grader's own source. */
static bool is_graders_folder(const char *root, const char *name) {
    return (equal(name, "harness") || equal(name, "build") || equal(name, "reference")) &&
           is_folder(format("%s/student_stubs", root)) &&
           exists(format("%s/harness/build.mk", root));
}

static void add_entry(Reading *reading, Walk *walk, const WalkEntry *entry) {
    Submission *submission = &reading->submission;
    const char *why_not = NULL;
    if (entry->kind == WALK_FOLDER) {
        if (is_graders_folder(submission->folder, entry->relative)) {
            walk_skip(walk);
        } else if (entry->depth > DEEPEST_FOLDER) {
            why_not = format("is past the limit of %d levels of folders", DEEPEST_FOLDER);
            walk_skip(walk);
        }
    } else if (!is_source_name(entry->name)) {
        why_not = "is not a .c file";
    } else if (entry->kind == WALK_FILE) {
        add_file(reading, entry->relative, &entry->status);
    } else {
        why_not = "is a link or a device, which is never read";
    }
    if (why_not != NULL) {
        strings_add(&submission->passed_over,
                    format("%s %s.", safe_name(submission, entry->relative), why_not));
    }
}

static void add_folder(Reading *reading) {
    Walk walk = walk_open(reading->submission.folder, WALK_DEFAULTS);
    WalkEntry entry;
    size_t entries = 0;
    while (walk_next(&walk, &entry)) {
        if (entry.depth > 0 && is_clutter(entry.name)) {
            walk_skip(&walk);
        } else if (entry.kind == WALK_ERROR && entry.error != ENOENT) {
            refuse("cannot read %s: %s", printable_line(entry.path), strerror(entry.error));
        } else if (entry.depth > 0 && entry.kind != WALK_ERROR) {
            add_entry(reading, &walk, &entry);
        }
        if (entries++ > MOST_ENTRIES) {
            refuse("the submission is past the limit of %s files", with_commas(MOST_ENTRIES));
        }
    }
    walk_close(&walk);
}

/* The folder of a single file is not the submission, so nothing else in it is remarked on. */
static void add_headers_beside(Reading *reading) {
    Submission *submission = &reading->submission;
    Strings names = {0};
    list_folder(submission->folder, &names);
    FOR_EACH (const char *name, names) {
        struct stat status;
        if (is_header_name(name) && !is_clutter(name) &&
            lstat(format("%s/%s", submission->folder, name), &status) == 0 &&
            S_ISREG(status.st_mode)) {
            add_file(reading, name, &status);
        }
    }
    submission->passed_over = (Strings){0};
}

Submission submission_read(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        refuse("cannot read the submission %s: %s", printable_line(path), strerror(errno));
    }
    Reading reading = {0};
    if (S_ISDIR(status.st_mode)) {
        reading.submission.folder = path;
        add_folder(&reading);
    } else if (S_ISREG(status.st_mode)) {
        reading.submission.folder = folder_of(path);
        add_file(&reading, base_name(path), &status);
        if (reading.submission.files.count > 0 && !reading.submission.files.items[0].is_header) {
            add_headers_beside(&reading);
        }
    } else {
        refuse("the submission %s is neither a file nor a folder", printable_line(path));
    }
    return reading.submission;
}
