#include "grader/grader.h"

#include "base/files.h"
#include "judge/points.h"
#include "sandbox/guards.h"
#include "sandbox/job.h"
#include "sandbox/launch.h"
#include "trial/servers.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

void grader_hide(const char *path) {
    launch_hide(path);
    if (!hide_from_jobs(path)) {
        fprintf(stderr, "tttgrade: with no Landlock here, the compiler can read %s: %s\n",
                printable_lines(path), strerror(errno));
    }
}

Grader grader_begin(const Options *options) {
    static const char *const BESIDE_CASES[] = {"reference", "harness", "build", ".git"};
    grader_hide(options->cases);
    grader_hide(kit_path("."));
    for (size_t i = 0; i < COUNT_OF(BESIDE_CASES); i++) {
        grader_hide(kit_path(format("cases/../%s", BESIDE_CASES[i])));
    }
    job_begin();
    if (compiler_path()) {
        launch_allow_tool(compiler_path());
    }
    servers_prepare();
    return (Grader){options, allocate(assignment_count() * sizeof(CaseSet *)), NULL};
}

static const char *cases_folder(const Grader *grader, const Assignment *assignment) {
    const char *cases = real_path(grader->options->cases);
    return format("%s/%s", cases ? cases : grader->options->cases, assignment->name);
}

const CaseSet *grader_cases(Grader *grader, const Assignment *assignment) {
    CaseSet **set = &grader->cases[assignment_index(assignment)];
    return *set = *set ? *set : cases_load(assignment, cases_folder(grader, assignment));
}

Sources *grader_find_sources(const Options *options, const Submission *submission) {
    Sources *sources = allocate(assignment_count() * sizeof *sources);
    Strings wanted = {0};
    size_t found = 0;
    /* With no selector, a weak likeness counts only if nothing is more plainly an attempt. */
    for (Evidence enough = options->has_selector ? ANY_MENTION : TWO_FUNCTIONS;
         enough <= ANY_MENTION && found == 0; enough++) {
        wanted = (Strings){0};
        for (size_t i = 0; i < assignment_count(); i++) {
            if (options->selected[i] || !options->has_selector) {
                strings_add(&wanted, assignment_at(i)->name);
                sources[i] = sources_of(submission, assignment_at(i), enough);
                found += sources[i].count > 0;
            }
        }
    }
    if (found == 0) {
        refuse("%s", why_no_sources(submission, format(wanted.count > 1 ? "any of %s" : "%s",
                                                       strings_in_words(&wanted))));
    }
    return sources;
}

Prepared grader_prepare(Grader *grader, const Submission *submission, const Assignment *assignment,
                        Sources sources) {
    Docket *docket = docket_create(grader_cases(grader, assignment));
    docket->rubric = rubric_load(assignment, cases_folder(grader, assignment));
    docket->rubric.is_lenient |= grader->options->is_lenient;
    Build *build =
        build_sources(submission, assignment, sources, server_is_installed(PASS_SANITIZERS));
    Survey *survey = survey_build(build);

    Stand *stand = &docket->stand;
    snprintf(stand->scratch, sizeof stand->scratch, "%s", job_path("."));
    snprintf(stand->build, sizeof stand->build, "%s", build->folder);

    for (size_t i = 0; i < assignment->function_count; i++) {
        const Facts *facts = &survey->facts[i];
        Entry *entry = &docket->entries[i];
        stand->declared_size[i] = (uint8_t)facts->signature.result_size;
        entry->calls = facts->calls;
        entry->in_stand_in = facts->in_stand_in;
        entry->is_stub = facts->is_stub;
        entry->is_blameless = !survey->debug.dwarf || facts->signature.match == SIGNATURE_STRUCT ||
                              (facts->is_stub && facts->obstacle != VERDICT_PASS);
        entry->breaks_restriction = facts->breach_count > 0;
        entry->is_memcheck_clean =
            grader->clean_code && grader->clean_code[stand->assignment][i] == facts->hash;
        docket->findings[i] = (Finding){.verdict = facts->obstacle, .shown = NO_CASE};
        docket->decided |= facts->obstacle == VERDICT_PASS ? 0 : FUNCTION_BIT(i);
    }
    return (Prepared){survey, docket};
}

/* The selected functions and all that they call, unless every function is still as handed out. */
static void choose_tests(Prepared prepared, FunctionSet selected) {
    Docket *docket = prepared.docket;
    size_t count = prepared.survey->build->assignment->function_count;
    bool is_untouched = true;
    for (size_t i = 0; i < count; i++) {
        is_untouched &= docket->entries[i].is_stub && docket->findings[i].verdict == VERDICT_PASS;
        docket->judged |=
            selected & FUNCTION_BIT(i) ? FUNCTION_BIT(i) | docket->entries[i].calls : 0;
    }
    docket->judged = is_untouched ? 0 : docket->judged & ~docket->decided;
    for (size_t i = 0; is_untouched && i < count; i++) {
        docket->findings[i].verdict = VERDICT_NOT_STARTED;
    }
}

static AssignmentResult grade_assignment(Grader *grader, const Submission *submission, size_t index,
                                         Sources sources, bool is_missing[PASS_COUNT]) {
    const Assignment *assignment = assignment_at(index);
    FunctionSet selected = grader->options->has_selector ? grader->options->selected[index]
                                                         : all_functions(assignment);
    Prepared prepared = grader_prepare(grader, submission, assignment, sources);
    Docket *docket = prepared.docket;
    choose_tests(prepared, selected);
    if (docket->judged) {
        servers_start();
        docket_submit(docket);
    }
    for (size_t i = 0; i < assignment->function_count; i++) {
        const Finding *finding = &docket->findings[i];
        for (Pass pass = 0; pass < PASS_COUNT; pass++) {
            is_missing[pass] |= finding->is_unavailable[pass];
        }
        if (grader->clean_code && finding->verdict == VERDICT_PASS && !finding->stand_ins &&
            finding->checked[PASS_MEMCHECK] == docket->entries[i].count) {
            grader->clean_code[index][i] = prepared.survey->facts[i].hash;
        }
    }
    AssignmentResult result =
        explain_assignment(prepared.survey, docket, grader->cases[index], selected);
    debug_close(&prepared.survey->debug);
    docket_close(docket);
    return result;
}

Result grader_grade(Grader *grader, const Submission *submission, const Sources *sources) {
    /* Valgrind starts while the tables are read and the compiler runs. Stubs need no probe. */
    for (size_t i = 0; i < assignment_count(); i++) {
        if (sources[i].count > 0 &&
            !equal(sources[i].files[0]->outline.text, stub_text(assignment_at(i), "c").bytes)) {
            servers_start();
        }
    }
    Result result = {.sandbox = guards_in_force(),
                     .is_sandboxed = guards_are_enough(),
                     .folder = printable_lines(submission->folder)};
    bool is_missing[PASS_COUNT] = {0};
    for (size_t i = 0; i < assignment_count(); i++) {
        if (sources[i].count > 0 || grader->options->selected[i]) {
            AssignmentResult graded =
                grade_assignment(grader, submission, i, sources[i], is_missing);
            APPEND(result.assignments, result.assignment_count, graded);
            Points total = add_points((Points){result.score, result.max_score},
                                      (Points){graded.score, graded.max_score});
            result.score = total.score;
            result.max_score = total.max_score;
        }
    }
    for (Pass pass = PASS_SANITIZERS; pass < PASS_COUNT; pass++) {
        if (is_missing[pass] || !server_is_installed(pass)) {
            strings_add(&result.missing_passes,
                        pass == PASS_MEMCHECK ? "Valgrind" : "the sanitizers");
        }
    }
    return result;
}
