/* `make handout` and `make gradescope`. Both are laid out in the scratch folder like this:
 *
 *   Makefile, README.md, student_stubs/
 *   tttgrade/   the grader's source, its manual, cases/, and the packed labs
 *
 * The zip has no student's files, and has the hidden cases and the compiled stand-ins. */
#include "author/pack/internal.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const char *in_top(const char *name) {
    return scratch_file(format("packed/grader/%s", name));
}

static const char *in_source(const char *name) {
    return in_top(format("tttgrade/%s", name));
}

static void print_files(const char *what, const Lab *lab, Strings paths) {
    if (paths.count > 0) {
        printf("%s %s:\n  %s\n", what, lab->name, printable_lines(strings_joined(&paths, "\n  ")));
    }
}

static void pack_lab(const Lab *lab, HiddenCases hidden, bool has_compiled_stand_ins) {
    Parcel parcel = parcel_for_grading(lab, in_top(stubs_folder(lab)), has_compiled_stand_ins);
    parcel_add_cases(&parcel, in_source(lab->cases), hidden);

    const char *packed = in_source(format(PACKED_LABS "/%s", lab->name));
    copy_file(work_file(lab, "model.c"), format("%s/model.c", packed));
    copy_tree(lab->stubs, format("%s/stubs", packed));
    if (has_compiled_stand_ins) {
        copy_tree(built_file(lab, "stand-ins"), format("%s/stand-ins", packed));
    }
    if (hidden == WITHOUT_HIDDEN) {
        print_files("Taken, with any solutions cut out, from", lab, parcel.taken);
        print_files("Left out of", lab, parcel.left_out);
    }
}

static void pack_for_students(const Lab *lab) {
    pack_lab(lab, WITHOUT_HIDDEN, false);
}

static void pack_with_compiled_stand_ins(const Lab *lab) {
    pack_lab(lab, WITHOUT_HIDDEN, true);
}

static void pack_for_gradescope(const Lab *lab) {
    pack_lab(lab, WITH_HIDDEN, true);
}

static void pack_labs(Labs labs, void (*pack)(const Lab *lab)) {
    umask(S_IWGRP | S_IWOTH);
    JobResults results = run_for_each(labs, pack);
    bool has_failure = false;
    FOR_EACH (const JobResult *result, results) {
        has_failure |= result->status != EXIT_FULL_MARKS;
    }
    if (has_failure) {
        FOR_EACH (const JobResult *result, results) {
            fputs(result->errors, stderr);
        }
        remove_tree(scratch_file(""));
        give_up("Nothing was packed.");
    }
    print_results(results);
}

/* All of harness/, less what only an instructor needs. */
static void add_grader_source(void) {
    copy_file("Makefile", in_top("Makefile"));
    copy_file("ci/packages.sh", in_source("ci/packages.sh"));
    Strings files = files_under("harness");
    FOR_EACH (const char *file, files) {
        const char *part = copy_of(file, strcspn(file, "/"));
        if (!is_among(part, "assignments author course labs tests instructor.mk")) {
            const char *path = format("harness/%s", file);
            copy_file(path, in_source(path));
        }
    }
}

static void add_students_surroundings(void) {
    Strings files = command_of("README.md .devcontainer/devcontainer.json .vscode/tasks.json "
                               ".github/workflows/grade.yml");
    FOR_EACH (const char *file, files) {
        copy_file(format(TEMPLATES "/handout/%s", file), in_top(file));
    }
    copy_file(".gitignore", in_top(".gitignore"));
    copy_file(".gitattributes", in_top(".gitattributes"));
    copy_file(TEMPLATES "/compile_flags.txt", in_top("student_stubs/compile_flags.txt"));
    Strings pages = command_of("students.md feedback.md security.md");
    FOR_EACH (const char *page, pages) {
        char *text = read_or_fault(format("docs/%s", page)).bytes;
        char *rest = strstr(text, "\n## For instructors");
        if (rest != NULL) {
            *rest = '\0';
        }
        write_or_fault(in_source(format("docs/%s", page)), text);
    }
}

/* Such as base3-1a2b3c4d. Another handout has another name, so unpacking it replaces no work. */
static const char *name_after_contents(Labs labs) {
    uint64_t hash = HASH_START;
    Walk walk = walk_open(in_top("."), WALK_DEFAULTS);
    WalkEntry entry;
    while (walk_next(&walk, &entry)) {
        Text content = entry.kind == WALK_FILE ? read_or_fault(entry.path) : (Text){0};
        hash = hash_string(hash, entry.relative);
        hash = hash_bytes(hash, content.bytes, content.size);
    }
    walk_close(&walk);
    const char *name = labs.count == 1 ? labs.items[0].name : "labs";
    return format("%s-%08" PRIx32, name, (uint32_t)(hash ^ hash >> 32));
}

/* Runs a command that writes the file of that name in the scratch folder. */
static ExitStatus write_archive(Strings command, const char *name) {
    run_tool(command, "Nothing was packed.");
    rename_or_fault(scratch_file(name), build_file(name));
    printf("Wrote %s.\n", build_file(name));
    return EXIT_FULL_MARKS;
}

ExitStatus run_handout(Labs labs, const char *stand_ins) {
    bool is_compiled = equal(lower_case(stand_ins), "compiled");
    if (!is_compiled && stand_ins[0] != '\0' && !equal(lower_case(stand_ins), "tables")) {
        give_up("STAND_INS takes tables or compiled, not \"%s\".", stand_ins);
    }
    pack_labs(labs, is_compiled ? pack_with_compiled_stand_ins : pack_for_students);
    add_grader_source();
    add_students_surroundings();
    mark_as_public(in_source("cases"));
    const char *top = name_after_contents(labs);
    rename_or_fault(scratch_file("packed/grader"), scratch_file(top));

    Strings tar = command_of(
        "tar --owner=0 --group=0 --sort=name -czf %s -C %s --no-recursion %s --recursion",
        scratch_file("handout.tar.gz"), scratch_file(""), top);
    Strings in_order = command_of("README.md student_stubs Makefile tttgrade .devcontainer "
                                  ".gitattributes .github .gitignore .vscode");
    strings_add_all(&tar, paths_in(top, in_order));
    if (is_compiled) {
        puts("The stand-ins are the reference as machine code, which students can link against.");
    }
    printf("It unpacks as %s/.\nGive students this command, which never replaces their work:\n"
           "  tar --skip-old-files -xzf handout.tar.gz\n",
           top);
    return write_archive(tar, "handout.tar.gz");
}

ExitStatus run_gradescope(Labs labs) {
    pack_labs(labs, pack_for_gradescope);
    remove_tree(in_top("student_stubs"));
    add_grader_source();
    copy_tree(TEMPLATES "/gradescope", scratch_file("packed"));
    Strings zip = command_of("env -C %s zip -qr ../gradescope.zip .", scratch_file("packed"));
    return write_archive(zip, "gradescope.zip");
}
