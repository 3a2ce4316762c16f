/* Finds an assignment's files in a submission by the functions that they define. A file's name
 * decides only between assignments that have functions of the same names. */
#include "submission/files.h"

#include "base/base.h"
#include "c/c.h"
#include "lab/lab.h"

#include <string.h>

enum { MOST_CAUSES_NAMED = 5 };

/* How plainly a file says which assignment it is for, weakest first. */
typedef enum { NOT_NAMED, NAMED_BY_FOLDER, NAMED_BY_INCLUDE, NAMED_BY_FILE_NAME } Naming;

/* One search for an assignment's files. */
typedef struct {
    const Submission *submission;
    const AssignmentSpec *assignment;
    const char *stub;
    FunctionSet *defined; /* by each of the submission's files, if it is this assignment's */
} Search;

Text stub_text(const AssignmentSpec *assignment, const char *ending) {
    const char *name = assignment->name;
    const char *path = lab_file(name, format("stubs/%s.%s", name, ending));
    if (assignment->problem != NULL && !exists(path)) {
        return (Text){.bytes = copy_of("", 0)};
    }
    return read_or_fault(path);
}

Submission stub_files(const AssignmentSpec *assignment) {
    Submission all = submission_read(lab_file(assignment->name, "stubs"));
    Submission stubs = {.folder = all.folder};
    for (size_t i = 0; i < all.files.count; i++) {
        if (!all.files.items[i].is_test && !equal(all.files.items[i].name, "main.c")) {
            LIST_ADD(stubs.files, all.files.items[i]);
        }
    }
    return stubs;
}

size_t functions_mentioned(const SourceFile *file, const AssignmentSpec *assignment) {
    size_t count = 0;
    for (size_t i = 0; i < assignment->function_count; i++) {
        count += outline_mentions(&file->outline, assignment->functions[i].name);
    }
    return count;
}

static FunctionSet exported_by(const SourceFile *file, const AssignmentSpec *assignment) {
    FunctionSet set = 0;
    for (size_t i = 0; i < assignment->function_count && !file->is_header; i++) {
        const Definition *definition = outline_find(&file->outline, assignment->functions[i].name);
        if (definition && !definition->is_static) {
            set |= FUNCTION_BIT(i);
        }
    }
    return set;
}

static bool has_usual_name(const SourceFile *file, const AssignmentSpec *assignment) {
    return equal(base_name(file->name), format("%s.c", assignment->name));
}

static Naming naming_of(const SourceFile *file, const AssignmentSpec *assignment) {
    if (has_usual_name(file, assignment)) {
        return NAMED_BY_FILE_NAME;
    }
    Strings included = outline_includes(&file->outline);
    for (size_t i = 0; i < included.count; i++) {
        if (equal(base_name(included.items[i]), format("%s.h", assignment->name))) {
            return NAMED_BY_INCLUDE;
        }
    }
    Strings folders = strings_split(folder_of(file->name), "/");
    return strings_contain(&folders, assignment->name) ? NAMED_BY_FOLDER : NOT_NAMED;
}

static bool has_file_of_usual_name(const Search *search) {
    for (size_t i = 0; i < search->submission->files.count; i++) {
        if (has_usual_name(&search->submission->files.items[i], search->assignment)) {
            return true;
        }
    }
    return false;
}

/* How many of these functions the other assignment has no function of the same name for. */
static size_t count_unshared(const AssignmentSpec *assignment, FunctionSet set,
                             const AssignmentSpec *other) {
    Strings names = spec_function_names(assignment, set);
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++) {
        count += spec_function_index(other, names.items[i]) < 0;
    }
    return count;
}

/* Whether a file that defines some of our assignment's functions is really the other's. It may have
 * a helper that happens to share a name, or the two assignments may share functions. */
static bool belongs_to_other(const Search *search, const SourceFile *file,
                             const AssignmentSpec *other) {
    const AssignmentSpec *ours = search->assignment;
    size_t theirs_count = set_size(exported_by(file, other));
    if (theirs_count == 0) {
        return false;
    }
    FunctionSet set = exported_by(file, ours);
    size_t unshared = count_unshared(ours, set, other);
    Naming our_naming = naming_of(file, ours);
    Naming their_naming = naming_of(file, other);
    if (our_naming > their_naming && unshared < set_size(set)) {
        return false;
    }
    if (their_naming > our_naming && (unshared <= 1 || has_file_of_usual_name(search))) {
        return true;
    }
    if (2 * unshared >= ours->function_count) { /* one file may hold both assignments */
        return false;
    }
    if (theirs_count != set_size(set)) {
        return theirs_count > set_size(set);
    }
    return unshared == 0 && other->function_count < ours->function_count;
}

static bool belongs_to_any_other(const Search *search, const SourceFile *file) {
    for (size_t i = 0; i < spec_count(); i++) {
        const AssignmentSpec *other = spec_at(i);
        if (other != search->assignment && belongs_to_other(search, file, other)) {
            return true;
        }
    }
    return false;
}

/* Fills in search->defined from the tests or from the other files. Returns false if none of those
 * defines anything. */
static bool find_definitions(Search *search, bool in_tests) {
    bool is_any_defined = false;
    for (size_t i = 0; i < search->submission->files.count; i++) {
        const SourceFile *file = &search->submission->files.items[i];
        FunctionSet set = exported_by(file, search->assignment);
        if (set != 0 && file->is_test == in_tests && !belongs_to_any_other(search, file)) {
            search->defined[i] = set;
            is_any_defined = true;
        }
    }
    return is_any_defined;
}

/* The index of the file that defines the most, or -1 if the files hold too few of the student's
 * functions. An untouched stub ranks above one function, which may be a stray, and below two. In an
 * assignment of one function, it ranks below that one. */
static int main_source(const Search *search, size_t fewest) {
    const AssignmentSpec *assignment = search->assignment;
    size_t stub_score = assignment->function_count == 1 ? 1 : 3;
    int best = -1;
    size_t best_score = 0;
    FunctionSet attempted = 0;
    for (size_t i = 0; i < search->submission->files.count; i++) {
        const SourceFile *file = &search->submission->files.items[i];
        FunctionSet students = search->defined[i] & spec_student_functions(assignment);
        bool is_program = outline_find(&file->outline, "main") != NULL;
        if (set_size(students) > 1 || fewest == 1 || !is_program) {
            attempted |= students;
        }
        size_t score = 2 * set_size(search->defined[i]);
        if (equal(file->outline.text, search->stub)) {
            score = stub_score;
        }
        if (students != 0 && score > best_score) {
            best = (int)i;
            best_score = score;
        }
    }
    return set_size(attempted) >= fewest ? best : -1;
}

static size_t likeness(const Search *search, const SourceFile *file, AttemptThreshold enough) {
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
 * Returns the file's index, or -1. */
static int likeliest_source(const Search *search, AttemptThreshold enough) {
    int best = -1;
    size_t best_score = 0;
    for (size_t i = 0; i < search->submission->files.count; i++) {
        size_t score = likeness(search, &search->submission->files.items[i], enough);
        if (score > best_score) {
            best = (int)i;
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

/* A file may repeat a function, as a folder for each exercise does. It is refused if it looks like
 * another version of the main file. `graded_in` has the file so far for each function, or NULL. */
static void compare_repeats(const Search *search, size_t index, size_t main_index,
                            const SourceFile *const *graded_in, Strings *notes) {
    const AssignmentSpec *assignment = search->assignment;
    const SourceFile *file = &search->submission->files.items[index];
    Strings graded = spec_all_function_names(assignment);
    FunctionSet in_main = search->defined[main_index];
    bool rivals_main = 2 * set_size(search->defined[index] & in_main) >= set_size(in_main);
    for (size_t i = 0; i < graded.count; i++) {
        if (!set_has(search->defined[index], i) || graded_in[i] == NULL ||
            has_same_version(graded_in[i], file, graded.items[i], &graded)) {
            continue;
        }
        if (rivals_main) {
            refuse("%s and %s both define %s, and they differ. Remove the one that should not be "
                   "graded.",
                   graded_in[i]->name, file->name, graded.items[i]);
        }
        strings_add(notes, format("%s also defines %s. It was not graded, and %s was.", file->name,
                                  graded.items[i], graded_in[i]->name));
    }
}

/* Adds the file if it has a function that those before it lack. */
static void add_if_needed(const Search *search, size_t index, const SourceFile **graded_in,
                          Sources *sources) {
    const SourceFile *file = &search->submission->files.items[index];
    bool is_needed = sources->count == 0;
    for (size_t i = 0; i < search->assignment->function_count; i++) {
        if (set_has(search->defined[index], i) && graded_in[i] == NULL) {
            graded_in[i] = file;
            is_needed = true;
        }
    }
    if (is_needed) {
        LIST_ADD(*sources, file);
    }
}

static Sources with_other_files(const Search *search, size_t main_index) {
    const SourceFile *main_file = &search->submission->files.items[main_index];
    const SourceFile *graded_in[MAX_FUNCTIONS] = {0};
    Sources sources = {0};
    add_if_needed(search, main_index, graded_in, &sources);
    for (size_t i = 0; i < search->submission->files.count; i++) {
        const Outline *outline = &search->submission->files.items[i].outline;
        if (search->defined[i] != 0 && !outline_has_same_tokens(outline, &main_file->outline) &&
            !equal(outline->text, search->stub)) {
            compare_repeats(search, i, main_index, graded_in, &sources.notes);
            add_if_needed(search, i, graded_in, &sources);
        }
    }
    return sources;
}

Sources sources_of(const Submission *submission, const AssignmentSpec *assignment,
                   AttemptThreshold enough) {
    Search search = {submission, assignment, stub_text(assignment, "c").bytes,
                     allocate(submission->files.count * sizeof(FunctionSet))};
    /* If only a file with tests defines the functions, they were pasted into the solution. */
    if (!find_definitions(&search, false) && likeliest_source(&search, ONE_FUNCTION) < 0) {
        find_definitions(&search, true);
    }
    bool needs_two = enough == TWO_FUNCTIONS && set_size(spec_student_functions(assignment)) > 1;
    int main_index = main_source(&search, needs_two ? 2 : 1);
    if (main_index < 0) {
        main_index = likeliest_source(&search, enough);
    }
    if (main_index < 0) {
        return (Sources){0};
    }
    return with_other_files(&search, (size_t)main_index);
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
    for (size_t i = 0; i < submission->files.count; i++) {
        if (!submission->files.items[i].is_header) {
            strings_add(&causes, why_no_attempt(&submission->files.items[i]));
        }
    }
    strings_add_all(&causes, submission->passed_over);

    Text text = {0};
    text_add(&text, "No file defines the functions of %s.", assignment_names);
    if (causes.count == 0) {
        text_add(&text, " The submission holds no .c file.");
    }
    for (size_t i = 0; i < causes.count && i < MOST_CAUSES_NAMED; i++) {
        text_add(&text, " %s", causes.items[i]);
    }
    return text.bytes;
}
