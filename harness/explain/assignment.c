/* The result of one assignment: that of each selected function, the deductions, and the notes that
 * cost no points. */
#include "explain/internal.h"

enum { MOST_NOTES = 40 };

static void add_note(AssignmentResult *result, Place place, const char *text) {
    if (text != NULL && result->notes.count < MOST_NOTES) {
        const char *file = place.file != NULL ? place.file->name : NULL;
        LIST_ADD(result->notes, (Note){.text = text, .file = file, .line = place.line});
    }
}

static bool is_charged_to_a_function(const Analysis *analysis, const CompileError *error) {
    for (size_t i = 0; i < analysis->build->assignment->function_count; i++) {
        const CompileError *charged = analysis->functions[i].compile_error;
        if (charged != NULL && (charged == error || charged->follows == error)) {
            return true;
        }
    }
    return false;
}

/* What the grader got past, and an ordinary compile would not. */
static void note_compile_errors(AssignmentResult *result, const Analysis *analysis,
                                CompileDeduction deducted) {
    const Build *build = analysis->build;
    for (size_t i = 0; i < build->compile_errors.count && build->failure == NULL; i++) {
        const CompileError *error = &build->compile_errors.items[i];
        if (error != deducted.error && error->follows == NULL &&
            !is_charged_to_a_function(analysis, error)) {
            add_note(result, compile_error_place(error), compile_error_note(error));
        }
    }
    FOR_EACH (const Diagnostic *mismatch, build->mismatches) {
        if (mismatch != deducted.mismatch) {
            add_note(result, mismatch->place, mismatch_note(mismatch));
        }
    }
    if (analysis->loose_rejections.count > 0 && deducted.rejections.count == 0) {
        const Diagnostic *first = &analysis->loose_rejections.items[0];
        add_note(result, first->place,
                 format("the course's flags reject this line. %s", rejection_words(first)));
    }
    result->must_fix = result->notes.count;
}

/* The feedback on a function that fails speaks of srand itself, where that is the cause. */
static void note_srand_calls(AssignmentResult *result, const Judgement *judgement) {
    const JudgeInput *input = judgement->input;
    FunctionSet ran = input->selected;
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        if (set_has(input->selected, i)) {
            ran |= input->functions[i].calls;
        }
    }
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        const FunctionAnalysis *analysed = &judgement->analysis->functions[i];
        bool fails = set_has(input->selected, i) && judgement->outcomes[i].verdict != VERDICT_PASS;
        if (set_has(ran, i) && !fails && !input->assignment->calls[i].is_run &&
            calls_srand(analysed)) {
            add_note(result, analysed->place,
                     format("%s calls srand, which only main should do.",
                            input->assignment->functions[i].name));
        }
    }
}

static void note_functions(AssignmentResult *result, const Judgement *judgement) {
    const JudgeInput *input = judgement->input;
    bool lacks_stand_ins = false;
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        if (!set_has(input->selected, i)) {
            continue;
        }
        const FunctionAnalysis *analysed = &judgement->analysis->functions[i];
        lacks_stand_ins |= judgement->outcomes[i].lacks_stand_ins;
        if (analysed->signature.match == SIGNATURE_HARMLESS &&
            analysed->not_runnable == VERDICT_PASS &&
            !equal(analysed->found_head, analysed->expected_head)) {
            add_note(result, analysed->place,
                     format("%s has other types than %s, which costs no points.",
                            analysed->found_head, analysed->expected_head));
        }
    }
    if (lacks_stand_ins) {
        add_note(result, (Place){0},
                 "The stand-ins cannot be loaded on this machine, so each function was graded with "
                 "your own helpers. One that calls a failing function may fail because of it.");
    }
}

static void add_notes(AssignmentResult *result, const Judgement *judgement,
                      const bool *is_warning_shown) {
    const Analysis *analysis = judgement->analysis;
    const Build *build = analysis->build;
    note_functions(result, judgement);
    note_srand_calls(result, judgement);
    FOR_EACH (const char *note, build->notes) {
        add_note(result, (Place){0}, note);
    }
    FOR_EACH (const Use *use, analysis->loose_violations) {
        add_note(result, use->place,
                 violation_note(&judgement->input->assignment->restrictions, *use));
    }
    for (size_t i = 0; i < build->warnings.count; i++) {
        if (!is_warning_shown[i]) {
            add_note(result, build->warnings.items[i].place,
                     warning_note(&build->warnings.items[i]));
        }
    }
    if (result->contradiction != NULL) {
        add_note(result, (Place){0}, format("%s Tell your instructor.", result->contradiction));
    }
}

/* What is wrong with main as a whole, such as a compile error, is told under one part only. */
static FunctionResult without_repeating(FunctionResults earlier, FunctionResult later) {
    if (!later.is_part || later.verdict == VERDICT_PASS || verdict_is_failed_run(later.verdict) ||
        later.details[0] == '\0') {
        return later;
    }
    FOR_EACH (const FunctionResult *told, earlier) {
        if (costs_points(told) && told->verdict == later.verdict && told->line == later.line &&
            equal(told->details, later.details)) {
            later.same_as = told->name;
            later.details = format("See %s, which fails for the same reason.\n", told->name);
            later.hint = (ConfirmedHint){0};
            later.original = NULL;
            break;
        }
    }
    return later;
}

/* A given function is listed only if it costs points. */
static void add_functions(AssignmentResult *result, const Judgement *judgement,
                          bool *is_warning_shown) {
    const JudgeInput *input = judgement->input;
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        if (!set_has(input->selected, i)) {
            continue;
        }
        if (!input->assignment->functions[i].is_given) {
            FunctionResult function = explain_function(judgement, i, is_warning_shown);
            function = without_repeating(result->functions, function);
            LIST_ADD(result->functions, function);
        } else if (function_points(input, i, &judgement->graded[i]).max_score > 0) {
            FunctionResult given = explain_function(judgement, i, is_warning_shown);
            given.summary = format("a given function: %s", given.summary);
            LIST_ADD(result->deductions, given);
        }
    }
}

AssignmentResult explain_assignment(const Judgement *judgement) {
    const JudgeInput *input = judgement->input;
    const Analysis *analysis = judgement->analysis;
    const Build *build = analysis->build;
    FunctionSet graded = spec_all_functions(input->assignment) & ~input->rubric.skipped;
    Points total = assignment_points(input, judgement->graded);
    CompileDeduction deducted = compile_deduction(judgement, total.max_score);
    total = deduct_points(total, deducted.points);
    AssignmentResult result = {.name = input->assignment->name,
                               .score = total.score,
                               .max_score = total.max_score,
                               .contradiction = input->cases->contradiction,
                               .shortfall =
                                   input->rubric.is_partial ? NULL : input->cases->shortfall,
                               .is_partly_graded = input->selected != graded,
                               .fingerprint = analysis->fingerprint};
    for (size_t i = 0; i < build->unit_count; i++) {
        strings_add(&result.sources, build->units[i].file->name);
    }
    if (analysis->table_remark != NULL) {
        strings_add(&result.instructor_notes, analysis->table_remark);
    }

    bool *is_warning_shown = allocate(build->warnings.count * sizeof *is_warning_shown);
    add_functions(&result, judgement, is_warning_shown);
    if (deducted.rejections.count > 0) {
        LIST_ADD(result.deductions, explain_loose_rejections(analysis, deducted, is_warning_shown));
    } else if (deducted.points > 0) {
        LIST_ADD(result.deductions, explain_compile_deduction(deducted));
    }
    note_compile_errors(&result, analysis, deducted);
    add_notes(&result, judgement, is_warning_shown);
    return result;
}
