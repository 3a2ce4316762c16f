/* Compiles drivers.c against the stubs' header, finds the DRIVER marks in its text, and reads what
 * each driver calls from its object. */
#include "author/describe/internal.h"

#include <string.h>

enum { MOST_DRIVERS = 1000 };

typedef struct {
    const char *path;
    const Outline *outline;
    Items items; /* also those of the headers beside it */
    Program program;
    Strings functions; /* of the header */
} DriversFile;

static size_t next_token(const Outline *outline, size_t from, const char *text) {
    while (from < outline->token_count && !outline_token_is(outline, from, text)) {
        from++;
    }
    return from;
}

/* The driver's text, after that of the helpers, constants and types which it uses. */
static const char *source_of(const DriversFile *file, size_t first_token, const char *name) {
    const bool *is_used = items_used(file->items, strings_of(name));
    Text source = {0};
    for (size_t i = 0; i < file->items.count; i++) {
        const Item *item = &file->items.items[i];
        if (is_used[i] && !strings_contain(&item->names, name)) {
            text_add(&source, "%s\n\n", item_text(item));
        }
    }
    const Outline *outline = file->outline;
    size_t last = outline_partner(outline, next_token(outline, first_token, "{"));
    size_t start = outline->tokens[first_token].at;
    size_t end = last < outline->token_count ? outline->tokens[last].at + 1 : outline->size;
    text_add_bytes(&source, outline->text + start, end - start);
    return source.bytes;
}

/* The lines by which the drivers include the C library. */
static const char *library_includes(Items items) {
    Text includes = {0};
    FOR_EACH (const Item *item, items) {
        const char *text = item_text(item);
        if (item->kind == ITEM_MACRO && item->names.count == 0 && strstr(text, "include") &&
            strchr(text, '<') != NULL) {
            text_add(&includes, "%s\n", text);
        }
    }
    return text_string(&includes);
}

static FunctionSet functions_called_by(const AssignmentSpec *spec, const Program *program,
                                       const char *driver) {
    Reach reach = program_reach(program, program_find(program, driver), &(Strings){0});
    Strings names = {0};
    FOR_EACH (const Node *node, reach) {
        strings_add(&names, node->name);
    }
    return functions_among(spec, names);
}

/* `mark` is the first token of: DRIVER ( function ) type name ( */
static void add_driver(Description *description, const DriversFile *file, size_t mark) {
    const AssignmentSpec *spec = &description->spec;
    const Outline *outline = file->outline;
    const char *place = format("%s:%d", file->path, outline->tokens[mark].line);
    size_t first = mark + 4;
    size_t name_at = next_token(outline, first, "(") - 1;
    if (!outline_token_is(outline, mark + 3, ")") || name_at < first) {
        give_up("%s: write DRIVER(function) and then the driver's definition.", place);
    }
    const char *tested = outline_token_text(outline, mark + 2);
    int tested_index = spec_function_index(spec, tested);
    if (tested_index < 0 || spec->calls[tested_index].is_run) {
        give_up("%s: %s.h has no function %s%s. If it was renamed, rename it here too.", place,
                spec->name, tested, suggestion(tested, &file->functions));
    }
    Prototype prototype = prototype_at(outline, name_at, file->path);
    const char *name = prototype.name;
    if (debug_global_function(&description->drivers, name) == NULL) {
        give_up("%s: the driver %s must be defined here, and must not be static.", place, name);
    }
    CallSpec call = {.name = name,
                     .symbol = format(DRIVER_PREFIX "%s", name),
                     .function = (size_t)tested_index,
                     .driver_source = source_of(file, first, name),
                     .driver_calls = functions_called_by(spec, &file->program, name)};
    if (!set_has(call.driver_calls, call.function)) {
        give_up("%s: the driver %s counts toward %s, but never calls it.", place, name, tested);
    }
    if (spec_call_index(spec, name) >= 0) {
        give_up("%s:%d: %s has two DRIVER marks. Keep the one on its definition.", file->path,
                prototype.line, name);
    }
    if (spec->call_count == spec->function_count + MOST_DRIVERS) {
        give_up("%s:%d: this is past the limit of %d drivers.", file->path, prototype.line,
                MOST_DRIVERS);
    }
    add_callable(description, &description->drivers, prototype, call);
}

/* The object is linked with each student's code, so it must need nothing that a student may lack,
 * and define nothing that a student writes. */
static void check_symbols(const DriversFile *file, Program stubs) {
    FOR_EACH (const Node *node, file->program.nodes) {
        if (node->kind != NODE_OUTSIDE && strings_contain(&file->functions, node->name)) {
            give_up("%s: this file defines %s, which is a function of the assignment. Give the "
                    "driver another name.",
                    file->path, node->name);
        }
        bool is_the_compilers = starts_with(node->name, "_");
        if (node->kind == NODE_OUTSIDE && !is_the_compilers && !is_in_c_library(node->name) &&
            program_find(&stubs, node->name) == NULL) {
            give_up("%s: this file uses %s, which the stubs do not define.\n%s", file->path,
                    node->name, DRIVERS_ADVICE);
        }
    }
}

/* Copies the stubs to `folder`, with one more member at the start of each struct that students
 * define. Returns the names of the structs that were changed. */
static Strings write_padded_stubs(const Description *description, const Lab *lab,
                                  const char *folder) {
    copy_tree(lab->stubs, folder);
    Strings padded = {0};
    FOR_EACH (const char *name, description->students_structs) {
        const CStruct *definition = debug_struct(&description->stubs, name);
        if (definition == NULL || definition->file == NULL || ends_with(definition->file, ".c")) {
            continue; /* code outside the stubs cannot see its members */
        }
        const char *path = format("%s/%s", folder, base_name(definition->file));
        const Outline *file = outline_of_file(path);
        size_t open = opening_brace(file, definition);
        if (open < file->token_count) {
            int end = (int)outline_token_end(file, open);
            write_or_fault(path, format("%.*s char tttgrade_padding[1024]; %s", end, file->text,
                                        file->text + end));
            strings_add(&padded, name);
        }
    }
    return padded;
}

/* The drivers are compiled once, for all students. So none may have a variable of a struct that
 * students define, take its size, or use its members. Such a driver's code changes with the struct.
 */
static void require_any_layout(const Description *description, const Lab *lab,
                               const DriversFile *file) {
    const char *folder = work_file(lab, "padded");
    Strings structs = write_padded_stubs(description, lab, folder);
    if (structs.count == 0) {
        return;
    }
    const char *object = work_file(lab, "drivers-padded.o");
    compile_drivers(lab, student_compiler(file->functions), folder, object);
    Program padded = program_of(object);

    Strings no_stops = {0};
    for (size_t i = description->spec.function_count; i < description->callables.count; i++) {
        const Prototype *driver = &description->callables.items[i].prototype;
        const Node *plain = program_find(&file->program, driver->name);
        if (program_hash(&file->program, plain, &no_stops) !=
            program_hash(&padded, program_find(&padded, driver->name), &no_stops)) {
            give_up("%s:%d: the driver %s depends on the size or the members of struct %s, which "
                    "each student chooses. Use only pointers to it: let a function of the "
                    "assignment allocate it, or give it ample room, as in calloc(1, 65536).",
                    driver->file, driver->line, driver->name, strings_in_words(&structs));
        }
    }
}

void describe_drivers(Description *description, const Lab *lab) {
    const char *path = case_file(lab, "drivers.c");
    if (!exists(path)) {
        return;
    }
    DriversFile file = {path, outline_of_file(path),
                        .functions = spec_code_names(&description->spec)};
    Strings parts = with_included_files(strings_of(path), NULL);
    FOR_EACH (const char *part, parts) {
        items_add(&file.items, outline_of_file(part), part);
    }
    description->spec.driver_includes = library_includes(file.items);

    const char *object = work_file(lab, "drivers.o");
    const char *library = work_file(lab, "drivers.so");
    compile_drivers(lab, student_compiler(file.functions), lab->stubs, object);
    run_tool(compiler_with("-shared -nostdlib %s -o %s", object, library), DRIVERS_ADVICE);
    description->drivers = debug_read(library, (SourceFiles){0});
    file.program = program_of(object);
    check_symbols(&file, program_of(built_file(lab, "stubs.o")));

    for (size_t i = 0; i < file.outline->token_count; i++) {
        if (outline_token_is(file.outline, i, "DRIVER") &&
            outline_token_is(file.outline, i + 1, "(")) {
            add_driver(description, &file, i);
        }
    }
    require_any_layout(description, lab, &file);
}
