/* Look-ups in one assignment. */
#include "lab/spec.h"

static const TypeSpec CHARACTER = {TYPE_CHARACTER, 1, "char", .is_signed = true};
const ValueSpec PRINTED_TEXT = {"printed", &CHARACTER, POINTER_OUT, .shape = SHAPE_ARRAY};

int spec_call_index(const AssignmentSpec *assignment, const char *name) {
    for (size_t i = 0; i < assignment->call_count; i++) {
        if (equal(assignment->calls[i].name, name)) {
            return (int)i;
        }
    }
    return -1;
}

int spec_function_index(const AssignmentSpec *assignment, const char *name) {
    int index = spec_call_index(assignment, name);
    return index < (int)assignment->function_count ? index : -1;
}

size_t spec_known_function(const AssignmentSpec *assignment, const char *name) {
    int index = spec_function_index(assignment, name);
    if (index < 0) {
        fault("%s has no function %s", assignment->name, name);
    }
    return (size_t)index;
}

Strings spec_function_names(const AssignmentSpec *assignment, FunctionSet set) {
    Strings names = {0};
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (set_has(set, i)) {
            strings_add(&names, assignment->functions[i].name);
        }
    }
    return names;
}

Strings spec_all_function_names(const AssignmentSpec *assignment) {
    return spec_function_names(assignment, spec_all_functions(assignment));
}

bool spec_has_drivers(const AssignmentSpec *assignment) {
    return assignment->call_count > assignment->function_count;
}

FunctionSet spec_all_functions(const AssignmentSpec *assignment) {
    return set_of_first(assignment->function_count);
}

FunctionSet spec_student_functions(const AssignmentSpec *assignment) {
    FunctionSet set = 0;
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (!assignment->functions[i].is_given) {
            set |= FUNCTION_BIT(i);
        }
    }
    return set;
}

bool spec_has_restrictions(const AssignmentSpec *assignment) {
    const Restrictions *rules = &assignment->restrictions;
    return rules->forbids_all_calls || rules->forbidden_calls != NULL || rules->forbids_globals ||
           rules->forbids_variables || rules->static_bytes > 0;
}

BoardShape spec_board_shape(const AssignmentSpec *assignment) {
    return (BoardShape){assignment->board_rows, assignment->board_columns, assignment->board_marks,
                        assignment->board_letters};
}
