/* A whole grading stays under 700 MB whatever the submission does, since a hosted grader may have
 * only 768 MB. Each test grades a runaway submission, samples the memory in use until the grader
 * ends, and logs the peak. A sample is the sum of:
 *
 *   - the resident memory and the page tables of the grader and all its descendants
 *   - their memory files, mapped or not
 *   - the scratch folder, which may be on a file system in memory
 *
 * A page that several processes share counts in each, so the sum errs on the high side. The exact
 * figure, PSS, takes so long to read that a sample would mix processes that never ran together.
 */
#include "tests/samples.h"

#include "base/base.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* The test stops a grader that passes RUNAWAY_MEGABYTES or MOST_SECONDS. */
enum { PROMISED_MEGABYTES = 700, RUNAWAY_MEGABYTES = 2000 };
static const double MOST_SECONDS = 600;

/* A sample that took longer was interrupted, and shows no single moment. */
static const double LONGEST_SAMPLE_SECONDS = 0.02;

typedef struct {
    size_t kilobytes;
    LIST(ino_t) memory_files; /* those already counted */
} Sample;

/* The text of a file in /proc/PID/, or "" if the process has gone. */
static const char *process_file(long process, const char *name) {
    Text content = {0};
    read_file(format("/proc/%ld/%s", process, name), &content);
    return text_string(&content);
}

static size_t number_after(const char *text, const char *label) {
    const char *line = strstr(text, label);
    if (line == NULL) {
        return 0;
    }
    return strtoul(line + strlen(label), NULL, 10);
}

static void add_memory_file(Sample *sample, const struct stat *status) {
    for (size_t i = 0; i < sample->memory_files.count; i++) {
        if (sample->memory_files.items[i] == status->st_ino) {
            return;
        }
    }
    LIST_ADD(sample->memory_files, status->st_ino);
    sample->kilobytes += (size_t)status->st_blocks / 2;
}

static void add_process_tree(Sample *sample, long process) {
    const char *usage = process_file(process, "status");
    sample->kilobytes += number_after(usage, "\nVmRSS:") + number_after(usage, "\nVmPTE:");

    Strings descriptors;
    list_folder(format("/proc/%ld/fd", process), &descriptors);
    for (size_t i = 0; i < descriptors.count; i++) {
        const char *link = format("/proc/%ld/fd/%s", process, descriptors.items[i]);
        char target[16] = "";
        struct stat status;
        if (readlink(link, target, sizeof target - 1) > 0 && starts_with(target, "/memfd:") &&
            stat(link, &status) == 0) {
            add_memory_file(sample, &status);
        }
    }

    Strings children =
        strings_split(process_file(process, format("task/%ld/children", process)), " \n");
    for (size_t i = 0; i < children.count; i++) {
        add_process_tree(sample, strtol(children.items[i], NULL, 10));
    }
}

static size_t megabytes_in_use(pid_t grader, const char *temporary_folder) {
    MemoryMark *mark = memory_mark();
    Sample sample = {0};
    add_process_tree(&sample, grader);
    Walk walk = walk_open(temporary_folder, WALK_DEFAULTS);
    WalkEntry entry;
    while (walk_next(&walk, &entry)) {
        sample.kilobytes += (size_t)entry.status.st_blocks / 2;
    }
    walk_close(&walk);
    memory_release(mark);
    return sample.kilobytes / 1024;
}

static pid_t start_grader(void) {
    const char *grader = format("%s/tttgrade", getenv("B"));
    const char *submission = scratch("in");
    const char *result = scratch("result.json");
    setenv("TMPDIR", scratch("tmp"), 1);
    pid_t child = fork();
    cr_assert_geq(child, 0);
    if (child == 0) {
        unsetenv("BXFI_MAP"); /* or the grader's suite would take itself for a worker of this one */
        if (freopen("/dev/null", "w", stdout) != NULL) {
            execl(grader, grader, "--submission", submission, "--min", "0", "--format", "json",
                  "--output", result, NULL);
        }
        _exit(127);
    }
    return child;
}

/* Grades $T/in, asserts that it gets a grade within the promised memory, and returns the result. */
static json_t *grade_within_the_limit(void) {
    if (!exists(format("/proc/self/task/%d/children", getpid()))) {
        cr_skip_test("this kernel does not list a process's children");
    }
    const char *temporary_folder = scratch("tmp");
    cr_assert(make_folders(temporary_folder));
    double deadline = seconds_now() + MOST_SECONDS;
    pid_t grader = start_grader();
    size_t peak = 0;
    int status;
    while (waitpid(grader, &status, WNOHANG) == 0) {
        double start = seconds_now();
        size_t megabytes = megabytes_in_use(grader, temporary_folder);
        if (megabytes > peak && seconds_now() - start < LONGEST_SAMPLE_SECONDS) {
            peak = megabytes;
        }
        if (peak > RUNAWAY_MEGABYTES || seconds_now() > deadline) {
            kill(grader, SIGTERM);
        }
        usleep(10000);
    }
    fprintf(stderr, "peak memory of %s: %zu MB\n", criterion_current_test->name, peak);
    cr_assert_gt(peak, 10, "the samples missed the grader");
    cr_assert_lt(peak, PROMISED_MEGABYTES, "the peak was %zu MB", peak);
    cr_assert_eq(status, 0, "it got no grade");
    return parse_json(get("result.json"));
}

static const char INCLUDES[] = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";

/* Hands in base3 with `code` at its top, and `statements` at the start of get_move. Three more
 * functions call that helper, so four can run away at once. */
static void hand_in_helper(const char *code, const char *statements) {
    const char *source = reference_with("base3", format("%s%s", INCLUDES, code));
    hand_in("base3", edited(source, "get_move", "{", format("{ %s", statements)));
}

static void assert_only_the_helper_fails(const json_t *result) {
    assert_verdicts(result, "get_move=crash|timeout", criterion_current_test->name);
}

Test(peak_memory, allocating_and_filling_without_end) {
    hand_in_helper("", "for (;;) { memset(malloc(1 << 20), 1, 1 << 20); }");
    assert_only_the_helper_fails(grade_within_the_limit());
}

/* The answers are right, so the sanitizers and Valgrind run it too, and add their own records. The
 * array fills over many calls, so that none is near its time limit. */
Test(peak_memory, right_answers_beside_a_huge_global_array) {
    hand_in_helper("static char huge[240][1 << 20]; static int filled;",
                   "if (filled < 240) { memset(huge[filled++], 1, 1 << 20); }");
    cr_assert_str_eq(verdict_in(grade_within_the_limit(), "get_move"), "pass");
}

Test(peak_memory, a_global_array_past_the_limit) {
    hand_in_helper("static char huge[1500 << 20];", "memset(huge, 1, sizeof huge);");
    cr_assert_str_neq(verdict_in(grade_within_the_limit(), "get_move"), "pass");
}

/* An initial value puts the whole array into each object file and library. */
Test(peak_memory, allocating_without_end_and_touching_nothing_beside_large_object_files) {
    hand_in_helper("static char large[15 << 20] = {1};",
                   "while (large[0] && malloc(1 << 20) != NULL) {} abort();");
    assert_only_the_helper_fails(grade_within_the_limit());
}

Test(peak_memory, a_global_array_with_a_value_past_the_limit) {
    hand_in_helper("static char huge[60 << 20] = {1};", "huge[1] = huge[0];");
    assert_has(message_in(grade_within_the_limit(), "get_move"), "the compiler gave up");
}

Test(peak_memory, printing_without_end) {
    const char *source = reference_with("board", INCLUDES);
    source = edited(source, "ttt_display", "{", "{ for (;;) { printf(\"%9999s\", \"\"); }");
    source = edited(source, "ttt_set", "{", "{ for (;;) { printf(\"%9999s\", \"\"); }");
    hand_in("board", source);
    cr_assert_str_eq(verdict_in(grade_within_the_limit(), "ttt_display"), "timeout");
}

Test(peak_memory, printing_up_to_the_cap_on_every_board) {
    const char *source = reference_with("board", INCLUDES);
    hand_in("board", edited(source, "ttt_display", "{", "{ printf(\"%8000s\\n\", \"\");"));
    cr_assert_str_eq(verdict_in(grade_within_the_limit(), "ttt_display"), "pass");
}

Test(peak_memory, recursing_without_end) {
    hand_in_helper("static int deeper(int depth) { return deeper(depth + 1) + 1; }", "deeper(0);");
    assert_only_the_helper_fails(grade_within_the_limit());
}

Test(peak_memory, a_macro_that_expands_without_bound) {
    hand_in_helper("#define A(x) x x x x x x x x x x x x x x x x\n"
                   "int n = A(A(A(A(A(A(A(A(+1))))))));",
                   "");
    json_t *result = grade_within_the_limit();
    cr_assert_str_eq(verdict_in(result, "get_move"), "compile_error");
    assert_has(message_in(result, "get_move"), "the compiler gave up");
}
