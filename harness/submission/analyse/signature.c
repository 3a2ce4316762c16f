/* An adapter passes each integer in a whole register, and reads a result by its declared size. So
 * any integer may stand for another, and a float result for a double. Nothing can bridge a real
 * parameter of another size, or memory that is laid out in another way. */
#include "submission/analyse/signature.h"

#include "binary/binary.h"

#include <dwarf.h>

typedef struct {
    const Submission *files;
    bool owns_structs;
    Signature *signature;    /* gets the struct that differs */
    LIST(Dwarf_Off) entered; /* the student's structs that have been entered; a list holds itself */
} Comparison;

static SignatureMatch compare_values(Comparison *comparison, DebugType expected, DebugType found);
static SignatureMatch compare_memory(Comparison *comparison, DebugType expected, DebugType found);

static SignatureMatch worse(SignatureMatch a, SignatureMatch b) {
    return a > b ? a : b;
}

static Dies parameters_of(Dwarf_Die function) {
    return children_of(function, DW_TAG_formal_parameter);
}

static bool is_record(DebugType type) {
    return type.family == FAMILY_STRUCT || type.family == FAMILY_UNION;
}

/* The same name means that the given type was edited, and another that the wrong one was used. */
static SignatureMatch changed_type(Comparison *comparison, DebugType expected, DebugType found) {
    if (!equal(expected.name, found.name)) {
        return SIGNATURE_DIFFERENT;
    }
    if (comparison->signature->expected_struct == NULL) {
        comparison->signature->expected_struct = definition_text(expected);
        comparison->signature->found_struct = definition_text(found);
        comparison->signature->found_struct_place = debug_declared_at(comparison->files, found.die);
    }
    return SIGNATURE_STRUCT;
}

/* The index of the entry of that name, or the number of entries. */
static size_t index_of_name(Dies dies, const char *name) {
    for (size_t i = 0; i < dies.count; i++) {
        const char *other = dwarf_diename(&dies.items[i]);
        if (other != NULL && equal(other, name)) {
            return i;
        }
    }
    return dies.count;
}

/* Enumerators may be added and renamed, and may not get other values. */
static bool has_other_values(DebugType expected, DebugType found) {
    Dies wanted = children_of(expected.die, DW_TAG_enumerator);
    Dies got = children_of(found.die, DW_TAG_enumerator);
    for (size_t i = 0; i < wanted.count; i++) {
        size_t same = index_of_name(got, name_of(wanted.items[i]));
        if (same < got.count && number_of(got.items[same], DW_AT_const_value) !=
                                    number_of(wanted.items[i], DW_AT_const_value)) {
            return true;
        }
    }
    return false;
}

static bool enter_once(Comparison *comparison, DebugType found) {
    Dwarf_Off offset = dwarf_dieoffset(&found.die);
    for (size_t i = 0; i < comparison->entered.count; i++) {
        if (comparison->entered.items[i] == offset) {
            return false;
        }
    }
    LIST_ADD(comparison->entered, offset);
    return true;
}

static bool is_in_same_place(Dwarf_Die expected, Dwarf_Die found) {
    return number_of(expected, DW_AT_data_member_location) ==
               number_of(found, DW_AT_data_member_location) &&
           number_of(expected, DW_AT_bit_size) == number_of(found, DW_AT_bit_size) &&
           type_of(expected).size == type_of(found).size;
}

static SignatureMatch compare_members(Comparison *comparison, Dies wanted, Dies got) {
    SignatureMatch match = SIGNATURE_SAME;
    for (size_t i = 0; i < wanted.count; i++) {
        size_t namesake = index_of_name(wanted, name_of(got.items[i]));
        bool has_moved = namesake < wanted.count && namesake != i;
        if (has_moved || !is_in_same_place(wanted.items[i], got.items[i])) {
            return SIGNATURE_DIFFERENT;
        }
        match = worse(match,
                      compare_memory(comparison, type_of(wanted.items[i]), type_of(got.items[i])));
    }
    return match;
}

/* Members may be renamed, and not moved, resized, added or dropped. */
static SignatureMatch compare_records(Comparison *comparison, DebugType expected, DebugType found) {
    Dies wanted = children_of(expected.die, DW_TAG_member);
    Dies got = children_of(found.die, DW_TAG_member);
    if (expected.size != found.size || wanted.count != got.count) {
        return changed_type(comparison, expected, found);
    }
    if (!enter_once(comparison, found)) {
        return SIGNATURE_SAME;
    }
    SignatureMatch members = compare_members(comparison, wanted, got);
    comparison->entered.count--;
    if (members == SIGNATURE_STRUCT) { /* a struct inside it has been changed */
        return SIGNATURE_STRUCT;
    }
    if (members > SIGNATURE_HARMLESS) {
        return changed_type(comparison, expected, found);
    }
    return SIGNATURE_SAME;
}

/* Whether the stub leaves the struct for the student to define. */
static bool is_left_to_student(const Comparison *comparison, DebugType expected) {
    const char *file = dwarf_decl_file(&expected.die);
    return comparison->owns_structs || children_of(expected.die, DW_TAG_member).count == 0 ||
           (file != NULL && ends_with(file, ".c"));
}

/* A function that is passed to the student's is called by it directly, through no adapter. */
static SignatureMatch compare_callbacks(Comparison *comparison, DebugType expected,
                                        DebugType found) {
    SignatureMatch match = compare_memory(comparison, type_of(expected.die), type_of(found.die));
    if (!dwarf_hasattr(&found.die, DW_AT_prototyped)) {
        return match;
    }
    Dies wanted = parameters_of(expected.die);
    Dies got = parameters_of(found.die);
    if (wanted.count != got.count) {
        return SIGNATURE_DIFFERENT;
    }
    for (size_t i = 0; i < wanted.count; i++) {
        match = worse(match,
                      compare_memory(comparison, type_of(wanted.items[i]), type_of(got.items[i])));
    }
    return match;
}

/* The size of one step along an array's first index, or 0 if it has only one index. */
static size_t row_size(DebugType array) {
    Dies ranges = children_of(array.die, DW_TAG_subrange_type);
    if (ranges.count < 2) {
        return 0;
    }
    int64_t rows = number_of(ranges.items[0], DW_AT_count);
    if (rows == 0) {
        rows = number_of(ranges.items[0], DW_AT_upper_bound) + 1;
    }
    return rows > 0 ? array.size / (size_t)rows : 0;
}

static bool are_known_and_differ(size_t a, size_t b) {
    return a != 0 && b != 0 && a != b;
}

/* For values that both sides read from the same bytes: a member, or what a pointer points to. */
static SignatureMatch compare_memory(Comparison *comparison, DebugType expected, DebugType found) {
    if (expected.family == FAMILY_ARRAY && found.family == FAMILY_ARRAY &&
        (are_known_and_differ(expected.size, found.size) ||
         are_known_and_differ(row_size(expected), row_size(found)))) {
        return SIGNATURE_DIFFERENT;
    }
    DebugType wanted = element_of(expected);
    DebugType got = element_of(found);
    if (!is_record(wanted) && wanted.size != got.size) {
        return SIGNATURE_DIFFERENT;
    }
    bool is_alike = expected.family == found.family && wanted.is_const == got.is_const;
    return worse(compare_values(comparison, wanted, got),
                 is_alike ? SIGNATURE_SAME : SIGNATURE_HARMLESS);
}

static SignatureMatch compare_pointers(Comparison *comparison, DebugType expected,
                                       DebugType found) {
    DebugType wanted = type_of(expected.die);
    DebugType got = type_of(found.die);
    if (wanted.family == FAMILY_VOID && got.family == FAMILY_VOID) {
        return wanted.is_const == got.is_const ? SIGNATURE_SAME : SIGNATURE_HARMLESS;
    }
    if (wanted.family == FAMILY_VOID || got.family == FAMILY_VOID) {
        return SIGNATURE_HARMLESS;
    }
    if (is_record(wanted) && is_record(got)) {
        if (is_left_to_student(comparison, wanted)) {
            return wanted.is_const == got.is_const ? SIGNATURE_SAME : SIGNATURE_HARMLESS;
        }
        if (dwarf_hasattr(&got.die, DW_AT_declaration)) {
            return SIGNATURE_HARMLESS;
        }
    }
    return compare_memory(comparison, wanted, got);
}

static SignatureMatch compare_values(Comparison *comparison, DebugType expected, DebugType found) {
    if (expected.family != found.family) {
        return SIGNATURE_DIFFERENT;
    }
    bool has_same_name = equal(name_of(expected.die), name_of(found.die));
    switch (expected.family) {
    case FAMILY_VOID: return SIGNATURE_SAME;
    case FAMILY_INTEGER:
        if (expected.is_enum && found.is_enum && has_other_values(expected, found)) {
            return changed_type(comparison, expected, found);
        }
        return has_same_name ? SIGNATURE_SAME : SIGNATURE_HARMLESS;
    case FAMILY_POINTER: return compare_pointers(comparison, expected, found);
    case FAMILY_STRUCT:
    case FAMILY_UNION: return compare_records(comparison, expected, found);
    case FAMILY_FUNCTION: return compare_callbacks(comparison, expected, found);
    default: return has_same_name ? SIGNATURE_SAME : SIGNATURE_DIFFERENT;
    }
}

static SignatureMatch compare_results(Comparison *comparison, DebugType expected, DebugType found) {
    bool comes_in_register = found.family == FAMILY_INTEGER || found.family == FAMILY_POINTER ||
                             (found.family == FAMILY_REAL && found.size <= sizeof(double));
    if (expected.family == FAMILY_VOID && comes_in_register) { /* nothing reads it */
        return SIGNATURE_HARMLESS;
    }
    if (expected.family == FAMILY_REAL && found.family == FAMILY_REAL && comes_in_register &&
        expected.size <= sizeof(double) && expected.size != found.size) {
        return SIGNATURE_HARMLESS;
    }
    return compare_values(comparison, expected, found);
}

/* Sets *first_different to the index of the first parameter that is worse than harmless. */
static SignatureMatch compare_parameters(Comparison *comparison, Dies wanted, Dies got,
                                         size_t *first_different) {
    SignatureMatch match = SIGNATURE_SAME;
    for (size_t i = wanted.count; i > 0; i--) {
        SignatureMatch one =
            compare_values(comparison, type_of(wanted.items[i - 1]), type_of(got.items[i - 1]));
        if (one > SIGNATURE_HARMLESS) {
            *first_different = i - 1;
        }
        match = worse(match, one);
    }
    return match;
}

static void swap(Dies dies, size_t a, size_t b) {
    Dwarf_Die first = dies.items[a];
    dies.items[a] = dies.items[b];
    dies.items[b] = first;
}

/* Whether the parameters fit once the one at that index changes places with a later one. */
static bool fit_after_swap(Comparison *comparison, Dies wanted, Dies got, size_t index) {
    for (size_t other = index + 1; other < got.count; other++) {
        size_t ignored;
        swap(got, index, other);
        SignatureMatch match = compare_parameters(comparison, wanted, got, &ignored);
        swap(got, index, other);
        if (match <= SIGNATURE_HARMLESS) {
            return true;
        }
    }
    return false;
}

static void compare_names(Dies wanted, Dies got, Signature *signature) {
    signature->has_same_names = true;
    for (size_t i = 0; i < wanted.count; i++) {
        const char *name = name_of(wanted.items[i]);
        size_t found_at = index_of_name(got, name);
        signature->has_same_names &= found_at == i;
        if (found_at > i && found_at < got.count &&
            equal(name_of(got.items[i]), name_of(wanted.items[found_at]))) {
            signature->swapped_names[0] = name;
            signature->swapped_names[1] = name_of(got.items[i]);
        }
    }
}

static SignatureMatch compare_parameter_lists(Comparison *comparison, Dies wanted, Dies got) {
    Signature *signature = comparison->signature;
    if (wanted.count != got.count) {
        signature->difference = format("It must take %zu parameter%s, and takes %zu.", wanted.count,
                                       wanted.count == 1 ? "" : "s", got.count);
        return SIGNATURE_DIFFERENT;
    }
    compare_names(wanted, got, signature);
    size_t different = 0;
    SignatureMatch match = compare_parameters(comparison, wanted, got, &different);
    if (match != SIGNATURE_DIFFERENT) {
        return match;
    }
    signature->difference =
        format("Its parameter %s has another type than it should.", name_of(got.items[different]));
    return fit_after_swap(comparison, wanted, got, different) ? SIGNATURE_SWAPPED : match;
}

Signature signature_compare(const Submission *files, const DebugFunction *expected,
                            const DebugFunction *found, bool owns_structs) {
    Signature signature = {0};
    Comparison comparison = {files, owns_structs, .signature = &signature};
    DebugType wanted_result = type_of(expected->die);
    DebugType result = type_of(found->die);
    if (wanted_result.family != FAMILY_VOID) {
        signature.result_size = result.size;
        signature.result_is_signed = result.is_signed;
    }
    SignatureMatch parameters = compare_parameter_lists(&comparison, parameters_of(expected->die),
                                                        parameters_of(found->die));
    SignatureMatch results = compare_results(&comparison, wanted_result, result);
    if (results == SIGNATURE_DIFFERENT && signature.difference == NULL) {
        signature.difference = "Its result, before its name, has another type than it should.";
    }
    signature.match = worse(parameters, results);
    return signature;
}
