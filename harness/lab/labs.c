#include "lab/labs.h"

#include "base/base.h"
#include "lab/checks.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LAST_POSITION = 10000 };

static LIST(const AssignmentSpec *) assignments;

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

static const AssignmentSpec *broken_lab(const char *name, const char *problem) {
    AssignmentSpec *assignment = allocate(sizeof *assignment);
    *assignment = (AssignmentSpec){name, LAST_POSITION, .problem = problem};
    return assignment;
}

const AssignmentSpec *lab_load(const char *name, const char *library) {
    void *handle = dlopen(library, RTLD_NOW);
    if (handle == NULL) {
        return broken_lab(name, format("%s", dlerror()));
    }
    LabExport *lab = dlsym(handle, "tttgrade_lab");
    if (lab == NULL || lab->interface != LAB_INTERFACE) {
        return broken_lab(name, format("%s was built for another version of tttgrade", library));
    }
    AssignmentSpec *assignment = lab->assignment;
    if (lab->is_loaded) {
        return assignment;
    }
    lab->is_loaded = true;
    if (lab->make_checks != NULL) {
        checks_apply(assignment, lab->make_checks);
    }
    for (size_t i = 0; i < assignment->call_count; i++) {
        list_answers(&assignment->calls[i]);
    }
    return assignment;
}

static int in_order_of_report(const void *left, const void *right) {
    const AssignmentSpec *a = *(const AssignmentSpec *const *)left;
    const AssignmentSpec *b = *(const AssignmentSpec *const *)right;
    if (a->position != b->position) {
        return a->position - b->position;
    }
    return strcmp(a->name, b->name);
}

void labs_add(const AssignmentSpec *assignment) {
    LIST_ADD(assignments, assignment);
    qsort(assignments.items, assignments.count, sizeof(AssignmentSpec *), in_order_of_report);
}

void labs_load(void) {
    Strings names;
    list_folder(labs_folder(), &names);
    FOR_EACH (const char *name, names) {
        Text problem;
        if (read_file(lab_file(name, "problem"), &problem)) {
            labs_add(broken_lab(name, trim_blanks(problem.bytes)));
        } else {
            labs_add(lab_load(name, lab_file(name, "lab.so")));
        }
    }
}

size_t spec_count(void) {
    return assignments.count;
}

const AssignmentSpec *spec_at(size_t index) {
    return assignments.items[index];
}

const AssignmentSpec *spec_named(const char *name) {
    for (size_t i = 0; i < assignments.count; i++) {
        if (equal(assignments.items[i]->name, name)) {
            return assignments.items[i];
        }
    }
    return NULL;
}

size_t spec_index(const AssignmentSpec *assignment) {
    size_t index = 0;
    while (assignments.items[index] != assignment) {
        index++;
    }
    return index;
}

static const char *readable_form(const char *folder) {
    bool is_anothers = access(runtime_path("labs"), R_OK | X_OK) != 0 && errno == EACCES;
    return runtime_path(is_anothers ? format("public/%s", folder) : folder);
}

const char *labs_folder(void) {
    return readable_form("labs");
}

const char *labs_cases_folder(void) {
    return readable_form("cases");
}

bool labs_are_public(void) {
    return exists(format("%s/" PUBLIC_MARK, labs_cases_folder()));
}

char *lab_file(const char *name, const char *file) {
    return format("%s/%s/%s", labs_folder(), name, file);
}
