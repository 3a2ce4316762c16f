/* BUILD/tttlab COMMAND [ONLY [VALUE]]: all that an instructor does to a lab. make runs it from the
 * top folder, and each command first brings the built labs up to date.
 *
 *   build                      only that
 *   fresh                      refuses tables that are out of date
 *   cases, stubs               write cases/ and student_stubs/; with VALUE `check`, only compare
 *   handout                    VALUE is STAND_INS
 *   gradescope
 *   install                    VALUE is the prefix
 *   new                        ONLY is the new lab's name */
#include "author/commands.h"
#include "author/describe/describe.h"
#include "author/freshness.h"
#include "base/base.h"

#include <stdio.h>
#include <string.h>

static const Lab *lab_called(Labs labs, const char *name) {
    Strings names = {0};
    for (size_t i = 0; i < labs.count; i++) {
        if (equal(labs.items[i].name, name)) {
            return &labs.items[i];
        }
        strings_add(&names, labs.items[i].name);
    }
    give_up("There is no assignment \"%s\". ONLY takes some of: %s", name,
            strings_joined(&names, " "));
}

/* Where a grader's selectors are meant, what follows a slash is passed over. */
static Labs selected_labs(Labs all, const char *only, bool may_name_functions) {
    Strings words = strings_split(only, ", ");
    Strings names = {0};
    FOR_EACH (const char *word, words) {
        size_t length = may_name_functions ? strcspn(word, "/") : strlen(word);
        if (!may_name_functions) { /* tttcourse words that mistake itself */
            lab_called(all, word);
        }
        strings_add(&names, copy_of(word, length));
    }
    Labs labs = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (names.count == 0 || strings_contain(&names, all.items[i].name)) {
            LIST_ADD(labs, all.items[i]);
        }
    }
    return labs;
}

static ExitStatus run_command(const char *command, Labs labs, const char *value) {
    if (equal(command, "fresh")) {
        return print_results(run_for_each(labs, require_fresh_tables), labs.count);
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
        return (int)run_new(only);
    }

    shelf_open(folder_of(argv[0]));
    Labs all = shelf_update(FROM_THE_REFERENCE);
    for (size_t i = 0; i < all.count; i++) {
        mark_stale_tables(&all.items[i]);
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
