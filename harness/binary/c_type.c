#include "binary/c_type.h"

#include <dwarf.h>
#include <inttypes.h>

enum { MOST_TYPEDEFS = 64 }; /* and qualifiers, one behind the other */

Dies children_of(Dwarf_Die parent, int tag) {
    Dies children = {0};
    Dwarf_Die die;
    for (int end = dwarf_child(&parent, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
        if (dwarf_tag(&die) == tag) {
            LIST_ADD(children, die);
        }
    }
    return children;
}

const char *name_of(Dwarf_Die die) {
    const char *name = dwarf_diename(&die);
    return name ? printable_line(name) : "";
}

int64_t number_of(Dwarf_Die die, unsigned attribute) {
    Dwarf_Attribute found;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(&die, attribute, &found), &number);
    return (int64_t)number;
}

/* Moves from an entry to its type. Returns false if that is void. */
static bool step_to_type(Dwarf_Die *die) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), die) != NULL;
}

static bool only_renames(int tag) {
    return tag == DW_TAG_typedef || tag == DW_TAG_const_type || tag == DW_TAG_volatile_type ||
           tag == DW_TAG_restrict_type || tag == DW_TAG_atomic_type;
}

static void describe_base_type(DebugType *type) {
    int64_t encoding = number_of(type->die, DW_AT_encoding);
    type->is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
    type->is_bool = encoding == DW_ATE_boolean;
    if (encoding == DW_ATE_float) {
        type->family = FAMILY_REAL;
    } else if (encoding == DW_ATE_complex_float || type->size > sizeof(long)) {
        type->family = FAMILY_OTHER;
    } else {
        type->family = FAMILY_INTEGER;
    }
}

static void describe(DebugType *type) {
    Dwarf_Word size = 0;
    dwarf_aggregate_size(&type->die, &size);
    type->size = size;
    switch (dwarf_tag(&type->die)) {
    case DW_TAG_base_type: describe_base_type(type); break;
    case DW_TAG_enumeration_type:
        type->family = FAMILY_INTEGER;
        type->is_enum = true;
        type->is_signed = type_of(type->die).is_signed;
        break;
    case DW_TAG_pointer_type: type->family = FAMILY_POINTER; break;
    case DW_TAG_array_type: type->family = FAMILY_ARRAY; break;
    case DW_TAG_structure_type: type->family = FAMILY_STRUCT; break;
    case DW_TAG_union_type: type->family = FAMILY_UNION; break;
    case DW_TAG_subroutine_type: type->family = FAMILY_FUNCTION; break;
    default: type->family = FAMILY_OTHER;
    }
}

/* The first name on the way from an entry to its type, through pointers and arrays too. */
static const char *first_type_name(Dwarf_Die die) {
    for (int step = 0; step < MOST_TYPEDEFS && step_to_type(&die); step++) {
        if (dwarf_diename(&die) != NULL || dwarf_tag(&die) == DW_TAG_structure_type) {
            return name_of(die);
        }
    }
    return "void";
}

DebugType type_of(Dwarf_Die owner) {
    DebugType type = {FAMILY_VOID, owner, .name = first_type_name(owner)};
    for (int step = 0; step < MOST_TYPEDEFS && step_to_type(&type.die); step++) {
        int tag = dwarf_tag(&type.die);
        type.is_const |= tag == DW_TAG_const_type;
        if (!only_renames(tag)) {
            describe(&type);
            break;
        }
    }
    return type;
}

DebugType element_of(DebugType type) {
    while (type.family == FAMILY_ARRAY) {
        bool is_const = type.is_const;
        type = type_of(type.die);
        type.is_const |= is_const;
    }
    return type;
}

static void add_dimensions(Text *text, DebugType array) {
    Dies ranges = children_of(array.die, DW_TAG_subrange_type);
    for (size_t i = 0; i < ranges.count; i++) {
        int64_t count = number_of(ranges.items[i], DW_AT_count); /* clang's way */
        if (count == 0) {
            count = number_of(ranges.items[i], DW_AT_upper_bound) + 1; /* gcc's */
        }
        text_add(text, "[%" PRId64 "]", count);
    }
}

static void add_member(Text *text, Dwarf_Die member) {
    DebugType type = type_of(member);
    DebugType element = element_of(type);
    text_add(text, " %s ", equal(element.name, "_Bool") ? "bool" : element.name);
    text_add(text, "%s%s", element.family == FAMILY_POINTER ? "*" : "", name_of(member));
    if (type.family == FAMILY_ARRAY) {
        add_dimensions(text, type);
    }
    if (dwarf_hasattr(&member, DW_AT_bit_size)) {
        text_add(text, " : %" PRId64, number_of(member, DW_AT_bit_size));
    }
    text_add(text, ";");
}

const char *definition_text(DebugType type) {
    Text text = {0};
    if (type.is_enum) {
        Dies values = children_of(type.die, DW_TAG_enumerator);
        text_add(&text, "enum {");
        for (size_t i = 0; i < values.count; i++) {
            text_add(&text, "%s %s = %" PRId64, i > 0 ? "," : "", name_of(values.items[i]),
                     number_of(values.items[i], DW_AT_const_value));
        }
    } else {
        Dies members = children_of(type.die, DW_TAG_member);
        text_add(&text, "%s {", type.family == FAMILY_UNION ? "union" : "struct");
        for (size_t i = 0; i < members.count; i++) {
            add_member(&text, members.items[i]);
        }
    }
    text_add(&text, " } %s", type.name);
    return text.bytes;
}
