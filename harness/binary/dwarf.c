/* Copies a library's debug information out of libdw. A student's assembly can write any entries, so
 * each type is read once, and only to a fixed depth. */
#include "binary/binary.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <unistd.h>

enum { DEEPEST_TYPE = 256 }; /* typedefs, qualifiers, pointers and arrays, one behind the other */

typedef LIST(Dwarf_Die) Entries;

typedef struct {
    DebugInfo info;
    SourceFiles files;
    Map types;              /* by their entries' offsets */
    Entries struct_entries; /* one for each of info.structs */
    int depth;
} DwarfReader;

static const CType VOID = {C_VOID, "void", "", .first_name = "void"};
static const CType UNREADABLE = {C_OTHER, NULL, "", .first_name = ""};

static Entries children_of(Dwarf_Die *parent, int tag) {
    Entries children = {0};
    Dwarf_Die child;
    for (int end = dwarf_child(parent, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
        if (dwarf_tag(&child) == tag) {
            LIST_ADD(children, child);
        }
    }
    return children;
}

/* NULL if it has none. */
static const char *name_of(Dwarf_Die *entry) {
    const char *name = dwarf_diename(entry);
    return name != NULL ? printable_line(name) : NULL;
}

/* 0 if the entry lacks that attribute. A negative number comes back whole as an int64_t. */
static size_t number_of(Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &number);
    return number;
}

static Place place_of(const DwarfReader *reader, Dwarf_Die *entry) {
    Place place = {0};
    const char *path = dwarf_decl_file(entry);
    if (path != NULL) {
        place.file = source_file_at(reader->files, path);
    }
    dwarf_decl_line(entry, &place.line);
    return place;
}

/* Moves from an entry to its type. Returns false if that is void. */
static bool step_to_type(Dwarf_Die *entry) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(entry, DW_AT_type, &attribute), entry) != NULL;
}

/* ---- Types ---- */

static const CType *read_type(DwarfReader *reader, Dwarf_Die *entry);

/* The type that a variable, member, function, pointer or typedef refers to. */
static const CType *type_of(DwarfReader *reader, Dwarf_Die *owner) {
    Dwarf_Die entry = *owner;
    return step_to_type(&entry) ? read_type(reader, &entry) : &VOID;
}

static CType *copy_of_type(CType type) {
    CType *copy = allocate(sizeof *copy);
    *copy = type;
    return copy;
}

/* A type that has a name or a tag, if any. `keyword` is "struct ", "union ", "enum " or "". */
static CType named_type(Dwarf_Die *entry, CKind kind, const char *keyword) {
    const char *name = name_of(entry);
    CType type = {kind, NULL, "", "", .size = number_of(entry, DW_AT_byte_size)};
    if (name != NULL) {
        type.name = format("%s%s", keyword, name);
        type.own_name = name;
        type.first_name = name;
    }
    return type;
}

static CType read_base_type(Dwarf_Die *entry) {
    CType type = named_type(entry, C_OTHER, "");
    size_t encoding = number_of(entry, DW_AT_encoding);
    type.is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
    bool is_unsigned = encoding == DW_ATE_unsigned || encoding == DW_ATE_unsigned_char;
    if (encoding == DW_ATE_boolean) {
        type.kind = C_BOOL;
    } else if (equal(type.own_name, "char")) {
        type.kind = C_CHAR;
    } else if ((type.is_signed || is_unsigned) && type.size <= sizeof(int64_t)) {
        type.kind = C_INTEGER;
    } else if (encoding == DW_ATE_float) {
        type.kind = C_REAL;
    } else if (equal(type.own_name, "__int128 unsigned")) {
        type.name = "unsigned __int128";
    } else if (starts_with(type.own_name, "complex")) {
        type.name = type.size == 2 * sizeof(float) ? "float _Complex" : "double _Complex";
    }
    return type;
}

static CType read_enum(DwarfReader *reader, Dwarf_Die *entry) {
    CType type = named_type(entry, C_ENUM, "enum ");
    const CType *integer = type_of(reader, entry);
    type.is_signed = integer->is_signed;
    type.place = place_of(reader, entry);
    if (type.name == NULL) {
        type.first_name = integer->first_name;
    }
    Entries children = children_of(entry, DW_TAG_enumerator);
    type.enumerators = allocate(children.count * sizeof *type.enumerators);
    FOR_EACH (Dwarf_Die *child, children) {
        const char *name = name_of(child);
        int64_t value = (int64_t)number_of(child, DW_AT_const_value);
        type.enumerators[type.count++] = (Enumerator){name != NULL ? name : "", value};
    }
    return type;
}

/* One entry holds all the dimensions, outermost first. */
static CType read_array(DwarfReader *reader, Dwarf_Die *entry) {
    const CType *type = type_of(reader, entry);
    Entries dimensions = children_of(entry, DW_TAG_subrange_type);
    for (size_t i = dimensions.count; i > 0; i--) {
        Dwarf_Die *dimension = &dimensions.items[i - 1];
        size_t count = number_of(dimension, DW_AT_count); /* clang's way */
        Dwarf_Attribute attribute;
        Dwarf_Word last; /* gcc's */
        if (dwarf_formudata(dwarf_attr(dimension, DW_AT_upper_bound, &attribute), &last) == 0) {
            count = last + 1;
        }
        type = copy_of_type((CType){C_ARRAY, NULL, "", type->first_name, .size = count * type->size,
                                    .is_const = type->is_const, .target = type, .count = count});
    }
    return *type;
}

/* Its members are read later, by read_members, since one of them may point back to it. */
static CType read_struct(DwarfReader *reader, Dwarf_Die *entry, CKind kind, const char *keyword) {
    CType type = named_type(entry, kind, keyword);
    type.place = place_of(reader, entry);
    CStruct *definition = allocate(sizeof *definition);
    definition->size = type.size;
    definition->is_only_declared = dwarf_hasattr(entry, DW_AT_declaration);
    if (type.name != NULL) {
        strings_add(&definition->names, type.own_name);
    }
    if (!definition->is_only_declared && dwarf_decl_file(entry) != NULL) {
        definition->file = format("%s", dwarf_decl_file(entry));
        definition->line = type.place.line;
    }
    LIST_ADD(reader->info.structs, definition);
    LIST_ADD(reader->struct_entries, *entry);
    type.definition = definition;
    return type;
}

/* The list of structs grows meanwhile, by those that the members name. */
static void read_members(DwarfReader *reader) {
    for (size_t i = 0; i < reader->struct_entries.count; i++) {
        CStruct *definition = reader->info.structs.items[i];
        Entries members = children_of(&reader->struct_entries.items[i], DW_TAG_member);
        FOR_EACH (Dwarf_Die *entry, members) {
            CMember member = {name_of(entry), type_of(reader, entry),
                              number_of(entry, DW_AT_data_member_location),
                              number_of(entry, DW_AT_bit_size)};
            LIST_ADD(definition->members, member);
        }
    }
}

static CType read_typedef(DwarfReader *reader, Dwarf_Die *entry) {
    CType type = *type_of(reader, entry);
    const char *name = name_of(entry);
    if (name == NULL) {
        return type;
    }
    type.name = name;
    type.first_name = name;
    if (type.definition != NULL && !strings_contain(&type.definition->names, name)) {
        strings_add(&type.definition->names, name);
    }
    return type;
}

static CFunction read_signature(DwarfReader *reader, Dwarf_Die *entry) {
    CFunction function = {.result = type_of(reader, entry)};
    Entries parameters = children_of(entry, DW_TAG_formal_parameter);
    FOR_EACH (Dwarf_Die *parameter, parameters) {
        const char *name = name_of(parameter);
        if (name == NULL) {
            name = format("parameter%zu", function.parameters.count + 1);
        }
        LIST_ADD(function.parameters, (CParameter){name, type_of(reader, parameter)});
    }
    function.is_variadic = children_of(entry, DW_TAG_unspecified_parameters).count > 0;
    function.has_prototype = dwarf_hasattr(entry, DW_AT_prototyped);
    return function;
}

static CType read_new_type(DwarfReader *reader, Dwarf_Die *entry) {
    switch (dwarf_tag(entry)) {
    case DW_TAG_base_type: return read_base_type(entry);
    case DW_TAG_enumeration_type: return read_enum(reader, entry);
    case DW_TAG_array_type: return read_array(reader, entry);
    case DW_TAG_structure_type: return read_struct(reader, entry, C_STRUCT, "struct ");
    case DW_TAG_union_type: return read_struct(reader, entry, C_UNION, "union ");
    case DW_TAG_typedef: return read_typedef(reader, entry);
    case DW_TAG_subroutine_type: {
        CFunction *function = allocate(sizeof *function);
        *function = read_signature(reader, entry);
        return (CType){C_FUNCTION, NULL, "", function->result->first_name, .function = function};
    }
    case DW_TAG_pointer_type: {
        const CType *target = type_of(reader, entry);
        return (CType){C_POINTER,       NULL, "", target->first_name, .size = sizeof(void *),
                       .target = target};
    }
    case DW_TAG_const_type: {
        CType type = *type_of(reader, entry);
        type.is_const = true;
        return type;
    }
    case DW_TAG_volatile_type:
    case DW_TAG_restrict_type:
    case DW_TAG_atomic_type: return *type_of(reader, entry);
    default: return named_type(entry, C_OTHER, "");
    }
}

static const CType *read_type(DwarfReader *reader, Dwarf_Die *entry) {
    const char *offset = format("%zx", (size_t)dwarf_dieoffset(entry));
    CType *type = map_get(&reader->types, offset);
    if (type != NULL) {
        return type;
    }
    /* An entry that leads back to itself finds this one, so no type is ever its own target. */
    type = copy_of_type(UNREADABLE);
    map_put(&reader->types, offset, type);
    if (reader->depth < DEEPEST_TYPE) {
        reader->depth++;
        type = copy_of_type(read_new_type(reader, entry));
        map_put(&reader->types, offset, type);
        reader->depth--;
    }
    return type;
}

const CType *innermost_element(const CType *type) {
    while (type->kind == C_ARRAY) {
        type = type->target;
    }
    return type;
}

/* ---- Functions, variables and lines ---- */

/* It reads no CType, which would put a function's own structs on the library's list. */
static bool is_const(Dwarf_Die variable) {
    for (int step = 0; step < DEEPEST_TYPE && step_to_type(&variable); step++) {
        int tag = dwarf_tag(&variable);
        if (tag == DW_TAG_const_type || tag == DW_TAG_pointer_type) {
            return tag == DW_TAG_const_type;
        }
    }
    return false;
}

/* False for what the compiler made up, and for what is only declared. */
static bool is_definition(Dwarf_Die *entry) {
    return dwarf_diename(entry) != NULL && !dwarf_hasattr(entry, DW_AT_declaration) &&
           !dwarf_hasattr(entry, DW_AT_artificial);
}

static Variable read_variable(const DwarfReader *reader, Dwarf_Die *entry) {
    Dwarf_Attribute attribute;
    Dwarf_Die type;
    Dwarf_Word size;
    bool has_size = dwarf_formref_die(dwarf_attr(entry, DW_AT_type, &attribute), &type) != NULL &&
                    dwarf_aggregate_size(&type, &size) == 0;
    return (Variable){name_of(entry), place_of(reader, entry), is_const(*entry),
                      has_size ? size : 0};
}

static void read_locals(DwarfReader *reader, Dwarf_Die *scope, CFunction *function) {
    Dwarf_Die entry;
    for (int end = dwarf_child(scope, &entry); end == 0; end = dwarf_siblingof(&entry, &entry)) {
        int tag = dwarf_tag(&entry);
        if (tag == DW_TAG_variable && is_definition(&entry)) {
            LIST_ADD(function->variables, read_variable(reader, &entry));
        } else if (tag == DW_TAG_subprogram && is_definition(&entry)) {
            NestedFunction nested = {name_of(&entry), place_of(reader, &entry), function->name};
            LIST_ADD(reader->info.nested, nested);
        }
        read_locals(reader, &entry, function);
    }
}

static void read_function(DwarfReader *reader, Dwarf_Die *entry, CodeLines lines) {
    Dwarf_Addr address;
    if (dwarf_lowpc(entry, &address) != 0) {
        return;
    }
    CFunction function = read_signature(reader, entry);
    function.name = name_of(entry);
    function.place = place_of(reader, entry);
    function.is_global = dwarf_hasattr_integrate(entry, DW_AT_external);
    function.address = address;
    dwarf_highpc(entry, &function.end);
    function.lines = lines;
    read_locals(reader, entry, &function);
    LIST_ADD(reader->info.functions, function);
}

/* libdw gives them in the order of their addresses. */
static CodeLines read_lines(const DwarfReader *reader, Dwarf_Die *unit) {
    CodeLines lines = {0};
    Dwarf_Lines *rows;
    size_t count = 0;
    dwarf_getsrclines(unit, &rows, &count);
    CodeLine line = {0};
    for (size_t i = 0; i < count; i++) {
        Dwarf_Line *row = dwarf_onesrcline(rows, i);
        bool is_end = false;
        dwarf_lineendsequence(row, &is_end);
        const char *path = is_end ? NULL : dwarf_linesrc(row, NULL, NULL);
        if (path == NULL) {
            line = (CodeLine){0};
        } else if (line.path == NULL || !equal(line.path, path)) {
            line.path = format("%s", path);
            line.place.file = source_file_at(reader->files, path);
        }
        dwarf_lineaddr(row, &line.address);
        dwarf_lineno(row, &line.place.line);
        dwarf_linecol(row, &line.column);
        LIST_ADD(lines, line);
    }
    return lines;
}

static void read_unit(DwarfReader *reader, Dwarf_Die *unit) {
    CodeLines lines = read_lines(reader, unit);
    Dwarf_Die entry;
    for (int end = dwarf_child(unit, &entry); end == 0; end = dwarf_siblingof(&entry, &entry)) {
        int tag = dwarf_tag(&entry);
        if (tag == DW_TAG_subprogram && is_definition(&entry)) {
            read_function(reader, &entry, lines);
        } else if (tag == DW_TAG_variable && is_definition(&entry)) {
            LIST_ADD(reader->info.globals, read_variable(reader, &entry));
        } else if (tag == DW_TAG_structure_type || tag == DW_TAG_typedef) {
            read_type(reader, &entry);
        }
    }
}

DebugInfo debug_read(const char *library, SourceFiles files) {
    int descriptor = open(library, O_RDONLY | O_CLOEXEC);
    Dwarf *dwarf = dwarf_begin(descriptor, DWARF_C_READ);
    DwarfReader reader = {{.exists = dwarf != NULL}, .files = files};
    Dwarf_CU *position = NULL;
    Dwarf_Die unit;
    while (dwarf_get_units(dwarf, position, &position, NULL, NULL, &unit, NULL) == 0) {
        read_unit(&reader, &unit);
    }
    read_members(&reader);
    dwarf_end(dwarf);
    close(descriptor);
    return reader.info;
}

/* ---- Looking things up ---- */

/* A static function in another file, or in the drivers, may have the name of a global one. */
const CFunction *debug_function(const DebugInfo *info, const char *name) {
    const CFunction *found = NULL;
    FOR_EACH (const CFunction *function, info->functions) {
        if (!equal(function->name, name)) {
            continue;
        }
        if (function->place.file != NULL && function->is_global) {
            return function;
        }
        if (found == NULL || found->place.file == NULL) {
            found = function;
        }
    }
    return found;
}

const CFunction *debug_global_function(const DebugInfo *info, const char *name) {
    FOR_EACH (const CFunction *function, info->functions) {
        if (function->is_global && equal(function->name, name)) {
            return function;
        }
    }
    return NULL;
}

const CFunction *debug_function_at(const DebugInfo *info, uint64_t address) {
    FOR_EACH (const CFunction *function, info->functions) {
        if (address >= function->address && address < function->end) {
            return function;
        }
    }
    return NULL;
}

const Variable *debug_global(const DebugInfo *info, const char *name) {
    FOR_EACH (const Variable *global, info->globals) {
        if (equal(global->name, name)) {
            return global;
        }
    }
    return NULL;
}

const NestedFunction *debug_nested_function(const DebugInfo *info, const char *name) {
    FOR_EACH (const NestedFunction *nested, info->nested) {
        if (equal(nested->name, name)) {
            return nested;
        }
    }
    return NULL;
}

const CStruct *debug_struct(const DebugInfo *info, const char *name) {
    FOR_EACH (const CStruct *definition, info->structs) {
        if (strings_contain(&definition->names, name)) {
            return definition;
        }
    }
    return NULL;
}

const CodeLine *debug_line(const DebugInfo *info, uint64_t address) {
    const CFunction *function = debug_function_at(info, address);
    if (function == NULL) {
        return NULL;
    }
    const CodeLine *lines = function->lines.items;
    size_t after = 0; /* becomes the index of the first row that starts past the address */
    size_t end = function->lines.count;
    while (after < end) {
        size_t middle = after + (end - after) / 2;
        if (lines[middle].address <= address) {
            after = middle + 1;
        } else {
            end = middle;
        }
    }
    if (after == 0 || lines[after - 1].path == NULL || lines[after - 1].place.line <= 0) {
        return NULL;
    }
    return &lines[after - 1];
}

Place debug_place(const DebugInfo *info, uint64_t address) {
    const CodeLine *line = debug_line(info, address);
    if (line != NULL && line->place.file != NULL) {
        return line->place;
    }
    const CFunction *function = debug_function_at(info, address);
    return function != NULL ? function->place : (Place){0};
}

Place debug_reference_place(const DebugInfo *info, const Node *node, const Reference *reference) {
    const CFunction *function = debug_function(info, node->name);
    if (function == NULL) {
        return (Place){0};
    }
    return debug_place(info, function->address + reference->offset);
}
