/* Compiles the sample of each edit, remark and meaning, and checks that it gets its own record. */
#include "diagnose/diagnose.h"
#include "explain/explain.h"
#include "run/run.h"
#include "submission/submission.h"
#include "tests/support.h"

#include <stdlib.h>

static const char INCLUDES[] = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";

static const char DECLARATIONS[] = "struct point { int x; int y; };\n"
                                   "typedef struct { int first; int second; } Pair;\n"
                                   "int helper(char grid[3][3]) { return grid[0][0]; }\n"
                                   "int norm(struct point *own) { return own->x; }\n";

static const char HEAD[] =
    "int sample(int n, char *text, char grid[3][3], struct point point, struct point *pointer)";

static void begin(void) {
    workspace_begin();
    launch_allow_tool(compiler_path());
}

TestSuite(explanations, .init = begin);

static const char *file_for(const char *sample) {
    if (strstr(sample, "sample(") != NULL) {
        return format("%s%s\n", DECLARATIONS, sample);
    }
    Text text = {0};
    text_add(&text, "%s%s%s {\n", INCLUDES, DECLARATIONS, HEAD);
    text_add_indented(&text, "    ", format("%s\n", sample));
    bool returns = strstr(sample, "return") != NULL;
    text_add(&text, "%s}\n", returns ? "" : "    return 0;\n");
    return text.bytes;
}

static Build *build_for(const AssignmentSpec *assignment, const char *sample) {
    /* With a header of its own, the assignment's is not tried in its place. */
    static const char HEADER[] = "void b3tous(void); void b3fromus(void);";
    const char *text = file_for(sample);
    SourceFile *files = allocate(2 * sizeof *files);
    files[0] = (SourceFile){"sample.c", .outline = outline_of(text, strlen(text))};
    files[1] = (SourceFile){"own.h", outline_of(HEADER, strlen(HEADER)), .is_header = true};
    return build_one_file(&(Submission){".", .files = {files, 2}}, assignment, &files[0]);
}

static const Build *build_of(const char *sample) {
    Build *build = build_for(spec_named("base3"), sample);
    find_compile_repairs(build);
    return build;
}

/* A sample may start with a comment that holds "clang", "gcc", or "gcc" and its first version. */
static bool is_for_this_compiler(const char *sample) {
#ifdef __clang__
    return !starts_with(sample, "/* gcc");
#else
    if (starts_with(sample, "/* gcc")) {
        return strtol(sample + strlen("/* gcc"), NULL, 10) <= __GNUC__;
    }
    return !starts_with(sample, "/* clang");
#endif
}

static const char *all_that_is_said(const Build *build) {
    Text text = {0};
    for (size_t i = 0; i < build->compile_errors.count; i++) {
        text_add(&text, "%s", compile_error_words(&build->compile_errors.items[i]));
    }
    for (size_t i = 0; i < build->warnings.count; i++) {
        text_add(&text, "%s\n", warning_sentence(&build->warnings.items[i]));
    }
    return text_string(&text);
}

/* Whether the words are the template with something in place of each $1 or {result}. */
static bool is_filled_from(const char *words, const char *template) {
    Strings pieces = strings_split(template, "$@{}");
    for (size_t i = 0; i < pieces.count; i++) {
        const char *piece = pieces.items[i] + strspn(pieces.items[i], "0123456789");
        if (!equal(piece, "result") && strstr(words, piece) == NULL) {
            return false;
        }
    }
    return strchr(words, '$') == NULL;
}

Test(explanations, each_edit_repairs_its_sample) {
    for (size_t t = 0; EDIT_TABLES[t] != NULL; t++) {
        FOR_EACH (const RepairEdit *edit, *EDIT_TABLES[t]) {
            if (!is_for_this_compiler(edit->sample)) {
                continue;
            }
            const Build *build = build_of(edit->sample);
            const CompileError *error = build->compile_errors.items;
            bool is_repaired = build->compile_errors.count > 0 && error->repairs.count > 0 &&
                               equal(error->repairs.items[0].kind, edit->kind) &&
                               is_filled_from(error->repairs.items[0].words, edit->words);
            cr_expect(is_repaired, "%s: %s\n%s", edit->kind, edit->sample, all_that_is_said(build));
        }
    }
}

Test(explanations, each_remark_is_made_on_its_sample) {
    for (size_t i = 0; i < REMARK_COUNT; i++) {
        const Build *build = build_of(REMARKS[i].sample);
        bool is_made = false;
        for (size_t w = 0; w < build->warnings.count; w++) {
            const char *remark = build->warnings.items[w].remark;
            is_made |= remark != NULL && is_filled_from(remark, REMARKS[i].words);
        }
        cr_expect(is_made, "%s\n%s", REMARKS[i].sample, all_that_is_said(build));
    }
}

static void check_samples(Meanings table) {
    FOR_EACH (const Meaning *meaning, table) {
        if (!is_for_this_compiler(meaning->sample)) {
            continue;
        }
        const Build *build = build_of(meaning->sample);
        const char *words;
        bool is_found =
            build->compile_errors.count > 0 &&
            meaning_find(table, &build->compile_errors.items[0].error, &words) == meaning;
        for (size_t w = 0; w < build->warnings.count; w++) {
            is_found |= meaning_find(table, &build->warnings.items[w], &words) == meaning;
        }
        cr_expect(is_found, "%s\n%s", meaning->sample, all_that_is_said(build));
    }
}

Test(explanations, each_warning_gets_its_words) {
    check_samples(SERIOUS_WARNINGS);
    check_samples(MINOR_WARNINGS);
}

Test(explanations, each_error_gets_its_words) {
    check_samples(ERROR_MEANINGS);
}

Test(explanations, each_rejected_line_gets_its_words) {
    AssignmentSpec strict = *spec_named("base3");
    strict.restrictions.compile_flags = "-Wall -Wextra -Werror -ansi -pedantic";
    FOR_EACH (const Meaning *meaning, REJECTION_MEANINGS) {
        if (!is_for_this_compiler(meaning->sample)) {
            continue;
        }
        Diagnostics rejections = build_rejections(build_for(&strict, meaning->sample));
        Text said = {0};
        bool is_found = false;
        FOR_EACH (const Diagnostic *rejection, rejections) {
            const char *words;
            is_found |= meaning_find(REJECTION_MEANINGS, rejection, &words) == meaning;
            text_add(&said, "%s\n", rejection->message);
        }
        cr_expect(is_found, "%s\n%s", meaning->sample, text_string(&said));
    }
}
