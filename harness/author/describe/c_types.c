/* Copies the functions and types out of a library's DWARF, so that no other file needs libdw. */
#include "author/describe/c_types.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    CLibrary library;
    LIST(Dwarf_Off) struct_offsets; /* where each of library.structs lies in the DWARF */
} Reader;

static CType *read_type(Reader *reader, Dwarf_Die *die);

static CType *new_type(CType type) {
    CType *copy = allocate(sizeof *copy);
    *copy = type;
    return copy;
}

static const char *name_of(Dwarf_Die *die) {
    const char *name = dwarf_diename(die);
    if (name == NULL) {
        return NULL;
    }
    return format("%s", name);
}

/* "struct point" for the keyword "struct". NULL if the type has no tag. */
static const char *tagged_name(const char *keyword, Dwarf_Die *die) {
    if (dwarf_diename(die) == NULL) {
        return NULL;
    }
    return format("%s %s", keyword, dwarf_diename(die));
}

/* 0 if the attribute is absent. */
static size_t number_of(Dwarf_Die *die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
    return number;
}

/* The type that a variable, member, function, pointer or typedef refers to. */
static CType *type_of(Reader *reader, Dwarf_Die *die) {
    Dwarf_Attribute attribute;
    Dwarf_Die type;
    if (dwarf_formref_die(dwarf_attr(die, DW_AT_type, &attribute), &type) == NULL) {
        return new_type((CType){.kind = C_VOID, .name = "void"});
    }
    return read_type(reader, &type);
}

typedef LIST(Dwarf_Die) Children;

/* The children of an entry that have that tag. */
static Children children_of(Dwarf_Die *parent, int tag) {
    Children children = {0};
    Dwarf_Die child;
    for (int end = dwarf_child(parent, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
        if (dwarf_tag(&child) == tag) {
            LIST_ADD(children, child);
        }
    }
    return children;
}

static CType *read_base_type(Dwarf_Die *die) {
    CType type = {.kind = C_OTHER, .name = name_of(die), .size = number_of(die, DW_AT_byte_size)};
    size_t encoding = number_of(die, DW_AT_encoding);
    type.is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
    bool is_unsigned = encoding == DW_ATE_unsigned || encoding == DW_ATE_unsigned_char;
    if (encoding == DW_ATE_boolean) {
        type.kind = C_BOOL;
    } else if (equal(type.name, "char")) {
        type.kind = C_CHAR;
    } else if ((type.is_signed || is_unsigned) && type.size <= sizeof(int64_t)) {
        type.kind = C_INTEGER;
    } else if (equal(type.name, "float") || equal(type.name, "double")) {
        type.kind = C_REAL;
    } else if (equal(type.name, "__int128 unsigned")) {
        type.name = "unsigned __int128";
    } else if (starts_with(type.name, "complex")) {
        type.name = type.size == 2 * sizeof(float) ? "float _Complex" : "double _Complex";
    }
    return new_type(type);
}

static int64_t enumerator_value(Dwarf_Die *die) {
    Dwarf_Attribute attribute;
    Dwarf_Sword value = 0;
    dwarf_attr(die, DW_AT_const_value, &attribute);
    if (dwarf_whatform(&attribute) != DW_FORM_sdata) { /* only that form can be negative */
        return (int64_t)number_of(die, DW_AT_const_value);
    }
    dwarf_formsdata(&attribute, &value);
    return value;
}

static CType *read_enum(Reader *reader, Dwarf_Die *die) {
    CType type = {
        .kind = C_ENUM,
        .name = tagged_name("enum", die),
        .size = number_of(die, DW_AT_byte_size),
        .is_signed = type_of(reader, die)->is_signed,
    };
    Children children = children_of(die, DW_TAG_enumerator);
    type.count = children.count;
    type.enumerators = allocate(type.count * sizeof *type.enumerators);
    for (size_t i = 0; i < type.count; i++) {
        type.enumerators[i] =
            (Enumerator){name_of(&children.items[i]), enumerator_value(&children.items[i])};
    }
    return new_type(type);
}

/* One entry holds all the dimensions, outermost first. */
static CType *read_array(Reader *reader, Dwarf_Die *die) {
    CType *type = type_of(reader, die);
    Children dimensions = children_of(die, DW_TAG_subrange_type);
    for (size_t i = dimensions.count; i > 0; i--) {
        Dwarf_Die *dimension = &dimensions.items[i - 1];
        size_t count = number_of(dimension, DW_AT_count);
        Dwarf_Attribute attribute;
        Dwarf_Word last;
        if (dwarf_formudata(dwarf_attr(dimension, DW_AT_upper_bound, &attribute), &last) == 0) {
            count = last + 1;
        }
        type = new_type((CType){.kind = C_ARRAY,
                                .size = count * type->size,
                                .is_const = type->is_const,
                                .target = type,
                                .count = count});
    }
    return type;
}

/* A definition is listed before its members are read, since one of them may point back to it. */
static CStruct *read_definition(Reader *reader, Dwarf_Die *die) {
    for (size_t i = 0; i < reader->struct_offsets.count; i++) {
        if (reader->struct_offsets.items[i] == dwarf_dieoffset(die)) {
            return reader->library.structs.items[i];
        }
    }
    CStruct *definition = allocate(sizeof *definition);
    LIST_ADD(reader->library.structs, definition);
    LIST_ADD(reader->struct_offsets, dwarf_dieoffset(die));

    if (dwarf_diename(die) != NULL) {
        strings_add(&definition->names, name_of(die));
    }
    if (!dwarf_hasattr(die, DW_AT_declaration) && dwarf_decl_file(die) != NULL) {
        definition->file = format("%s", dwarf_decl_file(die));
        dwarf_decl_line(die, &definition->line);
    }
    definition->size = number_of(die, DW_AT_byte_size);
    Children members = children_of(die, DW_TAG_member);
    FOR_EACH (Dwarf_Die *member, members) {
        CMember read = {
            .name = name_of(member),
            .type = type_of(reader, member),
            .offset = number_of(member, DW_AT_data_member_location),
            .is_bit_field = dwarf_hasattr(member, DW_AT_bit_size),
        };
        LIST_ADD(definition->members, read);
    }
    return definition;
}

static CType *read_struct(Reader *reader, Dwarf_Die *die, CKind kind, const char *keyword) {
    CStruct *definition = read_definition(reader, die);
    return new_type((CType){.kind = kind,
                            .name = tagged_name(keyword, die),
                            .size = definition->size,
                            .definition = definition});
}

static CType *read_typedef(Reader *reader, Dwarf_Die *die) {
    CType *type = type_of(reader, die);
    type->name = name_of(die);
    if (type->definition != NULL && !strings_contain(&type->definition->names, type->name)) {
        strings_add(&type->definition->names, type->name);
    }
    return type;
}

/* Returns a fresh CType each time, which the caller may change. */
static CType *read_type(Reader *reader, Dwarf_Die *die) {
    switch (dwarf_tag(die)) {
    case DW_TAG_base_type: return read_base_type(die);
    case DW_TAG_enumeration_type: return read_enum(reader, die);
    case DW_TAG_array_type: return read_array(reader, die);
    case DW_TAG_structure_type: return read_struct(reader, die, C_STRUCT, "struct");
    case DW_TAG_union_type: return read_struct(reader, die, C_UNION, "union");
    case DW_TAG_typedef: return read_typedef(reader, die);
    case DW_TAG_subroutine_type: return new_type((CType){.kind = C_FUNCTION});
    case DW_TAG_pointer_type:
        return new_type(
            (CType){.kind = C_POINTER, .size = sizeof(void *), .target = type_of(reader, die)});
    case DW_TAG_const_type: {
        CType *type = type_of(reader, die);
        type->is_const = true;
        return type;
    }
    case DW_TAG_volatile_type:
    case DW_TAG_restrict_type:
    case DW_TAG_atomic_type: return type_of(reader, die);
    default: return new_type((CType){.kind = C_OTHER, .name = name_of(die)});
    }
}

static CFunction read_function(Reader *reader, Dwarf_Die *die) {
    CFunction function = {.name = name_of(die), .result = type_of(reader, die)};
    Children parameters = children_of(die, DW_TAG_formal_parameter);
    FOR_EACH (Dwarf_Die *parameter, parameters) {
        const char *name = name_of(parameter);
        if (name == NULL) {
            name = format("parameter%zu", function.parameters.count + 1);
        }
        LIST_ADD(function.parameters, (CParameter){name, type_of(reader, parameter)});
    }
    function.is_variadic = children_of(die, DW_TAG_unspecified_parameters).count > 0;
    return function;
}

static void read_unit(Reader *reader, Dwarf_Die *unit) {
    Dwarf_Die die;
    for (int end = dwarf_child(unit, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        bool is_definition = tag == DW_TAG_subprogram && !dwarf_hasattr(&die, DW_AT_declaration);
        if (is_definition && dwarf_hasattr(&die, DW_AT_external)) {
            CFunction function = read_function(reader, &die);
            LIST_ADD(reader->library.functions, function);
        } else if (tag == DW_TAG_structure_type || tag == DW_TAG_typedef) {
            read_type(reader, &die);
        }
    }
}

CLibrary library_read(const char *path) {
    Reader reader = {0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        fault("cannot open %s", path);
    }
    Dwarf *dwarf = dwarf_begin(descriptor, DWARF_C_READ); /* NULL if the library has no code */
    Dwarf_CU *position = NULL;
    Dwarf_Die unit;
    while (dwarf_get_units(dwarf, position, &position, NULL, NULL, &unit, NULL) == 0) {
        read_unit(&reader, &unit);
    }
    dwarf_end(dwarf);
    close(descriptor);
    return reader.library;
}

const CFunction *library_function(const CLibrary *library, const char *name) {
    for (size_t i = 0; i < library->functions.count; i++) {
        if (equal(library->functions.items[i].name, name)) {
            return &library->functions.items[i];
        }
    }
    return NULL;
}

const CStruct *library_struct(const CLibrary *library, const char *name) {
    for (size_t i = 0; i < library->structs.count; i++) {
        if (strings_contain(&library->structs.items[i]->names, name)) {
            return library->structs.items[i];
        }
    }
    return NULL;
}

Strings library_function_names(const CLibrary *library) {
    Strings names = {0};
    for (size_t i = 0; i < library->functions.count; i++) {
        strings_add(&names, library->functions.items[i].name);
    }
    return names;
}

const char *wrapper_type(const CType *type) {
    if (type->kind == C_POINTER) {
        return "void *";
    }
    if (type->name == NULL) { /* an enum that is defined in the prototype itself */
        return "int";
    }
    return type->name;
}

const char *wrapper_parameters(const CFunction *function) {
    if (function->parameters.count == 0) {
        return "void";
    }
    Text list = {0};
    for (size_t i = 0; i < function->parameters.count; i++) {
        const char *type = wrapper_type(function->parameters.items[i].type);
        text_add(&list, "%s%s tttgrade_%zu", i > 0 ? ", " : "", type, i);
    }
    return text_string(&list);
}

const char *wrapper_arguments(const CFunction *function) {
    Text list = {0};
    for (size_t i = 0; i < function->parameters.count; i++) {
        text_add(&list, "%stttgrade_%zu", i > 0 ? ", " : "", i);
    }
    return text_string(&list);
}
