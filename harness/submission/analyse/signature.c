/* Decides whether a student's function can be called as the stub's can.
 *
 * An adapter passes each integer in a whole register, and reads a result by its declared size. So
 * any integer may stand for another, and a float result for a double. Nothing can bridge a real
 * parameter of another size, or memory that is laid out in another way. */
#include "submission/internal.h"

#include <inttypes.h>

typedef struct {
    bool owns_structs;
    Signature signature; /* gets what differs */
    /* The student's structs that have been entered, since a list holds itself. */
    LIST(const CStruct *) entered;
} TypeComparison;

static SignatureMatch compare_memory(TypeComparison *comparison, const CType *expected,
                                     const CType *found);

static SignatureMatch worse(SignatureMatch a, SignatureMatch b) {
    return a > b ? a : b;
}

/* Integers of every kind count as one. */
static CKind family_of(const CType *type) {
    return is_c_integer(type) ? C_INTEGER : type->kind;
}

static const char *member_name(const CMember *member) {
    return member->name != NULL ? member->name : "";
}

static void add_member(Text *text, const CMember *member) {
    const CType *element = innermost_element(member->type);
    text_add(text, " %s ", equal(element->first_name, "_Bool") ? "bool" : element->first_name);
    text_add(text, "%s%s", element->kind == C_POINTER ? "*" : "", member_name(member));
    for (const CType *array = member->type; array != element; array = array->target) {
        text_add(text, "[%.0zu]", array->count); /* no digit for 0 */
    }
    if (member->bits > 0) {
        text_add(text, " : %zu", member->bits);
    }
    text_add(text, ";");
}

/* The definition of a struct, union or enum, on one line. */
static const char *definition_text(const CType *type) {
    Text text = {0};
    if (type->kind == C_ENUM) {
        text_add(&text, "enum {");
        for (size_t i = 0; i < type->count; i++) {
            text_add(&text, "%s %s = %" PRId64, i > 0 ? "," : "", type->enumerators[i].name,
                     type->enumerators[i].value);
        }
    } else {
        text_add(&text, "%s {", type->kind == C_UNION ? "union" : "struct");
        FOR_EACH (const CMember *member, type->definition->members) {
            add_member(&text, member);
        }
    }
    text_add(&text, " } %s", type->first_name);
    return text.bytes;
}

static bool is_record(const CType *type) {
    return type->kind == C_STRUCT || type->kind == C_UNION;
}

/* The same name means that the given type was edited, and another that the wrong one was used. */
static SignatureMatch changed_type(TypeComparison *comparison, const CType *expected,
                                   const CType *found) {
    if (!equal(expected->first_name, found->first_name)) {
        return SIGNATURE_DIFFERENT;
    }
    if (comparison->signature.expected_struct == NULL) {
        comparison->signature.expected_struct = definition_text(expected);
        comparison->signature.found_struct = definition_text(found);
        comparison->signature.found_struct_place = found->place;
    }
    return SIGNATURE_STRUCT;
}

/* Enumerators may be added and renamed, and may not get other values. */
static bool has_other_values(const CType *expected, const CType *found) {
    for (size_t e = 0; e < expected->count; e++) {
        for (size_t f = 0; f < found->count; f++) {
            Enumerator wanted = expected->enumerators[e];
            Enumerator got = found->enumerators[f];
            if (wanted.value != got.value && equal(wanted.name, got.name)) {
                return true;
            }
        }
    }
    return false;
}

/* Whether the member that stands where `wanted` should has the name of another. */
static bool has_moved(const CStruct *expected, const CMember *wanted, const CMember *got) {
    FOR_EACH (const CMember *member, expected->members) {
        if (got->name != NULL && equal(member_name(member), got->name)) {
            return member != wanted;
        }
    }
    return false;
}

static SignatureMatch compare_members(TypeComparison *comparison, const CStruct *expected,
                                      const CStruct *found) {
    SignatureMatch match = SIGNATURE_SAME;
    for (size_t i = 0; i < expected->members.count; i++) {
        const CMember *wanted = &expected->members.items[i];
        const CMember *got = &found->members.items[i];
        if (has_moved(expected, wanted, got) || wanted->offset != got->offset ||
            wanted->bits != got->bits || wanted->type->size != got->type->size) {
            return SIGNATURE_DIFFERENT;
        }
        match = worse(match, compare_memory(comparison, wanted->type, got->type));
    }
    return match;
}

/* Members may be renamed, and not moved, resized, added or dropped. */
static SignatureMatch compare_records(TypeComparison *comparison, const CType *expected,
                                      const CType *found) {
    if (expected->size != found->size ||
        expected->definition->members.count != found->definition->members.count) {
        return changed_type(comparison, expected, found);
    }
    FOR_EACH (const CStruct *entered, comparison->entered) {
        if (entered == found->definition) {
            return SIGNATURE_SAME;
        }
    }
    LIST_ADD(comparison->entered, found->definition);
    SignatureMatch members = compare_members(comparison, expected->definition, found->definition);
    comparison->entered.count--;
    if (members == SIGNATURE_STRUCT) { /* a struct inside it has been changed */
        return SIGNATURE_STRUCT;
    }
    return members > SIGNATURE_HARMLESS ? changed_type(comparison, expected, found)
                                        : SIGNATURE_SAME;
}

/* Whether the stub leaves the struct for the student to define. */
static bool is_left_to_student(const TypeComparison *comparison, const CStruct *expected) {
    return comparison->owns_structs || expected->members.count == 0 ||
           (expected->file != NULL && ends_with(expected->file, ".c"));
}

/* A function that is passed to the student's is called by it directly, through no adapter. */
static SignatureMatch compare_callbacks(TypeComparison *comparison, const CFunction *expected,
                                        const CFunction *found) {
    SignatureMatch match = compare_memory(comparison, expected->result, found->result);
    if (!found->has_prototype) {
        return match;
    }
    if (expected->parameters.count != found->parameters.count) {
        return SIGNATURE_DIFFERENT;
    }
    for (size_t i = 0; i < expected->parameters.count; i++) {
        match = worse(match, compare_memory(comparison, expected->parameters.items[i].type,
                                            found->parameters.items[i].type));
    }
    return match;
}

static SignatureMatch compare_pointers(TypeComparison *comparison, const CType *expected,
                                       const CType *found) {
    const CType *wanted = expected->target;
    const CType *got = found->target;
    SignatureMatch by_const =
        wanted->is_const == got->is_const ? SIGNATURE_SAME : SIGNATURE_HARMLESS;
    if (wanted->kind == C_VOID || got->kind == C_VOID) {
        return wanted->kind == got->kind ? by_const : SIGNATURE_HARMLESS;
    }
    if (is_record(wanted) && is_record(got)) {
        if (is_left_to_student(comparison, wanted->definition)) {
            return by_const;
        }
        if (got->definition->is_only_declared) {
            return SIGNATURE_HARMLESS;
        }
    }
    return compare_memory(comparison, wanted, got);
}

static SignatureMatch compare_values(TypeComparison *comparison, const CType *expected,
                                     const CType *found) {
    if (family_of(expected) != family_of(found)) {
        return SIGNATURE_DIFFERENT;
    }
    bool has_same_name = equal(expected->own_name, found->own_name);
    switch (family_of(expected)) {
    case C_VOID: return SIGNATURE_SAME;
    case C_INTEGER:
        if (expected->kind == C_ENUM && found->kind == C_ENUM &&
            has_other_values(expected, found)) {
            return changed_type(comparison, expected, found);
        }
        return has_same_name ? SIGNATURE_SAME : SIGNATURE_HARMLESS;
    case C_POINTER: return compare_pointers(comparison, expected, found);
    case C_STRUCT:
    case C_UNION: return compare_records(comparison, expected, found);
    case C_FUNCTION: return compare_callbacks(comparison, expected->function, found->function);
    default: return has_same_name ? SIGNATURE_SAME : SIGNATURE_DIFFERENT;
    }
}

/* The size of one step along an array's first index, or 0 if it has only one index. */
static size_t row_size(const CType *array) {
    return array->target->kind == C_ARRAY ? array->target->size : 0;
}

static bool are_known_and_differ(size_t a, size_t b) {
    return a != 0 && b != 0 && a != b;
}

/* For values that both sides read from the same bytes: a member, or what a pointer points to. */
static SignatureMatch compare_memory(TypeComparison *comparison, const CType *expected,
                                     const CType *found) {
    if (expected->kind == C_ARRAY && found->kind == C_ARRAY &&
        (are_known_and_differ(expected->size, found->size) ||
         are_known_and_differ(row_size(expected), row_size(found)))) {
        return SIGNATURE_DIFFERENT;
    }
    const CType *wanted = innermost_element(expected);
    const CType *got = innermost_element(found);
    if (!is_record(wanted) && wanted->size != got->size) {
        return SIGNATURE_DIFFERENT;
    }
    bool is_alike =
        family_of(expected) == family_of(found) && expected->is_const == found->is_const;
    return worse(compare_values(comparison, wanted, got),
                 is_alike ? SIGNATURE_SAME : SIGNATURE_HARMLESS);
}

static SignatureMatch compare_results(TypeComparison *comparison, const CType *expected,
                                      const CType *found) {
    bool comes_in_register = is_c_integer(found) || found->kind == C_POINTER ||
                             (found->kind == C_REAL && found->size <= sizeof(double));
    if (expected->kind == C_VOID && comes_in_register) { /* nothing reads it */
        return SIGNATURE_HARMLESS;
    }
    if (expected->kind == C_REAL && found->kind == C_REAL && comes_in_register &&
        expected->size <= sizeof(double) && expected->size != found->size) {
        return SIGNATURE_HARMLESS;
    }
    return compare_values(comparison, expected, found);
}

/* Sets *first_different to the index of the first parameter that is worse than harmless. */
static SignatureMatch compare_parameters(TypeComparison *comparison, CParameters wanted,
                                         CParameters got, size_t *first_different) {
    SignatureMatch match = SIGNATURE_SAME;
    for (size_t i = wanted.count; i > 0; i--) {
        SignatureMatch one =
            compare_values(comparison, wanted.items[i - 1].type, got.items[i - 1].type);
        if (one > SIGNATURE_HARMLESS) {
            *first_different = i - 1;
        }
        match = worse(match, one);
    }
    return match;
}

static void swap(CParameters parameters, size_t a, size_t b) {
    CParameter first = parameters.items[a];
    parameters.items[a] = parameters.items[b];
    parameters.items[b] = first;
}

/* Whether the parameters fit once the one at that index changes places with a later one. */
static bool fit_after_swap(TypeComparison *comparison, CParameters wanted, CParameters got,
                           size_t index) {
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

static SignatureMatch compare_parameter_lists(TypeComparison *comparison, CParameters wanted,
                                              CParameters got) {
    Signature *signature = &comparison->signature;
    if (wanted.count != got.count) {
        signature->difference = format("It must take %zu parameter%s, and takes %zu.", wanted.count,
                                       wanted.count == 1 ? "" : "s", got.count);
        return SIGNATURE_DIFFERENT;
    }
    size_t different = 0;
    SignatureMatch match = compare_parameters(comparison, wanted, got, &different);
    if (match != SIGNATURE_DIFFERENT) {
        return match;
    }
    signature->difference =
        format("Its parameter %s has another type than it should.", got.items[different].name);
    return fit_after_swap(comparison, wanted, got, different) ? SIGNATURE_SWAPPED : match;
}

Signature signature_compare(const CFunction *expected, const CFunction *found, bool owns_structs) {
    TypeComparison comparison = {.owns_structs = owns_structs};
    Signature *signature = &comparison.signature;
    if (expected->result->kind != C_VOID) {
        signature->result_size = found->result->size;
        signature->result_is_signed = found->result->is_signed;
    }
    SignatureMatch parameters =
        compare_parameter_lists(&comparison, expected->parameters, found->parameters);
    SignatureMatch results = compare_results(&comparison, expected->result, found->result);
    if (results == SIGNATURE_DIFFERENT && signature->difference == NULL) {
        signature->difference = "Its result, before its name, has another type than it should.";
    }
    signature->match = worse(parameters, results);
    return *signature;
}
