/* The steps of one grading: find the files, load the tables, compile, judge, collect the evidence,
 * explain, and then write the reports and choose the exit status. */
#include "grading/grading.h"

#include "diagnose/diagnose.h"
#include "run/run.h"
#include "table/table.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool options_want(const GraderOptions *options, size_t assignment) {
    return options->selected[assignment] != 0 || !options->has_selector;
}

const AssignmentSpec *options_only_assignment(const GraderOptions *options) {
    const AssignmentSpec *only = NULL;
    size_t count = 0;
    for (size_t i = 0; i < spec_count(); i++) {
        if (options_want(options, i)) {
            only = spec_at(i);
            count++;
        }
    }
    return count == 1 ? only : NULL;
}

static const char *own_stubs_folder(void) {
    /* A handout keeps its cases one folder further down. */
    const char *top = labs_are_public() ? "../.." : "..";
    return format("%s/%s/student_stubs", labs_cases_folder(), top);
}

bool options_has_own_code(const GraderOptions *options) {
    return is_within(options->submission, own_stubs_folder());
}

bool output_is_shown(const ReportOutput *output, Writer *write) {
    return output->file == NULL && output->write == write;
}

Style options_style(const GraderOptions *options) {
    Style style = terminal_style();
    style.advice = options->advice;
    style.shows_all = options->shows_all;
    style.is_brief = options->mode == MODE_WATCH;
    style.shows_raw = options->is_verbose;
    return style;
}

/* Closes a file or folder to the compiler and the probes. */
static void grader_hide(const char *path) {
    launch_hide(path);
    if (!hide_from_sandbox(path)) {
        fprintf(stderr, "tttgrade: with no Landlock here, the compiler can read %s: %s\n",
                printable_lines(path), strerror(errno));
    }
}

Grader grader_begin(const GraderOptions *options) {
    static const char *const BESIDE_CASES[] = {"reference", "harness", "build", "docs/examples",
                                               ".git"};
    workspace_begin();
    grader_hide(options->cases);
    grader_hide(runtime_path("."));
    for (size_t i = 0; i < COUNT_OF(BESIDE_CASES); i++) {
        grader_hide(runtime_path(format("cases/../%s", BESIDE_CASES[i])));
    }
    if (compiler_path() != NULL) {
        launch_allow_tool(compiler_path());
    }
    servers_prepare();
    for (size_t i = 0; i < spec_count(); i++) {
        if (options_want(options, i) && spec_at(i)->problem == NULL) {
            servers_add_lab(spec_at(i));
        }
    }
    return (Grader){options, allocate(spec_count() * sizeof(AssignmentCases *)), NULL};
}

const char *options_tables_folder(const GraderOptions *options, const AssignmentSpec *assignment) {
    const char *cases = real_path(options->cases);
    const char *here = real_path(".");
    if (cases == NULL) {
        cases = options->cases;
    } else if (here != NULL && starts_with(cases, format("%s/", here))) {
        cases += strlen(here) + 1;
    }
    return format("%s/%s", cases, assignment->name);
}

const AssignmentCases *grader_cases(Grader *grader, const AssignmentSpec *assignment) {
    AssignmentCases **cases = &grader->cases[spec_index(assignment)];
    if (assignment->problem != NULL) {
        fault("%s", assignment->problem);
    }
    if (*cases != NULL) {
        return *cases;
    }
    const char *folder = options_tables_folder(grader->options, assignment);
    bool expects_hidden = !labs_are_public() || exists(format("%s/%s", folder, HIDDEN_FILE));
    TableChoice which = expects_hidden ? TABLES_WITH_HIDDEN : TABLES_VISIBLE;

    /* Tables that --cases names are taken as they are, and may be others each time. */
    if (grader->options->has_own_cases) {
        Text stale;
        if (read_file(lab_file(assignment->name, "stale"), &stale)) {
            fault("%s", stale.bytes);
        }
        *cases = tables_load_parsed(assignment, folder, which,
                                    runtime_path(format("../parsed/%s", assignment->name)));
    } else {
        *cases = tables_load(assignment, folder, which);
    }
    return *cases;
}

/* Whether a selector names main or a part, and not just their assignment. */
static bool names_main(const GraderOptions *options, size_t assignment) {
    const AssignmentSpec *spec = spec_at(assignment);
    FunctionSet selected = options->selected[assignment];
    return selected != spec_all_functions(spec) && (selected & ~spec_header_functions(spec)) != 0;
}

/* An instructor's new lab has no stubs yet, and the other labs' files are beside the point. */
static void refuse_if_stubs_are_not_cut(const GraderOptions *options) {
    const AssignmentSpec *only = options_only_assignment(options);
    if (only != NULL && !labs_are_public() && options_has_own_code(options) &&
        !exists(format("%s/%s", own_stubs_folder(), only->name))) {
        refuse("%s has no stubs yet. Use SUBMISSION=reference, or write them with:\n"
               "  make cases stubs ONLY=%s",
               only->name, only->name);
    }
}

FoundWork grader_find_work(const GraderOptions *options) {
    Submission submission = submission_read(options->submission);
    Sources *sources = allocate(spec_count() * sizeof *sources);
    /* With no selector, a weak likeness counts only if nothing is more plainly an attempt. */
    AttemptThreshold strongest = options->has_selector ? ANY_MENTION : TWO_FUNCTIONS;
    for (AttemptThreshold enough = strongest; enough <= ANY_MENTION; enough++) {
        bool is_found = false;
        for (size_t i = 0; i < spec_count(); i++) {
            if (options_want(options, i)) {
                sources[i] = sources_of(&submission, spec_at(i), enough);
                if (names_main(options, i)) {
                    sources_add_any_main(&sources[i], &submission, spec_at(i));
                }
                is_found |= sources[i].count > 0;
            }
        }
        if (is_found) {
            return (FoundWork){submission, sources};
        }
    }

    refuse_if_stubs_are_not_cut(options);
    Strings names = {0};
    for (size_t i = 0; i < spec_count(); i++) {
        if (options_want(options, i)) {
            strings_add(&names, spec_at(i)->name);
        }
    }
    const char *wanted = format("%s%s", names.count > 1 ? "any of " : "", strings_in_words(&names));
    refuse("%s", why_no_sources(&submission, wanted));
}

/* A main whose runs are all in parts stands for those. */
static FunctionSet with_parts_for_main(const AssignmentCases *cases, FunctionSet selected) {
    const AssignmentSpec *spec = cases->assignment;
    if (main_has_only_parts(cases) && set_has(selected, spec_main_index(spec))) {
        selected |= spec_all_functions(spec) & ~spec_header_functions(spec);
    }
    return selected;
}

static void apply_options(const Grader *grader, const Analysis *analysis, JudgeInput *input) {
    const GraderOptions *options = grader->options;
    size_t index = spec_index(input->assignment);
    input->rubric.is_lenient |= options->is_lenient;
    input->rubric.has_no_hints |= options->runs_stubs || options->uses_other_junk;
    if (options->has_selector) {
        input->selected &= with_parts_for_main(input->cases, options->selected[index]);
    }
    if (input->selected == 0) {
        refuse("the rubric of %s skips what was selected, so there is nothing to grade",
               input->assignment->name);
    }
    if (options->uses_other_junk) {
        input->setup.junk = 0;
        input->checks_answers_only = true;
    }
    for (size_t i = 0; grader->clean_code != NULL && i < input->assignment->function_count; i++) {
        input->functions[i].is_memcheck_clean =
            grader->clean_code[index][i] == analysis->functions[i].hash;
    }
}

Judgement grader_prepare(Grader *grader, const Submission *submission,
                         const AssignmentSpec *assignment, Sources sources) {
    const AssignmentCases *cases = grader_cases(grader, assignment);
    const char *folder = options_tables_folder(grader->options, assignment);
    Rubric rubric = rubric_for(assignment, folder);
    bool with_sanitizers = server_is_installed(CHECKER_SANITIZERS);
    Build *build = build_sources(submission, assignment, sources, with_sanitizers);
    find_compile_repairs(build);
    Analysis *analysis = analyse_build(build);

    JudgeInput *input = judge_input(analysis, cases, rubric);
    snprintf(input->tables_folder, sizeof input->tables_folder, "%s", folder);
    apply_options(grader, analysis, input);
    return (Judgement){analysis, .input = input};
}

static bool differs_from_stub(const AssignmentSpec *assignment, Sources sources) {
    return sources.count > 0 && assignment->problem == NULL &&
           !equal(sources.items[0]->outline.text, stub_text(assignment, "c").bytes);
}

Judgements grader_prepare_all(Grader *grader, const FoundWork *work) {
    /* Valgrind starts while the tables are read and the compiler runs. Stubs need no probe. */
    for (size_t i = 0; i < spec_count(); i++) {
        if (differs_from_stub(spec_at(i), work->sources[i])) {
            servers_start();
        }
    }
    Judgements prepared = {0};
    for (size_t i = 0; i < spec_count(); i++) {
        if (work->sources[i].count > 0 || grader->options->selected[i] != 0) {
            LIST_ADD(prepared,
                     grader_prepare(grader, &work->submission, spec_at(i), work->sources[i]));
        }
    }
    return prepared;
}

/* The hash covers a function and all that it calls, but not what its drivers call. */
static void remember_clean_code(Grader *grader, const Judgement *judgement) {
    const AssignmentSpec *assignment = judgement->input->assignment;
    bool has_drivers = spec_has_drivers(assignment);
    for (size_t i = 0; i < assignment->function_count && !has_drivers; i++) {
        const Outcome *outcome = &judgement->graded[i];
        if (outcome->verdict == VERDICT_PASS && outcome->stand_ins == 0 && outcome->paid_by == 0 &&
            outcome->checked[CHECKER_MEMCHECK] == outcome->checked[CHECKER_NATIVE]) {
            grader->clean_code[spec_index(assignment)][i] = judgement->analysis->functions[i].hash;
        }
    }
}

static Strings missing_checkers(Judgements judgements) {
    Strings names = {0};
    for (Checker checker = CHECKER_SANITIZERS; checker < CHECKER_COUNT; checker++) {
        bool is_missing = !server_is_installed(checker);
        FOR_EACH (const Judgement *judgement, judgements) {
            for (size_t i = 0; i < judgement->input->assignment->function_count; i++) {
                is_missing |= judgement->graded[i].is_unavailable[checker];
            }
        }
        if (is_missing) {
            strings_add(&names, checker == CHECKER_MEMCHECK ? "Valgrind" : "the sanitizers");
        }
    }
    return names;
}

static Judgements without_hidden_cases(Judgements judged) {
    Judgements concealed = judge_with_hidden_cases_concealed(judged);
    for (size_t i = 0; i < judged.count; i++) {
        if (concealed.items[i].input != judged.items[i].input) {
            charge_each_repair_once(&concealed.items[i]);
        }
    }
    return concealed;
}

/* For each assignment, its result without the hidden cases, where that differs. */
static AssignmentResult *explain_concealed(Judgements judged) {
    Judgements concealed = without_hidden_cases(judged);
    AssignmentResult *results = allocate(judged.count * sizeof *results);
    for (size_t i = 0; i < judged.count; i++) {
        if (concealed.items[i].input != judged.items[i].input) {
            collect_evidence(&concealed.items[i]);
            results[i] = explain_assignment(&concealed.items[i]);
        }
    }
    return results;
}

Result grader_grade(Grader *grader, const FoundWork *work) {
    const GraderOptions *options = grader->options;
    Judgements judgements = grader_prepare_all(grader, work);
    judge_assignments(judgements, options->runs_stubs);
    FOR_EACH (Judgement *judgement, judgements) {
        charge_each_repair_once(judgement);
    }
    if (options->conceals_hidden_cases) {
        judgements = without_hidden_cases(judgements);
    }
    FOR_EACH (Judgement *judgement, judgements) {
        collect_evidence(judgement);
    }

    Result result = {.missing_checkers = missing_checkers(judgements),
                     .sandbox = guards_in_force(),
                     .is_sandboxed = guards_are_enough(),
                     .is_selection = options->has_selector,
                     .folder = printable_lines(work->submission.folder)};
    if (options->explains_twice && !options->conceals_hidden_cases) {
        result.concealed = explain_concealed(judgements);
    }
    Points total = {0};
    FOR_EACH (const Judgement *judgement, judgements) {
        AssignmentResult graded = explain_assignment(judgement);
        LIST_ADD(result.assignments, graded);
        total = add_points(total, (Points){graded.score, graded.max_score});
        if (grader->clean_code != NULL) {
            remember_clean_code(grader, judgement);
        }
    }
    result.score = total.score;
    result.max_score = total.max_score;
    return result;
}

static bool has_deduction(const Result *result) {
    FOR_EACH (const AssignmentResult *assignment, result->assignments) {
        FOR_EACH (const FunctionResult *deduction, assignment->deductions) {
            if (costs_points(deduction)) {
                return true;
            }
        }
    }
    return false;
}

static bool reaches(const Result *result, double percentage) {
    const double ROUNDING = 1e-6;
    return result->score * 100 + ROUNDING >= result->max_score * percentage;
}

static ExitStatus status_of(const GraderOptions *options, const Result *result) {
    if (!is_full_check(result)) {
        return EXIT_GRADER_FAULT;
    }
    /* If only a given function was selected, the score is 0 of 0 even when it is broken. */
    bool is_enough = reaches(result, 100) && !has_deduction(result);
    if (options->minimum >= 0) {
        is_enough = reaches(result, options->minimum);
    }
    return is_enough ? EXIT_FULL_MARKS : EXIT_POINTS_LOST;
}

static void write_report(const GraderOptions *options, const ReportOutput *output,
                         const Result *result) {
    Style style = options_style(options);
    if (output->file) {
        style.has_colour = false;
    }
    const char *report = output->write(result, &style);
    if (output->file == NULL) {
        if (!write_all(STDOUT_FILENO, report, strlen(report)) && errno != EPIPE) {
            fault("cannot write the report: %s", strerror(errno));
        }
        return;
    }
    if (!write_file_atomically(output->file, report, strlen(report))) {
        fault("cannot write %s: %s", output->file, strerror(errno));
    }
    /* A report holds expected answers, which the next grading must not be able to read. */
    if (!starts_with(output->file, "/dev/")) {
        hide_for_good(output->file);
    }
}

/* Says on stderr what a person at the terminal would otherwise miss. */
static void tell_the_terminal(const GraderOptions *options, const Result *result) {
    const ReportOutput *first = &options->outputs.items[0];
    bool shows_text = output_is_shown(first, write_text);
    bool shows_gcc = output_is_shown(first, write_gcc);
    if (!is_full_check(result) && !shows_text && !shows_gcc) {
        fprintf(stderr, "tttgrade: %s\n", incomplete_warning(&options->advice, result));
    }
    if (is_full_check(result) && shows_gcc) {
        fprintf(stderr, "Total: %s/%s\n", points_text(result->score),
                points_text(result->max_score));
    }
}

ExitStatus grader_report(const GraderOptions *options, const Result *result) {
    FOR_EACH (const ReportOutput *output, options->outputs) {
        write_report(options, output, result);
    }
    tell_the_terminal(options, result);
    return status_of(options, result);
}
