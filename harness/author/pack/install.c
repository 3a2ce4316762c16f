/* `make install`. The programs look for the folder kit/ beside themselves, so they go in lib/, and
 * bin/ gets links to them. The kit has the labs in both forms: see lab/lab.h. */
#include "author/pack/internal.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const char ADVICE[] = "The install is not complete.";

static const char *in_kit(const char *folder, const Lab *lab) {
    return scratch_file(format("kit/%s/%s", folder, lab->name));
}

static void add_both_forms(const Lab *lab) {
    Parcel parcel = parcel_for_grading(lab, scratch_file(stubs_folder(lab)), false);
    parcel_add_cases(&parcel, in_kit("cases", lab), WITH_HIDDEN);
    copy_tree(lab->folder, in_kit("labs", lab));

    parcel_add_cases(&parcel, in_kit("public/cases", lab), WITHOUT_HIDDEN);
    Lab public = lab_built_in(in_kit("public/labs", lab), lab->name);
    Strings files = files_under(lab->folder);
    FOR_EACH (const char *file, files) {
        if (!starts_with(file, "stand-ins/")) {
            copy_file(built_file(lab, file), built_file(&public, file));
        }
    }
    copy_file(work_file(lab, "model.c"), work_file(&public, "model.c"));
    assemble_table_stand_ins(&public, parcel.spec);
    remove_tree(work_file(&public, ""));
}

static void keep_to_owner(const char *folder) {
    if (chmod(folder, S_IRWXU) != 0) {
        fault("cannot close %s to other users: %s", folder, strerror(errno));
    }
}

/* Installed cases that differ may hold somebody's edit. An earlier version left them open to all.
 */
static void keep_old_cases(const char *home) {
    const char *installed = format("%s/kit/cases", home);
    Strings compare = command_of("diff -rq -- %s %s", installed, scratch_file("kit/cases"));
    if (is_folder(installed) && try_tool(compare).status != 0) {
        const char *draft = format("%s/cases.new", home);
        remove_tree(draft);
        keep_to_owner(installed);
        run_tool(command_of("cp -a -- %s %s", installed, draft), ADVICE);
        run_tool(command_of("mv -T --backup=numbered -- %s %s/cases.old", draft, home), ADVICE);
        printf("The cases that were installed differ, and are kept in %s/cases.old.\n", home);
    }
    Strings names = names_in(home);
    FOR_EACH (const char *name, names) {
        if (starts_with(name, "cases.old")) {
            keep_to_owner(format("%s/%s", home, name));
        }
    }
}

static void install_program(const char *prefix, const char *home, const char *name) {
    const char *draft = format("%s/%s.new", home, name);
    run_tool(command_of("install -m 755 -- %s %s", build_file(name), draft), ADVICE);
    run_tool(command_of("mv -f -- %s %s/%s", draft, home, name), ADVICE);
    run_tool(command_of("ln -sf -- ../lib/tttgrade/%s %s/bin/%s", name, prefix, name), ADVICE);
    const char *page = format("%s/share/man/man1/%s.1", prefix, name);
    run_tool(command_of("install -D -m 644 -- docs/man/%s.1 %s", name, page), ADVICE);
}

ExitStatus run_install(Labs labs, const char *prefix) {
    umask(S_IWGRP | S_IWOTH);
    if (print_results(run_for_each(labs, add_both_forms)) != EXIT_FULL_MARKS) {
        fputs("Nothing was installed.\n", stderr);
        return EXIT_BAD_INPUT;
    }
    Strings runtime_files = names_in(runtime_path("."));
    FOR_EACH (const char *name, runtime_files) {
        if (!is_folder(runtime_path(name))) {
            copy_file(runtime_path(name), scratch_file(format("kit/%s", name)));
        }
    }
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
    run_tool(command_of("cp -r -- %s %s", scratch_file("kit"), draft), ADVICE);
    keep_old_cases(home);
    replace_folder(draft, format("%s/kit", home));
    install_program(prefix, home, "tttgrade");
    install_program(prefix, home, "tttcourse");
    printf("Installed tttgrade and tttcourse in %s/bin. Other users get the student's form of the "
           "labs.\n",
           prefix);
    return EXIT_FULL_MARKS;
}
