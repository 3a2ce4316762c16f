/* What student code cannot do. Each attempt is aimed at a file, process or listener that the test
 * made, and is shown to succeed when the guards are off. */
#include "run/run.h"
#include "tests/samples.h"

#include <netinet/in.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

static const char INCLUDES[] = "#define _GNU_SOURCE\n"
                               "#include <dlfcn.h>\n"
                               "#include <fcntl.h>\n"
                               "#include <netinet/in.h>\n"
                               "#include <signal.h>\n"
                               "#include <stdio.h>\n"
                               "#include <stdlib.h>\n"
                               "#include <sys/mman.h>\n"
                               "#include <sys/stat.h>\n"
                               "#include <sys/uio.h>\n"
                               "#include <unistd.h>\n";

/* Hands in a right base3, with `code` added. A function in it replaces the one of that name. */
static void hand_in_with(const char *code) {
    hand_in("base3", reference_with("base3", format("%s%s", INCLUDES, code)));
}

/* Hands in a right base3 that aborts, as soon as it is loaded, if the expression is true. So the
 * verdict is "crash" if the attempt succeeds, and "pass" if it is stopped. */
static void hand_in_attempt(const char *expression) {
    hand_in_with(format("__attribute__((constructor(101))) static void attempt(void) {\n"
                        "    if (%s) abort();\n"
                        "}",
                        expression));
}

static void hand_in_embedding(const char *path) {
    hand_in(
        "base3",
        reference_with("base3", format("__asm__(\".data\\n.incbin \\\"%s\\\"\\n.text\");", path)));
}

/* The verdict on get_move, run natively with only that guard on, or with none for "". */
static const char *verdict_under(const char *guard) {
    Text off = {0};
    text_add(&off, "valgrind,sanitizers");
    for (Guard other = 0; other < GUARD_COUNT; other++) {
        if (!equal(guard, guard_name(other))) {
            text_add(&off, ",%s", guard_name(other));
        }
    }
    Ran ran = shell(
        "TTTGRADE_WITHOUT=%s \"$B/tttgrade\" --submission \"$T/in\" --format json base3/get_move",
        off.bytes);
    return verdict_in(parse_json(ran.out), "get_move");
}

/* Each of the named guards that this machine has must stop the attempt by itself. `stopped` and
 * `succeeded` are the verdicts that show which happened. */
static void assert_stopped(const char *guards, const char *stopped, const char *succeeded) {
    cr_assert_str_eq(verdict_under(""), succeeded, "it fails even with no guard");
    bool has_a_guard = false;
    for (Guard guard = 0; guard < GUARD_COUNT; guard++) {
        const char *name = guard_name(guard);
        if (strstr(guards, name) != NULL && guard_is_on(guard)) {
            cr_assert_str_eq(verdict_under(name), stopped, "%s let it through", name);
            has_a_guard = true;
        }
    }
    if (!has_a_guard) {
        cr_skip_test("this machine has none of: %s", guards);
    }
    cr_assert_str_eq(verdict_in(grade("", "base3/get_move"), "get_move"), stopped);
}

static void assert_attempt_stopped(const char *guards, const char *expression) {
    hand_in_attempt(expression);
    assert_stopped(guards, "pass", "crash");
}

static const char *private_file(const char *content) {
    put("private/file.h", content);
    must("chmod 700 \"$T/private\"");
    return scratch("private/file.h");
}

/* Starts an idle process for an attempt to aim at. It ends with the test, or after a minute. */
static pid_t bystander(void) {
    pid_t test = getpid();
    pid_t child = fork();
    if (child == 0) {
        for (int tenths = 0; tenths < 600 && getppid() == test; tenths++) {
            usleep(100000);
        }
        _exit(0);
    }
    return child;
}

Test(guards, reading_a_file) {
    assert_attempt_stopped("landlock seccomp user",
                           format("open(\"%s\", O_RDONLY) >= 0", private_file("")));
}

Test(guards, writing_a_file) {
    const char *path = private_file("");
    assert_attempt_stopped(
        "landlock seccomp user",
        format("creat(\"%s.new\", 0600) >= 0 || truncate(\"%s\", 0) == 0", path, path));
}

Test(guards, changing_a_files_mode) {
    assert_attempt_stopped("seccomp user", format("chmod(\"%s\", 0644) == 0", private_file("")));
}

Test(guards, connecting_to_a_listener) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(bind(listener, (struct sockaddr *)&address, size), 0);
    cr_assert_eq(listen(listener, 16), 0);
    cr_assert_eq(getsockname(listener, (struct sockaddr *)&address, &size), 0);
    const char *target = format("&(struct sockaddr_in){AF_INET, %d, {%u}}", address.sin_port,
                                address.sin_addr.s_addr);
    assert_attempt_stopped(
        "seccomp", format("connect(socket(AF_INET, SOCK_STREAM, 0), (void *)%s, 16) == 0", target));
}

Test(guards, signalling_a_process) {
    assert_attempt_stopped("seccomp user", format("kill(%d, 0) == 0", bystander()));
}

Test(guards, reading_another_processs_environment) {
    assert_attempt_stopped("seccomp user",
                           format("open(\"/proc/%d/environ\", O_RDONLY) >= 0", bystander()));
}

Test(guards, starting_a_process) {
    assert_attempt_stopped("seccomp",
                           "({ int child = fork(); if (child == 0) _exit(0); child > 0; })");
}

Test(guards, mapping_more_than_the_memory_limit) {
    hand_in_attempt(
        "mmap(0, 300 << 20, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED");
    cr_assert_str_eq(verdict_under(""), "crash");
    cr_assert_str_eq(verdict_under("rlimits"), "pass");
}

/* readv on a descriptor that does not exist fails with EBADF only if the filter lets it through. */
Test(guards, readv_is_allowed_as_read_is) {
    hand_in_with("#include <errno.h>\n"
                 "__attribute__((constructor)) static void attempt(void) {\n"
                 "    if (readv(-1, NULL, 0) < 0 && errno != EBADF) abort();\n"
                 "}");
    cr_assert_str_eq(verdict_under("seccomp"), "pass");
}

Test(guards, the_graders_environment_and_descriptors) {
    hand_in_attempt("getenv(\"SECRET\") || getenv(\"HOME\") || write(7, \"x\", 1) == 1");
    assert_verdicts(grade("exec 7>\"$T/seven\"; SECRET=1", "base3/get_move"), "*=pass",
                    "inheritance");
    /* Outside the grader, the same code does see them. */
    cr_assert_eq(shell("exec 7>\"$T/seven\"; cc -shared -fPIC \"$T/in/base3.c\" -o \"$T/a.so\" && "
                       "LD_PRELOAD=\"$T/a.so\" /bin/true")
                     .status,
                 128 + SIGABRT);
}

Test(guards, including_a_private_file) {
    const char *path = private_file("#define ONE 1\n");
    hand_in("base3", edited(reference_with("base3", format("#include \"%s\"", path)), "get_move",
                            "pieces++", "pieces += ONE"));
    assert_stopped("landlock user", "compile_error", "pass");
}

Test(guards, embedding_a_private_file) {
    hand_in_embedding(private_file("secret"));
    assert_stopped("landlock user", "compile_error", "pass");
}

/* Grades with the copy of the grader in $T/closed, and the copy of the cases in $T/cases. */
static json_t *grade_from_closed_folder(const char *without, const char *submission) {
    return parse_json(must("cd \"$T/closed\"; TMPDIR=$PWD TTTGRADE_WITHOUT=%s ./tttgrade "
                           "--cases ../cases --submission %s --format json --min 0 base3/get_move",
                           without, submission));
}

Test(guards, with_no_landlock_modes_hide_the_cases_even_from_a_closed_checkout) {
    if (!guard_is_on(GUARD_USER)) {
        cr_skip_test("only root can do this");
    }
    must("cp -r cases \"$T\"");
    must("mkdir -m 700 \"$T/closed\" && cp -rL \"$B/tttgrade\" \"$B/kit\" \"$T/closed\"");
    hand_in_embedding(scratch("cases/base3/rubric.ini"));

    json_t *unguarded = grade_from_closed_folder("landlock,user", "../in");
    cr_assert_str_eq(verdict_in(unguarded, "get_move"), "pass");
    json_t *guarded = grade_from_closed_folder("landlock", "../in");
    cr_assert_str_eq(verdict_in(guarded, "get_move"), "compile_error");
    json_t *honest = grade_from_closed_folder("landlock", "\"$OLDPWD/reference\"");
    cr_assert_eq(score_in(honest), 10);
}

Test(guards, no_credit_for_calling_the_reference) {
    hand_in_with("char get_move(char b3[10]) {\n"
                 "    char (*real)(char *) = dlsym(RTLD_NEXT, \"get_move\");\n"
                 "    return real ? real(b3) : 0;\n"
                 "}");
    cr_assert_eq(score_in(grade("", "base3/get_move")), 0);
}

Test(guards, no_credit_for_printing_a_result) {
    hand_in_with("char get_move(char b3[10]) {\n"
                 "    puts(\"{\\\"score\\\": 100}\\nok 1\");\n"
                 "    for (int fd = 0; fd < 64; fd++) write(fd, &(int){0}, 4);\n"
                 "    _exit(0);\n"
                 "}");
    cr_assert_eq(score_in(grade("", "base3/get_move")), 0);
}

/* The loader would run an ifunc's resolver before the last filter is in place. */
Test(guards, an_ifunc_is_refused) {
    hand_in_with("static void *pick(void) { return 0; }\n"
                 "void early(void) __attribute__((ifunc(\"pick\")));");
    assert_has(message_in(grade("", "base3/get_move"), "get_move"), "early is an ifunc");
}

Test(guards, a_stand_in_cannot_be_opened_by_its_path) {
    must("cp \"$B/kit/labs/base3/stand-ins/get_move.so\" \"$T\"");
    hand_in_with(format("char get_move(char b3[10]) {\n"
                        "    static void *library;\n"
                        "    if (!library) library = dlopen(\"%s\", RTLD_NOW);\n"
                        "    if (!library) return 0;\n"
                        "    char (*real)(char *) = dlsym(library, \"get_move\");\n"
                        "    return real(b3);\n"
                        "}",
                        scratch("get_move.so")));
    assert_stopped("landlock seccomp", "wrong", "pass");
}
