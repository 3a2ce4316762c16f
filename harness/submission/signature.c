/* Decides whether a student's function can be called as the stub's can. */
#include "submission/debug.h"

#include <dwarf.h>

typedef enum {
    FAMILY_VOID,
    FAMILY_INTEGER,
    FAMILY_REAL,
    FAMILY_POINTER,
    FAMILY_STRUCT,
    FAMILY_OTHER
} Family;

/* A type without its typedefs and qualifiers. */
typedef struct {
    Family family;
    Dwarf_Die die;
    Dwarf_Word size;
    const char *name; /* as it was written */
    bool is_const;
} Shape;

enum { MOST_CHILDREN = 16 };

typedef struct {
    Dwarf_Die dies[MOST_CHILDREN];
    size_t count;
} Children;

static Children children_of(Dwarf_Die parent, int tag) {
    Children children = {0};
    Dwarf_Die die;
    for (int end = dwarf_child(&parent, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
        if (dwarf_tag(&die) == tag && children.count < MOST_CHILDREN) {
            children.dies[children.count++] = die;
        }
    }
    return children;
}

static Dwarf_Word number_of(Dwarf_Die die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(&die, name, &attribute), &number);
    return number;
}

static const char *name_of(Dwarf_Die die) {
    const char *name = dwarf_diename(&die);
    return name ? printable_lines(name) : "";
}

/* The type of a parameter, member, pointer or function. */
static Shape type_of(Dwarf_Die owner) {
    Dwarf_Attribute attribute;
    Dwarf_Die written;
    Shape shape = {.name = "void"};
    if (!dwarf_formref_die(dwarf_attr_integrate(&owner, DW_AT_type, &attribute), &written) ||
        dwarf_peel_type(&written, &shape.die) != 0) {
        return shape;
    }
    shape.is_const = dwarf_tag(&written) == DW_TAG_const_type;
    shape.name = *name_of(written) ? name_of(written) : type_of(written).name;
    dwarf_aggregate_size(&shape.die, &shape.size);
    switch (dwarf_tag(&shape.die)) {
    case DW_TAG_base_type:
        shape.family =
            number_of(shape.die, DW_AT_encoding) == DW_ATE_float ? FAMILY_REAL : FAMILY_INTEGER;
        shape.family = shape.size <= sizeof(Whole) ? shape.family : FAMILY_OTHER;
        break;
    case DW_TAG_enumeration_type: shape.family = FAMILY_INTEGER; break;
    case DW_TAG_pointer_type: shape.family = FAMILY_POINTER; break;
    case DW_TAG_structure_type: shape.family = FAMILY_STRUCT; break;
    default: shape.family = FAMILY_OTHER;
    }
    return shape;
}

static bool is_array(Shape shape) {
    return shape.family == FAMILY_OTHER && dwarf_tag(&shape.die) == DW_TAG_array_type;
}

static Shape element_of(Shape shape) {
    return is_array(shape) ? element_of(type_of(shape.die)) : shape;
}

static const char *struct_text(Shape shape) {
    Text text = {0};
    Children members = children_of(shape.die, DW_TAG_member);
    for (size_t i = 0; i < members.count; i++) {
        Shape member = type_of(members.dies[i]), element = element_of(member);
        text_add(&text, " %s %s%s", equal(element.name, "_Bool") ? "bool" : element.name,
                 element.family == FAMILY_POINTER ? "*" : "", name_of(members.dies[i]));
        Children ranges =
            is_array(member) ? children_of(member.die, DW_TAG_subrange_type) : (Children){0};
        for (size_t r = 0; r < ranges.count; r++) {
            Dwarf_Word count = number_of(ranges.dies[r], DW_AT_count); /* clang's way, or gcc's */
            text_add(&text, "[%lu]",
                     count ? count : number_of(ranges.dies[r], DW_AT_upper_bound) + 1);
        }
        text_add(&text, ";");
    }
    return format("struct {%s } %s", text_string(&text), shape.name);
}

/* Members may be renamed, and not moved, resized, added or dropped. */
static bool is_same_struct(Shape expected, Shape found) {
    Children wanted = children_of(expected.die, DW_TAG_member),
             got = children_of(found.die, DW_TAG_member);
    bool is_same = expected.size == found.size && wanted.count == got.count;
    for (size_t i = 0; is_same && i < wanted.count; i++) {
        Shape a = type_of(wanted.dies[i]), b = type_of(got.dies[i]);
        is_same = a.size == b.size && element_of(a).family == element_of(b).family &&
                  element_of(a).size == element_of(b).size &&
                  !dwarf_hasattr(&got.dies[i], DW_AT_bit_size);
        for (size_t other = 0; other < wanted.count; other++) {
            is_same &= other == i || !equal(name_of(wanted.dies[other]), name_of(got.dies[i]));
        }
    }
    return is_same;
}

static SignatureMatch worse(SignatureMatch a, SignatureMatch b) {
    return a > b ? a : b;
}

static SignatureMatch compare(Shape expected, Shape found, Signature *signature) {
    if (expected.family != found.family || found.family == FAMILY_OTHER) {
        return SIGNATURE_DIFFERENT;
    }
    if (expected.family == FAMILY_STRUCT && !is_same_struct(expected, found)) {
        signature->expected_struct = struct_text(expected);
        signature->found_struct = struct_text(found);
        return equal(expected.name, found.name) ? SIGNATURE_STRUCT : SIGNATURE_DIFFERENT;
    }
    if (expected.family != FAMILY_POINTER) {
        return equal(name_of(expected.die), name_of(found.die)) || expected.family == FAMILY_STRUCT
                   ? SIGNATURE_SAME
                   : SIGNATURE_HARMLESS;
    }
    Shape wanted = type_of(expected.die), got = type_of(found.die);
    Shape a = element_of(wanted), b = element_of(got);
    if (b.family == FAMILY_VOID ||
        (a.family == FAMILY_STRUCT && dwarf_hasattr(&b.die, DW_AT_declaration))) {
        return SIGNATURE_HARMLESS;
    }
    if ((a.family != FAMILY_STRUCT && a.size != b.size) ||
        (is_array(wanted) && is_array(got) && wanted.size != got.size)) {
        return SIGNATURE_DIFFERENT;
    }
    bool is_alike = a.is_const == b.is_const && is_array(wanted) == is_array(got);
    return worse(compare(a, b, signature), is_alike ? SIGNATURE_SAME : SIGNATURE_HARMLESS);
}

static SignatureMatch compare_parameters(const Children *wanted, const Children *got,
                                         Signature *signature) {
    SignatureMatch match = SIGNATURE_SAME;
    for (size_t i = 0; i < wanted->count; i++) {
        match = worse(match, compare(type_of(wanted->dies[i]), type_of(got->dies[i]), signature));
    }
    return match;
}

Signature signature_compare(const DebugFunction *expected, const DebugFunction *found) {
    Shape wanted_result = type_of(expected->die), result = type_of(found->die);
    Signature signature = {.result_size = wanted_result.family == FAMILY_VOID ? 0 : result.size};
    bool is_ignored = wanted_result.family == FAMILY_VOID &&
                      (result.family == FAMILY_INTEGER || result.family == FAMILY_POINTER);
    signature.match = is_ignored ? SIGNATURE_HARMLESS : compare(wanted_result, result, &signature);

    Children wanted = children_of(expected->die, DW_TAG_formal_parameter);
    Children got = children_of(found->die, DW_TAG_formal_parameter);
    SignatureMatch parameters = wanted.count == got.count
                                    ? compare_parameters(&wanted, &got, &signature)
                                    : SIGNATURE_DIFFERENT;
    if (parameters == SIGNATURE_DIFFERENT && wanted.count == 2 && got.count == 2) {
        Children swapped = {{got.dies[1], got.dies[0]}, 2};
        bool fits = compare_parameters(&wanted, &swapped, &signature) <= SIGNATURE_HARMLESS;
        parameters = fits ? SIGNATURE_SWAPPED : parameters;
    }
    signature.match = worse(signature.match, parameters);
    return signature;
}
