/* Reads the lists of functions and variables with libdw when the library is opened, and looks lines
 * up on demand. */
#include "submission/analyse/debug.h"

#include "binary/binary.h"

#include <dwarf.h>
#include <fcntl.h>
#include <unistd.h>

Place debug_declared_at(const Submission *files, Dwarf_Die die) {
    Place place = {0};
    const char *file = dwarf_decl_file(&die);
    if (file != NULL) {
        place.file = submission_file(files, file);
    }
    dwarf_decl_line(&die, &place.line);
    return place;
}

/* The name and place of a variable or function. The name is NULL for what the compiler made up, and
 * for what is only declared. */
static Variable definition_of(const DebugInfo *info, Dwarf_Die *die) {
    const char *name = dwarf_diename(die);
    if (name == NULL || dwarf_hasattr(die, DW_AT_declaration) ||
        dwarf_hasattr(die, DW_AT_artificial)) {
        return (Variable){0};
    }
    return (Variable){printable_line(name), debug_declared_at(info->files, *die),
                      element_of(type_of(*die)).is_const};
}

static void add_locals(DebugInfo *info, Dwarf_Die *scope, DebugFunction *function) {
    Dwarf_Die die;
    for (int end = dwarf_child(scope, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_variable || tag == DW_TAG_subprogram) {
            Variable local = definition_of(info, &die);
            if (local.name && tag == DW_TAG_variable) {
                LIST_ADD(function->variables, local);
            } else if (local.name) {
                LIST_ADD(info->nested, (NestedFunction){local.name, local.place, function->name});
            }
        }
        add_locals(info, &die, function);
    }
}

static void add_function(DebugInfo *info, Dwarf_Die *die) {
    Variable defined = definition_of(info, die);
    DebugFunction function = {defined.name, defined.place, .die = *die};
    if (defined.name && dwarf_lowpc(die, &function.address) == 0) {
        add_locals(info, die, &function);
        LIST_ADD(info->functions, function);
    }
}

static void add_unit(DebugInfo *info, Dwarf_Die *unit) {
    Dwarf_Die die;
    for (int end = dwarf_child(unit, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
        if (dwarf_tag(&die) == DW_TAG_subprogram) {
            add_function(info, &die);
        } else if (dwarf_tag(&die) == DW_TAG_variable) {
            Variable global = definition_of(info, &die);
            if (global.name) {
                LIST_ADD(info->globals, global);
            }
        }
    }
}

DebugInfo debug_open(const char *library, const Submission *files) {
    DebugInfo info = {.descriptor = open(library, O_RDONLY | O_CLOEXEC), .files = files};
    info.dwarf = dwarf_begin(info.descriptor, DWARF_C_READ);
    Dwarf_CU *position = NULL;
    Dwarf_Die unit;
    while (dwarf_get_units(info.dwarf, position, &position, NULL, NULL, &unit, NULL) == 0) {
        add_unit(&info, &unit);
    }
    return info;
}

void debug_close(DebugInfo *info) {
    if (info->dwarf) {
        dwarf_end(info->dwarf);
        close(info->descriptor);
    }
    *info = (DebugInfo){0};
}

/* A static function in another file, or in the drivers, may have the name of a global one. */
const DebugFunction *debug_function(const DebugInfo *info, const char *name) {
    const DebugFunction *found = NULL;
    FOR_EACH (DebugFunction *function, info->functions) {
        if (!equal(function->name, name)) {
            continue;
        }
        if (function->place.file && dwarf_hasattr_integrate(&function->die, DW_AT_external)) {
            return function;
        }
        if (found == NULL || found->place.file == NULL) {
            found = function;
        }
    }
    return found;
}

const DebugFunction *debug_function_at(const DebugInfo *info, uint64_t address) {
    for (size_t i = 0; i < info->functions.count; i++) {
        if (dwarf_haspc(&info->functions.items[i].die, address) == 1) {
            return &info->functions.items[i];
        }
    }
    return NULL;
}

const Variable *debug_global(const DebugInfo *info, const char *name) {
    for (size_t i = 0; i < info->globals.count; i++) {
        if (equal(info->globals.items[i].name, name)) {
            return &info->globals.items[i];
        }
    }
    return NULL;
}

const NestedFunction *debug_nested_function(const DebugInfo *info, const char *name) {
    for (size_t i = 0; i < info->nested.count; i++) {
        if (equal(info->nested.items[i].name, name)) {
            return &info->nested.items[i];
        }
    }
    return NULL;
}

/* It goes by way of the function, because clang writes no table of addresses. */
Place debug_place(const DebugInfo *info, uint64_t address) {
    const DebugFunction *function = debug_function_at(info, address);
    if (function == NULL) {
        return (Place){0};
    }
    Dwarf_Die die = function->die;
    Dwarf_Die unit;
    Dwarf_Line *row = dwarf_getsrc_die(dwarf_diecu(&die, &unit, NULL, NULL), address);
    const char *file = row ? dwarf_linesrc(row, NULL, NULL) : NULL;
    if (file == NULL) {
        return function->place;
    }
    Place place = {submission_file(info->files, file), 0};
    if (place.file == NULL || dwarf_lineno(row, &place.line) != 0 || place.line <= 0) {
        return function->place;
    }
    return place;
}

Place debug_reference_place(const DebugInfo *info, const Node *node, const Reference *reference) {
    const DebugFunction *function = debug_function(info, node->name);
    if (function == NULL) {
        return (Place){0};
    }
    return debug_place(info, function->address + reference->offset);
}
