/* All that leaves the instructor's machine goes through here, and through the same checks. */
#include "author/pack/internal.h"

#include <ctype.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *filled_template(const char *template, const char *name) {
    char *guard = format("%s", name);
    for (char *at = guard; *at != '\0'; at++) {
        *at = (char)(*at == '-' ? '_' : toupper(*at));
    }
    const char *text = read_or_fault(format(TEMPLATES "/%s", template)).bytes;
    return with_replaced(with_replaced(text, "@NAME@", name), "@GUARD@", guard);
}

Parcel parcel_open(const Lab *lab) {
    Parcel parcel = {.lab = lab, .spec = built_model(lab)};
    parcel.cut = cut_lab(lab->reference, lab->name, spec_has_runs(parcel.spec));
    require_marked_helpers(&parcel.cut, parcel.spec);
    parcel.secrets = secrets_of(lab, parcel.spec, &parcel.cut);
    return parcel;
}

static void take(Parcel *parcel, const char *path, const char *origin, const char *copy) {
    require_no_secret(&parcel->secrets, path, origin);
    copy_file(path, copy);
    strings_add(&parcel->taken, origin);
}

/* An archive is unpacked, and all that it holds is searched, hidden files too. */
static void search_archive(const Parcel *parcel, const char *path, const char *origin) {
    static size_t count;
    const char *name = lower_case(base_name(path));
    const char *ending = strrchr(name, '.') != NULL ? strrchr(name, '.') : "";
    if (!is_among(ending, ".zip .tar .tgz .7z .rar") && strstr(name, ".tar.") == NULL) {
        return;
    }
    const char *folder = scratch_file(format("opened/%s/%zu", parcel->lab->name, count++));
    make_folders(folder);
    bool is_zip = equal(ending, ".zip");
    run_tool(is_zip ? command_of("unzip -qoP none %s -d %s", path, folder)
                    : command_of("tar -xf %s -C %s", path, folder),
             format("%s cannot be searched for solutions. Hand it out as a plain zip or tar, or "
                    "unpacked.",
                    origin));
    Walk walk = walk_open(folder, WALK_DEFAULTS);
    WalkEntry entry;
    while (walk_next(&walk, &entry)) {
        const char *inner = format("%s in %s", entry.relative, origin);
        if (equal(entry.name, ".git")) {
            give_up("%s is a history, which may hold a solution. Take it out.", inner);
        }
        if (entry.kind == WALK_FILE) {
            require_no_secret(&parcel->secrets, entry.path, inner);
            search_archive(parcel, entry.path, inner);
        }
    }
    walk_close(&walk);
}

static void add_handout_folder(Parcel *parcel, const char *folder) {
    const char *handout = format("%s/handout", parcel->lab->reference);
    Strings files = files_under(handout);
    FOR_EACH (const char *name, files) {
        const char *path = format("%s/%s", handout, name);
        const char *copy = format("%s/%s", folder, name);
        if (exists(copy)) {
            give_up("%s would replace the stub of that name: rename or remove it.", path);
        }
        search_archive(parcel, path, path);
        take(parcel, path, path, copy);
    }
    Walk walk = walk_open(handout, WALK_FOLLOW_ALL);
    WalkEntry entry;
    while (walk_next(&walk, &entry)) {
        if (entry.depth > 0 && is_stray_file(entry.name)) {
            strings_add(&parcel->left_out, entry.path);
            walk_skip(&walk);
        }
    }
    walk_close(&walk);
}

static const char *first_test(const Lab *lab) {
    ToolRun run = try_tool(command_of("%s --example-test %s", build_file("tttgrade"), lab->name));
    if (run.status != 0) {
        give_up("%s", trim_blanks(format("%s", run.output)));
    }
    return format("%s%s", filled_template("test.c.in", lab->name), run.output);
}

void parcel_add_student_files(Parcel *parcel, const char *folder) {
    const Lab *lab = parcel->lab;
    Strings stubs = files_under(lab->stubs);
    FOR_EACH (const char *name, stubs) {
        take(parcel, format("%s/%s", lab->stubs, name), format("%s/%s", lab->reference, name),
             format("%s/%s", folder, name));
    }
    add_handout_folder(parcel, folder);
    if (spec_main_index(parcel->spec) > 0 && !exists(format("%s/test.c", folder))) {
        write_or_fault(format("%s/test.c", folder), first_test(lab));
    }
    if (!exists(format("%s/Makefile", folder))) {
        copy_file(TEMPLATES "/Makefile", format("%s/Makefile", folder));
    }
}

/* Builds a program from the stubs and one more file, if there is such a file. */
static void require_that_it_builds(const Lab *lab, const char *folder, const char *name,
                                   const char *libraries) {
    const char *path = format("%s/%s", folder, name);
    if (!exists(path)) {
        return;
    }
    Strings command = compiler_with("-std=gnu17 -w");
    strings_add_all(&command, solution_sources(lab->stubs, false));
    strings_add_all(&command, command_of("%s -o %s.program", path, scratch_file(lab->name)));
    strings_add_all(&command, strings_split(libraries, " "));
    ToolRun run = try_tool(command);
    if (run.status == 0) {
        return;
    }
    fputs(with_replaced(run.output, folder, stubs_folder(lab)), stderr);
    bool is_instructors = exists(format("%s/%s", lab->reference, name)) ||
                          exists(format("%s/handout/%s", lab->reference, name));
    if (!is_instructors) {
        give_up("%s: the test.c that is made from a case does not build. Write one of your own in "
                "that folder.",
                lab->reference);
    }
    give_up("%s: %s does not build once the solutions are cut out. Whatever the rest uses must "
            "stand outside the markers.",
            lab->reference, name);
}

static const char *string_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

static void add_fault_of_stub(Text *faults, const Lab *lab, const json_t *function) {
    const char *stub = format("%s: the stub of %s", lab->reference, string_at(function, "name"));
    const char *verdict = string_at(function, "verdict");
    if (json_number_value(json_object_get(function, "score")) > 0 || equal(verdict, "pass")) {
        text_add(faults,
                 "%s gives the right answer on every case. One of these is likely:\n"
                 "  - Some of its solution stands outside the markers, or after stub:.\n"
                 "  - It has too few cases. Add one that the stub fails.\n"
                 "  - Its driver has no answer, so it passes when the other stubs do nothing. "
                 "Return something that shows that they worked.\n",
                 stub);
    } else if (is_among(verdict, "compile_error missing signature")) {
        text_add(faults, "%s cannot be run.\n%s\n", stub, string_at(function, "message"));
    }
}

static json_t *grade_stubs(const Lab *lab) {
    const char *result = scratch_file(format("%s.json", lab->name));
    Strings command = grader_command(lab, lab->stubs, "cases");
    ToolRun run =
        try_tool(command_with(command, "--run-stubs --format=json --min=0 --output %s", result));
    if (run.status != 0) {
        give_up("%sThe stubs of %s cannot be fully graded.", run.output, lab->name);
    }
    return json_array_get(json_object_get(json_load_file(result, 0, NULL), "assignments"), 0);
}

void prove_stubs(const Lab *lab, const char *folder) {
    require_that_it_builds(lab, folder, "main.c", "-lm");
    require_that_it_builds(lab, folder, "test.c", "-lm -lcriterion");

    const json_t *graded = grade_stubs(lab);
    Text faults = {0};
    size_t i;
    const json_t *entry;
    json_array_foreach(json_object_get(graded, "functions"), i, entry) {
        add_fault_of_stub(&faults, lab, entry);
    }
    json_array_foreach(json_object_get(graded, "deductions"), i, entry) {
        text_add(&faults,
                 "%s: %s is given, but fails in the stubs. Whatever it uses must stand outside the "
                 "markers.\n%s\n",
                 lab->reference, string_at(entry, "function"), string_at(entry, "message"));
    }
    if (faults.size > 0) {
        fputs(faults.bytes, stderr);
        exit(EXIT_BAD_INPUT);
    }
}

Parcel parcel_for_grading(const Lab *lab, const char *student_files, bool allows_machine_code) {
    require_fresh_tables(lab);
    Parcel parcel = parcel_open(lab);
    require_full_marks(lab, format("The reference of %s must earn full marks first.", lab->name));
    require_no_hidden_example(&parcel.secrets, lab);
    parcel.secrets.allows_machine_code = allows_machine_code;
    parcel_add_student_files(&parcel, student_files);
    prove_stubs(lab, student_files);
    return parcel;
}

void parcel_add_cases(Parcel *parcel, const char *folder, HiddenCases hidden) {
    const Lab *lab = parcel->lab;
    Strings tables = tables_file_names();
    FOR_EACH (const char *name, tables) {
        if (exists(case_file(lab, name)) && (hidden == WITH_HIDDEN || !equal(name, HIDDEN_FILE))) {
            copy_file(case_file(lab, name), format("%s/%s", folder, name));
            strings_add(&parcel->taken, case_file(lab, name));
        }
    }
    const char *shared = case_file(lab, SHARED_FILES_FOLDER);
    Strings shared_files = paths_in(shared, files_under(shared));
    FOR_EACH (const char *path, shared_files) {
        if (hidden == WITHOUT_HIDDEN) {
            require_no_hidden_file(&parcel->secrets, path + strlen(shared) + 1, path);
        }
        take(parcel, path, path, format("%s%s", folder, path + strlen(lab->cases)));
    }
    Strings paths = case_files(lab, EXAMPLES_FILE " rubric.ini assignment.ini checks.c drivers.c");
    paths = with_included_files(paths, NULL);
    FOR_EACH (const char *path, paths) {
        const char *name = path + strlen(lab->cases) + 1;
        if (strstr(name, "../") != NULL || is_among(name, "calls.c hidden.c " HIDDEN_FILE)) {
            give_up("%s cannot be handed out, but checks.c or drivers.c includes it. Put what they "
                    "need in a header in %s.",
                    path, lab->cases);
        }
        take(parcel, path, path, format("%s/%s", folder, name));
    }
}

void mark_as_public(const char *cases) {
    write_or_fault(format("%s/" PUBLIC_MARK, cases),
                   "These are the public cases. Your instructor may grade with more.\n");
}
