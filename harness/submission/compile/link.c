/* Links a build's objects, and the assignment's drivers, into the library that the probe loads.
 *
 * The library exports only the assignment's functions and drivers, so only those functions can be
 * replaced by a stand-in. Each name that nothing defines is given a definition that reports itself
 * when it is called, so that the rest of the library can load.
 *
 * start_link makes every library: the build's own, with or without bridges, and its variants. */
#include "run/run.h"
#include "submission/internal.h"

#include <string.h>

typedef LIST(const ChangedFile) ChangedFiles;

bool is_supplied(const Build *build, const char *name) {
    if (compile_error_of(build, name) || is_graded(build, name)) {
        return false;
    }
    /* The compiler's own helpers and the linker's begin with underscores. */
    return is_in_c_library(name) || starts_with(name, "__") ||
           is_among(name, "_GLOBAL_OFFSET_TABLE_ atexit tttgrade_fell_off");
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
    FOR_EACH (const char *name, outside) {
        if (!is_supplied(build, name)) {
            strings_add(&names, name);
        }
    }
    return names;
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

static void write_in_folder(const Build *build, const char *name, const char *text) {
    workspace_write(in_folder(build, name), text, strlen(text));
}

/* The name of the drivers' object for that checker, or NULL if the assignment has no drivers. */
static const char *drivers_object(const Build *build, Checker checker) {
    const char *lab = build->assignment->name;
    if (checker == CHECKER_SANITIZERS && exists(lab_file(lab, "drivers-sanitizers.o"))) {
        return "drivers-sanitizers.o";
    }
    return exists(lab_file(lab, "drivers.o")) ? "drivers.o" : NULL;
}

/* The linker runs in the sandbox, so all that it reads must be in the workspace. */
static void write_link_inputs(const Build *build) {
    Text exports = {0};
    Text replaceable = {0};
    text_add(&replaceable, "tttgrade_start;"); /* the list may not be empty */
    FOR_EACH (const char *name, build->graded) {
        text_add(&exports, " \"%s\";", name);
        /* The loader looks for a replaceable name in the C library before the student's. So a
         * function of the assignment that is called `index` or `strlen` must not be replaceable. */
        if (!is_in_c_library(name) && !equal(name, "main")) {
            text_add(&replaceable, " \"%s\";", name);
        }
    }
    for (size_t i = build->assignment->function_count; i < build->assignment->call_count; i++) {
        text_add(&exports, " \"%s\";", build->assignment->calls[i].symbol);
    }
    write_in_folder(build, "exports", format("{ global:%s local: *; };\n", text_string(&exports)));
    write_in_folder(build, "replaceable", format("{ %s };\n", replaceable.bytes));

    workspace_copy(in_folder(build, "student_init.o"), runtime_path("student_init.o"));
    for (Checker checker = CHECKER_NATIVE; checker <= CHECKER_SANITIZERS; checker++) {
        const char *drivers = drivers_object(build, checker);
        if (drivers != NULL) {
            workspace_copy(in_folder(build, drivers), lab_file(build->assignment->name, drivers));
        }
    }
}

static void define_absent_names(const Build *build, Strings *arguments) {
    Strings names = build_undefined_names(build);
    FOR_EACH (const char *name, build->graded) {
        if (!program_find(&build->program, name) && !strings_contain(&names, name)) {
            strings_add(&names, name);
        }
    }
    FOR_EACH (const char *name, names) {
        if (strpbrk(name, ",=\"@ ") == NULL) {
            strings_add(arguments, format("-Wl,--defsym=\"%s\"=tttgrade_absent", name));
        }
    }
}

/* A changed file that is no unit is included by one, and any unit may be that one. */
static bool is_changed(const Build *build, const Unit *unit, ChangedFiles changes) {
    FOR_EACH (const ChangedFile *change, changes) {
        if (change->file == unit->file || !is_unit(build, change->file)) {
            return true;
        }
    }
    return false;
}

/* The flags send calls of the C library to the probe. A `getline` or `remove` of the student's own,
 * or of the assignment's, must still be reached from another file. */
static Strings link_flags(const Build *build) {
    static const char WRAP[] = "-Wl,--wrap=";
    Strings all = compiler_flags("link");
    Strings flags = {0};
    FOR_EACH (const char *flag, all) {
        const char *name = starts_with(flag, WRAP) ? flag + strlen(WRAP) : "";
        if (!is_graded(build, name) && program_find(&build->program, name) == NULL) {
            strings_add(&flags, flag);
        }
    }
    return flags;
}

/* The library goes into `folder`, which holds the objects of the changed units. The others are the
 * build's own. */
static Compiling start_link(const Build *build, const char *folder, ChangedFiles changes,
                            Checker checker, Sharing sharing) {
    Strings arguments = link_flags(build);
    strings_add(&arguments, "-Wl,-init=tttgrade_start,--allow-multiple-definition");
    strings_add(&arguments, format("-Wl,--version-script=%s", in_folder(build, "exports")));
    strings_add(&arguments, format("-Wl,--dynamic-list=%s", in_folder(build, "replaceable")));
    if (build->program.runs_its_stack) {
        strings_add(&arguments, "-Wl,-z,execstack");
    }
    strings_add(&arguments, format("-o%s/%s", folder, checker_library(checker)));
    strings_add(&arguments, in_folder(build, "student_init.o"));
    const char *drivers = drivers_object(build, checker);
    if (drivers != NULL) {
        strings_add(&arguments, in_folder(build, drivers));
    }
    FOR_EACH (const char *name, build->bridged) {
        strings_add(&arguments, format("-Wl,--wrap=%s", name));
    }
    if (build->bridged.count > 0) {
        strings_add(&arguments, in_folder(build, "bridges.o"));
    }
    for (size_t i = 0; i < build->unit_count; i++) {
        const Unit *unit = &build->units[i];
        const char *home = is_changed(build, unit, changes) ? folder : build->folder;
        strings_add(&arguments, format("%s/%s", home, unit_object_name(build, unit, checker)));
    }
    define_absent_names(build, &arguments);
    strings_add(&arguments, "-lgcc");
    return compiler_start(".", &arguments, &build->files, sharing);
}

bool link_libraries(const Build *build) {
    write_link_inputs(build);
    ChangedFiles none = {0};
    Sharing sharing = build->is_sanitized ? ONE_OF_TWO : RUNS_ALONE;
    Compiling plain = start_link(build, build->folder, none, CHECKER_NATIVE, sharing);
    bool has_sanitized =
        !build->is_sanitized ||
        compiler_finish(start_link(build, build->folder, none, CHECKER_SANITIZERS, sharing)).worked;
    return compiler_finish(plain).worked && has_sanitized;
}

Compiled build_variant(const Build *build, const char *folder, const ChangedFile *files,
                       size_t count, Checker checker) {
    ChangedFiles changes = {files, count};
    Outline *texts = build_snapshot(build);
    FOR_EACH (const ChangedFile *change, changes) {
        texts[change->file - build->files.files.items] =
            (Outline){.text = change->text.bytes, .size = change->text.size};
    }
    build_write_sources(build, folder, texts);
    for (size_t i = 0; i < build->unit_count; i++) {
        const Unit *unit = &build->units[i];
        if (is_changed(build, unit, changes)) {
            Compiled compiled = compiler_finish(unit_start(build, unit, checker, folder, "-w -g0"));
            if (!compiled.worked) {
                return compiled;
            }
        }
    }
    return compiler_finish(start_link(build, folder, changes, checker, ONE_OF_TWO));
}

/* ---- Bridges ----
 * The drivers are compiled against the assignment's header. Where a student's function has other
 * number types, such as `long` for `int`, they call it through a bridge that converts the values.
 */

/* A type that is passed in the same way, and needs no header. NULL if there is none. */
static const char *plain_spelling(const CType *type) {
    switch (type->kind) {
    case C_VOID: return "void";
    case C_BOOL: return "_Bool";
    case C_POINTER: return "void *";
    case C_REAL: return type->own_name;
    case C_CHAR:
    case C_INTEGER:
    case C_ENUM: return format("__%sINT%zu_TYPE__", type->is_signed ? "" : "U", 8 * type->size);
    default: return NULL;
    }
}

/* The head of a function with these types and that name, whose parameters are p0, p1 and so on.
 * NULL if a type has no plain spelling. */
static const char *plain_head(const CFunction *function, const char *name) {
    const char *result = plain_spelling(function->result);
    if (result == NULL) {
        return NULL;
    }
    Text head = {0};
    text_add(&head, "%s %s(", result, name);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const char *type = plain_spelling(function->parameters.items[i].type);
        if (type == NULL) {
            return NULL;
        }
        text_add(&head, "%s%s p%zu", i > 0 ? ", " : "", type, i);
    }
    text_add(&head, ")");
    return head.bytes;
}

/* Adds the C source of __wrap_NAME, which has the expected types and calls the function with its
 * own. Returns false if the types need no converting, or if a struct is passed by value. */
static bool write_bridge(Text *source, const CFunction *expected, const CFunction *found) {
    const char *real_name = format("__real_%s", expected->name);
    const char *expected_head = plain_head(expected, real_name);
    const char *found_head = plain_head(found, real_name);
    if (expected_head == NULL || found_head == NULL || equal(expected_head, found_head)) {
        return false;
    }
    bool has_result = expected->result->kind != C_VOID;
    text_add(source, "%s;\n", found_head);
    text_add(source, "%s { %s%s(", plain_head(expected, format("__wrap_%s", expected->name)),
             has_result ? "return " : "", real_name);
    for (size_t i = 0; i < expected->parameters.count; i++) {
        text_add(source, "%sp%zu", i > 0 ? ", " : "", i);
    }
    text_add(source, "); }\n");
    return true;
}

bool add_bridges(Build *build, FunctionSet runnable, const DebugInfo *expected,
                 const DebugInfo *found) {
    const AssignmentSpec *assignment = build->assignment;
    Strings called = spec_function_names(assignment, runnable & called_by_drivers(assignment));
    Text source = {0};
    FOR_EACH (const char *name, called) {
        if (write_bridge(&source, debug_function(expected, name), debug_function(found, name))) {
            strings_add(&build->bridged, name);
        }
    }
    if (build->bridged.count == 0) {
        return false;
    }
    write_in_folder(build, "bridges.c", source.bytes);
    Strings arguments = compiler_flags("student");
    add_words(&arguments, "-w -g0 -c bridges.c");
    if (!compiler_run(build->folder, &arguments, &build->files).worked || !link_libraries(build)) {
        fault("cannot link the drivers of %s with %s", assignment->name,
              strings_in_words(&build->bridged));
    }
    return true;
}
