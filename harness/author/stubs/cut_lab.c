#include "author/stubs/cut_lab.h"

#include "assemble/assemble.h"
#include "base/base.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_BYTES_IN_FILE = 1024 * 1024 };

static void fail(CutLab *lab, const char *file, CutError error) {
    if (lab->error == NULL) {
        lab->error = format("%s/%s:%d: %s", lab->folder, file, error.line, error.text);
    }
}

bool is_source_file(const char *name) {
    return !is_stray_file(name) &&
           (ends_with(name, ".c") || ends_with(name, ".h") || ends_with(name, ".inc"));
}

static Text read_source(CutLab *lab, const char *name) {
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

static void cut_file(CutLab *lab, const char *name) {
    Outline header = outline_of("", 0);
    if (lab->files.count > 0) {
        Text *text = &lab->files.items[0].stub.text;
        header = outline_of(text_string(text), text->size);
    }
    Text text = read_source(lab, name);
    CutFile file = {.name = name, .reference = outline_of(text.bytes, text.size)};
    file.solutions = find_solutions(&file.reference, &(CutError){0}); /* the stub has any error */
    file.stub = cut_stub(&file.reference, &header);
    if (file.stub.error.text) {
        fail(lab, name, file.stub.error);
    } else if (!is_program_file(name)) {
        strings_add_all(&lab->student_functions, file.stub.student_functions);
    }
    LIST_ADD(lab->files, file);
}

/* An old copy of the solution, left in the folder without markers, would be handed out whole. */
static void refuse_unmarked_copy(CutLab *lab, const CutFile *file) {
    FOR_EACH (const Definition *function, file->reference.definitions) {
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

CutLab cut_lab(const char *folder, const char *name) {
    CutLab lab = {.folder = folder};
    const char *header = format("%s.h", name);
    const char *source = format("%s.c", name);
    cut_file(&lab, header);
    cut_file(&lab, source);
    Strings others = {0};
    list_folder(lab.folder, &others);
    FOR_EACH (const char *other, others) {
        if (is_source_file(other) && !equal(other, header) && !equal(other, source)) {
            cut_file(&lab, other);
        }
    }
    for (size_t i = 0; i < lab.files.count; i++) {
        refuse_unmarked_copy(&lab, &lab.files.items[i]);
    }
    if (lab.student_functions.count == 0) {
        fail(&lab, source,
             (CutError){1, "no function has markers. Put // BEGIN SOLUTION and // END SOLUTION "
                           "around the code that students write"});
    }
    return lab;
}

void cut_lab_write(const CutLab *lab, const char *folder) {
    for (size_t i = 0; i < lab->files.count; i++) {
        const char *text = text_string(&lab->files.items[i].stub.text);
        bool is_required = i <= 1;
        if (is_required || text[strspn(text, " \t\n")] != '\0') {
            write_or_fault(format("%s/%s", folder, lab->files.items[i].name), text);
        }
    }
}
