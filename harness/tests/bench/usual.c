/* The usual harness, for the benchmark: a Criterion test for each student function, which calls it
 * on every case in the test's own process. $USUAL holds NAME.so and the prepared cases.
 * It is spared some work: the tables are parsed beforehand, and no property is checked. */
#include "base/files.h"
#include "table/cases.h"

#include <criterion/criterion.h>
#include <criterion/options.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *prepared(const char *name, const char *ending) {
    return format("%s/%s.%s", getenv("USUAL"), name, ending);
}

static void prepare(const Assignment *assignment) {
    const CaseSet *set = cases_load(assignment, format("cases/%s", assignment->name));
    for (size_t i = 0; i < assignment->function_count; i++) {
        const Function *function = &assignment->functions[i];
        const Cases *cases = &set->cases[i];
        Layout layout = layout_of(function);
        if (!write_file(prepared(function->name, "inputs"), cases->inputs,
                        cases->count * layout.input_size) ||
            !write_file(prepared(function->name, "expected"), cases->expected,
                        cases->count * layout.graded_size) ||
            !write_file(prepared(function->name, "boards"), cases->boards,
                        cases->count * sizeof(GridId))) {
            fault("cannot prepare %s", function->name);
        }
    }
}

/* A function that is given no board makes one, which its adapter then frees. */
static bool makes_boards;

static bool is_live(const void *block) {
    return makes_boards && block != NULL;
}

static void test_function(void) {
    const Assignment *assignment = assignment_named(criterion_current_test->category);
    const Function *function =
        &assignment->functions[function_index(assignment, criterion_current_test->name)];
    Text inputs, expected, boards;
    cr_assert(read_file(prepared(function->name, "inputs"), &inputs) &&
              read_file(prepared(function->name, "expected"), &expected) &&
              read_file(prepared(function->name, "boards"), &boards) &&
              freopen("/dev/null", "w", stdout));
    Layout layout = layout_of(function);
    makes_boards = layout.buffer_count == 0;
    Heap heap = {malloc, free, is_live};
    static char buffers[MAX_BUFFERS][MAX_VALUE_SIZE];
    Call call = {(Symbol)dlsym(dlopen(prepared(assignment->name, "so"), RTLD_NOW), function->name),
                 {buffers[0], buffers[1]},
                 .declared_size = sizeof(double),
                 .heap = &heap,
                 .result = allocate(MAX_VALUE_SIZE)};
    size_t wrong = 0;
    for (size_t row = 0; row < boards.size / sizeof(GridId); row++) {
        const char *input = inputs.bytes + row * layout.input_size;
        const void *answer =
            function->result && is_buffer(function->result) ? call.result : &call.whole;
        for (size_t i = 0, used = 0; i < layout.parameter_count; i++) {
            const Parameter *parameter = &function->parameters[i];
            if (is_buffer(parameter->type)) {
                answer = parameter == layout.graded_into ? buffers[used] : answer;
                memcpy(buffers[used++], input + layout.parameters[i].input_at,
                       parameter->role == ROLE_OUTPUT ? 0 : parameter->type->size);
            }
        }
        call.number = (const int32_t *)input;
        function->call(&call);
        wrong += !function->property &&
                 memcmp(answer, expected.bytes + row * layout.graded_size, layout.graded_size) != 0;
    }
    cr_assert_eq(wrong, 0);
}

static void run_test(void) {
    criterion_internal_test_setup();
    criterion_internal_test_main(test_function);
    criterion_internal_test_teardown();
}

int main(int argc, char *argv[]) {
    static struct criterion_test_extra_data data = {.identifier_ = "usual", .file_ = __FILE__};
    struct criterion_test_set *tests = criterion_initialize();
    for (size_t a = 0; a < assignment_count(); a++) {
        const Assignment *assignment = assignment_at(a);
        if (argc > 1 && equal(argv[1], "prepare")) {
            prepare(assignment);
            continue;
        }
        Strings names = function_names(assignment, student_functions(assignment));
        for (size_t i = 0; i < names.count; i++) {
            criterion_register_test(
                tests, &(struct criterion_test){names.items[i], assignment->name, run_test, &data});
        }
    }
    criterion_options.jobs = 2;
    bool passed = criterion_run_all_tests(tests);
    criterion_finalize(tests);
    return !passed;
}
