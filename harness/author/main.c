/* BUILD/tttlab COMMAND [ONLY [VALUE]]: all that an instructor does to a lab. make runs it from the
 * top folder, and each command first brings the built labs up to date.
 *
 *   build                      only that
 *   fresh                      refuses tables that are out of date
 *   cases, stubs               write cases/ and student_stubs/; with VALUE `check`, only compare
 *   handout                    VALUE is STAND_INS
 *   gradescope
 *   install                    VALUE is the prefix
 *   new                        ONLY is the new lab's name, and VALUE its KIND */
#include "author/internal.h"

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
    Strings paths = command_of("reference/%s cases/%s student_stubs/%s", name, name, name);
    FOR_EACH (const char *path, paths) {
        if (lstat(path, &(struct stat){0}) == 0) {
            give_up("%s exists already. Choose another name, or move it away.", path);
        }
    }
}

static void write_from(const char *template, const char *name, const char *path) {
    write_or_fault(path, filled_template(template, name));
    printf("Wrote %s.\n", path);
}

/* Writes a small working lab to start from. */
static ExitStatus run_new(const char *name, const char *kind) {
    bool is_program = equal(lower_case(kind), "program");
    if (!is_program && kind[0] != '\0' && !equal(lower_case(kind), "functions")) {
        give_up("KIND takes functions or program, not \"%s\".", kind);
    }
    require_free_name(name);
    const char *folder = is_program ? "program/" : "";
    if (!is_program) {
        write_from("lab.h.in", name, format("reference/%s/%s.h", name, name));
    }
    write_from(format("%slab.c.in", folder), name, format("reference/%s/%s.c", name, name));
    write_from(format("%scalls.c.in", folder), name, format("cases/%s/calls.c", name));
    write_from(format("%sassignment.ini.in", folder), name,
               format("cases/%s/assignment.ini", name));
    printf("Put your own %s in these files, and then run: make cases stubs ONLY=%s\n",
           is_program ? "program" : "functions", name);
    return EXIT_FULL_MARKS;
}

/* Where a grader's selectors are meant, what follows a slash is passed over. */
static Labs selected_labs(Labs all, const char *only, bool may_name_functions) {
    Strings known = {0};
    FOR_EACH (const Lab *lab, all) {
        strings_add(&known, lab->name);
    }
    Strings words = strings_split(only, ", ");
    Strings names = {0};
    FOR_EACH (const char *word, words) {
        /* tttcourse words a mistake in its selectors itself. */
        if (!may_name_functions && !strings_contain(&known, word)) {
            give_up("There is no assignment \"%s\". ONLY takes some of: %s", word,
                    strings_joined(&known, " "));
        }
        strings_add(&names, copy_of(word, strcspn(word, "/")));
    }
    Labs labs = {0};
    FOR_EACH (const Lab *lab, all) {
        if (names.count == 0 || strings_contain(&names, lab->name)) {
            LIST_ADD(labs, *lab);
        }
    }
    return labs;
}

static ExitStatus run_command(const char *command, Labs labs, const char *value) {
    if (equal(command, "fresh")) {
        return print_results(run_for_each(labs, require_fresh_tables));
    }
    if (equal(command, "cases")) {
        return run_cases(labs, equal(value, "check"));
    }
    if (equal(command, "stubs")) {
        return run_stubs(labs, equal(value, "check"));
    }
    if (labs.count == 0) {
        give_up("There is no assignment in cases/.");
    }
    if (equal(command, "handout")) {
        return run_handout(labs, value);
    }
    if (equal(command, "gradescope")) {
        return run_gradescope(labs);
    }
    if (equal(command, "install")) {
        return run_install(labs, value);
    }
    refuse("there is no command %s", command);
}

int main(int argc, char *argv[]) {
    if (argc < 2 || argc > 4 || !is_folder("harness")) {
        refuse("this program is run by make. `make help` lists the commands");
    }
    const char *command = argv[1];
    const char *only = argc > 2 ? argv[2] : "";
    if (equal(command, "new")) {
        return (int)run_new(only, argc > 3 ? argv[3] : "");
    }

    shelf_open(folder_of(argv[0]));
    Labs all = shelf_update(FROM_THE_REFERENCE);
    FOR_EACH (const Lab *lab, all) {
        mark_stale_tables(lab);
    }
    if (equal(command, "build")) {
        if (is_folder("harness/assignments")) {
            fputs("harness/assignments/ holds assignments for version 1.0, which this version does "
                  "not read. docs/changelog.md says how to move them to cases/.\n",
                  stderr);
        }
        return 0;
    }
    Labs labs = selected_labs(all, only, equal(command, "fresh"));
    ExitStatus status = run_command(command, labs, argc > 3 ? argv[3] : "");
    if (status == EXIT_BAD_INPUT && only[0] == '\0' && labs.count > 1 &&
        !is_among(command, "cases stubs")) {
        fputs("To go on without that assignment, name the others with ONLY.\n", stderr);
    }
    remove_tree(scratch_file(""));
    return (int)status;
}
