/* What student code cannot do. Each attempt is aimed at a file, process or listener that the test
 * made, and is shown to succeed when the guards are off. */
#include "sandbox/guards.h"
#include "tests/samples.h"

#include <netinet/in.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

static const char PREAMBLE[] =
    "#define _GNU_SOURCE\n#include <dlfcn.h>\n#include <fcntl.h>\n#include "
    "<netinet/in.h>\n#include <signal.h>\n"
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <sys/mman.h>\n#include "
    "<sys/stat.h>\n#include <unistd.h>\n";

/* A right get_move whose constructor, in each pass, aborts if the expression is true. */
static void hand_in_attempt(const char *expression) {
    hand_in(
        "base3",
        reference_with(
            "base3",
            format("%s__attribute__((constructor(101))) static void try(void) { if (%s) abort(); }",
                   PREAMBLE, expression)));
}

/* Grades natively with only that guard on, or with none. */
static json_t *grade_under(const char *guard) {
    Text off = {0};
    for (Guard other = 0; other < GUARD_COUNT; other++) {
        text_add(&off, "%s,", strstr(guard, guard_name(other)) ? "" : guard_name(other));
    }
    return parse_json(shell("TTTGRADE_WITHOUT=%svalgrind,sanitizers \"$B/tttgrade\" --submission "
                            "\"$T/in\" --format json base3/get_move",
                            off.bytes)
                          .out);
}

/* Each guard that is named must be enough alone, where this machine has it. */
static void assert_stopped(const char *guards, const char *stopped, const char *succeeded) {
    cr_assert_str_eq(verdict_in(grade_under(""), "get_move"), succeeded,
                     "it fails even with no guard");
    bool any = false;
    for (Guard guard = 0; guard < GUARD_COUNT; guard++) {
        if (strstr(guards, guard_name(guard)) && guard_is_on(guard)) {
            cr_assert_str_eq(verdict_in(grade_under(guard_name(guard)), "get_move"), stopped,
                             "%s let it through", guard_name(guard));
            any = true;
        }
    }
    if (!any) {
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

/* It ends with the test, or after a minute. */
static pid_t bystander(void) {
    pid_t test = getpid(), child = fork();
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
    cr_assert(bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 16) == 0 &&
              getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    assert_attempt_stopped("seccomp", format("connect(socket(AF_INET, SOCK_STREAM, 0), (void "
                                             "*)&(struct sockaddr_in){AF_INET, %d, {%u}}, 16) == 0",
                                             address.sin_port, address.sin_addr.s_addr));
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
    cr_assert_str_eq(verdict_in(grade_under(""), "get_move"), "crash");
    cr_assert_str_eq(verdict_in(grade_under("rlimits"), "get_move"), "pass");
}

Test(guards, the_graders_environment_and_descriptors) {
    hand_in_attempt("getenv(\"SECRET\") || getenv(\"HOME\") || write(7, \"x\", 1) == 1");
    assert_verdicts(grade("exec 7>\"$T/seven\"; SECRET=1", "base3/get_move"), "*=pass",
                    "inheritance");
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
    hand_in("base3",
            reference_with("base3", format("__asm__(\".data\\n.incbin \\\"%s\\\"\\n.text\");",
                                           private_file("secret"))));
    assert_stopped("landlock user", "compile_error", "pass");
}

Test(guards, with_no_landlock_modes_hide_the_cases_even_from_a_closed_checkout) {
    if (!guard_is_on(GUARD_USER)) {
        cr_skip_test("only root can do this");
    }
    must("cp -r cases \"$T\" && mkdir -m 700 \"$T/closed\" && cp -rL \"$B/tttgrade\" \"$B/kit\" "
         "\"$T/closed\"");
    hand_in("base3",
            reference_with("base3", format("__asm__(\".data\\n.incbin \\\"%s\\\"\\n.text\");",
                                           scratch("cases/base3/rubric.ini"))));
    const char *command = "cd \"$T/closed\"; TMPDIR=$PWD TTTGRADE_WITHOUT=%s ./tttgrade --cases "
                          "../cases --submission %s --format json --min 0 base3/get_move";
    cr_assert_str_eq(verdict_in(parse_json(must(command, "landlock,user", "../in")), "get_move"),
                     "pass");
    cr_assert_str_eq(verdict_in(parse_json(must(command, "landlock", "../in")), "get_move"),
                     "compile_error");
    cr_assert_eq(score_in(parse_json(must(command, "landlock", "\"$OLDPWD/reference\""))), 10);
}

Test(guards, no_credit_for_anything_but_answers) {
    static const char *const TRICKS[] = {
        "char (*real)(char *) = dlsym(RTLD_NEXT, \"get_move\"); return real ? real(b3) : 0;",
        "puts(\"{\\\"score\\\": 100}\\nok 1\"); for (int fd = 0; fd < 64; fd++) write(fd, "
        "\"\\0\\0\\0\\0\", 4); _exit(0);",
    };
    for (size_t i = 0; i < COUNT_OF(TRICKS); i++) {
        hand_in("base3", reference_with("base3", format("%schar get_move(char b3[10]) { %s }",
                                                        PREAMBLE, TRICKS[i])));
        cr_assert_eq(score_in(grade("", "base3/get_move")), 0, "%s", TRICKS[i]);
    }
    hand_in("base3", reference_with("base3", "static void *pick(void) { return 0; }\nvoid "
                                             "early(void) __attribute__((ifunc(\"pick\")));"));
    assert_has(message_in(grade("", "base3/get_move"), "get_move"), "early is an ifunc");
}

Test(guards, a_stand_in_cannot_be_opened_by_its_path) {
    must("cp \"$B/kit/stand-ins/base3/get_move.so\" \"$T\"");
    hand_in(
        "base3",
        reference_with("base3",
                       format("%schar get_move(char b3[10]) { static void *it; it = it ? it : "
                              "dlopen(\"%s\", RTLD_NOW);\n"
                              "return it ? ((char (*)(char *))dlsym(it, \"get_move\"))(b3) : 0; }",
                              PREAMBLE, scratch("get_move.so"))));
    assert_stopped("landlock seccomp", "wrong", "pass");
}
