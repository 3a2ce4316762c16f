/* `make install`. The programs look for the folder kit/ beside themselves, so they go in lib/, and
 * bin/ gets links to them. The kit has the labs in both forms: see lab/labs.h. */
#include "author/commands.h"

#include "assemble/assemble.h"
#include "author/pack/parcel.h"
#include "base/base.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const char ADVICE[] = "The install is not complete.";

static const char *in_kit(const char *folder, const Lab *lab) {
    return scratch_file(format("kit/%s/%s", folder, lab->name));
}

static void add_students_form(Parcel *parcel) {
    const Lab *lab = parcel->lab;
    parcel_add_cases(parcel, in_kit("public/cases", lab), WITHOUT_HIDDEN);
    Lab public = lab_built_in(in_kit("public/labs", lab), lab->name);
    Strings files = files_under(lab->folder);
    for (size_t i = 0; i < files.count; i++) {
        if (!starts_with(files.items[i], "stand-ins/")) {
            copy_file(built_file(lab, files.items[i]), built_file(&public, files.items[i]));
        }
    }
    copy_file(work_file(lab, "model.c"), work_file(&public, "model.c"));
    assemble_table_stand_ins(&public, parcel->spec);
    remove_tree(work_file(&public, ""));
}

static void add_both_forms(const Lab *lab) {
    Parcel parcel = parcel_open_for_grading(lab);
    const char *student_files = scratch_file(format("student_stubs/%s", lab->name));
    parcel_add_student_files(&parcel, student_files);
    parcel_prove_stubs(&parcel, student_files);
    parcel_add_cases(&parcel, in_kit("cases", lab), WITH_HIDDEN);
    copy_tree(lab->folder, in_kit("labs", lab));
    add_students_form(&parcel);
}

static void add_runtime_files(void) {
    Strings names;
    list_folder(runtime_path("."), &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = runtime_path(names.items[i]);
        if (!is_folder(path)) {
            copy_file(path, scratch_file(format("kit/%s", names.items[i])));
        }
    }
}

static void keep_to_owner(const char *folder) {
    if (chmod(folder, S_IRWXU) != 0) {
        fault("cannot close %s to other users: %s", folder, strerror(errno));
    }
}

static void run_on(const char *words, const char *from, const char *to) {
    Strings command = command_of(words);
    add_arguments(&command, "--", from, to, NULL);
    run_tool(command, ADVICE);
}

/* Installed cases that differ may hold somebody's edit. An earlier version left them open to all.
 */
static void keep_old_cases(const char *home) {
    const char *installed = format("%s/kit/cases", home);
    Strings compare = command_of("diff -rq --");
    add_arguments(&compare, installed, scratch_file("kit/cases"), NULL);
    if (is_folder(installed) && try_tool(compare).status != 0) {
        const char *draft = format("%s/cases.new", home);
        remove_tree(draft);
        keep_to_owner(installed);
        run_on("cp -a", installed, draft);
        run_on("mv -T --backup=numbered", draft, format("%s/cases.old", home));
        printf("The cases that were installed differ, and are kept in %s/cases.old.\n", home);
    }
    Strings names;
    list_folder(home, &names);
    for (size_t i = 0; i < names.count; i++) {
        if (starts_with(names.items[i], "cases.old")) {
            keep_to_owner(format("%s/%s", home, names.items[i]));
        }
    }
}

static void install_program(const char *prefix, const char *home, const char *name) {
    const char *draft = format("%s/%s.new", home, name);
    run_on("install -m 755", build_file(name), draft);
    run_on("mv -f", draft, format("%s/%s", home, name));
    run_on("ln -sf", format("../lib/tttgrade/%s", name), format("%s/bin/%s", prefix, name));
    run_on("install -D -m 644", format("docs/man/%s.1", name),
           format("%s/share/man/man1/%s.1", prefix, name));
}

ExitStatus run_install(Labs labs, const char *prefix) {
    umask(S_IWGRP | S_IWOTH);
    if (print_results(run_for_each(labs, add_both_forms), labs.count) != EXIT_FULL_MARKS) {
        fputs("Nothing was installed.\n", stderr);
        return EXIT_BAD_INPUT;
    }
    add_runtime_files();
    mark_as_public(scratch_file("kit/public/cases"));
    keep_to_owner(scratch_file("kit/labs"));
    keep_to_owner(scratch_file("kit/cases"));

    const char *home = format("%s/lib/tttgrade", prefix);
    if (!make_folders(home) || !make_folders(format("%s/bin", prefix))) {
        give_up("Cannot install in %s: %s. Name another folder with PREFIX.", prefix,
                strerror(errno));
    }
    const char *draft = format("%s/kit.new", home);
    remove_tree(draft);
    run_on("cp -r", scratch_file("kit"), draft);
    keep_old_cases(home);
    replace_folder(draft, format("%s/kit", home));
    install_program(prefix, home, "tttgrade");
    install_program(prefix, home, "tttcourse");
    printf("Installed tttgrade and tttcourse in %s/bin. Other users get the student's form of the "
           "labs.\n",
           prefix);
    return EXIT_FULL_MARKS;
}
