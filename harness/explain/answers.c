/* Explains the verdict `wrong`. */
#include "explain/explain.h"

#include <ctype.h>
#include <string.h>

bool calls_srand(const Facts *facts) {
    return strings_contain(&facts->library_calls, "srand");
}

bool say_changed_input(Story *story, const uint8_t *answers, size_t index) {
    const Layout *layout = &story->layout;
    const uint8_t *input = story->cases.inputs + index * layout->input_size,
                  *answer = answers + index * layout->answer_size;
    int changed = changed_input(story->function, layout, input, answer);
    if (changed >= 0) {
        const Parameter *parameter = &story->function->parameters[changed];
        story_say(story,
                  format("It changed its input, %s, which it may only read.", parameter->name));
        text_add(&story->details, "before  %s\nafter   %s\n",
                 parameter->type->show(input + layout->parameters[changed].input_at),
                 parameter->type->show(answer + layout->parameters[changed].answer_at));
    }
    return changed >= 0;
}

static void say_first_difference(Story *story, size_t index) {
    const Layout *layout = &story->layout;
    const char *expected = (const char *)story->cases.expected + index * layout->graded_size;
    const char *actual = (const char *)story_answer(story, index) + layout->graded_at;
    size_t at = 0;
    while (at < layout->graded_size && expected[at] == actual[at]) {
        at++;
    }
    if (at == layout->graded_size || layout->graded_into == NULL) {
        return;
    }
    const char *byte = format("%s[%zu]", layout->graded_into->name, at),
               *wanted = c_character(expected[at]);
    if (actual[at] == JUNK) {
        story_say(story, format("%s should be %s, and was never written (shown as ?). The array "
                                "holds junk until the function fills it.",
                                byte, wanted));
    } else {
        story_say(story, format("The first difference is at %s: %s, which should be %s.", byte,
                                c_character(actual[at]), wanted));
    }
}

/* Whether `size` bytes at `offset` are the same in all the records that count. */
static bool is_constant(const uint8_t *records, size_t stride, size_t offset, size_t size,
                        size_t count, const bool *counts, size_t model) {
    for (size_t i = 0; i < count; i++) {
        if ((counts == NULL || counts[i]) &&
            memcmp(records + i * stride + offset, records + model * stride + offset, size) != 0) {
            return false;
        }
    }
    return true;
}

static void say_what_failures_share(Story *story, size_t shown) {
    const Layout *layout = &story->layout;
    const Cases *cases = &story->cases;
    const bool *wrong = docket_wrong(story->docket, story->index);
    const uint8_t *answers = story_answer(story, 0);
    bool is_returned = !layout->graded_into && !story->function->property &&
                       story_answer(story, shown)[FLAGS_AT] == ANSWER_RETURNED;
    const char *value =
        is_returned ? layout->graded->show(story_answer(story, shown) + layout->graded_at) : NULL;
    if (value && is_constant(answers, layout->answer_size, layout->graded_at, layout->graded_size,
                             cases->count, NULL, shown)) {
        story_say(story, format("It returns %s on every board.", value));
        return;
    }
    const char *shared = shared_by_failures(story->assignment, cases, wrong);
    if (shared) {
        story_say(story, format("Every board that fails %s.", shared));
    }
    Strings arguments = {0};
    for (size_t i = 0; i < layout->parameter_count && story->finding->failed >= 8; i++) {
        const Parameter *parameter = &story->function->parameters[i];
        size_t at = layout->parameters[i].input_at;
        if (parameter->role == ROLE_ARGUMENT &&
            is_constant(cases->inputs, layout->input_size, at, sizeof(int32_t), cases->count, wrong,
                        shown)) {
            strings_add(&arguments, format("%s = %s", parameter->name,
                                           parameter->type->show(cases->inputs +
                                                                 shown * layout->input_size + at)));
        }
    }
    if (arguments.count > 0) {
        story_say(story, format("Every call that fails has %s.", strings_in_words(&arguments)));
    }
    if (value && layout->graded->kind != KIND_TRUTH && story->finding->failed >= 8 &&
        is_constant(answers, layout->answer_size, layout->graded_at, layout->graded_size,
                    cases->count, wrong, shown)) {
        story_say(story, format("Each time that it fails, it returns %s.", value));
    }
}

/* Over what it did on each case that fails. Chance results count by their kind of reason alone. */
static uint64_t behaviour_of(const Story *story) {
    uint64_t hash = HASH_START;
    if (story->finding->slip > 0 && !story->finding->slip_is_accepted) {
        return hash_bytes(hash, &story->finding->slip, sizeof story->finding->slip);
    }
    if (story->function->property) {
        for (const char *at = story->finding->reason; *at; at++) {
            hash = isalpha((unsigned char)*at) ? hash_bytes(hash, at, 1) : hash;
        }
        return hash + story->finding->reseeds;
    }
    for (size_t i = 0; i < story->finding->returned; i++) {
        if (docket_wrong(story->docket, story->index)[i]) {
            hash = hash_bytes(hash_bytes(hash, &i, sizeof i), story_answer(story, i),
                              story->layout.answer_size);
        }
    }
    return hash;
}

static const char *count_of_failures(const Story *story) {
    size_t failed = story->finding->failed;
    return format("wrong on %s %s",
                  failed == story->cases.count ? "all" : format("%s of", with_commas(failed)),
                  cases_text(story));
}

static const char *who_seeds(const Story *story) {
    for (size_t i = 0; i < story->assignment->function_count && !calls_srand(story->facts); i++) {
        if ((story->facts->calls & FUNCTION_BIT(i)) && calls_srand(&story->survey->facts[i])) {
            return format("Its helper %s", story->assignment->functions[i].name);
        }
    }
    return "It";
}

void explain_wrong(Story *story) {
    const Finding *finding = story->finding;
    const Slip *slip = finding->slip_is_accepted ? NULL : story->slip;
    size_t shown = finding->shown;
    bool has_answer = shown < finding->returned;
    story->behaviour = behaviour_of(story);
    story->summary = finding->ending != ENDING_FINISHED ? "wrong"
                     : has_answer                       ? count_of_failures(story)
                                                        : "its results are not those of chance";
    if (shown != NO_CASE) {
        story_draw(story, shown, has_answer ? story_answer(story, shown) : NULL);
    }
    if (slip) {
        story_say(story, slip->explanation);
    }
    if (finding->reseeds && story->function->property) {
        story_say(story,
                  format("%s calls srand each time. Reseeding restarts the random numbers, "
                         "so calls close in time get the same ones. Only main should call srand.",
                         who_seeds(story)));
    }
    bool fell_off = has_answer && story_answer(story, shown)[FLAGS_AT] == ANSWER_FELL_OFF;
    if (fell_off) {
        story_say(story, "It, or a helper of yours, ended without a return value, so the caller "
                         "gets junk. Every path through a function needs one.");
    } else if (*finding->reason) {
        story_say(story, printable_lines(finding->reason));
    }
    if (!has_answer) {
        return;
    }
    bool has_changed_input = !slip && say_changed_input(story, story_answer(story, 0), shown);
    if (!story->function->property && story->layout.graded->kind == KIND_STRING &&
        !(slip && slip->swaps_buffers)) {
        say_first_difference(story, shown);
    }
    if (!slip && !has_changed_input && story->function->boards != BOARDS_NONE) {
        say_what_failures_share(story, shown);
    }
}
