/* The list of the assignments that are written as rows, and the layout of their values. */
#include "contract/assignment.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a number is kept in its low bytes");

enum { MAX_ASSIGNMENTS = 16 };

static const Assignment *assignments[MAX_ASSIGNMENTS];
static size_t registered;

static void check_limits(const Function *function) {
    Layout layout = layout_of(function);
    bool fits = layout.buffer_count <= MAX_BUFFERS && layout.number_count <= MAX_NUMBERS &&
                (function->result == NULL || function->result->size <= MAX_VALUE_SIZE);
    for (size_t i = 0; i < layout.parameter_count; i++) {
        fits &= function->parameters[i].type->size <= MAX_VALUE_SIZE;
    }
    if (!fits) {
        fault("%s is past the limit of %d pointers, %d integers or %d bytes a value",
              function->name, MAX_BUFFERS, MAX_NUMBERS, MAX_VALUE_SIZE);
    }
}

void assignment_register(const Assignment *assignment) {
    for (size_t i = 0; i < assignment->function_count; i++) {
        check_limits(&assignment->functions[i]);
    }
    if (registered == MAX_ASSIGNMENTS || assignment->function_count > MAX_FUNCTIONS) {
        fault("%s: too many assignments or functions", assignment->name);
    }
    size_t at = registered++;
    for (; at > 0 && assignments[at - 1]->position > assignment->position; at--) {
        assignments[at] = assignments[at - 1];
    }
    assignments[at] = assignment;
}

size_t assignment_count(void) {
    return registered;
}

const Assignment *assignment_at(size_t index) {
    return assignments[index];
}

const Assignment *assignment_named(const char *name) {
    for (size_t i = 0; i < registered; i++) {
        if (equal(assignments[i]->name, name)) {
            return assignments[i];
        }
    }
    return NULL;
}

size_t assignment_index(const Assignment *assignment) {
    size_t index = 0;
    while (assignments[index] != assignment) {
        index++;
    }
    return index;
}

int function_index(const Assignment *assignment, const char *name) {
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (equal(assignment->functions[i].name, name)) {
            return (int)i;
        }
    }
    return -1;
}

Strings function_names(const Assignment *assignment, FunctionSet set) {
    Strings names = {0};
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (set & FUNCTION_BIT(i)) {
            strings_add(&names, assignment->functions[i].name);
        }
    }
    return names;
}

FunctionSet all_functions(const Assignment *assignment) {
    return set_of_first(assignment->function_count);
}

FunctionSet student_functions(const Assignment *assignment) {
    FunctionSet set = 0;
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (!assignment->functions[i].is_given) {
            set |= FUNCTION_BIT(i);
        }
    }
    return set;
}

bool is_buffer(const Type *type) {
    return type->kind == KIND_BYTES || type->kind == KIND_STRING;
}

Layout layout_of(const Function *function) {
    Layout layout = {.graded = function->result, .graded_at = RESULT_AT};
    for (const Parameter *parameter = function->parameters; parameter->name; parameter++) {
        if (!is_buffer(parameter->type)) {
            layout.parameters[layout.parameter_count].input_at = layout.input_size;
            layout.input_size += sizeof(int32_t);
            layout.number_count++;
        }
        layout.parameter_count++;
    }
    layout.answer_size = RESULT_AT + (function->result ? function->result->size : 0);
    for (size_t i = 0; i < layout.parameter_count; i++) {
        const Parameter *parameter = &function->parameters[i];
        if (!is_buffer(parameter->type)) {
            continue;
        }
        if (parameter->role != ROLE_BOARD) {
            layout.graded = parameter->type;
            layout.graded_into = parameter;
            layout.graded_at = layout.answer_size;
        }
        layout.parameters[i].input_at = layout.input_size;
        layout.parameters[i].answer_at = layout.answer_size;
        if (parameter->role != ROLE_OUTPUT) {
            layout.input_size += parameter->type->size;
        }
        layout.answer_size += parameter->type->size;
        layout.buffer_count++;
    }
    layout.input_size =
        (layout.input_size + 3) / 4 * 4; /* keeps the next record's numbers aligned */
    layout.graded_size = layout.graded ? layout.graded->size : 0;
    return layout;
}

int changed_input(const Function *function, const Layout *layout, const uint8_t *input,
                  const uint8_t *answer) {
    for (size_t i = 0; i < layout->parameter_count; i++) {
        const Parameter *parameter = &function->parameters[i];
        if (parameter->role == ROLE_BOARD && is_buffer(parameter->type) &&
            memcmp(answer + layout->parameters[i].answer_at, input + layout->parameters[i].input_at,
                   parameter->type->size) != 0) {
            return (int)i;
        }
    }
    return -1;
}
