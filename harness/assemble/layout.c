/* The paths of a lab's files, and copying that passes over what editors leave behind. */
#include "assemble/assemble.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Lab lab_built_in(const char *folder, const char *name) {
    return (Lab){.name = name,
                 .reference = format("reference/%s", name),
                 .cases = format("cases/%s", name),
                 .folder = folder,
                 .stubs = format("%s/stubs", folder)};
}

const char *case_file(const Lab *lab, const char *name) {
    return format("%s/%s", lab->cases, name);
}

Strings case_files(const Lab *lab, const char *names) {
    return paths_in(lab->cases, strings_split(names, " "));
}

const char *built_file(const Lab *lab, const char *name) {
    return format("%s/%s", lab->folder, name);
}

const char *work_file(const Lab *lab, const char *name) {
    return format("%s/.work/%s", lab->folder, name);
}

bool is_program_file(const char *name) {
    return equal(name, "main.c") || equal(name, "test.c");
}

Strings solution_sources(const char *folder, bool with_main) {
    Strings names = names_in(folder);
    Strings sources = {0};
    FOR_EACH (const char *name, names) {
        bool is_wanted = !is_program_file(name) || (with_main && equal(name, "main.c"));
        if (ends_with(name, ".c") && !is_stray_file(name) && is_wanted) {
            strings_add(&sources, format("%s/%s", folder, name));
        }
    }
    return sources;
}

void give_up(const char *format, ...) {
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    print_error(message);
    exit(EXIT_BAD_INPUT);
}

char *with_replaced(const char *text, const char *from, const char *to) {
    Text result = {0};
    for (const char *at = strstr(text, from); at != NULL; at = strstr(text, from)) {
        text_add(&result, "%.*s%s", (int)(at - text), text, to);
        text = at + strlen(from);
    }
    return format("%s%s", text_string(&result), text);
}

const char *suggestion(const char *name, const Strings *candidates) {
    const char *nearest = nearest_name(name, candidates);
    if (nearest == NULL) {
        return "";
    }
    return format(" (did you mean %s?)", nearest);
}

void write_bytes_or_fault(const char *path, Text content) {
    if (!write_file(path, content.bytes, content.size)) {
        fault("cannot write %s: %s", path, strerror(errno));
    }
}

void write_or_fault(const char *path, const char *text) {
    write_bytes_or_fault(path, (Text){(char *)text, .size = strlen(text)});
}

void copy_file(const char *from, const char *to) {
    MemoryMark *mark = memory_mark();
    write_bytes_or_fault(to, read_or_fault(from));
    if (access(from, X_OK) == 0) {
        chmod(to, 0755);
    }
    memory_release(mark);
}

Strings names_in(const char *folder) {
    Strings names = {0};
    list_folder(folder, &names);
    return names;
}

Strings paths_in(const char *folder, Strings names) {
    Strings paths = {0};
    FOR_EACH (const char *name, names) {
        strings_add(&paths, format("%s/%s", folder, name));
    }
    return paths;
}

void copy_tree(const char *from, const char *to) {
    Strings files = files_under(from);
    FOR_EACH (const char *file, files) {
        copy_file(format("%s/%s", from, file), format("%s/%s", to, file));
    }
}

void rename_or_fault(const char *from, const char *to) {
    if (rename(from, to) != 0) {
        fault("cannot write %s: %s", to, strerror(errno));
    }
}

void replace_folder(const char *finished, const char *path) {
    if (renameat2(AT_FDCWD, finished, AT_FDCWD, path, RENAME_EXCHANGE) == 0) {
        remove_tree(finished);
        return;
    }
    remove_tree(path); /* there is none, or a network's file system cannot exchange them */
    rename_or_fault(finished, path);
}
