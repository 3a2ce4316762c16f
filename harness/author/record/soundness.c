/* The checks on an assignment's cases as a whole. Each ends the program with what to do. */
#include "author/record/internal.h"

static const char UNPREDICTABLE[] =
    "rand rand_r random random_r drand48 erand48 lrand48 nrand48 mrand48 jrand48 arc4random "
    "arc4random_uniform arc4random_buf getrandom getentropy time clock clock_gettime gettimeofday "
    "timespec_get times getpid";

/* These would get at the real disk, at once or through another program. */
static const char ON_REAL_DISK[] =
    "openat mkstemps mkostemp mkdtemp truncate opendir scandir glob ftw nftw fts_open "
    "mkdir mkdirat rmdir chdir fchdir link linkat symlink symlinkat unlinkat renameat renameat2 "
    "chmod fchmod fchmodat chown lchown fchown utime utimes utimensat mkfifo mknod shm_open "
    "writev dup2 dup3 sendfile fallocate posix_fallocate syscall system popen execl execle "
    "execlp execv execve execvp execvpe posix_spawn posix_spawnp";

/* Each function needs a case that students get, unless it is among the `skipped`. */
static void require_cases(const Lab *lab, const AssignmentCases *visible, FunctionSet skipped) {
    const AssignmentSpec *spec = visible->assignment;
    for (size_t i = 0; i < spec->function_count; i++) {
        if (visible->functions[i].count > 0 || set_has(skipped, i)) {
            continue;
        }
        const CallSpec *call = &spec->calls[i];
        const Prototype *prototype = &lab_prototypes(lab).items[i];
        if (call->is_run) {
            give_up("%s:%d: %s has no run in %s/calls.c. Add RUN(); there. To leave it ungraded, "
                    "write `%s = skip` in rubric.ini.",
                    prototype->file, prototype->line, call->name, lab->cases, call->name);
        }
        const char *advice = format("%s:%d: %s has no case in %s/calls.c. Add CASE(%s(...)) there, "
                                    "or a case of a driver for it. To leave it ungraded, write "
                                    "`%s = skip` in rubric.ini.",
                                    prototype->file, prototype->line, call->name, lab->cases,
                                    call->name, call->name);
        give_up("%s", call->problem != NULL ? format("%s\n%s", advice, call->problem) : advice);
    }
}

const char *place_of_word(Strings paths, const char *function, const char *word,
                          const char *otherwise) {
    FOR_EACH (const char *path, paths) {
        const Outline *outline = outline_of_file(path);
        for (size_t i = 0; i < outline->token_count; i++) {
            if (!outline_token_is(outline, i, word)) {
                continue;
            }
            const Definition *around = outline_around(outline, outline->tokens[i].at);
            if (function == NULL || (around != NULL && equal(around->name, function))) {
                return format("%s:%d", path, outline->tokens[i].line);
            }
        }
    }
    return otherwise;
}

static const char *place_in_reference(const Lab *lab, const char *function, const char *word) {
    return place_of_word(reference_sources(lab), function, word, lab->reference);
}

/* "file:line: f reaches rand", if the call leads through the compiled reference to one of those
 * functions of the C library. Otherwise NULL. */
static const char *use_of_any(const Lab *lab, const Program *program, const CallSpec *call,
                              const char *names) {
    const char *start = call_code_name(call);
    Reach reach = program_reach(program, program_find(program, start), &(Strings){0});
    FOR_EACH (const Node *user, reach) {
        FOR_EACH (const Reference *reference, user->references) {
            const Node *target = &program->nodes.items[reference->node];
            if (target->kind != NODE_OUTSIDE) {
                continue;
            }
            const char *name = with_replaced(target->name, "64", ""); /* _FILE_OFFSET_BITS */
            if (!is_among(name, names)) {
                continue;
            }
            Strings files = reference_sources(lab);
            strings_add(&files, case_file(lab, "drivers.c"));
            const char *of_user = place_of_word(files, NULL, user->name, lab->reference);
            return format("%s: %s reaches %s", place_of_word(files, user->name, name, of_user),
                          start, name);
        }
    }
    return NULL;
}

void require_no_real_disk(const Lab *lab, const AssignmentSpec *spec) {
    Program program = reference_and_drivers(lab, spec);
    Strings files = lab_runs(lab).files;
    for (const CallSpec *call = spec->calls; call < spec->calls + spec->call_count; call++) {
        const char *use = use_of_any(lab, &program, call, ON_REAL_DISK);
        if (use != NULL && (call->is_run || place_of_word(files, NULL, call->name, NULL) != NULL)) {
            give_up("%s, which cannot get at a case's files. These can: %s.", use, FILE_CALLS);
        }
    }
}

/* For each call, whether it has a case. */
static const bool *calls_in_use(const AssignmentCases *cases) {
    const AssignmentSpec *spec = cases->assignment;
    bool *is_used = allocate(spec->call_count * sizeof *is_used);
    for (size_t f = 0; f < spec->function_count; f++) {
        FOR_EACH (const Case *one, cases->functions[f]) {
            is_used[one->call] = true;
        }
    }
    return is_used;
}

/* A table cannot hold the answers of a call that may reach rand or the clock. */
static void require_fixed_answers(const Lab *lab, const Program *program,
                                  const AssignmentCases *cases) {
    const AssignmentSpec *spec = cases->assignment;
    const bool *is_used = calls_in_use(cases);
    for (size_t i = 0; i < spec->call_count; i++) {
        const CallSpec *call = &spec->calls[i];
        bool is_stored = is_used[i] && call->property == NULL;
        const char *use = is_stored ? use_of_any(lab, program, call, UNPREDICTABLE) : NULL;
        if (use != NULL) {
            give_up("%s, so its answers may differ from one right solution to the next. Judge it "
                    "with PROPERTY(%s, ...) in %s/checks.c.",
                    use, call->name, lab->cases);
        }
    }
}

/* A function that changes a variable of the header needs a case of a driver that gets at the
 * variable by another way than through that function. */
static void require_read_back(const Lab *lab, const Program *program, const AssignmentCases *cases,
                              size_t function, const char *variable) {
    const AssignmentSpec *spec = cases->assignment;
    const char *name = spec->functions[function].name;
    const bool *is_used = calls_in_use(cases);
    const Node *node = program_find(program, variable);
    for (size_t i = spec->function_count; i < spec->call_count; i++) {
        const CallSpec *driver = &spec->calls[i];
        if (is_used[i] && driver->function == function &&
            leads_to(program, driver->name, node, strings_of(name))) {
            return;
        }
    }
    give_up("%s: %s changes %s, and no case sees that. In %s/drivers.c, write a DRIVER(%s) that "
            "calls it and answers with %s, and give that driver cases in calls.c.",
            place_in_reference(lab, name, variable), name, variable, lab->cases, name, variable);
}

static bool expects_a_match(const AssignmentCases *cases, const char *pattern) {
    for (size_t function = 0; function < cases->assignment->function_count; function++) {
        for (size_t i = 0; i < cases->functions[function].count; i++) {
            CaseView view;
            case_view(cases, function, i, &view);
            const CallSpec *call = view.call;
            if (call->prints && call->output.match != NULL && equal(call->output.match, pattern) &&
                (call->property != NULL ||
                 !case_accepts(&view, printed_position(call), (Value){"", 0}))) {
                return true;
            }
        }
    }
    return false;
}

/* Parts inherit a pattern, so it is enough that one of those that have it finds something. */
static void require_matches(const Lab *lab, const AssignmentCases *cases) {
    const AssignmentSpec *spec = cases->assignment;
    const bool *is_used = calls_in_use(cases);
    for (size_t i = 0; i < spec->call_count; i++) {
        const char *pattern = spec->calls[i].output.match;
        if (is_used[i] && pattern != NULL && !expects_a_match(cases, pattern)) {
            give_up("%s: `match = %s` finds nothing in what the reference prints, so wrong answers "
                    "would pass. Correct it.",
                    case_file(lab, "assignment.ini"), pattern);
        }
    }
}

void require_sound_cases(const Lab *lab, const Recording *recording, FunctionSet skipped) {
    const AssignmentSpec *spec = recording->visible->assignment;
    require_cases(lab, recording->visible, skipped);
    require_matches(lab, recording->visible);
    Program program = reference_and_drivers(lab, spec);
    for (size_t function = 0; function < spec->function_count; function++) {
        for (size_t i = 0; i < recording->variables.count; i++) {
            if (set_has(variables_changed_by(function), i)) {
                require_read_back(lab, &program, recording->visible, function,
                                  recording->variables.items[i]);
            }
        }
    }
    require_fixed_answers(lab, &program, recording->visible);
    if (recording->hidden != NULL) {
        require_fixed_answers(lab, &program, recording->hidden);
    }
}

void require_listed_as_given(const Lab *lab, const AssignmentSpec *spec) {
    Strings names = spec_code_names(spec);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (spec->functions[i].is_given && (spec->given == NULL || !is_among(name, spec->given))) {
            give_up("%s: %s has no solution markers, so students would get it solved. Put markers "
                    "in its body. If it is given, write `given = %s` under [assignment] in "
                    "%s/assignment.ini.",
                    place_in_reference(lab, name, name), name, name, lab->cases);
        }
    }
}
