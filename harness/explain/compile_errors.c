#include "explain/compile_errors.h"

#include "base/base.h"

#include <string.h>

enum { MOST_FURTHER_REPAIRS = 2 };

/* The confirmed cause, or else what the message means, or else NULL. */
static const char *plain_words(const CompileError *error) {
    if (error->repairs.count > 0) {
        return error->repairs.items[0].words;
    }
    const char *words;
    meaning_find(ERROR_MEANINGS, &error->error, &words);
    return words;
}

/* The other lines on which the same was confirmed as by the repair at that index. */
static Strings other_lines_like(const CompileError *error, size_t index) {
    const Repair *repair = &error->repairs.items[index];
    Strings lines = {0};
    for (size_t i = index + 1; i < error->repairs.count; i++) {
        const Repair *other = &error->repairs.items[i];
        const char *line = format("%d", other->place.line);
        if (equal(other->words, repair->words) && other->place.line != repair->place.line &&
            !strings_contain(&lines, line)) {
            strings_add(&lines, line);
        }
    }
    return lines;
}

static const char *with_other_lines(const CompileError *error, size_t index) {
    Strings lines = other_lines_like(error, index);
    const char *words = error->repairs.items[index].words;
    if (lines.count == 0) {
        return words;
    }
    return format("%s The same goes for line%s %s.", words, lines.count > 1 ? "s" : "",
                  strings_in_words(&lines));
}

static bool repeats_earlier_repair(const CompileError *error, size_t index) {
    for (size_t i = 0; i < index; i++) {
        if (equal(error->repairs.items[i].words, error->repairs.items[index].words)) {
            return true;
        }
    }
    return false;
}

/* They were found with the repairs before them in place. */
static void say_further_repairs(Feedback *feedback, const CompileError *error) {
    size_t said = 0;
    for (size_t i = 1; i < error->repairs.count && said < MOST_FURTHER_REPAIRS; i++) {
        if (!repeats_earlier_repair(error, i)) {
            feedback_say(feedback,
                         format("Then, at line %d: %s", error->repairs.items[i].place.line,
                                with_other_lines(error, i)));
            said++;
        }
    }
}

static void say_compilers_words(Feedback *feedback, const Diagnostic *error) {
    if (error->place.line == feedback->place.line) {
        text_add_paragraph(&feedback->details, "The compiler says: %s", error->message);
    } else {
        text_add_paragraph(&feedback->details, "The compiler says, at line %d: %s",
                           error->place.line, error->message);
    }
}

static void say_repaired_error(Feedback *feedback, const CompileError *error) {
    const Repair *first = &error->repairs.items[0];
    const char *words = with_other_lines(error, 0);
    feedback->place = first->place;
    feedback->column = first->column;
    feedback->cause = first->words;
    feedback->hint = (ConfirmedHint){.text = words,
                                     .kind = first->kind,
                                     .file = first->place.file->name,
                                     .line = first->place.line};
    feedback_quote(feedback, first->place, first->column);

    /* Many functions can fail for one changed header. Without the compiler's words, which differ,
     * they all get the same paragraph, and a report can show it once. */
    if (equal(first->kind, CHANGED_HEADER)) {
        feedback->original = base_name(first->place.file->name);
    } else {
        say_compilers_words(feedback, &error->error);
    }
    feedback_say(feedback, words);
    say_further_repairs(feedback, error);
}

void say_compile_error(Feedback *feedback, const CompileError *error) {
    if (error->follows != NULL) {
        error = error->follows;
    }
    if (error->repairs.count > 0) {
        say_repaired_error(feedback, error);
        return;
    }
    const char *words = plain_words(error);
    feedback->place = error->error.place;
    feedback->column = error->error.column;
    feedback->cause = words ? words : "It does not compile.";
    feedback_quote(feedback, feedback->place, feedback->column);
    say_compilers_words(feedback, &error->error);
    if (words != NULL) {
        feedback_say(feedback, words);
    }
}

char *compile_error_words(const CompileError *error) {
    Feedback feedback = {0};
    say_compile_error(&feedback, error);
    return text_string(&feedback.details);
}

const char *compile_error_note(const CompileError *error) {
    const char *note =
        format("this does not compile, so it was left out for grading: %s", error->error.message);
    const char *words = plain_words(error);
    return words ? format("%s. %s", note, words) : note;
}

const char *mismatch_note(const Diagnostic *mismatch) {
    return format("%s: this differs from the declaration at %s. Make the two agree, or the file "
                  "will not compile outside the grader.",
                  mismatch->message,
                  place_text(mismatch->earlier.file->name, mismatch->earlier.line));
}

FunctionResult explain_compile_deduction(CompileDeduction deduction) {
    Feedback feedback = {0};
    if (deduction.error != NULL) {
        say_compile_error(&feedback, deduction.error);
    } else {
        feedback.place = deduction.mismatch->place;
        feedback.cause = "A function differs from its own declaration.";
        feedback_quote(&feedback, feedback.place, 0);
        feedback_say(&feedback, mismatch_note(deduction.mismatch));
    }
    text_add_paragraph(&feedback.details, "Your functions were graded in spite of this. It costs "
                                          "points once, however many such errors there are.");
    uint64_t behaviour = hash_bytes(HASH_START, feedback.cause, strlen(feedback.cause));
    return (FunctionResult){.name = "compile",
                            .is_whole_file = true,
                            .verdict = VERDICT_COMPILE_ERROR,
                            .max_score = deduction.points,
                            .summary = "the file does not compile",
                            .details = feedback.details.bytes,
                            .file = feedback.place.file->name,
                            .line = feedback.place.line,
                            .column = feedback.column,
                            .cause = feedback.cause,
                            .behaviour = behaviour_key(VERDICT_COMPILE_ERROR, behaviour),
                            .hint = feedback.hint,
                            .original = feedback.original};
}
