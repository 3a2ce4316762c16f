/* Finds an assignment's files by what they define. */
#include "submission/submission.h"

#include "base/files.h"

#include <string.h>

Text stub_text(const Assignment *assignment, const char *ending) {
    return read_or_fault(
        kit_path(format("stubs/%s/%s.%s", assignment->name, assignment->name, ending)));
}

size_t functions_mentioned(const SourceFile *file, const Assignment *assignment) {
    size_t count = 0;
    for (size_t i = 0; i < assignment->function_count; i++) {
        count += outline_mentions(&file->outline, assignment->functions[i].name);
    }
    return count;
}

static int size_of(FunctionSet set) {
    return __builtin_popcount(set);
}

static FunctionSet exported_by(const SourceFile *file, const Assignment *assignment) {
    FunctionSet set = 0;
    for (size_t i = 0; i < assignment->function_count && !file->is_header; i++) {
        const Definition *definition = outline_find(&file->outline, assignment->functions[i].name);
        set |= definition && !definition->is_static ? FUNCTION_BIT(i) : 0;
    }
    return set;
}

/* None, if they are only a few helpers of another assignment's file that happen to share names. */
static FunctionSet defined_in(const SourceFile *file, const Assignment *assignment) {
    FunctionSet set = exported_by(file, assignment);
    for (size_t i = 0;
         i < assignment_count() && 2 * (size_t)size_of(set) < assignment->function_count; i++) {
        set = size_of(exported_by(file, assignment_at(i))) > size_of(set) ? 0 : set;
    }
    return set;
}

/* The file that defines the most. An untouched stub ranks above one function, which may be a stray,
 * and below two. */
static const SourceFile *main_source(const Submission *submission, const Assignment *assignment,
                                     int fewest, const char *stub) {
    const SourceFile *best = NULL;
    int best_score = 0;
    FunctionSet anywhere = 0;
    for (const SourceFile *file = submission->files; file < submission->files + submission->count;
         file++) {
        FunctionSet set = defined_in(file, assignment), own = set & student_functions(assignment);
        int score = equal(file->outline.text, stub) ? 3 : 2 * size_of(set);
        anywhere |=
            size_of(own) > 1 || fewest == 1 || !outline_find(&file->outline, "main") ? own : 0;
        if (own && score > best_score) {
            best = file;
            best_score = score;
        }
    }
    return size_of(anywhere) >= fewest ? best : NULL;
}

/* For C whose functions a macro or a header defines, or that has none of the right names yet. */
static const SourceFile *likeliest_source(const Submission *submission,
                                          const Assignment *assignment, Evidence enough) {
    const char *usual_name = format("%s/%s.c", assignment->name, assignment->name);
    const SourceFile *best = NULL;
    size_t most = 0;
    for (const SourceFile *file = submission->files; file < submission->files + submission->count;
         file++) {
        bool has_usual_name =
            equal(file->name, usual_name) ||
            (enough == ANY_MENTION && equal(base_name(file->name), base_name(usual_name)));
        bool is_c = file->outline.definition_count > 0 || strstr(file->outline.text, "#include");
        bool is_program = outline_find(&file->outline, "main") != NULL;
        size_t score = has_usual_name ? MAX_FUNCTIONS + 1
                       : enough == ANY_MENTION && !is_program
                           ? functions_mentioned(file, assignment)
                           : 0;
        if (!file->is_header && is_c && score > most) {
            best = file;
            most = score;
        }
    }
    return best;
}

Sources sources_of(const Submission *submission, const Assignment *assignment, Evidence enough) {
    const char *stub = stub_text(assignment, "c").bytes;
    const SourceFile *first =
        main_source(submission, assignment, enough == TWO_FUNCTIONS ? 2 : 1, stub);
    first = first ? first : likeliest_source(submission, assignment, enough);
    Sources sources = {0};
    if (first == NULL) {
        return sources;
    }
    APPEND(sources.files, sources.count, first);

    FunctionSet in_first = defined_in(first, assignment), covered = in_first;
    for (const SourceFile *file = submission->files; file < submission->files + submission->count;
         file++) {
        FunctionSet set = defined_in(file, assignment);
        if (set == 0 || outline_has_same_tokens(&file->outline, &first->outline) ||
            equal(file->outline.text, stub)) {
            continue;
        }
        Strings again = function_names(assignment, set & covered);
        if (again.count == 0) {
            APPEND(sources.files, sources.count, file);
            covered |= set;
        } else if (2 * size_of(set & in_first) >= size_of(in_first)) {
            refuse("%s and %s both define %s, and they differ. Remove the one that should not be "
                   "graded.",
                   first->name, file->name, again.items[0]);
        } else {
            strings_add(&sources.notes, format("%s also defines %s. It was not graded, and %s was.",
                                               file->name, strings_in_words(&again), first->name));
        }
    }
    return sources;
}

const char *why_no_sources(const Submission *submission, const char *assignment_names) {
    enum { MOST_NAMED = 5 };
    Strings causes = {0};
    for (const SourceFile *file = submission->files; file < submission->files + submission->count;
         file++) {
        const Outline *outline = &file->outline;
        bool is_python = outline_mentions(outline, "def") || outline_mentions(outline, "import");
        if ((outline->definition_count == 0 || is_python) && !file->is_header) {
            strings_add(&causes, format(is_python ? "%s looks like Python, not C."
                                                  : "%s defines no C function.",
                                        file->name));
        } else if (!file->is_header) {
            strings_add(&causes, format("%s defines other functions, such as %s.", file->name,
                                        outline->definitions[0].name));
        }
    }
    for (size_t i = 0; i < submission->passed_over.count; i++) {
        strings_add(&causes, submission->passed_over.items[i]);
    }
    Text text = {0};
    text_add(&text, "No file defines the functions of %s.%s", assignment_names,
             causes.count ? "" : " The submission holds no .c file.");
    for (size_t i = 0; i < causes.count && i < MOST_NAMED; i++) {
        text_add(&text, " %s", causes.items[i]);
    }
    return text.bytes;
}
