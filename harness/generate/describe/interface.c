/* Reads the header's functions from the compiled stubs. Compiles drivers.c against the stubs'
 * header, finds the DRIVER marks in its text, and reads what each driver calls from its object. */
#include "generate/describe/interface.h"

#include "base/files.h"
#include "compile/program.h"
#include "generate/describe/own_structs.h"
#include "generate/describe/prepare.h"

#include <stdio.h>

enum { MOST_DRIVERS = 1000 };

static const char ADVICE[] = "drivers.c is compiled with the header that students get, so it can "
                             "use only what that header declares.";

typedef struct {
    const char *path;
    Outline outline;
    Program program;
    Strings functions; /* of the header */
} DriversFile;

static Strings student_functions(const Lab *lab) {
    Text text = read_or_fault(format("%s.student", lab->stubs));
    return strings_split(text_string(&text), "\n"); /* its first line is a comment, and no name */
}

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

/* The driver's text, after that of the helpers which it uses. */
static const char *source_of(const DriversFile *file, size_t first_token, Reach reach) {
    Strings helpers = {0};
    for (size_t i = 1; i < reach.count; i++) {
        if (reach.nodes[i]->kind == NODE_FUNCTION) {
            strings_add(&helpers, reach.nodes[i]->name);
        }
    }
    const Outline *outline = &file->outline;
    Text source = {0};
    for (size_t i = 0; i < outline->definition_count; i++) {
        const Definition *helper = &outline->definitions[i];
        if (strings_contain(&helpers, helper->name)) {
            text_add_bytes(&source, outline->text + helper->start, helper->end - helper->start);
            text_add(&source, "\n\n");
        }
    }
    text_add(&source, "%s", text_of_definition(outline, first_token));
    return text_string(&source);
}

static FunctionSet functions_in(const DriversFile *file, Reach reach) {
    FunctionSet set = 0;
    for (size_t n = 0; n < reach.count; n++) {
        for (size_t i = 0; i < file->functions.count; i++) {
            if (equal(reach.nodes[n]->name, file->functions.items[i])) {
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
    driver.function = library_function(&interface->drivers, driver.prototype.name);
    if (driver.function == NULL) {
        give_up("%s:%d: the driver %s must be defined here, and must not be static.", file->path,
                line, driver.prototype.name);
    }

    const Node *node = program_find(&file->program, driver.prototype.name);
    Reach reach = program_reach(&file->program, node, &(Strings){0});
    driver.driver_source = source_of(file, first, reach);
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
        APPEND(interface->callables, interface->callable_count, driver);
    }
}

/* The object is linked with each student's code, so it must need nothing that a student may lack,
 * and define nothing that a student writes. */
static void check_symbols(const DriversFile *file, const Program *stubs) {
    const Program *program = &file->program;
    for (const Node *node = program->nodes; node < program->nodes + program->count; node++) {
        if (node->kind != NODE_OUTSIDE && strings_contain(&file->functions, node->name)) {
            give_up("%s: this file defines %s, which is a function of the assignment. Give the "
                    "driver another name.",
                    file->path, node->name);
        }
        bool is_the_compilers = starts_with(node->name, "_");
        if (node->kind == NODE_OUTSIDE && !is_the_compilers && !is_in_c_library(node->name) &&
            program_find(stubs, node->name) == NULL) {
            give_up("%s: this file uses %s, which the stubs do not define.\n%s", file->path,
                    node->name, ADVICE);
        }
    }
}

/* Compiles drivers.c with the headers in that folder. */
static void compile_drivers(const DriversFile *file, Strings compiler, const char *headers,
                            const char *object) {
    Strings command = {0};
    strings_add_all(&command, compiler);
    add_arguments(&command, "-Werror=implicit-function-declaration", "-iquote", headers, "-iquote",
                  "harness/contract", "-include", "harness/contract/cases.h", NULL);
    Strings sources = {0};
    strings_add(&sources, file->path);
    compile_into(object, command, sources, ADVICE);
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
    compile_drivers(file, student_compiler(lab, &file->functions), folder, object);
    Program padded = {0};
    program_add(&padded, object);

    Strings no_stops = {0};
    for (size_t i = interface->function_count; i < interface->callable_count; i++) {
        const Prototype *driver = &interface->callables[i].prototype;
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

/* Copies the object for the grader. Only the drivers stay global, under names of their own. */
static void publish(const Interface *interface, const char *object, const char *copy) {
    Strings command = command_of("objcopy --wildcard --keep-global-symbol " DRIVER_PREFIX "*");
    for (size_t i = interface->function_count; i < interface->callable_count; i++) {
        const char *name = interface->callables[i].function->name;
        add_arguments(&command, "--redefine-sym", format("%s=" DRIVER_PREFIX "%s", name, name),
                      NULL);
    }
    make_folders(folder_of(copy));
    add_arguments(&command, object, copy, NULL);
    run_tool(command, "objcopy could not rename the drivers.");
}

static void read_drivers(Interface *interface, const Lab *lab, const Strings *functions) {
    const char *plain_copy = format("%s/drivers/%s.o", lab->runtime, lab->name);
    const char *sanitized_copy = format("%s/drivers/%s-sanitizers.o", lab->runtime, lab->name);
    remove(plain_copy);
    remove(sanitized_copy);
    DriversFile file = {.path = format("%s/drivers.c", lab->cases), .functions = *functions};
    Text raw = {0};
    if (!read_file(file.path, &raw)) {
        return;
    }
    Text text = decode_text(text_string(&raw), raw.size);
    file.outline = outline_of(text_string(&text), text.size);

    Strings compiler = student_compiler(lab, functions);
    const char *object = work_file(lab, "drivers.o");
    compile_drivers(&file, compiler, lab->stubs, object);
    Strings link = compiler_with("-shared -nostdlib");
    add_arguments(&link, object, "-o", work_file(lab, "drivers.so"), NULL);
    run_tool(link, ADVICE);

    interface->drivers = library_read(work_file(lab, "drivers.so"));
    program_add(&file.program, object);
    Program stubs = {0};
    program_add(&stubs, format("%s.o", lab->stubs));
    check_symbols(&file, &stubs);
    add_drivers(interface, &file);
    require_any_layout(interface, lab, &file);
    publish(interface, object, plain_copy);

    const char *sanitized = work_file(lab, "drivers-sanitizers.o");
    add_flags_file(&compiler, lab, "sanitizers");
    compile_drivers(&file, compiler, lab->stubs, sanitized);
    publish(interface, sanitized, sanitized_copy);
}

Interface interface_read(const Lab *lab) {
    Prototypes header = lab_prototypes(lab);
    Interface interface = {
        .name = lab->name,
        .function_count = header.count,
        .student_functions = student_functions(lab),
        .stubs = library_read(format("%s.so", lab->stubs)),
        .facts = facts_read(facts_path(lab)),
    };
    for (size_t i = 0; i < header.count; i++) {
        Callable callable = {.function = library_function(&interface.stubs, header.items[i].name),
                             .prototype = header.items[i],
                             .counts_toward = i};
        APPEND(interface.callables, interface.callable_count, callable);
    }
    Strings functions = prototype_names(&header);
    read_drivers(&interface, lab, &functions);
    return interface;
}
