/* Finds an assignment's files in a submission by the functions that they define. A file's name
 * decides only between assignments that have functions of the same names. */
#include "submission/internal.h"

#include <ctype.h>
#include <string.h>

enum { MOST_CAUSES_NAMED = 5 };

/* How plainly a file says which assignment it is for, weakest first. */
typedef enum {
    NOT_NAMED,
    NAMED_LOOSELY,
    NAMED_BY_FOLDER,
    NAMED_BY_INCLUDE,
    NAMED_BY_FILE_NAME
} Naming;

/* A file, and the assignment's functions that it defines if it is that assignment's. */
typedef struct {
    const SourceFile *file;
    FunctionSet defined;
} Claim;

/* One search for an assignment's files. */
typedef struct {
    SourceFiles files;
    const AssignmentSpec *assignment;
    const char *stub;
    LIST(Claim) claims; /* of the files that define any */
} SourceSearch;

Text stub_text(const AssignmentSpec *assignment, const char *ending) {
    const char *name = assignment->name;
    const char *path = lab_file(name, format("stubs/%s.%s", name, ending));
    if ((assignment->problem != NULL || spec_has_runs(assignment)) && !exists(path)) {
        return (Text){.bytes = copy_of("", 0)};
    }
    return read_or_fault(path);
}

SourceFiles stub_files(const AssignmentSpec *assignment) {
    Submission all = submission_read(lab_file(assignment->name, "stubs"));
    SourceFiles stubs = {0};
    FOR_EACH (const SourceFile *file, all.files) {
        if (!file->is_test && (spec_has_runs(assignment) || !equal(file->name, "main.c"))) {
            LIST_ADD(stubs, *file);
        }
    }
    return stubs;
}

size_t functions_mentioned(const SourceFile *file, const AssignmentSpec *assignment) {
    size_t count = 0;
    for (size_t i = 0; i < spec_main_index(assignment); i++) {
        count += outline_mentions(&file->outline, assignment->functions[i].name);
    }
    return count;
}

bool defines_global(const Outline *outline, const char *name) {
    const Definition *definition = outline_find(outline, name);
    return definition && !definition->is_static;
}

FunctionSet exported_by(const SourceFile *file, const AssignmentSpec *assignment) {
    FunctionSet set = 0;
    for (size_t i = 0; i < spec_main_index(assignment) && !file->is_header; i++) {
        if (defines_global(&file->outline, assignment->functions[i].name)) {
            set |= FUNCTION_BIT(i);
        }
    }
    return set;
}

static bool defines_main(const SourceFile *file) {
    return !file->is_header && !file->is_test && outline_find(&file->outline, "main") != NULL;
}

/* The functions of the header that students write. */
static FunctionSet written_functions(const AssignmentSpec *assignment) {
    return spec_student_functions(assignment) & spec_header_functions(assignment);
}

static bool has_usual_name(const SourceFile *file, const AssignmentSpec *assignment) {
    return equal(base_name(file->name), format("%s.c", assignment->name));
}

static Naming naming_of(const SourceFile *file, const AssignmentSpec *assignment) {
    if (has_usual_name(file, assignment)) {
        return NAMED_BY_FILE_NAME;
    }
    Strings included = outline_includes(&file->outline);
    FOR_EACH (const char *path, included) {
        if (equal(base_name(path), format("%s.h", assignment->name))) {
            return NAMED_BY_INCLUDE;
        }
    }
    Strings folders = strings_split(folder_of(file->name), "/");
    return strings_contain(&folders, assignment->name) ? NAMED_BY_FOLDER : NOT_NAMED;
}

static bool has_file_of_usual_name(const SourceSearch *search) {
    FOR_EACH (const SourceFile *file, search->files) {
        if (has_usual_name(file, search->assignment)) {
            return true;
        }
    }
    return false;
}

/* Whether a file that defines some of our assignment's functions is really the other's. It may have
 * a helper that happens to share a name, or the two assignments may share functions. */
static bool belongs_to_other(const SourceSearch *search, const SourceFile *file,
                             const AssignmentSpec *other) {
    const AssignmentSpec *ours = search->assignment;
    size_t theirs_count = set_size(exported_by(file, other));
    if (theirs_count == 0) { /* a program may have helpers of any names */
        return spec_has_runs(other) && defines_main(file) && has_usual_name(file, other) &&
               naming_of(file, ours) == NOT_NAMED;
    }
    Strings names = spec_function_names(ours, exported_by(file, ours));
    size_t unshared = 0; /* those of them that the other has no function of the same name for */
    FOR_EACH (const char *name, names) {
        unshared += spec_function_index(other, name) < 0;
    }
    Naming our_naming = naming_of(file, ours);
    Naming their_naming = naming_of(file, other);
    if (our_naming > their_naming && unshared < names.count) {
        return false;
    }
    if (their_naming > our_naming && (unshared <= 1 || has_file_of_usual_name(search))) {
        return true;
    }
    if (2 * unshared >= spec_main_index(ours)) { /* one file may hold both assignments */
        return false;
    }
    if (theirs_count != names.count) {
        return theirs_count > names.count;
    }
    return unshared == 0 && spec_main_index(other) < spec_main_index(ours);
}

static bool belongs_to_any_other(const SourceSearch *search, const SourceFile *file) {
    for (size_t i = 0; i < spec_count(); i++) {
        const AssignmentSpec *other = spec_at(i);
        if (other != search->assignment && belongs_to_other(search, file, other)) {
            return true;
        }
    }
    return false;
}

/* Takes them from the tests, or from the other files. */
static void find_claims(SourceSearch *search, bool in_tests) {
    FOR_EACH (const SourceFile *file, search->files) {
        FunctionSet defined = exported_by(file, search->assignment);
        if (defined != 0 && file->is_test == in_tests && !belongs_to_any_other(search, file)) {
            LIST_ADD(search->claims, (Claim){file, defined});
        }
    }
}

/* The file that defines the most, or NULL if the files hold too few of the student's functions. An
 * untouched stub ranks above one function, which may be a stray, and below two. In an assignment of
 * one function, it ranks below that one. */
static const SourceFile *main_source(const SourceSearch *search, size_t fewest) {
    size_t stub_score = spec_main_index(search->assignment) == 1 ? 1 : 3;
    const SourceFile *best = NULL;
    size_t best_score = 0;
    FunctionSet attempted = 0;
    FOR_EACH (const Claim *claim, search->claims) {
        const Outline *outline = &claim->file->outline;
        FunctionSet students = claim->defined & spec_student_functions(search->assignment);
        bool is_program = outline_find(outline, "main") != NULL;
        if (set_size(students) > 1 || fewest == 1 || !is_program) {
            attempted |= students;
        }
        bool is_stub = equal(outline->text, search->stub);
        size_t score = is_stub ? stub_score : 2 * set_size(claim->defined);
        if (students != 0 && score > best_score) {
            best = claim->file;
            best_score = score;
        }
    }
    return set_size(attempted) >= fewest ? best : NULL;
}

static size_t likeness(const SourceSearch *search, const SourceFile *file,
                       AttemptThreshold enough) {
    const Outline *outline = &file->outline;
    const char *name = search->assignment->name;
    bool is_c = outline->definitions.count > 0 || strstr(outline->text, "#include") != NULL;
    if (file->is_header || file->is_test || !is_c) {
        return 0;
    }
    if (equal(file->name, format("%s/%s.c", name, name))) {
        return MAX_FUNCTIONS + 1;
    }
    if (enough != ANY_MENTION) {
        return 0;
    }
    if (has_usual_name(file, search->assignment)) {
        return MAX_FUNCTIONS + 1;
    }
    if (outline_find(outline, "main") != NULL || belongs_to_any_other(search, file)) {
        return 0;
    }
    return functions_mentioned(file, search->assignment);
}

/* For C whose functions a macro or a header defines, or that has none of the right names yet.
 * NULL if no file is likely. */
static const SourceFile *likeliest_source(const SourceSearch *search, AttemptThreshold enough) {
    const SourceFile *best = NULL;
    size_t best_score = 0;
    FOR_EACH (const SourceFile *file, search->files) {
        size_t score = likeness(search, file, enough);
        if (score > best_score) {
            best = file;
            best_score = score;
        }
    }
    return best;
}

static bool has_same_version(const SourceFile *a, const SourceFile *b, const char *name,
                             const Strings *graded) {
    MemoryMark *mark = memory_mark();
    bool is_same = is_same_function(&a->outline, &b->outline, name, graded);
    memory_release(mark);
    return is_same;
}

/* Adds the file if it has a function that those before it lack. It may repeat one, as a folder for
 * each exercise does, but is refused if it looks like another version of the main file, which
 * defines `in_main`. `graded_in` has the file so far for each function, or NULL. */
static void add_source(Sources *sources, const Strings *graded, Claim claim, FunctionSet in_main,
                       const SourceFile **graded_in) {
    bool rivals_main = 2 * set_size(claim.defined & in_main) >= set_size(in_main);
    bool is_needed = sources->count == 0;
    for (size_t i = 0; i < graded->count; i++) {
        const char *name = graded->items[i];
        if (!set_has(claim.defined, i)) {
            continue;
        }
        if (graded_in[i] == NULL) {
            graded_in[i] = claim.file;
            is_needed = true;
        } else if (!has_same_version(graded_in[i], claim.file, name, graded)) {
            if (rivals_main) {
                refuse("%s and %s both define %s, and they differ. Remove the one that should not "
                       "be graded.",
                       graded_in[i]->name, claim.file->name, name);
            }
            strings_add(&sources->notes,
                        format("%s also defines %s. It was not graded, and %s was.",
                               claim.file->name, name, graded_in[i]->name));
        }
    }
    if (is_needed) {
        LIST_ADD(*sources, claim.file);
    }
}

static Sources with_other_files(const SourceSearch *search, const SourceFile *main_file) {
    Claim first = {main_file, 0};
    FOR_EACH (const Claim *claim, search->claims) {
        if (claim->file == main_file) {
            first = *claim;
        }
    }
    Strings graded = spec_code_names(search->assignment);
    const SourceFile *graded_in[MAX_FUNCTIONS] = {0};
    Sources sources = {0};
    add_source(&sources, &graded, first, first.defined, graded_in);
    FOR_EACH (const Claim *claim, search->claims) {
        const Outline *outline = &claim->file->outline;
        if (!outline_has_same_tokens(outline, &main_file->outline) &&
            !equal(outline->text, search->stub)) {
            add_source(&sources, &graded, *claim, first.defined, graded_in);
        }
    }
    return sources;
}

/* ---- A program's file ---- */

/* Whether it is NAME.c in any letter case, or as a download renames it: "NAME (2).c", or
 * "smith_123_NAME-1.c". */
static bool has_loose_name(const SourceFile *file, const AssignmentSpec *assignment) {
    const char *whole = base_name(file->name);
    for (const char *at = whole; (at = strcasestr(at, assignment->name)) != NULL; at++) {
        const char *rest = at + strlen(assignment->name);
        bool follows_number = at - whole >= 2 && at[-1] == '_' && isdigit((unsigned char)at[-2]);
        if ((at == whole || follows_number) && !isdigit((unsigned char)*rest) &&
            strcasecmp(rest + strspn(rest, " -_()0123456789"), ".c") == 0) {
            return true;
        }
    }
    return false;
}

/* A program has no functions to be known by, so more of its name counts. */
static Naming program_naming(const SourceFile *file, const AssignmentSpec *assignment) {
    Naming naming = naming_of(file, assignment);
    return naming == NOT_NAMED && has_loose_name(file, assignment) ? NAMED_LOOSELY : naming;
}

/* Unless that `is_asked_for`, a file that uses another assignment's functions is that one's. */
static bool is_anothers_main(const SourceSearch *search, const SourceFile *file,
                             bool is_asked_for) {
    Naming ours = program_naming(file, search->assignment);
    for (size_t i = 0; i < spec_count(); i++) {
        const AssignmentSpec *other = spec_at(i);
        bool uses_other =
            !is_asked_for && ours == NOT_NAMED && functions_mentioned(file, other) > 1;
        if (other != search->assignment && (program_naming(file, other) > ours || uses_other)) {
            return true;
        }
    }
    return false;
}

/* The files with a main that are most plainly named for the assignment, without any copies. An
 * untouched stub gives way to an edited file that is named as plainly. */
static Sources likeliest_mains(const SourceSearch *search, bool is_asked_for) {
    Sources best = {0};
    size_t best_rank = 0;
    FOR_EACH (const SourceFile *file, search->files) {
        if (!defines_main(file) || is_anothers_main(search, file, is_asked_for)) {
            continue;
        }
        size_t rank = 2 * (size_t)program_naming(file, search->assignment) +
                      !equal(file->outline.text, search->stub);
        if (rank > best_rank) {
            best = (Sources){0};
            best_rank = rank;
        }
        bool is_copy =
            best.count > 0 && outline_has_same_tokens(&file->outline, &best.items[0]->outline);
        if (rank == best_rank && !is_copy) {
            LIST_ADD(best, file);
        }
    }
    return best;
}

/* The file with the functions if that has a main, or else the likeliest. NULL if there is none. */
static const SourceFile *program_file(const SourceSearch *search, Sources sources,
                                      bool is_asked_for) {
    FOR_EACH (const SourceFile *file, sources) {
        if (defines_main(file)) {
            return file;
        }
    }
    Sources mains = likeliest_mains(search, is_asked_for);
    if (mains.count <= 1) {
        return mains.count == 1 ? mains.items[0] : NULL;
    }
    const AssignmentSpec *assignment = search->assignment;
    FOR_EACH (const SourceFile *file, mains) {
        bool is_beside =
            sources.count > 0 && equal(folder_of(file->name), folder_of(sources.items[0]->name));
        if (is_beside && equal(base_name(file->name), "main.c")) {
            return file;
        }
    }
    bool is_meant = is_asked_for || program_naming(mains.items[0], assignment) != NOT_NAMED;
    if (is_meant && !assignment->functions[spec_main_index(assignment)].is_given) {
        refuse("%s and %s both define main, and they differ. Keep only the one that should be "
               "graded, and call it %s.c.",
               mains.items[0]->name, mains.items[1]->name, assignment->name);
    }
    return NULL;
}

static void add_program_file(Sources *sources, const SourceFile *program) {
    bool is_new = program != NULL;
    FOR_EACH (const SourceFile *file, *sources) {
        is_new &= file != program;
    }
    if (is_new) {
        LIST_ADD(*sources, program);
    }
    sources->has_main = program != NULL;
}

static void add_main(const SourceSearch *search, Sources *sources, AttemptThreshold enough) {
    const AssignmentSpec *assignment = search->assignment;
    bool is_given = assignment->functions[spec_main_index(assignment)].is_given;
    if (is_given && sources->count == 0) {
        return;
    }
    const SourceFile *file = program_file(search, *sources, enough == ANY_MENTION);
    if (file != NULL && (!is_given || changes_given_program(file, assignment))) {
        add_program_file(sources, file);
    }
}

static SourceSearch search_in(const Submission *submission, const AssignmentSpec *assignment) {
    return (SourceSearch){submission->files, assignment, .stub = stub_text(assignment, "c").bytes};
}

void sources_add_any_main(Sources *sources, const Submission *submission,
                          const AssignmentSpec *assignment) {
    SourceSearch search = search_in(submission, assignment);
    add_program_file(sources, program_file(&search, *sources, true));
}

Sources sources_of(const Submission *submission, const AssignmentSpec *assignment,
                   AttemptThreshold enough) {
    SourceSearch search = search_in(submission, assignment);
    find_claims(&search, false);
    /* If only a file with tests defines the functions, they were pasted into the solution. */
    if (search.claims.count == 0 && likeliest_source(&search, ONE_FUNCTION) == NULL) {
        find_claims(&search, true);
    }
    bool needs_two = enough == TWO_FUNCTIONS && set_size(written_functions(assignment)) > 1;
    const SourceFile *main_file = main_source(&search, needs_two ? 2 : 1);
    const SourceFile *likeliest = main_file == NULL ? likeliest_source(&search, enough) : NULL;
    if (main_file == NULL && written_functions(assignment) != 0) {
        main_file = likeliest;
    }
    Sources sources = main_file ? with_other_files(&search, main_file) : (Sources){0};
    if (spec_has_runs(assignment)) {
        add_main(&search, &sources, enough);
    }
    if (sources.count == 0 && likeliest != NULL) { /* it lacks its main */
        LIST_ADD(sources, likeliest);
    }
    return sources;
}

/* Why a .c file is no attempt at any assignment. */
static const char *why_no_attempt(const SourceFile *file) {
    const Outline *outline = &file->outline;
    if (file->is_test) {
        return format("%s holds tests, which are not graded.", file->name);
    }
    if (outline_mentions(outline, "class") && outline_mentions(outline, "public")) {
        return format("%s looks like Java or C++, not C.", file->name);
    }
    bool has_python_words = outline_mentions(outline, "def") || outline_mentions(outline, "import");
    if (has_python_words && outline->definitions.count == 0) {
        return format("%s looks like Python, not C.", file->name);
    }
    if (outline->definitions.count == 0) {
        return format("%s defines no C function.", file->name);
    }
    return format("%s defines other functions, such as %s.", file->name,
                  outline->definitions.items[0].name);
}

const char *why_no_sources(const Submission *submission, const char *assignment_names) {
    Strings causes = {0};
    FOR_EACH (const SourceFile *file, submission->files) {
        if (!file->is_header) {
            strings_add(&causes, why_no_attempt(file));
        }
    }
    strings_add_all(&causes, submission->passed_over);
    if (causes.count == 0) {
        strings_add(&causes, "The submission holds no .c file.");
    } else if (causes.count > MOST_CAUSES_NAMED) {
        causes.count = MOST_CAUSES_NAMED;
    }
    return format("No file defines the functions of %s. %s", assignment_names,
                  strings_joined(&causes, " "));
}
