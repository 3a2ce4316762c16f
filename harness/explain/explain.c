#include "explain/explain.h"

#include "judge/points.h"

#include <string.h>

enum { MOST_BREACHES = 4, MOST_WARNINGS_BESIDE = 2, MOST_NOTES = 40 };

static const char *breach_words(Use use) {
    return use.is_variable ? format("the new variable %s", use.name)
                           : format("a call to %s", use.name);
}

static void say_breaches(Story *story) {
    const Facts *facts = story->facts;
    for (size_t i = 0; i < facts->breach_count && i < MOST_BREACHES; i++) {
        Use use = facts->breaches[i];
        story_say(story, format("This assignment allows no %s, and here is %s:",
                                use.is_variable ? "variables beyond those in the stubs"
                                                : "library functions",
                                breach_words(use)));
        story_quote(story, use.place, 0);
    }
    if (story->finding->verdict == VERDICT_RESTRICTION) {
        Use first = facts->breaches[0];
        story->summary =
            format("right, but %s %s", first.is_variable ? "declares" : "calls", first.name);
        story->cause =
            first.is_variable ? "It declares a new variable." : "It calls a library function.";
        story->place = first.place.file ? first.place : story->place;
        story->behaviour = first.is_variable;
    }
}

static bool is_in_own_code(const Facts *facts, Place place) {
    const Outline *outline = &place.file->outline;
    for (size_t i = 0; i < facts->own_code.count; i++) {
        const Definition *body = outline_find(outline, facts->own_code.items[i]);
        if (body && outline_offset(outline, place.line, INT32_MAX) >= body->start &&
            outline_offset(outline, place.line, 1) < body->end) {
            return true;
        }
    }
    return false;
}

/* Marks those that it shows, so that they are not repeated as notes. */
static void say_warnings(Story *story, bool *is_shown) {
    const Build *build = story->survey->build;
    for (size_t i = 0, shown = 0; i < build->warning_count && shown < MOST_WARNINGS_BESIDE; i++) {
        const Diagnostic *warning = &build->warnings[i];
        if (is_in_own_code(story->facts, warning->place) && !says(warning, "-Warray-parameter")) {
            text_add_paragraph(&story->details, "The compiler warns, at line %d: %s",
                               warning->place.line, warning->message);
            story_quote(story, warning->place, 0);
            is_shown[i] = true;
            shown++;
        }
    }
}

static const char *to_be(const Strings *names) {
    return format("%s %s", strings_in_words(names), names->count > 1 ? "are" : "is");
}

static void explain_pass(Story *story, const Strings *stand_ins) {
    const Finding *finding = story->finding;
    size_t count = story->cases.count;

    story->summary = stand_ins->count ? format("right once %s fixed", to_be(stand_ins))
                                      : format("right on all %s", cases_text(story));
    if (finding->slip_is_accepted) {
        story->summary = format("%s (lenient)", story->summary);
        story_say(story, format("Accepted by the lenient reading. %s", story->slip->explanation));
    }
    size_t checked = finding->checked[PASS_MEMCHECK];
    if (checked < count && !finding->is_unavailable[PASS_MEMCHECK]) {
        story->summary = format(
            "%s; it is slow, so Valgrind checked %s of them and the sanitizers %s", story->summary,
            with_commas(checked), with_commas(finding->checked[PASS_SANITIZERS]));
    }
}

static void explain_not_started(Story *story, bool *is_warning_shown) {
    story->summary = "not started";
    story->cause = "It is still the stub.";
    if (!story->facts->has_stub_text) {
        story->summary = "does no more than the stub";
        story_say(story, "It has been edited, but compiles to the same code as the stub: nothing "
                         "in it has any effect yet.");
        say_warnings(story, is_warning_shown);
    }
}

static void say_circumstances(Story *story, const CaseSet *set, const Strings *stand_ins) {
    const Finding *finding = story->finding;
    for (size_t i = 0; i < set->example_count; i++) {
        if (set->examples[i].function == story->index && set->examples[i].index == finding->shown &&
            *set->examples[i].name) {
            text_add_paragraph(&story->details, "This is the example \"%s\".",
                               set->examples[i].name);
            break;
        }
    }
    if (stand_ins->count > 0) {
        text_add_paragraph(&story->details, "This fault is its own: it was run with a correct %s.",
                           strings_in_words(stand_ins));
    }
    Strings unreplaced = function_names(story->assignment, finding->unreplaced);
    if (unreplaced.count > 0) {
        text_add_paragraph(&story->details, "It was run with your own %s, which may be the cause.",
                           strings_in_words(&unreplaced));
    }
    if (finding->shown != NO_CASE) {
        story_run_alone(story, finding->shown);
    }
}

static void tell(Story *story, const CaseSet *set, const Strings *stand_ins,
                 bool *is_warning_shown) {
    switch (story->finding->verdict) {
    case VERDICT_PASS: explain_pass(story, stand_ins); return;
    case VERDICT_RESTRICTION: say_breaches(story); return;
    case VERDICT_NOT_STARTED: explain_not_started(story, is_warning_shown); return;
    case VERDICT_MISSING:
    case VERDICT_SIGNATURE:
    case VERDICT_COMPILE_ERROR: explain_obstacle(story); return;
    case VERDICT_WRONG: explain_wrong(story); break;
    default: explain_stop(story);
    }
    story->cause = story->cause ? story->cause : format("It is %s.", story->summary);
    say_warnings(story, is_warning_shown);
    say_breaches(story);
    say_circumstances(story, set, stand_ins);
}

static FunctionResult result_of(Story *story, const CaseSet *set, bool *is_warning_shown) {
    const Finding *finding = story->finding;
    Strings stand_ins = function_names(story->assignment, finding->stand_ins);
    tell(story, set, &stand_ins, is_warning_shown);
    if (story->function->is_given) {
        story_say(story, "This function was given to you, and must keep its name and behaviour. "
                         "Put it back as it was.");
    }
    char *details = text_string(&story->details);
    while (ends_with(details, "\n\n")) {
        details[strlen(details) - 1] = '\0';
    }

    Points points = function_points(story->docket, story->index);
    bool is_run = story->facts->obstacle == VERDICT_PASS && finding->verdict != VERDICT_NOT_STARTED;
    bool is_luck = finding->mishap.kind == MISHAP_UNINITIALISED;
    FunctionResult result = {story->function->name,
                             finding->verdict,
                             points.score,
                             points.max_score,
                             story->cases.count,
                             is_run && !is_luck ? finding->failed : 0,
                             .summary = story->summary,
                             .details = details,
                             .raw = story->raw,
                             .file = story->place.file ? story->place.file->name : NULL,
                             .line = story->place.line,
                             .stand_ins = stand_ins};
    for (Pass pass = 0; pass < PASS_COUNT && is_run && !is_luck; pass++) {
        result.checked[pass] = finding->checked[pass];
    }
    if (finding->verdict != VERDICT_PASS) {
        result.cause = story->cause;
        result.behaviour = format("%s-%016llx", verdict_name(finding->verdict),
                                  (unsigned long long)story->behaviour);
    }
    if (is_run && finding->shown != NO_CASE && story->cases.boards[finding->shown] != NO_GRID) {
        Grid grid = grid_of(story->cases.boards[finding->shown]);
        result.board = grid_write(&grid, story->assignment->drawn);
        result.replay = format("make debug ONLY=%s/%s BOARD=%s", story->assignment->name,
                               result.name, grid_write(&grid, story->assignment->letters));
    }
    return result;
}

static void add_note(AssignmentResult *result, Place place, const char *text) {
    if (result->note_count < MOST_NOTES) {
        APPEND(result->notes, result->note_count,
               (Note){text, place.file ? place.file->name : NULL, place.line});
    }
}

static void add_notes(AssignmentResult *result, const Survey *survey, const Docket *docket,
                      FunctionSet selected, const bool *is_warning_shown) {
    const Build *build = survey->build;
    bool lacks_stand_ins = false;
    for (size_t b = 0; b < build->breakage_count && !build->failure; b++) {
        const Breakage *breakage = &build->breakages[b];
        bool is_charged = false;
        for (size_t i = 0; i < build->assignment->function_count; i++) {
            is_charged |= survey->facts[i].breakage == breakage;
        }
        if (!is_charged) {
            const char *words = plain_words(breakage);
            add_note(result, breakage->error.place,
                     format("this does not compile, so it was left out for grading: %s%s%s",
                            breakage->error.message, words ? ". " : "", words ? words : ""));
        }
    }
    for (size_t i = 0; i < build->mismatch_count; i++) {
        Diagnostic error = build->mismatches[i];
        add_note(result, error.place,
                 format("%s: this differs from the declaration at %s. Make the two agree, or the "
                        "file will not compile outside the grader.",
                        error.message, place_text(error.earlier.file->name, error.earlier.line)));
    }
    result->must_fix = result->note_count;
    for (size_t i = 0; i < build->assignment->function_count; i++) {
        const Facts *facts = &survey->facts[i];
        lacks_stand_ins |= docket->findings[i].lacks_stand_ins;
        if ((selected & FUNCTION_BIT(i)) && facts->signature.match == SIGNATURE_HARMLESS &&
            facts->obstacle == VERDICT_PASS && !equal(facts->found_head, facts->expected_head)) {
            add_note(result, facts->place,
                     format("%s has other types than %s, which costs no points.", facts->found_head,
                            facts->expected_head));
        }
        if (docket->findings[i].verdict == VERDICT_PASS && calls_srand(facts)) {
            add_note(result, facts->place,
                     format("%s calls srand, which only main should do.",
                            build->assignment->functions[i].name));
        }
    }
    if (lacks_stand_ins) {
        add_note(result, (Place){0},
                 "The stand-ins cannot be loaded on this machine, so each function was graded with "
                 "your own helpers. One that calls a failing function may fail because of it.");
    }
    for (size_t i = 0; i < build->notes.count; i++) {
        add_note(result, (Place){0}, build->notes.items[i]);
    }
    for (size_t i = 0; i < survey->loose_count; i++) {
        add_note(result, survey->loose_breaches[i].place,
                 format("%s is against the restrictions. No function of yours is charged with it.",
                        breach_words(survey->loose_breaches[i])));
    }
    for (size_t i = 0; i < build->warning_count; i++) {
        if (!is_warning_shown[i]) {
            add_note(result, build->warnings[i].place,
                     format("warning: %s", build->warnings[i].message));
        }
    }
}

AssignmentResult explain_assignment(const Survey *survey, const Docket *docket,
                                    const CaseSet *cases, FunctionSet selected) {
    const Assignment *assignment = survey->build->assignment;
    Points total = assignment_points(docket, selected);
    AssignmentResult result = {.name = assignment->name,
                               .score = total.score,
                               .max_score = total.max_score,
                               .contradiction = cases->contradiction};
    bool *is_warning_shown = allocate(survey->build->warning_count * sizeof(bool));
    for (size_t i = 0; i < assignment->function_count; i++) {
        Story story = story_begin(survey, docket, i);
        if (!(selected & FUNCTION_BIT(i)) ||
            (story.function->is_given && function_points(docket, i).max_score == 0)) {
            continue;
        }
        FunctionResult function = result_of(&story, cases, is_warning_shown);
        if (story.function->is_given) {
            function.summary = format("a given function: %s", function.summary);
            APPEND(result.deductions, result.deduction_count, function);
        } else {
            APPEND(result.functions, result.function_count, function);
        }
    }

    add_notes(&result, survey, docket, selected, is_warning_shown);
    if (result.contradiction) {
        add_note(&result, (Place){0}, format("%s Tell your instructor.", result.contradiction));
    }
    return result;
}
