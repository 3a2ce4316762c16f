#include "submission/debug.h"

#include <dwarf.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* Empty for what the compiler made up, and for what is only declared. */
static Variable named(const DebugInfo *info, Dwarf_Die *die) {
    const char *name = dwarf_diename(die), *file = dwarf_decl_file(die);
    if (name == NULL || dwarf_hasattr(die, DW_AT_declaration) ||
        dwarf_hasattr(die, DW_AT_artificial)) {
        return (Variable){0};
    }
    Variable variable = {
        printable_line(name), {file ? submission_file(info->files, file) : NULL, 0}, false};
    Dwarf_Attribute attribute;
    Dwarf_Die type;
    if (dwarf_formref_die(dwarf_attr(die, DW_AT_type, &attribute), &type)) {
        variable.is_const = dwarf_tag(&type) == DW_TAG_const_type;
    }
    dwarf_decl_line(die, &variable.place.line);
    return variable;
}

static void add_locals(const DebugInfo *info, Dwarf_Die *scope, DebugFunction *function) {
    Dwarf_Die die;
    for (int end = dwarf_child(scope, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
        Variable variable = dwarf_tag(&die) == DW_TAG_variable ? named(info, &die) : (Variable){0};
        if (variable.name) {
            APPEND(function->variables, function->variable_count, variable);
        }
        add_locals(info, &die, function);
    }
}

static void add_unit(DebugInfo *info, Dwarf_Die *unit) {
    Dwarf_Die die;
    for (int end = dwarf_child(unit, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        Variable entry =
            tag == DW_TAG_variable || tag == DW_TAG_subprogram ? named(info, &die) : (Variable){0};
        DebugFunction function = {entry.name, entry.place, .die = die};
        if (entry.name && tag == DW_TAG_variable) {
            APPEND(info->globals, info->global_count, entry);
        } else if (entry.name && dwarf_lowpc(&die, &function.address) == 0) {
            add_locals(info, &die, &function);
            APPEND(info->functions, info->function_count, function);
        }
    }
}

DebugInfo debug_open(const char *library, const Submission *files) {
    DebugInfo info = {.descriptor = open(library, O_RDONLY | O_CLOEXEC), .files = files};
    info.dwarf = dwarf_begin(info.descriptor, DWARF_C_READ);
    Dwarf_Die unit;
    for (Dwarf_CU *at = NULL; dwarf_get_units(info.dwarf, at, &at, NULL, NULL, &unit, NULL) == 0;) {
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

const DebugFunction *debug_function(const DebugInfo *info, const char *name) {
    for (size_t i = 0; i < info->function_count; i++) {
        if (equal(info->functions[i].name, name)) {
            return &info->functions[i];
        }
    }
    return NULL;
}

const Variable *debug_global(const DebugInfo *info, const char *name) {
    for (size_t i = 0; i < info->global_count; i++) {
        if (equal(info->globals[i].name, name)) {
            return &info->globals[i];
        }
    }
    return NULL;
}

const DebugFunction *debug_function_at(const DebugInfo *info, uint64_t address) {
    for (size_t i = 0; i < info->function_count; i++) {
        if (dwarf_haspc(&info->functions[i].die, address) == 1) {
            return &info->functions[i];
        }
    }
    return NULL;
}

/* By way of the function, because clang writes no table of addresses. */
Place debug_place(const DebugInfo *info, uint64_t address) {
    const DebugFunction *function = debug_function_at(info, address);
    if (function == NULL) {
        return (Place){0};
    }
    Dwarf_Die die = function->die, unit;
    Dwarf_Line *row = dwarf_getsrc_die(dwarf_diecu(&die, &unit, NULL, NULL), address);
    const char *file = row ? dwarf_linesrc(row, NULL, NULL) : NULL;
    Place place = {file ? submission_file(info->files, file) : NULL, 0};
    return place.file && dwarf_lineno(row, &place.line) == 0 && place.line > 0 ? place
                                                                               : function->place;
}
