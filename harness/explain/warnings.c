/* Chooses the warnings that stand beside a failing function. The rest become notes. */
#include "explain/internal.h"

enum { MOST_WARNINGS_SHOWN = 2 };

static bool is_in_own_code(const FunctionAnalysis *analysed, Place place) {
    const Outline *outline = &place.file->outline;
    size_t line_start = outline_offset(outline, place.line, 1);
    size_t line_end = outline_offset(outline, place.line, INT32_MAX);
    FOR_EACH (const char *name, analysed->own_code) {
        const Definition *body = outline_find(outline, name);
        if (body != NULL && line_end >= body->start && line_start < body->end) {
            return true;
        }
    }
    return false;
}

/* Whether the words for them are the same, but for the names that each message quotes. */
static bool are_alike(const Diagnostic *a, const Diagnostic *b) {
    Strings first = strings_split(format(" %s", a->message), "'");
    Strings second = strings_split(format(" %s", b->message), "'");
    bool is_alike = first.count == second.count && a->place.file == b->place.file &&
                    warning_weight(a) == warning_weight(b);
    for (size_t i = 0; is_alike && i < first.count; i += 2) {
        is_alike = equal(first.items[i], second.items[i]);
    }
    return is_alike;
}

static void say_warning_and_its_like(Feedback *feedback, size_t index) {
    const Build *build = feedback->analysis->build;
    const Diagnostic *first = &build->warnings.items[index];
    Strings lines = {0};
    for (size_t i = index; i < build->warnings.count; i++) {
        const Diagnostic *other = &build->warnings.items[i];
        if (!feedback->is_warning_shown[i] && are_alike(first, other) &&
            is_in_own_code(feedback->analysed, other->place)) {
            feedback->is_warning_shown[i] = true;
            if (other->place.line != first->place.line) {
                strings_add_once(&lines, format("%d", other->place.line));
            }
        }
    }
    feedback_say(feedback, "%s", with_other_lines(warning_sentence(first), &lines));
    feedback_quote(feedback, first->place, 0);
}

void say_warnings(Feedback *feedback) {
    static const WarningWeight WEIGHTS[] = {WARNING_MATTERS, WARNING_MINOR};
    const Build *build = feedback->analysis->build;
    size_t shown = 0;
    for (size_t w = 0; w < COUNT_OF(WEIGHTS); w++) {
        for (size_t i = 0; i < build->warnings.count && shown < MOST_WARNINGS_SHOWN; i++) {
            const Diagnostic *warning = &build->warnings.items[i];
            if (warning_weight(warning) == WEIGHTS[w] && !feedback->is_warning_shown[i] &&
                is_in_own_code(feedback->analysed, warning->place)) {
                feedback_begin_block(feedback);
                say_warning_and_its_like(feedback, i);
                shown++;
            }
        }
    }
}

/* On the hint's line, a warning would only repeat a rule of C that the hint states. On another
 * line, it would draw the eye away from a repair. */
void pass_over_warnings(const Feedback *feedback, const WordedHint *worded) {
    const Build *build = feedback->analysis->build;
    for (size_t i = 0; i < build->warnings.count; i++) {
        Place place = build->warnings.items[i].place;
        bool is_about_unset = feedback->evidence->findings.first_value != NULL &&
                              says(&build->warnings.items[i], "uninitialized");
        if (is_about_unset || has_place(worded->places, place)) {
            feedback->is_warning_shown[i] |= worded->states_rule;
        } else if (worded->is_repair && place.file != NULL) {
            feedback->is_warning_shown[i] |= is_in_own_code(feedback->analysed, place);
        }
    }
}
