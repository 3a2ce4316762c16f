/* Loads each built lab with dlopen, and completes its model: checks.c adds to it, and then each
 * call's answers are listed. */
#include "lab/lab.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* ---- Look-ups in one assignment ---- */

static const Enumerator STATUSES[] = {{"any", ANY_STATUS}, {"failure", ANY_FAILURE}};
const TypeSpec STATUS_TYPE = {TYPE_ENUM,
                              sizeof(int),
                              "int",
                              .is_signed = true,
                              .enumerators = STATUSES,
                              .count = COUNT_OF(STATUSES)};
const TypeSpec CHARACTER_TYPE = {TYPE_CHARACTER, 1, "char", .is_signed = true};
static const TypeSpec COUNT_TYPE = {TYPE_INTEGER, sizeof(int32_t), "int", .is_signed = true};
const ValueSpec INPUT_USED = {"stdin",
                              &COUNT_TYPE,
                              POINTER_OUT,
                              SHAPE_ARRAY,
                              sizeof(InputUsed) / sizeof(int32_t),
                              .is_optional = true};
const ValueSpec PRINTED_TEXT = {"printed", &CHARACTER_TYPE, POINTER_OUT, .shape = SHAPE_ARRAY};
const ValueSpec CHANGED_FILES = {"files", &CHARACTER_TYPE, POINTER_OUT, SHAPE_TEXTS,
                                 .is_optional = true};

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

size_t spec_main_index(const AssignmentSpec *assignment) {
    size_t index = 0;
    while (index < assignment->function_count && !assignment->calls[index].is_run) {
        index++;
    }
    return index;
}

FunctionSet spec_header_functions(const AssignmentSpec *assignment) {
    return set_of_first(spec_main_index(assignment));
}

bool spec_has_runs(const AssignmentSpec *assignment) {
    return spec_main_index(assignment) < assignment->function_count;
}

bool spec_has_parts(const AssignmentSpec *assignment) {
    return spec_main_index(assignment) + 1 < assignment->function_count;
}

Strings spec_code_names(const AssignmentSpec *assignment) {
    size_t count = spec_main_index(assignment) + spec_has_runs(assignment);
    return spec_function_names(assignment, set_of_first(count));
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

/* ---- What the macros of lab/include/checks.h do ---- */

const char LOOK_CLOSER[] = "It needs a closer look.";

static AssignmentSpec *current; /* whose make_checks is running. A mistake becomes its problem */

static void set_problem(int line, const char *words) {
    if (current->problem == NULL) {
        current->problem = format("cases/%s/checks.c:%d: %s", current->name, line, words);
    }
}

static CallSpec *find_call(const char *name, int line) {
    int index = spec_call_index(current, name);
    if (index < 0) {
        set_problem(line, format("%s.h has no function %s. If it was renamed, rename it here too.",
                                 current->name, name));
        return NULL;
    }
    return &current->calls[index];
}

void checks_set_property(const char *function, PropertyCheck *check, int line) {
    CallSpec *call = find_call(function, line);
    if (call != NULL) {
        call->property = check;
    }
}

void checks_set_adapter(const char *function, CallAdapter *adapter, size_t size, int line) {
    CallSpec *call = find_call(function, line);
    if (call == NULL) {
        return;
    }
    TypeSpec *answer = allocate(sizeof *answer);
    *answer = (TypeSpec){TYPE_BYTES, .size = size};
    call->adapter = adapter;
    call->is_adapter_handwritten = true;
    call->result = (ValueSpec){"return", answer, .show = call->result.show};

    bool has_every_type = true;
    for (size_t i = 0; i < call->parameter_count; i++) {
        has_every_type &= call->parameters[i].type != NULL;
    }
    if (has_every_type) { /* the problem lay in the result, which the adapter deals with */
        call->problem = NULL;
    }
}

void checks_add_mistake(const char *function, const KnownMistake *mistake, int line) {
    const CallSpec *call = find_call(function, line);
    if (call == NULL) {
        return;
    }
    FunctionSpec *spec = &current->functions[call->function];
    bool is_swap = mistake->swapped[0] != mistake->swapped[1];
    if (call->driver_source != NULL) {
        set_problem(line, format("%s is a driver. A known mistake is a function's.", function));
    } else if (spec->mistake_count == MOST_MISTAKES) {
        set_problem(line, format("%s has more than %d known mistakes.", function, MOST_MISTAKES));
    } else if (is_swap && (mistake->swapped[0] >= call->parameter_count ||
                           mistake->swapped[1] >= call->parameter_count)) {
        set_problem(line, format("this mistake swaps a parameter that %s lacks.", function));
    } else {
        spec->mistakes[spec->mistake_count++] = mistake;
    }
}

static ValueSpec *find_value(CallSpec *call, const char *name) {
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (equal(call->parameters[i].name, name)) {
            return &call->parameters[i];
        }
    }
    return equal(name, "return") ? &call->result : NULL;
}

typedef enum { WORDS_MEANING, WORDS_SHOWN } WordsKind;

static void set_words(const char *function, const char *name, WordsKind kind, ValueWords *words,
                      int line) {
    bool is_for_all = equal(function, "EVERY_FUNCTION");
    const CallSpec *only = is_for_all ? NULL : find_call(function, line);
    bool is_found = false;
    for (CallSpec *call = current->calls; call < current->calls + current->call_count; call++) {
        ValueSpec *value = find_value(call, name);
        if (value == NULL || !(is_for_all || call == only)) {
            continue;
        }
        is_found = true;
        if (kind == WORDS_MEANING) {
            value->meaning = words;
        } else {
            value->show = words;
        }
    }
    if (!is_found) {
        set_problem(line, format("there is no parameter %s. Name one, or write return.", name));
    }
}

void checks_set_meaning(const char *function, const char *value, ValueWords *words, int line) {
    set_words(function, value, WORDS_MEANING, words, line);
}

void checks_set_show(const char *function, const char *value, ValueWords *words, int line) {
    set_words(function, value, WORDS_SHOWN, words, line);
}

void checks_set_letters(const char *marks, const char *letters, int line) {
    if (strlen(marks) != strlen(letters)) {
        set_problem(line, "BOARD_LETTERS needs one letter for each mark.");
        return;
    }
    current->board_marks = marks;
    current->board_letters = letters;
}

/* ---- Loading ---- */

enum { LAST_POSITION = 10000 };

static LIST(const AssignmentSpec *) assignments;

/* Whether other graded code may call it, and then read on. */
static bool shares_its_input(const AssignmentSpec *assignment, const CallSpec *call) {
    bool is_called = spec_has_runs(assignment);
    for (size_t i = 0; i < assignment->call_count; i++) {
        const CallSpec *other = &assignment->calls[i];
        FunctionSet called =
            other->driver_calls | assignment->functions[other->function].in_stand_in;
        is_called |= other->function != call->function && set_has(called, call->function);
    }
    return is_called && !call->is_run && call->driver_source == NULL && call->property == NULL;
}

static void list_answers(const AssignmentSpec *assignment, CallSpec *call) {
    if (call->result.type != NULL) {
        call->answers[call->answer_count++] = &call->result;
    }
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (is_written(&call->parameters[i])) {
            call->answers[call->answer_count++] = &call->parameters[i];
        }
    }
    bool has_other_answer = call->answer_count > 0 || call->prints;
    if (call->has_input && has_other_answer && shares_its_input(assignment, call)) {
        call->answers[call->answer_count++] = &INPUT_USED;
    }
    if (call->prints) {
        call->answers[call->answer_count++] = &PRINTED_TEXT;
    }
    if (call->has_files) {
        call->answers[call->answer_count++] = &CHANGED_FILES;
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
        current = assignment;
        lab->make_checks();
        current = NULL;
    }
    for (size_t i = 0; i < assignment->call_count; i++) {
        list_answers(assignment, &assignment->calls[i]);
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
    FOR_EACH (const AssignmentSpec *assignment, assignments) {
        if (equal(assignment->name, name)) {
            return assignment;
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
