#include "submission/compile/link.h"

#include "base/base.h"
#include "lab/lab.h"
#include "run/run.h"
#include "submission/compile/unit.h"

#include <string.h>

bool is_supplied(const Build *build, const char *name) {
    if (compile_error_of(build, name) || spec_function_index(build->assignment, name) >= 0) {
        return false;
    }
    /* The compiler's own helpers and the linker's begin with underscores. */
    return is_in_c_library(name) || starts_with(name, "__") ||
           equal(name, "_GLOBAL_OFFSET_TABLE_") || equal(name, "atexit") ||
           equal(name, "tttgrade_fell_off");
}

Strings build_outside_names(const Build *build) {
    const Program *program = &build->program;
    Strings names = {0};
    FOR_EACH (const Node *node, program->nodes) {
        if (node->kind == NODE_OUTSIDE && !strings_contain(&names, node->name) &&
            !program_find(program, node->name)) {
            strings_add(&names, node->name);
        }
    }
    return names;
}

Strings build_undefined_names(const Build *build) {
    Strings outside = build_outside_names(build);
    Strings names = {0};
    for (size_t i = 0; i < outside.count; i++) {
        if (!is_supplied(build, outside.items[i])) {
            strings_add(&names, outside.items[i]);
        }
    }
    return names;
}

/* The path of the drivers' object for that checker, or NULL if the assignment has no drivers. */
static const char *drivers_object(const AssignmentSpec *assignment, Checker checker) {
    const char *sanitized = lab_file(assignment->name, "drivers-sanitizers.o");
    const char *plain = lab_file(assignment->name, "drivers.o");
    if (checker == CHECKER_SANITIZERS && exists(sanitized)) {
        return sanitized;
    }
    return exists(plain) ? plain : NULL;
}

FunctionSet called_by_drivers(const AssignmentSpec *assignment) {
    FunctionSet called = 0;
    for (size_t i = assignment->function_count; i < assignment->call_count; i++) {
        called |= assignment->calls[i].driver_calls;
        called |= FUNCTION_BIT(assignment->calls[i].function);
    }
    return called;
}

/* The path, within the workspace, of a file in the build's folder. */
static const char *in_folder(const Build *build, const char *name) {
    return format("%s/%s", build->folder, name);
}

static const char *copy_of_drivers(const Build *build, Checker checker) {
    return in_folder(build, checker == CHECKER_SANITIZERS ? "drivers-sanitizers.o" : "drivers.o");
}

static void write_exports(const Build *build) {
    const AssignmentSpec *assignment = build->assignment;
    Text script = {0};
    text_add(&script, "{ global:");
    for (size_t i = 0; i < assignment->function_count; i++) {
        text_add(&script, " \"%s\";", assignment->functions[i].name);
    }
    for (size_t i = 0; i < assignment->call_count; i++) {
        const char *symbol = assignment->calls[i].symbol;
        if (symbol != NULL && spec_function_index(assignment, symbol) < 0) {
            text_add(&script, " \"%s\";", symbol);
        }
    }
    text_add(&script, " local: *; };\n");
    workspace_write(in_folder(build, "exports"), script.bytes, script.size);
}

/* The loader looks for a replaceable name in the C library before the student's. So a function of
 * the assignment that is called `index` or `strlen` must not be replaceable. */
static void write_replaceable(const Build *build) {
    const AssignmentSpec *assignment = build->assignment;
    Text list = {0};
    text_add(&list, "{ tttgrade_start;"); /* the list may not be empty */
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (!is_in_c_library(assignment->functions[i].name)) {
            text_add(&list, " \"%s\";", assignment->functions[i].name);
        }
    }
    text_add(&list, " };\n");
    workspace_write(in_folder(build, "replaceable"), list.bytes, list.size);
}

/* The linker runs in the sandbox, so all that it reads must be in the workspace. */
static void write_link_inputs(const Build *build) {
    write_exports(build);
    write_replaceable(build);
    workspace_copy(in_folder(build, "student_init.o"), runtime_path("student_init.o"));
    for (Checker checker = CHECKER_NATIVE; checker <= CHECKER_SANITIZERS; checker++) {
        const char *drivers = drivers_object(build->assignment, checker);
        if (drivers != NULL) {
            workspace_copy(copy_of_drivers(build, checker), drivers);
        }
    }
}

static Strings absent_name_flags(const Build *build) {
    Strings names = build_undefined_names(build);
    for (size_t i = 0; i < build->assignment->function_count; i++) {
        const char *name = build->assignment->functions[i].name;
        if (!program_find(&build->program, name) && !strings_contain(&names, name)) {
            strings_add(&names, name);
        }
    }
    Strings flags = {0};
    for (size_t i = 0; i < names.count; i++) {
        if (strpbrk(names.items[i], ",=\"@ ") == NULL) {
            strings_add(&flags, format("-Wl,--defsym=\"%s\"=tttgrade_absent", names.items[i]));
        }
    }
    return flags;
}

static Strings link_arguments(const Build *build, const char *folder, Strings objects,
                              Checker checker) {
    Strings arguments = compiler_flags("link");
    strings_add(&arguments, "-Wl,-init=tttgrade_start,--allow-multiple-definition");
    strings_add(&arguments, format("-Wl,--version-script=%s", in_folder(build, "exports")));
    strings_add(&arguments, format("-Wl,--dynamic-list=%s", in_folder(build, "replaceable")));
    if (build->program.runs_its_stack) {
        strings_add(&arguments, "-Wl,-z,execstack");
    }
    strings_add(&arguments, format("-o%s/%s", folder, checker_library(checker)));
    strings_add(&arguments, in_folder(build, "student_init.o"));
    if (drivers_object(build->assignment, checker) != NULL) {
        strings_add(&arguments, copy_of_drivers(build, checker));
    }
    for (size_t i = 0; i < build->bridged.count; i++) {
        strings_add(&arguments, format("-Wl,--wrap=%s", build->bridged.items[i]));
    }
    if (build->bridged.count > 0) {
        strings_add(&arguments, in_folder(build, "bridges.o"));
    }
    strings_add_all(&arguments, objects);
    strings_add_all(&arguments, absent_name_flags(build));
    strings_add(&arguments, "-lgcc");
    return arguments;
}

static Strings own_link_arguments(const Build *build, Checker checker) {
    Strings objects = {0};
    for (size_t i = 0; i < build->unit_count; i++) {
        strings_add(&objects, in_folder(build, unit_object_name(build, &build->units[i], checker)));
    }
    return link_arguments(build, build->folder, objects, checker);
}

bool link_libraries(const Build *build) {
    write_link_inputs(build);
    Strings plain = own_link_arguments(build, CHECKER_NATIVE);
    if (!build->is_sanitized) {
        return compiler_run(".", &plain, &build->files).worked;
    }
    Strings sanitized = own_link_arguments(build, CHECKER_SANITIZERS);
    Compiling linking_plain = compiler_start(".", &plain);
    Compiling linking_sanitized = compiler_start(".", &sanitized);
    bool has_plain = compiler_finish(linking_plain, &build->files).worked;
    bool has_sanitized = compiler_finish(linking_sanitized, &build->files).worked;
    return has_plain && has_sanitized;
}

bool link_with_bridges(Build *build, Strings functions, const char *source) {
    workspace_write(in_folder(build, "bridges.c"), source, strlen(source));
    Strings arguments = compiler_flags("student");
    strings_add_all(&arguments, strings_split("-w -g0 -c bridges.c", " "));
    build->bridged = functions;
    return compiler_run(build->folder, &arguments, &build->files).worked && link_libraries(build);
}

Compiled link_other_objects(const Build *build, const char *folder, Strings objects,
                            Checker checker) {
    Strings arguments = link_arguments(build, folder, objects, checker);
    return compiler_finish(compiler_start(".", &arguments), &build->files);
}
