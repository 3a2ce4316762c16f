/* Reads the header's functions from the compiled stubs. Compiles drivers.c against the stubs'
 * header, finds the DRIVER marks in its text, and reads what each driver calls from its object. */
#include "author/describe/interface.h"

#include "assemble/assemble.h"
#include "author/describe/own_structs.h"
#include "author/items.h"
#include "base/base.h"
#include "binary/binary.h"

#include <string.h>

enum { MOST_DRIVERS = 1000 };

typedef struct {
    const char *path;
    Outline outline;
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

/* The text from that token to the brace that closes the next body. */
static const char *text_of_definition(const Outline *outline, size_t first) {
    size_t last = outline_partner(outline, next_token(outline, first, "{"));
    size_t start = outline->tokens[first].at;
    size_t end = last < outline->token_count ? outline->tokens[last].at + 1 : outline->size;
    return copy_of(outline->text + start, end - start);
}

/* The driver's text, after that of the helpers, constants and types which it uses. */
static const char *source_of(const DriversFile *file, size_t first_token, const char *name) {
    Items items = file->items;
    for (size_t i = 0; i < items.count; i++) {
        items.items[i].is_used = false;
    }
    items_mark_used(&items, strings_of(name));
    Text source = {0};
    FOR_EACH (const Item *item, items) {
        if (item->is_used && !strings_contain(&item->names, name)) {
            text_add(&source, "%s\n\n", item_text(item));
        }
    }
    text_add(&source, "%s", text_of_definition(&file->outline, first_token));
    return text_string(&source);
}

/* Returns the lines by which the drivers include the C library. */
static const char *read_items(DriversFile *file) {
    Strings paths = with_included_files(strings_of(file->path), NULL);
    for (size_t i = 0; i < paths.count; i++) {
        items_add(&file->items, outline_of_file(paths.items[i]));
    }
    Text includes = {0};
    FOR_EACH (const Item *item, file->items) {
        const char *text = item_text(item);
        if (item->kind == ITEM_MACRO && item->names.count == 0 && strstr(text, "include") &&
            strchr(text, '<') != NULL) {
            text_add(&includes, "%s\n", text);
        }
    }
    return text_string(&includes);
}

static FunctionSet functions_in(const DriversFile *file, Reach reach) {
    FunctionSet set = 0;
    for (size_t n = 0; n < reach.count; n++) {
        for (size_t i = 0; i < file->functions.count; i++) {
            if (equal(reach.items[n]->name, file->functions.items[i])) {
                set |= FUNCTION_BIT(i);
            }
        }
    }
    return set;
}

static size_t function_of_mark(const Interface *interface, const DriversFile *file, size_t mark) {
    const char *name = outline_token_text(&file->outline, mark + 2);
    for (size_t i = 0; i < file->functions.count; i++) {
        if (equal(file->functions.items[i], name)) {
            return i;
        }
    }
    give_up("%s:%d: %s.h has no function %s%s. If it was renamed, rename it here too.", file->path,
            file->outline.tokens[mark].line, interface->name, name,
            suggestion(name, &file->functions));
}

/* `mark` is the first token of: DRIVER ( function ) type name ( */
static Callable read_driver(const Interface *interface, const DriversFile *file, size_t mark) {
    const Outline *outline = &file->outline;
    int line = outline->tokens[mark].line;
    size_t first = mark + 4;
    size_t name = next_token(outline, first, "(") - 1;
    if (!outline_token_is(outline, mark + 3, ")") || name < first) {
        give_up("%s:%d: write DRIVER(function) and then the driver's definition.", file->path,
                line);
    }
    Callable driver = {.prototype = prototype_at(outline, name, file->path),
                       .counts_toward = function_of_mark(interface, file, mark)};
    driver.function = debug_global_function(&interface->drivers, driver.prototype.name);
    if (driver.function == NULL) {
        give_up("%s:%d: the driver %s must be defined here, and must not be static.", file->path,
                line, driver.prototype.name);
    }

    const Node *node = program_find(&file->program, driver.prototype.name);
    Reach reach = program_reach(&file->program, node, &(Strings){0});
    driver.driver_source = source_of(file, first, driver.prototype.name);
    driver.driver_calls = functions_in(file, reach);
    if (!set_has(driver.driver_calls, driver.counts_toward)) {
        give_up("%s:%d: the driver %s counts toward %s, but never calls it.", file->path, line,
                driver.prototype.name, file->functions.items[driver.counts_toward]);
    }
    return driver;
}

static void add_drivers(Interface *interface, const DriversFile *file) {
    const Outline *outline = &file->outline;
    Strings names = {0};
    for (size_t i = 0; i < outline->token_count; i++) {
        if (!outline_token_is(outline, i, "DRIVER") || !outline_token_is(outline, i + 1, "(")) {
            continue;
        }
        Callable driver = read_driver(interface, file, i);
        int line = driver.prototype.line;
        if (strings_contain(&names, driver.prototype.name)) {
            give_up("%s:%d: %s has two DRIVER marks. Keep the one on its definition.", file->path,
                    line, driver.prototype.name);
        }
        if (names.count == MOST_DRIVERS) {
            give_up("%s:%d: this is past the limit of %d drivers.", file->path, line, MOST_DRIVERS);
        }
        strings_add(&names, driver.prototype.name);
        LIST_ADD(interface->callables, driver);
    }
}

/* The object is linked with each student's code, so it must need nothing that a student may lack,
 * and define nothing that a student writes. */
static void check_symbols(const DriversFile *file, const Program *stubs) {
    const Program *program = &file->program;
    FOR_EACH (const Node *node, program->nodes) {
        if (node->kind != NODE_OUTSIDE && strings_contain(&file->functions, node->name)) {
            give_up("%s: this file defines %s, which is a function of the assignment. Give the "
                    "driver another name.",
                    file->path, node->name);
        }
        bool is_the_compilers = starts_with(node->name, "_");
        if (node->kind == NODE_OUTSIDE && !is_the_compilers && !is_in_c_library(node->name) &&
            program_find(stubs, node->name) == NULL) {
            give_up("%s: this file uses %s, which the stubs do not define.\n%s", file->path,
                    node->name, DRIVERS_ADVICE);
        }
    }
}

/* The drivers are compiled once, for all students. So none may have a variable of a struct that
 * students define, take its size, or use its members. Such a driver's code changes with the struct.
 */
static void require_any_layout(const Interface *interface, const Lab *lab,
                               const DriversFile *file) {
    const char *folder = work_file(lab, "padded");
    Strings structs =
        write_padded_stubs(lab, &interface->stubs, &interface->facts.students_structs, folder);
    if (structs.count == 0) {
        return;
    }
    const char *object = work_file(lab, "drivers-padded.o");
    compile_drivers(lab, student_compiler(&file->functions), folder, object);
    Program padded = {0};
    program_add(&padded, object);

    Strings no_stops = {0};
    for (size_t i = interface->function_count; i < interface->callables.count; i++) {
        const Prototype *driver = &interface->callables.items[i].prototype;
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

static void read_drivers(Interface *interface, const Lab *lab, const Strings *functions) {
    DriversFile file = {.path = format("%s/drivers.c", lab->cases), .functions = *functions};
    if (!exists(file.path)) {
        return;
    }
    file.outline = *outline_of_file(file.path);
    interface->driver_includes = read_items(&file);

    const char *object = work_file(lab, "drivers.o");
    compile_drivers(lab, student_compiler(functions), lab->stubs, object);
    Strings link = compiler_with("-shared -nostdlib");
    add_arguments(&link, object, "-o", work_file(lab, "drivers.so"), NULL);
    run_tool(link, DRIVERS_ADVICE);

    interface->drivers = debug_read(work_file(lab, "drivers.so"), (SourceFiles){0});
    program_add(&file.program, object);
    Program stubs = {0};
    program_add(&stubs, built_file(lab, "stubs.o"));
    check_symbols(&file, &stubs);
    add_drivers(interface, &file);
    require_any_layout(interface, lab, &file);
}

void interface_add_callables(Interface *interface, const Lab *lab, const Prototypes *header) {
    interface->function_count = header->count;
    for (size_t i = 0; i < header->count; i++) {
        const Prototype *prototype = &header->items[i];
        Callable callable = {.function = debug_global_function(&interface->stubs, prototype->name),
                             .prototype = *prototype,
                             .counts_toward = i};
        LIST_ADD(interface->callables, callable);
    }
    Strings functions = prototype_names(header);
    read_drivers(interface, lab, &functions);
}
