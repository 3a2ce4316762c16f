#include "submission/repair.h"

#include "base/files.h"
#include "contract/verdict.h"
#include "sandbox/job.h"

#include <string.h>
#include <sys/resource.h>

enum { MOST_REPAIRS = 80, MOST_UNITS = MAX_FUNCTIONS + 16, REPAIR_SECONDS = 2 * COMPILER_SECONDS };

const Outline *build_outline(const Build *build, const SourceFile *file) {
    return &build->current[file - build->files.files];
}

static const char *source_folder(const Build *build) {
    return format("%s/source", build->folder);
}

static void stage(const Build *build, const SourceFile *file) {
    const Outline *outline = build_outline(build, file);
    job_write(format("%s/%s", source_folder(build), file->name), outline->text, outline->size);
}

size_t build_offset(const Build *build, Place place, int column) {
    return outline_offset(build_outline(build, place.file), place.line, column);
}

void build_replace(Build *build, const SourceFile *file, size_t start, size_t end,
                   const char *with) {
    build_edit(build, file, outline_replace(build_outline(build, file), start, end, with));
}

void build_edit(Build *build, const SourceFile *file, Text text) {
    build->current[file - build->files.files] = outline_of(text_string(&text), text.size);
    build->edit_count++;
    stage(build, file);
}

/* Our header is on the path only if there is no other: else a repair looks for theirs first. */
static Strings header_folders(const Build *build) {
    Strings flags = {0};
    strings_add(&flags, "-iquote.");
    for (size_t i = 0; i < build->files.count; i++) {
        const char *flag = format("-iquote./%s", folder_of(build->files.files[i].name));
        bool is_ours = i == build->files.count - 1;
        if (build->files.files[i].is_header && !strings_contain(&flags, flag) &&
            (!is_ours || flags.count == 1)) {
            strings_add(&flags, flag);
        }
    }
    return flags;
}

static const char *object_name(const Build *build, const Unit *unit, Pass pass) {
    return format("%td-%s.o", unit - build->units, pass_name(pass));
}

static Compiling start_compile(const Build *build, const Unit *unit, Strings extra,
                               const char *object) {
    Strings arguments = compiler_flags("student");
    strings_add_all(&arguments, header_folders(build));
    strings_add_all(&arguments, unit->flags);
    strings_add_all(&arguments, extra);
    if (build->assignment->has_restrictions) {
        strings_add(&arguments, "-fno-builtin"); /* or a call to abs would leave no trace */
    }
    strings_add_all(&arguments, strings_split(format("-c -o ../%s -x c", object), " "));
    strings_add(&arguments, format("./%s", unit->file->name));
    return compiler_start(source_folder(build), &arguments);
}

Compiled build_compile(const Build *build, const Unit *unit) {
    return compiler_finish(
        start_compile(build, unit, (Strings){0}, object_name(build, unit, PASS_NATIVE)),
        &build->files);
}

static Compiling start_sanitized(const Build *build, const Unit *unit) {
    return start_compile(build, unit, compiler_flags("sanitizers"),
                         object_name(build, unit, PASS_SANITIZERS));
}

Compiled build_deep_warnings(const Build *build) {
    Strings flags = strings_split("-O2 -g0 -Wuninitialized", " ");
    return compiler_finish(start_compile(build, build->units, flags, "deep.o"), &build->files);
}

static void give_up(Build *build, Diagnostic error) {
    compiler_check();
    Breakage *failure = allocate(sizeof *failure);
    failure->error = error;
    build->failure = failure;
}

static Diagnostic past_the_limits(const SourceFile *file) {
    return (Diagnostic){
        .place = {file, 0},
        .is_error = true,
        .message = format("the compiler gave up on it: the limits are %d seconds and %d MB",
                          COMPILER_SECONDS, COMPILER_MEGABYTES)};
}

/* For an error with no place, never the tool's own words, which could hold a temporary path or a
 * private file's text. */
static Diagnostic error_of(const Unit *unit, const Compiled *failed) {
    if (failed->first_error) {
        return *failed->first_error;
    }
    if (strstr(failed->output, "Error:") || strstr(failed->output, "<inline asm>")) {
        return (Diagnostic){
            .place = {unit->file, 0},
            .is_error = true,
            .message = "its assembly code is not valid, or names a file that it may not read"};
    }
    return past_the_limits(unit->file);
}

static double children_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec);
}

/* One for each line is enough: gcc often says the same thing twice. */
static void add_warning(Build *build, Diagnostic warning) {
    for (size_t i = 0; i < build->warning_count; i++) {
        if (build->warnings[i].place.file == warning.place.file &&
            build->warnings[i].place.line == warning.place.line) {
            return;
        }
    }
    APPEND(build->warnings, build->warning_count, warning);
}

static void compile_with_repairs(Build *build, Unit *unit, Compiled compiled, double deadline) {
    Diagnostic first = error_of(unit, &compiled);
    for (int round = 0; !compiled.worked; round++) {
        if (compiled.first_error == NULL || round == MOST_REPAIRS ||
            children_seconds() > deadline ||
            !(mend(build, unit, &compiled) || cut_out(build, compiled.first_error))) {
            give_up(build, compiled.first_error ? first : error_of(unit, &compiled));
            return;
        }
        compiled = build_compile(build, unit);
    }
    for (size_t i = 0; i < compiled.count; i++) {
        add_warning(build, compiled.diagnostics[i]);
    }
    if (mark_open_ends(build, &compiled)) {
        compiled = build_compile(build, unit);
        if (!compiled.worked) {
            give_up(build, error_of(unit, &compiled));
        }
    }
}

/* The sanitized object is compiled at the same time, and again if a repair changed anything. */
static void add_unit(Build *build, const SourceFile *file, double deadline) {
    Unit *unit = &build->units[build->unit_count++];
    unit->file = file;
    size_t edits_before = build->edit_count;
    Compiling sanitizing = build->is_sanitized ? start_sanitized(build, unit) : (Compiling){0};
    Compiled plain = build_compile(build, unit);
    bool is_done = !build->is_sanitized || compiler_finish(sanitizing, &build->files).worked;

    compile_with_repairs(build, unit, plain, deadline);
    if (build->failure) {
        return;
    }
    program_add(&build->program,
                job_path(format("%s/%s", build->folder, object_name(build, unit, PASS_NATIVE))));
    if (build->program.runs_its_stack) { /* ASan would move the frame to where it cannot run */
        strings_add(&unit->flags, "--param=asan-use-after-return=0");
        is_done = false;
    }
    if (build->is_sanitized && (!is_done || build->edit_count != edits_before)) {
        Compiled sanitized = compiler_finish(start_sanitized(build, unit), &build->files);
        if (!sanitized.worked) {
            give_up(build, error_of(unit, &sanitized));
        }
    }
}

const Breakage *breakage_of(const Build *build, const char *name) {
    for (size_t i = 0; i < build->breakage_count; i++) {
        if (build->breakages[i].function && equal(build->breakages[i].function, name)) {
            return &build->breakages[i];
        }
    }
    return NULL;
}

bool is_supplied(const Build *build, const char *name) {
    if (breakage_of(build, name)) {
        return false;
    }
    /* The compiler's own helpers and the linker's begin with underscores. */
    return is_in_c_library(name) || starts_with(name, "__") ||
           equal(name, "_GLOBAL_OFFSET_TABLE_") || equal(name, "atexit") ||
           equal(name, "tttgrade_fell_off");
}

/* What the objects use and do not define, with or without what is supplied. */
static Strings undefined_names(const Build *build, bool with_supplied) {
    Strings names = {0};
    for (const Node *node = build->program.nodes;
         node < build->program.nodes + build->program.count; node++) {
        if (node->kind == NODE_OUTSIDE && !strings_contain(&names, node->name) &&
            !program_find(&build->program, node->name) &&
            (with_supplied || !is_supplied(build, node->name))) {
            strings_add(&names, node->name);
        }
    }
    return names;
}

/* How likely it is that the file holds helpers that the others call. */
static int helper_score(const Build *build, const SourceFile *file, const Strings *undefined) {
    int score = 0;
    bool is_program = outline_find(&file->outline, "main") != NULL;
    for (size_t i = 0; i < undefined->count; i++) {
        const char *name = undefined->items[i];
        if (breakage_of(build, name)) { /* it is the student's own that must compile */
            continue;
        }
        const Definition *definition = outline_find(&file->outline, name);
        bool is_wanted =
            !is_supplied(build, name); /* else only an `index` or `pow` of their own counts */
        if (definition && !definition->is_static) {
            score += is_program ? 3 * is_wanted : 4;
        } else if (function_index(build->assignment, name) < 0) { /* it may be a variable */
            score += is_wanted && !is_program && outline_mentions(&file->outline, name);
        }
    }
    for (size_t i = 0; i < build->unit_count; i++) {
        score = equal(build->units[i].file->outline.text, file->outline.text) ? 0 : score;
    }
    for (size_t i = 0; i < build->assignment->function_count; i++) {
        const Definition *graded =
            outline_find(&file->outline, build->assignment->functions[i].name);
        score = graded && !graded->is_static ? 0 : score;
    }
    return file->is_header ? 0 : score;
}

static const SourceFile *next_helper_file(const Build *build) {
    Strings undefined = undefined_names(build, true);
    const SourceFile *best = NULL;
    int best_score = 0;
    for (size_t i = 0; i < build->files.count && undefined.count > 0; i++) {
        int score = helper_score(build, &build->files.files[i], &undefined);
        if (score > best_score) {
            best = &build->files.files[i];
            best_score = score;
        }
    }
    return best;
}

/* Only the assignment's functions are exported, so only they can be replaced by a stand-in. */
static Compiling start_link(const Build *build, Pass pass) {
    Strings arguments = compiler_flags("link"), undefined = undefined_names(build, false);
    strings_add_all(&arguments,
                    strings_split(format("-Wl,-init=tttgrade_start,--allow-multiple-definition,"
                                         "--version-script=exports -o %s glue.o",
                                         pass_library(pass)),
                                  " "));
    for (size_t i = 0; i < build->unit_count; i++) {
        strings_add(&arguments, object_name(build, &build->units[i], pass));
    }
    for (size_t i = 0; i < undefined.count; i++) {
        if (strpbrk(undefined.items[i], ",=\"@ ") == NULL) {
            strings_add(&arguments,
                        format("-Wl,--defsym=\"%s\"=tttgrade_absent", undefined.items[i]));
        }
    }
    strings_add(&arguments, "-lgcc");
    return compiler_start(build->folder, &arguments);
}

static void link_libraries(Build *build) {
    Text exports = {0};
    for (size_t i = 0; i < build->assignment->function_count; i++) {
        text_add(&exports, "%s %s;", i == 0 ? "{ global:" : "",
                 build->assignment->functions[i].name);
    }
    text_add(&exports, " local: *; };\n");
    job_write(format("%s/exports", build->folder), exports.bytes, exports.size);
    job_copy(format("%s/glue.o", build->folder), kit_path("glue.o"));

    Compiling plain = start_link(build, PASS_NATIVE);
    bool worked = !build->is_sanitized ||
                  compiler_finish(start_link(build, PASS_SANITIZERS), &build->files).worked;
    worked &= compiler_finish(plain, &build->files).worked;
    const char *forbidden = build->program.forbidden;
    if (!worked || forbidden) {
        give_up(build,
                (Diagnostic){.place = {build->units->file, 0},
                             .is_error = true,
                             .message = forbidden ? format("%s is an ifunc or has a reserved name",
                                                           forbidden)
                                                  : "it compiles, but cannot be linked"});
    }
}

/* They would make the compiler point at other lines than the file's own. */
static Outline without_line_directives(Outline outline) {
    char *text = NULL;
    for (size_t i = 0; i < outline.token_count; i++) {
        const Token *token = &outline.tokens[i];
        const char *word = outline.text + token->at + strspn(outline.text + token->at, "# \t");
        if (token->kind == TOKEN_DIRECTIVE &&
            (starts_with(word, "line") || (*word >= '0' && *word <= '9'))) {
            text = text ? text : copy_of(outline.text, outline.size);
            memset(text + token->at, ' ', strcspn(text + token->at, "\n"));
        }
    }
    return text ? outline_of(text, outline.size) : outline;
}

/* The graded functions that the sources define only as static. */
static FunctionSet only_static(const Assignment *assignment, Sources sources) {
    FunctionSet hidden = 0, global = 0;
    for (size_t s = 0; s < sources.count; s++) {
        for (size_t i = 0; i < assignment->function_count; i++) {
            const Definition *found =
                outline_find(&sources.files[s]->outline, assignment->functions[i].name);
            hidden |= found && found->is_static ? FUNCTION_BIT(i) : 0;
            global |= found && !found->is_static ? FUNCTION_BIT(i) : 0;
        }
    }
    return hidden & ~global;
}

Build *build_sources(const Submission *submission, const Assignment *assignment, Sources sources,
                     bool with_sanitizers) {
    Build *build = allocate(sizeof *build);
    *build = (Build){assignment,
                     assignment->name,
                     {.folder = submission->folder},
                     .units = allocate(MOST_UNITS * sizeof(Unit)),
                     .were_static = only_static(assignment, sources),
                     .notes = sources.notes,
                     .is_sanitized = with_sanitizers};
    for (size_t i = 0; i < submission->count; i++) {
        APPEND(build->files.files, build->files.count, submission->files[i]);
    }
    Text header = stub_text(assignment, "h");
    APPEND(build->files.files, build->files.count,
           (SourceFile){format(".given/%s.h", assignment->name),
                        outline_of(header.bytes, header.size), true});
    build->current = allocate(build->files.count * sizeof *build->current);
    remove_tree(job_path(build->folder));
    for (size_t i = 0; i < build->files.count; i++) {
        build->current[i] = without_line_directives(build->files.files[i].outline);
        stage(build, &build->files.files[i]);
    }

    double deadline = children_seconds() + REPAIR_SECONDS;
    while (!build->failure && build->unit_count < MOST_UNITS) {
        size_t done = build->unit_count;
        const SourceFile *file = done < sources.count
                                     ? &build->files.files[sources.files[done] - submission->files]
                                     : next_helper_file(build);
        if (file == NULL) {
            break;
        }
        if (children_seconds() > deadline) {
            give_up(build, past_the_limits(file));
            break;
        }
        expose_static(build, file, done < sources.count ? build->were_static : 0);
        add_unit(build, file, deadline);
    }
    if (sources.count == 0) {
        strings_add(&build->notes, why_no_sources(submission, assignment->name));
    } else if (!build->failure) {
        link_libraries(build);
    }
    return build;
}
