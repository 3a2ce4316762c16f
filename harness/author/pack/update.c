/* `make stubs`: brings student_stubs/ up to date. The file .generated there has the checksum of
 * each file as it was last written. One that has changed since is somebody's work, and is kept. */
#include "author/pack/internal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char RECORD[] = "student_stubs/.generated";
enum { SUM_LENGTH = 64, PATH_AT = SUM_LENGTH + 2 }; /* in a line as sha256sum writes it */

static void lay_out(const Lab *lab) {
    Parcel parcel = parcel_open(lab);
    parcel_add_student_files(&parcel, scratch_file(stubs_folder(lab)));
}

static void lay_out_and_prove(const Lab *lab) {
    Parcel parcel = parcel_open(lab);
    parcel_add_student_files(&parcel, scratch_file(stubs_folder(lab)));
    prove_stubs(lab, scratch_file(stubs_folder(lab)));
    printf("In %s, students write: %s\n", lab->name,
           strings_joined(&parcel.cut.student_functions, " "));
}

static bool is_up_to_date(const char *path) {
    Text present;
    Text fresh = read_or_fault(scratch_file(path));
    return read_file(path, &present) && present.size == fresh.size &&
           memcmp(present.bytes, fresh.bytes, fresh.size) == 0;
}

/* The file's line for the record, as it is now. */
static const char *line_of(const char *path) {
    Strings command = command_of("sha256sum --zero %s", path);
    return format("%.*s  %s", SUM_LENGTH, run_tool(command, "A stub cannot be read."), path);
}

static Strings read_record(void) {
    Text text = {0};
    read_file(RECORD, &text);
    Strings lines = strings_split(text_string(&text), "\r\n");
    Strings record = {0};
    FOR_EACH (const char *line, lines) {
        if (strlen(line) > PATH_AT && starts_with(line + PATH_AT, "student_stubs/")) {
            strings_add(&record, line);
        }
    }
    return record;
}

/* A file that the reference no longer makes goes, unless it was edited or ONLY leaves it out. */
static void remove_if_left_over(const char *line) {
    const char *path = line + PATH_AT;
    const char *lab = strings_split(path, "/").items[1];
    bool is_selected = is_folder(scratch_file(format("student_stubs/%s", lab))) ||
                       !is_folder(format("cases/%s", lab));
    if (is_selected && exists(path) && !exists(scratch_file(path)) && equal(line_of(path), line)) {
        printf("Removed %s.\n", path);
        while (remove(path) == 0) {
            path = folder_of(path);
        }
    }
}

/* Returns whether the file is now as the reference makes it. */
static bool write_unless_edited(const char *path, const Strings *record) {
    if (is_up_to_date(path)) {
        return true;
    }
    if (exists(path) && !strings_contain(record, line_of(path))) {
        fprintf(stderr, "Kept %s, which has been edited. Move it away to get a fresh one.\n", path);
        return false;
    }
    const char *draft = format("%s/.stub.new", folder_of(path));
    copy_file(scratch_file(path), draft);
    rename_or_fault(draft, path);
    printf("Wrote %s.\n", path);
    return true;
}

static int by_path(const void *a, const void *b) {
    return strcmp(*(const char *const *)a + PATH_AT, *(const char *const *)b + PATH_AT);
}

static void update_files(Strings paths) {
    Strings old = read_record();
    FOR_EACH (const char *line, old) {
        remove_if_left_over(line);
    }
    Strings record = {0};
    Strings written = {0};
    FOR_EACH (const char *path, paths) {
        if (write_unless_edited(path, &old)) {
            strings_add(&record, line_of(path));
            strings_add(&written, path);
        }
    }
    FOR_EACH (const char *line, old) {
        const char *path = line + PATH_AT;
        if (exists(path) && !strings_contain(&written, path)) {
            strings_add(&record, line);
        }
    }
    if (record.count > 0) {
        qsort(record.items, record.count, sizeof *record.items, by_path);
    }
    const char *text =
        format("# format 1: the stubs as they were last generated, to tell an edited file by\n%s\n",
               strings_joined(&record, "\n"));
    if (!write_file_atomically(RECORD, text, strlen(text))) {
        fault("cannot write %s: %s", RECORD, strerror(errno));
    }
}

ExitStatus run_stubs(Labs labs, bool only_checks) {
    ExitStatus status =
        print_results(run_for_each(labs, only_checks ? lay_out : lay_out_and_prove));
    if (status != EXIT_FULL_MARKS) {
        return status;
    }
    copy_file(TEMPLATES "/compile_flags.txt", scratch_file("student_stubs/compile_flags.txt"));
    Strings paths = paths_in("student_stubs", files_under(scratch_file("student_stubs")));
    if (!only_checks) {
        update_files(paths);
        return status;
    }
    FOR_EACH (const char *path, paths) {
        if (!is_up_to_date(path)) {
            fprintf(stderr, "%s is not what the reference generates: run make stubs\n", path);
            status = EXIT_POINTS_LOST;
        }
    }
    return status;
}
