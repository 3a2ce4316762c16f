/* Builds commands, runs them, and picks the line of a failure that the instructor should read. */
#include "assemble/assemble.h"

#include "submission/submission.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

static Strings with_words(Strings start, const char *template, va_list values) {
    Strings command = {0};
    strings_add_all(&command, start);
    Strings words = strings_split(template, " ");
    FOR_EACH (const char *word, words) {
        Text filled = {0};
        for (const char *at = strstr(word, "%s"); at != NULL; at = strstr(word, "%s")) {
            text_add(&filled, "%.*s%s", (int)(at - word), word, va_arg(values, const char *));
            word = at + strlen("%s");
        }
        strings_add(&command, format("%s%s", text_string(&filled), word));
    }
    return command;
}

Strings command_of(const char *words, ...) {
    va_list values;
    va_start(values, words);
    Strings command = with_words((Strings){0}, words, values);
    va_end(values);
    return command;
}

Strings command_with(Strings start, const char *words, ...) {
    va_list values;
    va_start(values, words);
    Strings command = with_words(start, words, values);
    va_end(values);
    return command;
}

Strings compiler_with(const char *words, ...) {
    va_list values;
    va_start(values, words);
    Strings command = with_words(compiler_flags("compiler"), words, values);
    va_end(values);
    return command;
}

const char *flags_file(const char *name) {
    return format("@%s.flags", runtime_path(name));
}

/* The linker gives a source file's whole path, and may put its own name before it. */
static const char *from_top_folder(const char *line) {
    const char *top = format("%s/", real_path("."));
    const char *found = strstr(line, top);
    return found != NULL ? found + strlen(top) : line;
}

/* The line of a tool's output that says best why it failed. */
static const char *first_error(const char *output) {
    static const char *const SIGNS[] = {"undefined reference", "multiple definition", "cannot find",
                                        "error: "};
    Strings lines = strings_split(output, "\n");
    FOR_EACH (const char *line, lines) {
        for (size_t sign = 0; sign < COUNT_OF(SIGNS); sign++) {
            if (strstr(line, SIGNS[sign]) != NULL) {
                return from_top_folder(line);
            }
        }
    }
    return lines.count > 0 ? lines.items[0] : NULL;
}

ToolRun try_tool(Strings command) {
    if (find_program(command.items[0]) == NULL) {
        give_up("cannot run %s: %s", command.items[0], strerror(ENOENT));
    }
    int output = memory_file("", 0);
    Strings in_english = strings_of("LC_ALL=C"); /* for first_error */
    int status = wait_for(
        spawn((Command){command, .environment = in_english, .output = output, .errors = output}));
    return (ToolRun){status, memory_file_take(output)};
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

void compile_file(const char *object, Strings compiler, const char *source, const char *advice) {
    require_compilable_encoding(source);
    run_tool(command_with(compiler, "-c %s -o %s", source, object), advice);
}

/* Joining is a step of its own: with -fsanitize, clang would put the runtime into the object. */
void compile_files(const char *object, Strings compiler, Strings sources, const char *advice) {
    if (sources.count == 1) {
        compile_file(object, compiler, sources.items[0], advice);
        return;
    }
    Strings join = compiler_with("-r -nostdlib");
    for (size_t i = 0; i < sources.count; i++) {
        const char *part = format("%s.%zu.o", object, i);
        compile_file(part, compiler, sources.items[i], advice);
        strings_add(&join, part);
    }
    run_tool(command_with(join, "-o %s", object), advice);
}
