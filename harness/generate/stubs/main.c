/* cut-stubs REFERENCE STUBS NAME...: cuts the stubs of each assignment from REFERENCE/NAME/.
 *
 *   STUBS/NAME/          the source files, without their solutions
 *   STUBS/NAME.student   the names of the functions that the student writes
 *   STUBS/NAME.error     only if the reference cannot be cut: the file, the line and what to do
 *
 * One faulty reference must not stop the build, so that is no failure of this program. The stubs
 * of that assignment are emptied, and the commands that hand them out look for NAME.error.
 * A file is written only if its content changes, so that make rebuilds nothing without cause. */
#include "base/files.h"
#include "generate/stubs/cut.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_BYTES_IN_FILE = 1024 * 1024 };

typedef struct {
    const char *name;
    Outline reference;
    Stub stub;
} CutFile;

typedef struct {
    const char *name;
    const char *folder; /* of its reference */
    CutFile *files;     /* NAME.h, NAME.c, and then the others */
    size_t file_count;
    Strings student_functions;
    const char *error; /* the first one, or NULL */
} Lab;

static void fail(Lab *lab, const char *file, CutError error) {
    if (lab->error == NULL) {
        lab->error = format("%s/%s:%d: %s\n", lab->folder, file, error.line, error.text);
    }
}

static bool is_source_file(const char *name) {
    bool is_editors = name[0] == '.' || name[0] == '#';
    return !is_editors &&
           (ends_with(name, ".c") || ends_with(name, ".h") || ends_with(name, ".inc"));
}

/* main.c and test.c use the assignment's functions, and are not graded. */
static bool is_program(const CutFile *file) {
    return equal(file->name, "main.c") || equal(file->name, "test.c");
}

static Text read_source(Lab *lab, const char *name) {
    const char *path = format("%s/%s", lab->folder, name);
    struct stat status;
    Text raw = {0};
    if (stat(path, &status) == 0 && status.st_size > MOST_BYTES_IN_FILE) {
        fail(lab, name, (CutError){1, "this file is larger than the limit of 1 MB"});
    } else if (!read_file(path, &raw)) {
        fail(lab, name, (CutError){1, format("cannot read this file: %s", strerror(errno))});
    }
    Text text = decode_text(text_string(&raw), raw.size);
    if (strlen(text.bytes) != text.size) {
        fail(lab, name, (CutError){1, "this is not a text file"});
        text.size = 0;
    }
    return text;
}

static void cut_file(Lab *lab, const char *name) {
    Outline header = outline_of("", 0);
    if (lab->file_count > 0) {
        Text *text = &lab->files[0].stub.text;
        header = outline_of(text_string(text), text->size);
    }
    Text text = read_source(lab, name);
    CutFile file = {.name = name, .reference = outline_of(text.bytes, text.size)};
    file.stub = cut_stub(&file.reference, &header);
    if (file.stub.error.text) {
        fail(lab, name, file.stub.error);
    } else if (!is_program(&file)) {
        strings_add_all(&lab->student_functions, file.stub.student_functions);
    }
    APPEND(lab->files, lab->file_count, file);
}

/* An old copy of the solution, left in the folder without markers, would be handed out whole. */
static void refuse_unmarked_copy(Lab *lab, const CutFile *file) {
    for (size_t i = 0; i < file->reference.definition_count; i++) {
        const Definition *function = &file->reference.definitions[i];
        if (strings_contain(&lab->student_functions, function->name) &&
            !strings_contain(&file->stub.student_functions, function->name) &&
            !function->is_static) {
            const char *text = format("%s is defined again here, without markers. Every source "
                                      "file in this folder is handed out: move this one away",
                                      function->name);
            fail(lab, file->name, (CutError){function->line, text});
        }
    }
}

static Lab cut_lab(const char *references, const char *name) {
    Lab lab = {.name = name, .folder = format("%s/%s", references, name)};
    const char *header = format("%s.h", name);
    const char *source = format("%s.c", name);
    cut_file(&lab, header);
    cut_file(&lab, source);
    Strings others = {0};
    list_folder(lab.folder, &others);
    for (size_t i = 0; i < others.count; i++) {
        const char *other = others.items[i];
        if (is_source_file(other) && !equal(other, header) && !equal(other, source)) {
            cut_file(&lab, other);
        }
    }
    for (size_t i = 0; i < lab.file_count; i++) {
        refuse_unmarked_copy(&lab, &lab.files[i]);
    }
    if (lab.student_functions.count == 0) {
        fail(&lab, source,
             (CutError){1, "no function has markers. Put // BEGIN SOLUTION and // END SOLUTION "
                           "around the code that students write"});
    }
    return lab;
}

static void write_if_changed(const char *path, const char *content) {
    Text old;
    if (read_file(path, &old) && equal(old.bytes, content)) {
        return;
    }
    if (!make_folders(folder_of(path)) || !write_file_atomically(path, content, strlen(content))) {
        fault("cannot write %s: %s", path, strerror(errno));
    }
}

static void remove_if_there(const char *path) {
    if (exists(path) && !remove_tree(path)) {
        fault("cannot remove %s: %s", path, strerror(errno));
    }
}

/* The stub of a file, or NULL if it has none. Make needs NAME.h and NAME.c even after an error. */
static const char *stub_to_write(const Lab *lab, size_t index) {
    CutFile *file = &lab->files[index];
    const char *text = text_string(&file->stub.text);
    bool is_header = index == 0;
    bool is_required = index <= 1;
    bool is_sound_header = is_header && file->stub.error.text == NULL;
    if (lab->error && !is_sound_header) {
        text = "";
    }
    bool is_empty = text[strspn(text, " \t\n")] == '\0';
    if (!is_empty) {
        return text;
    }
    return is_required ? "/* The reference could not be cut. */\n" : NULL;
}

static void write_sources(const Lab *lab, const char *folder) {
    Strings written = {0};
    for (size_t i = 0; i < lab->file_count; i++) {
        const char *text = stub_to_write(lab, i);
        if (text) {
            write_if_changed(format("%s/%s", folder, lab->files[i].name), text);
            strings_add(&written, lab->files[i].name);
        }
    }
    Strings present = {0};
    list_folder(folder, &present);
    for (size_t i = 0; i < present.count; i++) {
        if (!strings_contain(&written, present.items[i])) {
            remove_if_there(format("%s/%s", folder, present.items[i]));
        }
    }
}

static void write_lab(const Lab *lab, const char *stubs) {
    const char *error_path = format("%s/%s.error", stubs, lab->name);
    Text list = {0};
    text_add(&list, "# format 1\n");
    if (lab->error) {
        write_if_changed(error_path, printable_lines(lab->error));
    } else {
        for (size_t i = 0; i < lab->student_functions.count; i++) {
            text_add(&list, "%s\n", lab->student_functions.items[i]);
        }
    }
    write_sources(lab, format("%s/%s", stubs, lab->name));
    write_if_changed(format("%s/%s.student", stubs, lab->name), list.bytes);
    if (lab->error == NULL) {
        remove_if_there(error_path);
    }
}

/* Removes what was cut for assignments that have since been renamed or deleted. */
static void remove_old_labs(const char *stubs, const Strings *names) {
    Strings present = {0};
    list_folder(stubs, &present);
    for (size_t i = 0; i < present.count; i++) {
        const char *entry = present.items[i];
        if (!strings_contain(names, entry) &&
            !strings_contain(names, copy_of(entry, strcspn(entry, ".")))) {
            remove_if_there(format("%s/%s", stubs, entry));
        }
    }
}

int main(int argc, char *argv[]) {
    if (argc < 3) {
        refuse("usage: cut-stubs REFERENCE STUBS NAME...");
    }
    const char *references = argv[1];
    const char *stubs = argv[2];
    Strings names = {0};
    for (int i = 3; i < argc; i++) {
        Lab lab = cut_lab(references, argv[i]);
        write_lab(&lab, stubs);
        strings_add(&names, argv[i]);
    }
    remove_old_labs(stubs, &names);
    return 0;
}
