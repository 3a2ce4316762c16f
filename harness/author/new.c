/* `make new`: writes a small working lab to start from. */
#include "author/commands.h"

#include "assemble/assemble.h"
#include "author/built.h"
#include "base/base.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { LONGEST_NAME = 32 };

static void require_free_name(const char *name) {
    if (name[0] == '\0') {
        give_up("Give the assignment a name, as in: make new NAME=lab3");
    }
    if (!is_lab_name(name) || !isalpha((unsigned char)name[0])) {
        give_up("A name is letters, digits, _ and -, and starts with a letter, as in NAME=lab3.");
    }
    if (is_among(name, "main test cases checks calls hidden drivers handout")) {
        give_up("%s is the name of another file in an assignment. Choose another name.", name);
    }
    if (strlen(name) > LONGEST_NAME) {
        give_up("A name has at most %d characters.", LONGEST_NAME);
    }
    static const char *const FOLDERS[] = {"reference", "cases", "student_stubs"};
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        const char *path = format("%s/%s", FOLDERS[i], name);
        if (lstat(path, &(struct stat){0}) == 0) {
            give_up("%s exists already. Choose another name, or move it away.", path);
        }
    }
}

static void write_from(const char *template, const char *name, const char *path) {
    write_or_fault(path, filled_template(template, name));
    printf("Wrote %s.\n", path);
}

ExitStatus run_new(const char *name) {
    require_free_name(name);
    write_from("lab.h.in", name, format("reference/%s/%s.h", name, name));
    write_from("lab.c.in", name, format("reference/%s/%s.c", name, name));
    write_from("calls.c.in", name, format("cases/%s/calls.c", name));
    write_from("assignment.ini.in", name, format("cases/%s/assignment.ini", name));
    printf("Put your own functions in these files, and then run: make cases stubs ONLY=%s\n", name);
    return EXIT_FULL_MARKS;
}
