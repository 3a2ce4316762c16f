#include "submission/compile/unit.h"

#include "base/base.h"
#include "run/run.h"

const char *source_folder(const char *folder) {
    return format("%s/source", folder);
}

const char *unit_object_name(const Build *build, const Unit *unit, Checker checker) {
    const char *kind = checker == CHECKER_SANITIZERS ? "sanitizers" : "native";
    return format("%td-%s.o", unit->file - build->files.files.items, kind);
}

const char *build_object(const Build *build, const Unit *unit, Checker checker) {
    return workspace_path(format("%s/%s", build->folder, unit_object_name(build, unit, checker)));
}

/* Each folder that has a header. The assignment's own header is on the path only if there is no
 * other. Otherwise a fix-up decides on it, after looking for a renamed copy of the student's. */
static Strings header_folders(const Build *build) {
    Strings flags = {0};
    strings_add(&flags, "-iquote.");
    FOR_EACH (const SourceFile *file, build->files.files) {
        const char *flag = format("-iquote./%s", folder_of(file->name));
        bool is_wanted = is_given_file(file) ? flags.count == 1 : !file->is_test;
        if (file->is_header && is_wanted && !strings_contain(&flags, flag)) {
            strings_add(&flags, flag);
        }
    }
    return flags;
}

/* The compiler works out a call such as abs(2) by itself, and <ctype.h> has macros for its
 * functions. Such a call must stay a call if it is forbidden, or if the student writes it. */
static Strings flags_that_keep_calls(const AssignmentSpec *assignment) {
    const Restrictions *restrictions = &assignment->restrictions;
    if (restrictions->forbids_all_calls) {
        return strings_split("-fno-builtin -D__NO_CTYPE", " ");
    }
    Strings names = {0};
    if (restrictions->forbidden_calls != NULL) {
        names = strings_split(restrictions->forbidden_calls, " ");
    }
    strings_add_all(&names, library_named_functions(assignment));
    Strings flags = {0};
    for (size_t i = 0; i < names.count; i++) {
        strings_add(&flags, format("-fno-builtin-%s", names.items[i]));
    }
    if (names.count > 0) {
        strings_add(&flags, "-D__NO_CTYPE");
    }
    return flags;
}

Strings unit_arguments(const Build *build, const Unit *unit, Checker checker, const char *more) {
    Strings arguments = compiler_flags("student");
    strings_add_all(&arguments, header_folders(build));
    strings_add_all(&arguments, flags_that_keep_calls(build->assignment));
    strings_add_all(&arguments, unit->flags);
    if (checker == CHECKER_SANITIZERS) {
        strings_add_all(&arguments, compiler_flags("sanitizers"));
    }
    const char *object = unit_object_name(build, unit, checker);
    strings_add_all(&arguments, strings_split(format("%s -c -o ../%s -x c", more, object), " "));
    strings_add(&arguments, format("./%s", unit->file->name));
    return arguments;
}

Compiled unit_compile(const Build *build, const Unit *unit, Checker checker) {
    Strings arguments = unit_arguments(build, unit, checker, "");
    return compiler_run(source_folder(build->folder), &arguments, &build->files);
}

Compiling unit_start(const Build *build, const Unit *unit, Checker checker) {
    Strings arguments = unit_arguments(build, unit, checker, "");
    return compiler_start(source_folder(build->folder), &arguments);
}
