/* record-cases LAB NAME FOLDER: runs an assignment's calls.c and hidden.c on its reference.
 * LAB is the built lab. It is apart from tttlab because it must be linked with the sanitizers.
 *
 *   FOLDER/NAME/         the new tables, with the examples and a rubric to grade the reference by
 *   FOLDER/NAME.rubric   a rubric for the instructor, if the assignment has none
 *
 * It prints how the new tables differ from the old ones, and changes nothing in cases/. The rest of
 * `make cases` is in author/cases.c. */
#include "author/record/internal.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { TOTAL_HUNDREDTHS = 100 * 100, DEDUCTION = 5 };

/* For an assignment that has none: equal shares of 100, and 5 off for each given function. */
static const char *default_rubric(const AssignmentSpec *spec, FunctionSet left_out) {
    Text text = {0};
    text_add(&text, "# The points of %s. Edit them freely: this file is never rewritten.\n",
             spec->name);
    text_add(&text, "[rubric]\nformat = %d\n\n[points]\n", RUBRIC_FORMAT);

    /* Shares have two decimals, so the first ones take what is left over: 33.34, 33.33, 33.33. */
    FunctionSet students = spec_student_functions(spec) & ~left_out;
    Strings written = spec_function_names(spec, students);
    for (size_t i = 0; i < written.count; i++) {
        size_t share = TOTAL_HUNDREDTHS / written.count + (i < TOTAL_HUNDREDTHS % written.count);
        text_add(&text, "%s = %s\n", written.items[i], points_text((double)share / 100));
    }

    Strings given = spec_function_names(spec, spec_all_functions(spec) & ~students & ~left_out);
    if (given.count > 0) {
        text_add(&text, "\n# What a student loses for breaking a given function.\n[deductions]\n");
    }
    FOR_EACH (const char *name, given) {
        text_add(&text, "%s = %d\n", name, DEDUCTION);
    }
    return text_string(&text);
}

/* For grading the reference. It has the instructor's time limits, but every function that has a
 * case counts, so that any failure loses points. */
static const char *strict_rubric(const AssignmentCases *cases, const Rubric *rubric) {
    const AssignmentSpec *spec = cases->assignment;
    Text text = {0};
    text_add(&text, "[rubric]\nformat = %d\n", RUBRIC_FORMAT);
    for (size_t i = 0; i < spec->function_count; i++) {
        const FunctionSpec *function = &spec->functions[i];
        text_add(&text, "[%s]\n", function->is_given ? "deductions" : "points");
        text_add(&text, "%s = %s\n", function->name, cases->functions[i].count == 0 ? "skip" : "1");
    }
    text_add(&text, "[limits]\nseconds_per_call = %g\nseconds_per_function = %g\n",
             rubric->seconds_per_call, rubric->seconds_per_function);
    return text_string(&text);
}

/* The sanitizers slow the reference down, so a case gets this many times the rubric's limit. */
static const double SLOWDOWN = 4;
static const double LEAST_SECONDS_PER_CASE = 2;

typedef void MakeCases(void);

static Rubric read_rubric(const Lab *lab, const AssignmentSpec *spec) {
    const char *path = case_file(lab, "rubric.ini");
    Text content = {0};
    if (!read_file(path, &content)) {
        if (errno != ENOENT) {
            give_up("%s: cannot read this file: %s", path, strerror(errno));
        }
        text_add(&content, "%s", default_rubric(spec, 0));
        require_listed_as_given(lab, spec);
    }
    Rubric rubric;
    const char *error = rubric_read(spec, content.bytes, content.size, &rubric);
    if (error != NULL) {
        give_up("%s:%s", path, error);
    }
    return rubric;
}

static void *load(const Lab *lab, const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    if (library != NULL) {
        return library;
    }
    static const char SIGN[] = "undefined symbol: ";
    const char *error = format("%s", dlerror());
    const char *sign = strstr(error, SIGN);
    if (sign == NULL) {
        fault("%s", error);
    }
    const char *name = sign + strlen(SIGN);
    Strings files = case_files(lab, "calls.c hidden.c");
    give_up("%s: neither the reference nor a DRIVER in drivers.c defines %s. If it was renamed, "
            "rename it here too.",
            place_of_word(files, NULL, name, files.items[0]), name);
}

/* NULL if there is no such file. */
static MakeCases *entry_of(const Lab *lab, void *library, const char *file, const char *symbol) {
    const char *path = case_file(lab, file);
    MakeCases *entry = (MakeCases *)dlsym(library, symbol);
    if (entry == NULL && exists(path)) {
        give_up("%s:1: this file must define void make_cases(void), with its cases in it.", path);
    }
    return entry;
}

/* Returns only in a child process, which goes on with the rest of the program. */
static Recording record(const Lab *lab, const AssignmentSpec *spec, const Rubric *rubric) {
    const char *path = calls_library_build(lab, spec);
    watch_fork(lab, path, fmax(LEAST_SECONDS_PER_CASE, SLOWDOWN * rubric->seconds_per_call));
    void *library = load(lab, path);
    MakeCases *make_visible = entry_of(lab, library, "calls.c", "make_cases");
    MakeCases *make_hidden = entry_of(lab, library, "hidden.c", MAKE_HIDDEN_CASES);
    struct link_map *map;
    dlinfo(library, RTLD_DI_LINKMAP, (void *)&map);

    Recording recording = {.variables = watch_header_variables(lab, library)};
    effects_start(path, map->l_addr);
    if (spec_has_runs(spec)) {
        runs_start(lab, path);
    }
    recording.visible = record_cases(lab, spec);
    watch_start(map->l_addr);
    record_input_files(lab, spec);
    if (make_visible != NULL) {
        make_visible();
    }
    if (make_hidden != NULL) {
        recording.hidden = record_cases(lab, spec);
        make_hidden();
        settle_statuses(recording.hidden);
    }
    settle_statuses(recording.visible);
    watch_stop();
    effects_stop();
    recording.notes = coverage_notes(lab, path);
    return recording;
}

/* Where all the runs are in parts, main itself is not graded. */
static FunctionSet main_without_runs(const Lab *lab, const Recording *recording,
                                     const Rubric *rubric) {
    const AssignmentSpec *spec = recording->visible->assignment;
    size_t main = spec_main_index(spec);
    if (!spec_has_parts(spec)) {
        return 0;
    }
    bool has_runs = recording->visible->functions[main].count > 0 ||
                    (recording->hidden != NULL && recording->hidden->functions[main].count > 0);
    if (has_runs && rubric->leaves_out_main) {
        give_up(
            "%s/rubric.ini has no line for main, which gets the runs before the first PART. Give "
            "it a number, or put a PART above those runs.",
            lab->cases);
    }
    bool is_listed = exists(case_file(lab, "rubric.ini")) && !rubric->leaves_out_main;
    return has_runs || is_listed ? 0 : FUNCTION_BIT(main);
}

/* The copy lets the grading of the reference try the examples that are no case of the tables. */
static void check_examples(const Lab *lab, const AssignmentSpec *spec, const char *folder) {
    const char *path = case_file(lab, EXAMPLES_FILE);
    Strings errors = examples_check(spec, folder, path);
    FOR_EACH (const char *error, errors) {
        fprintf(stderr, "%s\n", printable_lines(error));
    }
    if (errors.count > 0) {
        give_up("Correct %s, or the reference.",
                errors.count == 1 ? "that example" : "those examples");
    }
    Text examples = {0};
    if (read_file(path, &examples)) {
        write_bytes_or_fault(format("%s/" EXAMPLES_FILE, folder), examples);
    }
}

int main(int argc, char *argv[]) {
    if (argc != 4) {
        refuse("usage: record-cases LAB NAME FOLDER");
    }
    Lab lab = lab_built_in(argv[1], argv[2]);
    const AssignmentSpec *spec = built_model(&lab);
    if (!exists(format("%s/calls.c", lab.cases)) && lab_input_files(&lab).count == 0) {
        give_up("%s/calls.c: there is no such file. Write the calls to try in it: "
                "docs/instructors.md shows how.",
                lab.cases);
    }
    Rubric rubric = read_rubric(&lab, spec);

    require_no_real_disk(&lab, spec);
    Recording recording = record(&lab, spec, &rubric);
    FunctionSet left_out = main_without_runs(&lab, &recording, &rubric);
    require_sound_cases(&lab, &recording, rubric.skipped | left_out);
    require_telling_runs(&lab);
    write_or_fault(format("%s/%s.rubric", argv[3], lab.name), default_rubric(spec, left_out));

    const char *folder = format("%s/%s", argv[3], lab.name);
    WrittenTables tables = tables_write(recording.visible, recording.hidden);
    if (tables.error != NULL) {
        give_up("%s", tables.error);
    }
    for (size_t i = 0; i < tables.count; i++) {
        write_bytes_or_fault(format("%s/%s", folder, tables.files[i].name), tables.files[i].text);
    }
    write_or_fault(format("%s/rubric.ini", folder), strict_rubric(recording.visible, &rubric));
    copy_tree(case_file(&lab, SHARED_FILES_FOLDER), format("%s/" SHARED_FILES_FOLDER, folder));
    check_examples(&lab, spec, folder);
    fputs(tables_changes(spec, lab.cases, folder), stdout);
    fputs(recording.notes, stdout);
    return 0;
}
