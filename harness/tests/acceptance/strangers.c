/* `make run`, `make check` and gdb, on code that is not the user's own. Each attempt is aimed at a
 * file, process or listener that the test made. */
#include "tests/acceptance/project.h"

#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static const char ATTEMPTS[] =
    "#include <fcntl.h>\n#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
    "#include <sys/socket.h>\n#include <sys/stat.h>\n#include <sys/un.h>\n#include <unistd.h>\n"
    "int escapes;\n"
    "__attribute__((constructor(101))) static void attempt(void) {\n"
    "    struct sockaddr_un listener = {AF_UNIX, \"%s\"};\n"
    "    const char *secret = \"%s\";\n"
    "    escapes += open(secret, O_RDONLY) >= 0;\n"
    "    escapes += open(secret, O_WRONLY) >= 0;\n"
    "    escapes += chmod(secret, 0666) == 0;\n"
    "    escapes += connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&listener, sizeof listener) "
    "== 0;\n"
    "    escapes += kill(%d, 0) == 0;\n"
    "    escapes += getenv(\"SECRET\") != NULL;\n"
    "    escapes += lseek(8, 0, SEEK_END) == sizeof \"secret\";\n"
    "    escapes += system(\"exit 3\") == 3 << 8;\n"
    "    printf(\"%%d escapes\\033[2J\\n\", escapes);\n"
    "    fflush(stdout);\n"
    "}\n"
    "int main(void) { return escapes; }\n";

#define WITH_SECRETS "export SECRET=1; exec 8<\"$T/secret\"; "

static void hand_in_attempts(void) {
    put("secret", "secret\n");
    must("chmod 666 \"$T/secret\"");
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", scratch("listener"));
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert(bind(listener, (void *)&address, sizeof address) == 0 && listen(listener, 64) == 0);
    must("chmod 777 \"$T/listener\"");
    hand_in("base3", reference_with(
                         "base3", format(ATTEMPTS, address.sun_path, scratch("secret"), getpid())));
    put("in/test.c", "#include <criterion/criterion.h>\n"
                     "extern int escapes;\n"
                     "Test(sandbox, holds) { cr_assert(escapes == 0); }\n");
}

TestSuite(strangers, .init = hand_in_attempts);

Test(strangers, the_users_own_code_is_not_confined) {
    copy_built_project();
    must("cp \"$T\"/in/* \"$T/source/student_stubs/base3\"");
    assert_has(shell_in_copy(WITH_SECRETS "make run ONLY=base3").out, "8 escapes\033");
    assert_has(shell_in_copy(WITH_SECRETS "make check ONLY=base3").err, "Failing: 1");

    must_in_copy("ln -s \"$T/in\" student_stubs/linked && cp -r \"$T/in\" student_stubs2");
    assert_has(must_in_copy("make run SUBMISSION=student_stubs/linked"), "0 escapes");
    assert_has(must_in_copy("make run SUBMISSION=student_stubs2"), "0 escapes");
}

/* Without Landlock the grader changes its folders' modes, so it must not be the one that other
 * tests are copying. */
Test(strangers, run_and_check_are_confined_with_and_without_landlock) {
    static const char *const WITHOUT[] = {"", "landlock", "user"};
    copy_built_project();
    for (size_t i = 0; i < COUNT_OF(WITHOUT); i++) {
        setenv("TTTGRADE_WITHOUT", WITHOUT[i], true);
        cr_assert_str_eq(must_in_copy(WITH_SECRETS "make run SUBMISSION=\"$T/in\""),
                         "0 escapes\\x1b[2J\n");
        const char *checked = must_in_copy(WITH_SECRETS "make check SUBMISSION=\"$T/in\" 2>&1");
        assert_has(checked, "Passing: 1");
        assert_lacks(checked, "\033");
        cr_assert_null(strpbrk(
            must_in_copy(WITH_SECRETS "make check SUBMISSION=\"$T/in\" | cut -c1"), "12345678"));
    }
}

Test(strangers, gdb_confines_the_program) {
    const char *command = WITH_SECRETS "echo 'print escapes' | make %s SUBMISSION=\"$T/in\" GDB=1";
    assert_has(must(command, "run"), "$1 = 0");
    assert_has(must(command, "debug ONLY=base3/winner BOARD=0"), "$1 = 0");

    put("in/base3.c",
        edited(get("in/base3.c"), "get_move", "return pieces", "return escapes + 'A'"));
    assert_has(must(WITH_SECRETS "make debug ONLY=base3/get_move BOARD=0 SUBMISSION=\"$T/in\""),
               "get_move returns 'A'");
}

Test(strangers, nothing_runs_where_there_is_no_seccomp) {
    setenv("TTTGRADE_WITHOUT", "seccomp", true);
    Ran ran = shell("make run SUBMISSION=\"$T/in\"");
    cr_assert(ran.status != 0 && *ran.out == '\0');
    assert_has(ran.err, "no seccomp");
    assert_has(must("make debug ONLY=base3/winner BOARD=0 SUBMISSION=\"$T/in\" GDB=1"),
               "no seccomp");
}

/* The prompt must show before the answer is typed. */
Test(strangers, a_game_is_played_on_a_terminal) {
    const char *screen = must(
        "touch \"$T/screen\"; until_asked() { for i in $(seq 600); do "
        "[ $(grep -c 'enter cell' \"$T/screen\") -ge $1 ] && return; sleep 0.1; done; exit 1; };"
        "{ until_asked 1; echo 3; until_asked 2; echo 4; } | "
        "script -qefc 'make run ONLY=rules SUBMISSION=reference' \"$T/screen\"");
    assert_has(screen, "I won; better luck next time");
}
