/* The usual harness, for the benchmark: a Criterion test for each student function, which calls it
 * on every case in the test's own process. It takes the place of judge/suite.c under the same
 * main. It is spared some work: the tables are parsed beforehand, and no property is checked.
 *
 * $USUAL is a folder that holds NAME.so for each assignment. A run with USUAL_PREPARE set stores
 * the parsed tables there. */
#include "base/base.h"
#include "judge/judge.h"
#include "lab/lab.h"
#include "table/table.h"

#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_BUFFER = 256 };

static const char *usual_path(const AssignmentSpec *assignment, const char *ending) {
    return format("%s/%s.%s", getenv("USUAL"), assignment->name, ending);
}

ReportHook(PRE_ALL)(struct criterion_test_set *tests) {
    (void)tests;
    if (getenv("USUAL_PREPARE") == NULL) {
        return;
    }
    labs_load();
    for (size_t i = 0; i < spec_count(); i++) {
        const char *folder = format("cases/%s", spec_at(i)->name);
        Text stored = cases_file_bytes(tables_load(spec_at(i), folder, TABLES_VISIBLE), 0);
        write_file(usual_path(spec_at(i), "cases"), stored.bytes, stored.size);
    }
}

/* An adapter asks this of the board that it has made, and then frees that board if it is live. */
static bool makes_boards;

static bool is_live(const void *block) {
    return makes_boards && block != NULL;
}

static AnyFunction *watch_nothing(const char *name, AnyFunction *watcher) {
    (void)name;
    (void)watcher;
    return NULL;
}

static bool call_is_right(const CaseView *view, void (*function)(void)) {
    static _Alignas(max_align_t) char buffers[MOST_PARAMETERS + 1][LARGEST_BUFFER];
    const CallSpec *spec = view->call;
    void *passed[MOST_PARAMETERS];
    long integers[MOST_PARAMETERS];
    for (size_t i = 0; i < spec->parameter_count; i++) {
        Value argument = view->arguments[i];
        passed[i] = argument.bytes ? memcpy(buffers[i], argument.bytes, argument.size) : NULL;
        memcpy(&integers[i], buffers[i], sizeof(long));
    }
    int64_t *result = (int64_t *)(void *)buffers[MOST_PARAMETERS];
    makes_boards = spec->parameter_count == 0;
    spec->adapter(&(AdaptedCall){function, passed, result, sizeof(double), malloc, free, is_live,
                                 .integers = integers, .watch = watch_nothing});
    if (spec->property != NULL) {
        return true;
    }

    const ValueSpec *answer = spec->answers[0];
    Value expected = case_expected(view, 0);
    if (expected.bytes == NULL) {
        return *result == 0;
    }
    if (answer != &spec->result) {
        return memcmp(buffers[answer - spec->parameters], expected.bytes, expected.size) == 0;
    }
    if (is_integer_type(answer->type)) {
        *result = integer_at(answer->type, result);
    }
    return memcmp(result, expected.bytes, expected.size) == 0;
}

void test_function(const AssignmentSpec *assignment, size_t function) {
    if (assignment->functions[function].is_given) {
        return;
    }
    const AssignmentCases *cases =
        cases_file_map(assignment, open(usual_path(assignment, "cases"), O_RDONLY), 0);
    void *library = dlopen(usual_path(assignment, "so"), RTLD_NOW);
    cr_assert(cases != NULL && library != NULL && freopen("/dev/null", "w", stdout) != NULL);
    void (*address)(void) = (void (*)(void))dlsym(library, assignment->functions[function].name);

    size_t wrong = 0;
    for (size_t i = 0; i < cases->functions[function].count; i++) {
        CaseView view;
        case_view(cases, function, i, &view);
        wrong += !call_is_right(&view, address);
    }
    cr_assert_eq(wrong, 0);
}
