/* `make check`: runs the student's own Criterion tests twice, under the sanitizers.
 *
 * The first run is on the student's code, with Criterion's own output. The second is silent, and on
 * the stand-ins: a test that fails there too expects something that a right solution does not do.
 */
#include "grading/grading.h"

#include "base/base.h"
#include "report/report.h"
#include "submission/submission.h"
#include "workbench/host_run.h"
#include "workbench/student_program.h"

#include <stdio.h>
#include <string.h>

/* One run of the tests. */
typedef struct {
    const char *library;
    HostResult result;
} TestRun;

/* One assignment's tests, compiled. */
typedef struct {
    const Options *options;
    Build *build;
    Strings test_objects;
    const char *filter; /* for Criterion, or NULL for every test */
} Checking;

/* Adds each file beside the functions that includes Criterion. Returns whether there is one. */
static bool add_tests(ProgramFiles *files) {
    const char *folder = folder_of(files->sources.items[0]->name);
    size_t count_before = files->sources.count;
    const char *usual_name = name_beside_functions(files, "test.c");
    bool has_usual_name = false;
    FOR_EACH (const SourceFile *file, files->submission.files) {
        bool is_beside = equal(folder_of(file->name), folder);
        has_usual_name |= equal(file->name, usual_name);
        if (file->is_test && !file->is_header && is_beside) {
            program_files_add(files, file);
        }
    }
    if (!has_usual_name) { /* a submission that is one file does not hold its neighbours */
        program_files_add_outside(files, typed_path(files->submission.folder, usual_name),
                                  usual_name);
    }
    return files->sources.count > count_before;
}

/* Criterion compiles the body of Test(a, b) as a function called a_b_impl. */
static Strings test_bodies(const Build *build) {
    Strings names = {0};
    FOR_EACH (const Node *node, build->program.nodes) {
        if (node->kind == NODE_FUNCTION && node->is_global && ends_with(node->name, "_impl")) {
            strings_add(&names, node->name);
        }
    }
    return names;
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
static const char *filter_for(const AssignmentSpec *assignment, FunctionSet selected) {
    if (selected == 0 || selected == spec_all_functions(assignment)) {
        return NULL;
    }
    Strings names = spec_function_names(assignment, selected);
    Strings patterns = {0};
    FOR_EACH (const char *name, names) {
        strings_add(&patterns, format("%s/*|*/%s|*/%s_*", name, name, name));
    }
    return format("@(%s)", strings_joined(&patterns, "|"));
}

static TestRun run_tests(const Checking *checking, ProgramLink link, bool is_quiet) {
    link.is_for_tests = true;
    link.is_sealed = !options_has_own_code(checking->options);
    HostRun run = {program_link(checking->build, &link),
                   "test",
                   .has_sanitizers = true,
                   .is_for_tests = true,
                   .tests = test_bodies(checking->build),
                   .is_sealed = link.is_sealed,
                   .is_quiet = is_quiet};
    if (checking->filter) {
        strings_add(&run.arguments, format("--filter=%s", checking->filter));
    }
    if (!is_quiet) {
        strings_add_all(&run.arguments, checking->options->suite_arguments);
    }
    return (TestRun){run.library, host_run(&run)};
}

static bool can_stand_in(const Analysis *analysis, size_t function, const char *library) {
    /* A test that follows a changed header would call the stand-in in the wrong way. */
    return analysis->functions[function].not_runnable != VERDICT_SIGNATURE &&
           !analysis->build->assignment->functions[function].has_no_stand_in && exists(library);
}

/* Whether a call of that library function would fail only because of the sandbox. */
static bool is_denied(const Checking *checking, const char *name) {
    Strings denied = strings_split("fopen freopen tmpfile mkstemp open creat opendir remove rename "
                                   "fork system popen pthread_create",
                                   " ");
    return strings_contain(&denied, name) && !options_has_own_code(checking->options);
}

/* Runs the tests with a stand-in for each function that they call. Any other function of the
 * student's is left absent, so that a test which reaches one is not judged. Runs nothing if the
 * tests cannot be parted from the student's code: they include it, or use its variables. */
static TestRun run_on_stand_ins(const Checking *checking) {
    Build *build = checking->build;
    Program tests = {0};
    for (size_t i = 0; i < checking->test_objects.count; i++) {
        program_add(&tests, checking->test_objects.items[i]);
    }
    Analysis *analysis = analyse_build(build);
    ProgramLink link = {"on-stand-ins.so", .objects = checking->test_objects};
    bool can_be_parted = true;
    FOR_EACH (const Node *node, tests.nodes) {
        int function = spec_function_index(build->assignment, node->name);
        const Node *students = program_find(&build->program, node->name);
        can_be_parted &= function < 0 || node->kind == NODE_OUTSIDE;
        if (node->kind != NODE_OUTSIDE || program_find(&tests, node->name)) {
            continue;
        }
        can_be_parted &= students == NULL || students->kind == NODE_FUNCTION;
        const char *library =
            lab_file(build->assignment->name, format("stand-ins/%s-sanitizers.so", node->name));
        if (function >= 0 && can_stand_in(analysis, (size_t)function, library)) {
            strings_add(&link.stand_ins, library);
        } else if (students || !is_supplied(build, node->name) || is_denied(checking, node->name)) {
            strings_add(&link.absent, node->name);
        }
    }
    debug_close(&analysis->debug);
    if (!can_be_parted) {
        return (TestRun){0};
    }
    return run_tests(checking, link, true);
}

static const ErrorRecord *error_in(const TestRun *run, const char *test) {
    for (size_t i = 0; i < run->result.error_count; i++) {
        if (equal(run->result.errors[i].test, test)) {
            return &run->result.errors[i];
        }
    }
    return NULL;
}

/* A test that has failed need not free its memory: it was cut short. And one that passes with a
 * crash has asked for it, with Criterion's .signal. */
static const ErrorRecord *error_to_explain(const TestRun *run, const TestRecord *test) {
    const ErrorRecord *error = error_in(run, test->name);
    bool is_leak = error && error->error.kind == ERROR_LEAK;
    bool counts = is_leak == (test->outcome == TEST_PASSED);
    return counts ? error : NULL;
}

static bool has_passed(const TestRun *run, const TestRecord *test) {
    return test->outcome == TEST_PASSED && error_to_explain(run, test) == NULL;
}

static const TestRecord *test_named(const TestRun *run, const char *name) {
    for (size_t i = 0; i < run->result.test_count; i++) {
        if (equal(run->result.tests[i].name, name)) {
            return &run->result.tests[i];
        }
    }
    return NULL;
}

static void print_about_test(const Checking *checking, const TestRecord *test, const char *summary,
                             const char *words) {
    const SourceFile *file = submission_file(&checking->build->files, test->file);
    Text details = {0};
    text_add_paragraph(&details, "%s", words);
    print_problem(checking->options, checking->build,
                  (FunctionResult){.name = printable_line(test->name),
                                   .summary = summary,
                                   .details = details.bytes,
                                   .file = file ? file->name : NULL,
                                   .line = test->line});
}

/* Explains what Criterion's own lines cannot. */
static void explain_ending(const Checking *checking, const TestRun *run, const TestRecord *test) {
    const ErrorRecord *error = error_to_explain(run, test);
    if (error) {
        print_runtime_error(checking->options, checking->build, run->library, error);
    } else if (test->outcome == TEST_TIMED_OUT) {
        print_about_test(checking, test, "never ends",
                         "Look for a loop whose condition never becomes false, or for a call that "
                         "waits for the keyboard.");
    }
}

/* What the run on the stand-ins shows of a test. */
typedef enum { TEST_NOT_JUDGED, TEST_HAS_NO_ANSWER, TEST_IS_RIGHT, TEST_IS_WRONG } TestJudgement;

static TestJudgement judge_test(const TestRun *on_stand_ins, const char *name) {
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

static void explain_wrong_test(const Checking *checking, const TestRun *on_stand_ins,
                               const char *name, bool passes_on_own_code) {
    const TestRecord *test = test_named(on_stand_ins, name);
    const char *summary = "the test itself expects the wrong thing";
    const char *words = "It fails with a correct solution too. Check the test against the comment "
                        "above the function before you change your code.";
    if (passes_on_own_code) {
        words = "It passes with your code, but fails with a correct solution. So the test and "
                "your code may share a mistake: check both against the comment above the function.";
    }
    if (test->outcome != TEST_FAILED) {
        summary = "the test itself is wrong";
        words = "Even with a correct solution it crashes or leaks memory. Check the "
                "size of each array in the test, its arguments, and that it frees what it must.";
    }
    print_about_test(checking, test, summary, words);
}

/* Returns whether every test passes, and is right. */
static bool explain_tests(const Checking *checking, const TestRun *own,
                          const TestRun *on_stand_ins) {
    bool is_all_well = true;
    Strings fault_of_code = {0};
    Strings without_answer = {0};
    for (size_t i = own->result.test_count; i > 0; i--) { /* Criterion lists the last run first */
        const TestRecord *test = &own->result.tests[i - 1];
        bool passes = has_passed(own, test);
        TestJudgement judgement = judge_test(on_stand_ins, test->name);
        explain_ending(checking, own, test);
        if (judgement == TEST_IS_WRONG) {
            explain_wrong_test(checking, on_stand_ins, test->name, passes);
        } else if (judgement == TEST_IS_RIGHT && !passes) {
            strings_add(&fault_of_code, printable_line(test->name));
        } else if (judgement == TEST_HAS_NO_ANSWER) {
            strings_add(&without_answer, printable_line(test->name));
        }
        is_all_well &= passes && judgement != TEST_IS_WRONG;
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

static void say_that_no_test_ran(const Checking *checking) {
    const AssignmentSpec *assignment = checking->build->assignment;
    FunctionSet selected = checking->options->selected[spec_index(assignment)];
    Strings names =
        spec_function_names(assignment, selected ? selected : spec_student_functions(assignment));
    fprintf(stderr, "No test was run. A test for %s starts like this:  Test(%s, some_name) {\n",
            names.items[0], names.items[0]);
}

static bool check_assignment(const Options *options, const ProgramFiles *files) {
    Build *build = program_compile(options, files, true, test_bodies);
    if (build == NULL) {
        return false;
    }
    FunctionSet selected = options->selected[spec_index(files->assignment)];
    Checking checking = {options, build, .filter = filter_for(files->assignment, selected)};
    for (size_t i = 0; i < build->unit_count; i++) {
        if (build->units[i].file->is_test) {
            strings_add(&checking.test_objects, compile_with_typed_path(build, &build->units[i]));
        }
    }
    ProgramLink link = {"tests.so", program_objects(build, true),
                        .absent = build_undefined_names(build)};
    TestRun own = run_tests(&checking, link, false);
    if (own.result.tests == NULL) { /* it was interrupted, or only asked for a list */
        return own.result.status == 0;
    }
    if (own.result.test_count == 0) {
        say_that_no_test_ran(&checking);
        return false;
    }
    TestRun on_stand_ins = run_on_stand_ins(&checking);
    if (own.result.status != 0) {
        fputs("\n", stderr);
    }
    return explain_tests(&checking, &own, &on_stand_ins);
}

static _Noreturn void refuse_without_tests(const Options *options, const ProgramFiles *files) {
    const char *path = typed_path(files->submission.folder, name_beside_functions(files, "test.c"));
    const char *original = format("%s/test.c", files->assignment->name);
    const char *command = advice_original(&options->advice, original);
    if (command && exists(lab_file(files->assignment->name, "stubs/test.c"))) {
        refuse("there are no tests in %s. This prints a file to start from:  %s",
               printable_line(path), command);
    }
    refuse("there are no tests in %s", printable_line(path));
}

ExitStatus run_check(const Options *options) {
    Submission submission = submission_read(options->submission);
    const Sources *sources = grader_find_sources(options, &submission);
    LIST(ProgramFiles) tested = {0};
    ProgramFiles files = {.assignment = spec_at(0)};
    for (size_t i = 0; i < spec_count(); i++) {
        if (sources[i].count == 0) {
            continue;
        }
        files = (ProgramFiles){spec_at(i), submission, sources[i]};
        if (add_tests(&files)) {
            LIST_ADD(tested, files);
        }
    }
    if (tested.count == 0) {
        refuse_without_tests(options, &files);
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
        is_all_well &= check_assignment(options, &tested.items[i]);
    }
    return is_all_well ? EXIT_FULL_MARKS : EXIT_POINTS_LOST;
}
