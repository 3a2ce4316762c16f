/* The list of the assignments that this program was built with: the part of spec.h that fills it
 * and looks in it. */
#include "model/checks.h"
#include "model/spec.h"

#include <string.h>

static const AssignmentSpec **assignments;
static size_t assignment_total;

static void list_answers(CallSpec *call) {
    if (call->result.type != NULL) {
        call->answers[call->answer_count++] = &call->result;
    }
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (is_written(&call->parameters[i])) {
            call->answers[call->answer_count++] = &call->parameters[i];
        }
    }
    if (call->prints) {
        call->answers[call->answer_count++] = &PRINTED_TEXT;
    }
}

static bool comes_before(const AssignmentSpec *a, const AssignmentSpec *b) {
    if (a->position != b->position) {
        return a->position < b->position;
    }
    return strcmp(a->name, b->name) < 0;
}

void spec_register(AssignmentSpec *assignment, void (*add_checks)(void)) {
    if (add_checks != NULL && assignment->problem == NULL) {
        checks_apply(assignment, add_checks);
    }
    for (size_t i = 0; i < assignment->call_count; i++) {
        list_answers(&assignment->calls[i]);
    }

    APPEND(assignments, assignment_total, assignment);
    size_t place = assignment_total - 1;
    for (; place > 0 && comes_before(assignment, assignments[place - 1]); place--) {
        assignments[place] = assignments[place - 1];
    }
    assignments[place] = assignment;
}

size_t spec_count(void) {
    return assignment_total;
}

const AssignmentSpec *spec_at(size_t index) {
    return assignments[index];
}

const AssignmentSpec *spec_named(const char *name) {
    for (size_t i = 0; i < assignment_total; i++) {
        if (equal(assignments[i]->name, name)) {
            return assignments[i];
        }
    }
    return NULL;
}

size_t spec_index(const AssignmentSpec *assignment) {
    size_t index = 0;
    while (assignments[index] != assignment) {
        index++;
    }
    return index;
}
