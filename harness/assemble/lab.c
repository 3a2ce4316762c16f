#include "assemble/layout.h"

#include "base/base.h"
#include "submission/submission.h"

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

const char *built_file(const Lab *lab, const char *name) {
    return format("%s/%s", lab->folder, name);
}

const char *work_file(const Lab *lab, const char *name) {
    return format("%s/.work/%s", lab->folder, name);
}

bool is_stray_file(const char *name) {
    const char *ending = strrchr(name, '.');
    return name[0] == '.' || name[0] == '#' || starts_with(name, "~$") || ends_with(name, "~") ||
           (ending != NULL &&
            is_among(lower_case(ending + 1), "bak backup old orig rej save swp swo tmp"));
}

bool is_program_file(const char *name) {
    return equal(name, "main.c") || equal(name, "test.c");
}

Strings solution_sources(const char *folder) {
    Strings names = {0};
    list_folder(folder, &names);
    Strings sources = {0};
    FOR_EACH (const char *name, names) {
        if (ends_with(name, ".c") && !is_stray_file(name) && !is_program_file(name)) {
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
    fprintf(stderr, "%s\n", printable_lines(message));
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

Strings files_under(const char *folder) {
    Strings files = {0};
    Walk walk = walk_open(folder, WALK_FOLLOW_ALL);
    WalkEntry entry;
    while (walk_next(&walk, &entry)) {
        if (entry.depth > 0 && is_stray_file(entry.name)) {
            walk_skip(&walk);
        } else if (entry.kind == WALK_FILE) {
            strings_add(&files, entry.relative);
        }
    }
    walk_close(&walk);
    return files;
}

void copy_tree(const char *from, const char *to) {
    Strings files = files_under(from);
    for (size_t i = 0; i < files.count; i++) {
        copy_file(format("%s/%s", from, files.items[i]), format("%s/%s", to, files.items[i]));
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

Strings strings_of(const char *item) {
    Strings strings = {0};
    strings_add(&strings, item);
    return strings;
}

Strings command_of(const char *words) {
    return strings_split(words, " ");
}

Strings compiler_with(const char *words) {
    Strings command = compiler_flags("compiler");
    strings_add_all(&command, command_of(words));
    return command;
}

void add_flags_file(Strings *command, const char *name) {
    strings_add(command, format("@%s", runtime_path(format("%s.flags", name))));
}

void add_arguments(Strings *command, ...) {
    va_list arguments;
    va_start(arguments, command);
    const char *word = va_arg(arguments, const char *);
    while (word != NULL) {
        strings_add(command, word);
        word = va_arg(arguments, const char *);
    }
    va_end(arguments);
}

/* The linker gives a source file's whole path, and may put its own name before it. */
static const char *from_top_folder(const char *line) {
    const char *top = format("%s/", real_path("."));
    const char *found = strstr(line, top);
    if (found == NULL) {
        return line;
    }
    return found + strlen(top);
}

/* The line of a tool's output that says best why it failed. */
static const char *first_error(const char *output) {
    static const char *const SIGNS[] = {"undefined reference", "multiple definition", "cannot find",
                                        "error: "};
    Strings lines = strings_split(output, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        for (size_t sign = 0; sign < COUNT_OF(SIGNS); sign++) {
            if (strstr(lines.items[i], SIGNS[sign]) != NULL) {
                return from_top_folder(lines.items[i]);
            }
        }
    }
    if (lines.count == 0) {
        return NULL;
    }
    return lines.items[0];
}

ToolRun try_tool(Strings command) {
    if (find_program(command.items[0]) == NULL) {
        give_up("cannot run %s: %s", command.items[0], strerror(ENOENT));
    }
    int output = memory_file("", 0);
    Strings in_english = strings_of("LC_ALL=C"); /* for first_error */
    int status = wait_for(
        spawn((Command){command, .environment = in_english, .output = output, .errors = output}));
    Text printed;
    read_descriptor(output, &printed);
    close(output);
    return (ToolRun){status, text_string(&printed)};
}

const char *run_tool(Strings command, const char *advice) {
    ToolRun run = try_tool(command);
    if (run.status == 0) {
        return run.output;
    }
    const char *reason = first_error(run.output);
    if (reason == NULL) {
        give_up("%s", advice);
    }
    give_up("%s\n%s", reason, advice);
}

void require_compilable_encoding(const char *path) {
    Text text = {0};
    if (read_file(path, &text) && memchr(text_string(&text), '\0', text.size) != NULL) {
        give_up(
            "%s:1: this file is saved as UTF-16, or is no text. A compiler cannot read it: save "
            "it as UTF-8.",
            path);
    }
}

static void compile_one(const char *object, Strings compiler, const char *source,
                        const char *advice) {
    require_compilable_encoding(source);
    Strings command = {0};
    strings_add_all(&command, compiler);
    add_arguments(&command, "-c", source, "-o", object, NULL);
    run_tool(command, advice);
}

/* Joining is a step of its own: with -fsanitize, clang would put the runtime into the object. */
void compile_into(const char *object, Strings compiler, Strings sources, const char *advice) {
    if (sources.count == 1) {
        compile_one(object, compiler, sources.items[0], advice);
        return;
    }
    Strings join = compiler_with("-r -nostdlib");
    for (size_t i = 0; i < sources.count; i++) {
        const char *part = format("%s.%zu.o", object, i);
        compile_one(part, compiler, sources.items[i], advice);
        strings_add(&join, part);
    }
    add_arguments(&join, "-o", object, NULL);
    run_tool(join, advice);
}

void keep_global_only(const char *object, const char *pattern) {
    Strings command = command_of("objcopy --wildcard --keep-global-symbol");
    add_arguments(&command, pattern, object, NULL);
    run_tool(command, format("objcopy could not change %s.", object));
}
