/* `make check`: runs the student's own Criterion tests twice, under the sanitizers.
 *
 * The first run is on the student's code, with Criterion's own output. The second is silent, and on
 * the stand-ins: a test that fails there too expects something that a right solution does not do.
 */
#include "workbench/internal.h"

#include <stdio.h>
#include <string.h>

/* A call of one of these would fail only because of the sandbox. */
static const char DENIED_IF_SEALED[] = "fopen freopen tmpfile mkstemp open creat opendir remove "
                                       "rename fork system popen pthread_create";

/* Adds each file beside the functions that includes Criterion. Returns whether there is one. */
static bool add_tests(StudentProgram *program) {
    const char *folder = folder_of(program->sources.items[0]->name);
    size_t count_before = program->sources.count;
    const char *usual_name = name_beside_functions(program, "test.c");
    bool has_usual_name = false;
    FOR_EACH (const SourceFile *file, program->submission.files) {
        bool is_beside = equal(folder_of(file->name), folder);
        has_usual_name |= equal(file->name, usual_name);
        if (file->is_test && !file->is_header && is_beside) {
            program_add_file(program, file);
        }
    }
    if (!has_usual_name) { /* a submission that is one file does not hold its neighbours */
        program_add_outside_file(program, typed_path(program->submission.folder, usual_name),
                                 usual_name);
    }
    return program->sources.count > count_before;
}

/* Criterion would make an absolute path relative to the folder in which the tests run. */
static const char *relative_path(const char *path) {
    const char *here = real_path(".");
    if (path[0] != '/' || here == NULL) {
        return path;
    }
    Text up = {0};
    while (!equal(here, "/") && !starts_with(path, format("%s/", here))) {
        text_add(&up, "../");
        here = folder_of(here);
    }
    return format("%s%s", text_string(&up), path + strlen(here) + !equal(here, "/"));
}

/* Compiles a file of tests again, so that Criterion names it by a path that is valid here. */
static const char *compile_with_typed_path(const Build *build, const Unit *unit) {
    Strings arguments = unit_arguments(build, unit, CHECKER_SANITIZERS, "");
    const char *folder = relative_path(typed_path(printable_line(build->files.folder), ""));
    if (strchr(folder, '=') == NULL) {
        strings_add(&arguments, format("-fmacro-prefix-map=./=%s", folder));
    }
    if (!compiler_run(source_folder(build->folder), &arguments, &build->files).worked) {
        fault("%s compiled once, but not a second time", unit->file->name);
    }
    return build_object(build, unit, CHECKER_SANITIZERS);
}

/* A test is for a function if its suite has that name, or its own name starts with it. */
static Strings filter_arguments(const StudentProgram *program) {
    FunctionSet selected = program->options->selected[spec_index(program->assignment)];
    Strings arguments = {0};
    if (selected == 0 || selected == spec_all_functions(program->assignment)) {
        return arguments;
    }
    Strings names = spec_function_names(program->assignment, selected);
    Strings patterns = {0};
    FOR_EACH (const char *name, names) {
        strings_add(&patterns, format("%s/*|*/%s|*/%s_*", name, name, name));
    }
    strings_add(&arguments, format("--filter=@(%s)", strings_joined(&patterns, "|")));
    return arguments;
}

static bool can_stand_in(const Analysis *analysis, size_t function, const char *library) {
    /* A test that follows a changed header would call the stand-in in the wrong way. */
    return analysis->functions[function].not_runnable != VERDICT_SIGNATURE &&
           !analysis->build->assignment->functions[function].has_no_stand_in && exists(library);
}

/* Runs the tests with a stand-in for each function that they call. Any other function of the
 * student's is left absent, so that a test which reaches one is not judged. Runs nothing if the
 * tests cannot be parted from the student's code: they include it, or use its variables. */
static HostResult run_on_stand_ins(const StudentProgram *program, Strings test_objects) {
    Build *build = program->build;
    Program tests = {0};
    FOR_EACH (const char *object, test_objects) {
        program_add(&tests, object);
    }
    Analysis *analysis = analyse_build(build);
    ProgramParts parts = {.objects = test_objects};
    bool can_be_parted = true;
    FOR_EACH (const Node *node, tests.nodes) {
        int function = graded_index(build, node->name);
        const Node *students = program_find(&build->program, node->name);
        can_be_parted &= function < 0 || node->kind == NODE_OUTSIDE;
        if (node->kind != NODE_OUTSIDE || program_find(&tests, node->name)) {
            continue;
        }
        can_be_parted &= students == NULL || students->kind == NODE_FUNCTION;
        const char *library =
            lab_file(build->assignment->name, format("stand-ins/%s-sanitizers.so", node->name));
        bool is_denied = program->is_sealed && is_among(node->name, DENIED_IF_SEALED);
        if (function >= 0 && can_stand_in(analysis, (size_t)function, library)) {
            strings_add(&parts.stand_ins, library);
        } else if (students || !is_supplied(build, node->name) || is_denied) {
            strings_add(&parts.absent, node->name);
        }
    }
    if (!can_be_parted) {
        return (HostResult){0};
    }
    const char *library = program_link(program, "on-stand-ins.so", parts);
    return host_run(program, library, filter_arguments(program), true);
}

static const ErrorRecord *error_in(const HostResult *run, const char *test) {
    FOR_EACH (const ErrorRecord *error, run->errors) {
        if (equal(error->test, test)) {
            return error;
        }
    }
    return NULL;
}

/* A test that has failed need not free its memory: it was cut short. And one that passes with a
 * crash has asked for it, with Criterion's .signal. */
static const ErrorRecord *error_to_explain(const HostResult *run, const TestRecord *test) {
    const ErrorRecord *error = error_in(run, test->name);
    bool is_leak = error && error->error.kind == ERROR_LEAK;
    bool counts = is_leak == (test->outcome == TEST_PASSED);
    return counts ? error : NULL;
}

static bool has_passed(const HostResult *run, const TestRecord *test) {
    return test->outcome == TEST_PASSED && error_to_explain(run, test) == NULL;
}

/* A parameterized test has a record for each row, and the first that fails stands for all. */
static const TestRecord *test_named(const HostResult *run, const char *name) {
    const TestRecord *found = NULL;
    FOR_EACH (const TestRecord *test, run->tests) {
        if (equal(test->name, name) && (found == NULL || test->outcome != TEST_PASSED)) {
            found = test;
        }
    }
    return found;
}

/* Something to say of a test, and the other tests of which the same is true. */
typedef struct {
    Problem problem;
    const char *key;
    Strings others;
} Finding;

typedef LIST(Finding) TestFindings;

static void add_finding(TestFindings *findings, const char *key, Problem problem) {
    FOR_EACH (Finding *finding, *findings) {
        if (equal(finding->key, key)) {
            strings_add(&finding->others, problem.result.name);
            return;
        }
    }
    LIST_ADD(*findings, (Finding){problem, .key = key});
}

static void add_about_test(TestFindings *findings, const StudentProgram *program,
                           const TestRecord *test, const char *summary, const char *words) {
    Place place = {source_file_at(program->build->files.files, test->file), test->line};
    add_finding(findings, words,
                problem_in_words(place, printable_line(test->name), summary, words));
}

/* What Criterion's own lines cannot explain. */
static void add_ending(TestFindings *findings, const StudentProgram *program, const HostResult *run,
                       const TestRecord *test, bool is_tests_fault) {
    const ErrorRecord *error = error_to_explain(run, test);
    if (error) {
        Problem problem = runtime_problem(program, run, error);
        if (is_tests_fault) {
            problem.result.details =
                format("Fix the test itself: this happens with a correct solution too.\n%s",
                       problem.result.details);
        }
        const char *key =
            format("%d at %u, %d", error->error.kind, error->error.at.offsets[0], is_tests_fault);
        add_finding(findings, key, problem);
    } else if (test->outcome == TEST_TIMED_OUT) {
        add_about_test(findings, program, test, "never ends",
                       "Look for a loop whose condition never becomes false, or for a call that "
                       "waits for the keyboard.");
    }
}

/* What the run on the stand-ins shows of a test. */
typedef enum { TEST_NOT_JUDGED, TEST_HAS_NO_ANSWER, TEST_IS_RIGHT, TEST_IS_WRONG } TestJudgement;

static TestJudgement judge_test(const HostResult *on_stand_ins, const char *name) {
    const TestRecord *test = test_named(on_stand_ins, name);
    const ErrorRecord *error = error_in(on_stand_ins, name);
    if (test == NULL || (error && error->error.kind == ERROR_ABSENT_FUNCTION)) {
        return TEST_NOT_JUDGED;
    }
    if (error && error->error.kind == ERROR_NO_ANSWER) {
        return TEST_HAS_NO_ANSWER;
    }
    if (test->outcome == TEST_TIMED_OUT) { /* the machine may only have been busy */
        return TEST_NOT_JUDGED;
    }
    return has_passed(on_stand_ins, test) ? TEST_IS_RIGHT : TEST_IS_WRONG;
}

static void add_wrong_test(TestFindings *findings, const StudentProgram *program,
                           const HostResult *on_stand_ins, const char *name,
                           bool passes_on_own_code) {
    const TestRecord *test = test_named(on_stand_ins, name);
    const ErrorRecord *error = error_to_explain(on_stand_ins, test);
    const char *summary = "the test itself expects the wrong thing";
    const char *words = "Check the test against the comment above the function. It fails with a "
                        "correct solution too.";
    if (error != NULL || test->outcome == TEST_CRASHED) {
        summary = "the test itself is wrong";
        RuntimeErrorKind kind = error ? (RuntimeErrorKind)error->error.kind : ERROR_SIGNAL;
        words = format("Fix the test first. Even with a correct solution, it %s.",
                       kind == ERROR_SIGNAL ? "crashes" : runtime_error_summary(kind));
    } else if (passes_on_own_code) {
        words = "Check both the test and your code against the comment above the function. It "
                "passes with your code, but fails with a correct solution.";
    }
    add_about_test(findings, program, test, summary, words);
}

static bool has_same_error(const HostResult *own, const HostResult *on_stand_ins,
                           const TestRecord *test) {
    const ErrorRecord *first = error_to_explain(own, test);
    const ErrorRecord *second =
        error_to_explain(on_stand_ins, test_named(on_stand_ins, test->name));
    return first && second && first->error.kind == second->error.kind;
}

/* Returns whether every test passes, and is right. */
static bool explain_tests(const StudentProgram *program, const HostResult *own,
                          const HostResult *on_stand_ins) {
    bool is_all_well = true;
    TestFindings findings = {0};
    Strings fault_of_code = {0};
    Strings without_answer = {0};
    for (size_t i = own->tests.count; i > 0; i--) { /* Criterion lists the last run first */
        const TestRecord *test = &own->tests.items[i - 1];
        if (test != test_named(own, test->name)) {
            continue;
        }
        bool passes = has_passed(own, test);
        TestJudgement judgement = judge_test(on_stand_ins, test->name);
        bool is_tests_fault = judgement == TEST_IS_WRONG && has_same_error(own, on_stand_ins, test);
        add_ending(&findings, program, own, test, is_tests_fault);
        if (judgement == TEST_IS_WRONG && !is_tests_fault) {
            add_wrong_test(&findings, program, on_stand_ins, test->name, passes);
        } else if (judgement == TEST_IS_RIGHT && !passes) {
            strings_add(&fault_of_code, printable_line(test->name));
        } else if (judgement == TEST_HAS_NO_ANSWER) {
            strings_add(&without_answer, printable_line(test->name));
        }
        is_all_well &= passes && judgement != TEST_IS_WRONG;
    }
    FOR_EACH (Finding *finding, findings) {
        finding->problem.result.details =
            with_others(finding->problem.result.details, &finding->others);
        print_problem(program, finding->problem);
    }
    Text words = {0};
    if (fault_of_code.count > 0) {
        text_add_paragraph(&words, "A correct solution passes %s, so the bug is in your code.",
                           strings_in_words(&fault_of_code));
    }
    if (without_answer.count > 0) {
        text_add_paragraph(&words,
                           "This grader cannot tell whether a correct solution passes %s: the "
                           "public cases have no answer to a call that is made there.",
                           strings_in_words(&without_answer));
    }
    fputs(text_string(&words), stderr);
    return is_all_well;
}

static const char *how_to_try_main(const StudentProgram *program) {
    const char *command = advice_run(&program->options->advice, program->assignment->name);
    return format("a test can call functions, but not main. Try that by hand%s",
                  advice_example(command));
}

static void say_that_no_test_ran(const StudentProgram *program) {
    const AssignmentSpec *assignment = program->assignment;
    FunctionSet selected = program->options->selected[spec_index(assignment)];
    FunctionSet wanted = selected ? selected : spec_student_functions(assignment);
    Strings names = spec_function_names(assignment, wanted & spec_header_functions(assignment));
    if (names.count == 0) {
        fprintf(stderr, "No test was run: %s\n", how_to_try_main(program));
        return;
    }
    fprintf(stderr, "No test was run. A test for %s starts like this:  Test(%s, some_name) {\n",
            names.items[0], names.items[0]);
}

static bool check_assignment(StudentProgram *program) {
    program->is_for_tests = true;
    program->has_sanitizers = true;
    if (!program_compile(program)) {
        return false;
    }
    const Build *build = program->build;
    Strings test_objects = {0};
    for (size_t i = 0; i < build->unit_count; i++) {
        if (build->units[i].file->is_test) {
            strings_add(&test_objects, compile_with_typed_path(build, &build->units[i]));
        }
    }
    const char *library = program_link(program, "tests.so", program_parts(program));
    Strings arguments = filter_arguments(program);
    strings_add_all(&arguments, program->options->passed_arguments);
    HostResult own = host_run(program, library, arguments, false);
    if (own.tests.items == NULL) { /* it was interrupted, or only asked for a list */
        return own.status == 0;
    }
    if (own.tests.count == 0) {
        say_that_no_test_ran(program);
        return false;
    }
    HostResult on_stand_ins = run_on_stand_ins(program, test_objects);
    if (own.status != 0) {
        fputs("\n", stderr);
    }
    return explain_tests(program, &own, &on_stand_ins);
}

static _Noreturn void refuse_without_tests(const StudentProgram *program) {
    const char *path =
        typed_path(program->submission.folder, name_beside_functions(program, "test.c"));
    const char *original = format("%s/test.c", program->assignment->name);
    const char *command = advice_original(&program->options->advice, original);
    if (command && exists(lab_file(program->assignment->name, "stubs/test.c"))) {
        refuse("there are no tests in %s. This prints a file to start from:  %s",
               printable_line(path), command);
    }
    if (spec_main_index(program->assignment) == 0) {
        refuse("%s", how_to_try_main(program));
    }
    refuse("there are no tests in %s", printable_line(path));
}

ExitStatus run_check(const GraderOptions *options) {
    StudentPrograms found = programs_find(options);
    StudentPrograms tested = {0};
    FOR_EACH (StudentProgram *program, found) {
        if (add_tests(program)) {
            LIST_ADD(tested, *program);
        }
    }
    if (tested.count == 0) {
        refuse_without_tests(&found.items[found.count - 1]);
    }
    if (!exists(runtime_path("tests-host"))) {
        fault("tests are run under the sanitizers, which could not be built on this machine.%s",
              doctor_sentence(&options->advice));
    }
    programs_begin(options);
    bool is_all_well = true;
    for (size_t i = 0; i < tested.count; i++) {
        if (tested.count > 1) {
            fprintf(stderr, "%sThe tests of %s:\n", i > 0 ? "\n" : "",
                    tested.items[i].assignment->name);
        }
        is_all_well &= check_assignment(&tested.items[i]);
    }
    return is_all_well ? EXIT_FULL_MARKS : EXIT_POINTS_LOST;
}
