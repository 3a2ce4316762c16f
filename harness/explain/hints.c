/* Puts what the search has confirmed into words. A hint points, and leaves the thinking: it never
 * gives the bound, index or constant that worked. */
#include "explain/internal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 3, LONGEST_QUOTE = 60, SHORT_QUOTE = 40 };

/* The words for a line on which changes of several kinds work. */
static const char SOME_CHANGE[] = "one change there";

/* "`code`" behind `label`. Code that is too long for a sentence is left out. */
static const char *labelled(const char *label, const char *code) {
    if (strlen(code) > LONGEST_QUOTE || strstr(code, "tttgrade_") != NULL) {
        return label;
    }
    return format("%s%s`%s`", label, label[0] == '\0' ? "" : ", ", code);
}

static const char *describe_statement(const Syntax *node) {
    const Code *code = node->code;
    const Syntax *body = part_of(node, PART_BODY);
    switch (node->kind) {
    case SYNTAX_FOR:
    case SYNTAX_WHILE: return labelled("the loop", as_written(code, node->first, body->first));
    case SYNTAX_DO: return "the do loop";
    case SYNTAX_IF:
    case SYNTAX_SWITCH: return labelled("", as_written(code, node->first, body->first));
    case SYNTAX_MARK: return "the end of the function";
    case SYNTAX_DECLARATOR: return format("the declaration of %s", node->name->text);
    case SYNTAX_FUNCTION:
    case SYNTAX_BLOCK: return "";
    default: return labelled("", as_written(code, node->first, node->end));
    }
}

/* What a whole expression is to the statement or the declarator that it is a part of. */
static const char *role_of(const Syntax *whole) {
    const Syntax *parent = whole->parent;
    if (whole->part == PART_CONDITION) {
        return is_loop(parent) ? "the loop's condition" : "the condition";
    }
    if (whole->part == PART_START || parent->parent->part == PART_START) {
        return "the loop's start";
    }
    if (whole->part == PART_STEP) {
        return "the loop's step";
    }
    if (whole->part == PART_SIZE) {
        return format("the size of %s", parent->name->text);
    }
    if (is_kind(parent, SYNTAX_DECLARATOR)) {
        return format(is_kind(whole, SYNTAX_LIST) ? "the entries of %s" : "the first value of %s",
                      parent->name->text);
    }
    if (is_kind(parent, SYNTAX_CASE)) {
        return "the case label";
    }
    return is_kind(parent, SYNTAX_RETURN) ? "what is returned" : "";
}

static bool is_inside_expression(const Syntax *node) {
    return is_expression(node->parent) || is_kind(node->parent, SYNTAX_LIST);
}

static const char *describe(const Syntax *piece) {
    if (!is_expression(piece) && !is_kind(piece, SYNTAX_LIST)) {
        return describe_statement(piece);
    }
    const Syntax *whole = piece;
    const Syntax *quoted = piece;
    bool is_index = false;
    for (; is_inside_expression(whole); whole = whole->parent) {
        const Syntax *outer = whole->parent;
        is_index |= whole->part == PART_INDEX;
        if (quoted == whole &&
            strlen(as_written(outer->code, outer->first, outer->end)) <= SHORT_QUOTE) {
            quoted = outer;
        }
    }
    const char *role = role_of(whole);
    const char *code = as_written(piece->code, quoted->first, quoted->end);
    if (is_index && strlen(code) <= LONGEST_QUOTE) {
        return format("an index in `%s`", code);
    }
    if (quoted != whole && role[0] != '\0' && strlen(code) <= LONGEST_QUOTE) {
        return format("%s, at `%s`", role, code);
    }
    return labelled(role, code);
}

static char *with_subject(const char *words, const char *subject) {
    Text text = {0};
    for (const char *at = words; *at != '\0'; at++) {
        if (*at == '$') {
            text_add(&text, "%s", subject);
        } else {
            text_add_bytes(&text, at, 1);
        }
    }
    return text_string(&text);
}

static const char *helper_around(const HintSubject *subject, const Syntax *node) {
    const Syntax *function = enclosing(node, SYNTAX_FUNCTION);
    if (function == NULL || equal(function->name->text, subject->function)) {
        return NULL;
    }
    return function->name->text;
}

/* A hint while it is being written. */
typedef struct {
    const HintSubject *subject;
    const Findings *findings;
    Text text;
    WordedHint worded;
} HintDraft;

static const char *line_name(const HintDraft *draft, const char *word, Place place) {
    if (place.file == draft->subject->file) {
        return format("%s %d", word, place.line);
    }
    return format("%s %d of %s", word, place.line, place.file->name);
}

/* "Line 12 of helpers.c, in your helper power: the loop's condition, `i < n`." The piece may be
 * NULL. */
static void add_heading(HintDraft *draft, Place place, const Syntax *piece) {
    const char *helper = piece != NULL ? helper_around(draft->subject, piece) : NULL;
    const char *description = piece != NULL ? describe(piece) : "";
    text_add(&draft->text, "%s", line_name(draft, "Line", place));
    if (helper != NULL) {
        text_add(&draft->text, ", in your helper %s", helper);
        draft->worded.is_in_helper = true;
    }
    if (description[0] != '\0') {
        text_add(&draft->text, ": %s", description);
    }
    text_add(&draft->text, ".");
    LIST_ADD(draft->worded.places, place);
}

static bool replaces(const Candidate *candidate, const Syntax *node) {
    FOR_EACH (const Splice *splice, candidate->splices) {
        if (splice->first == node->first && splice->end == node->end) {
            return candidate->piece->code == node->code;
        }
    }
    return false;
}

/* Whether `other` tells the student nothing that `better` does not. */
static bool is_same_mistake(const Candidate *better, const Candidate *other) {
    if (better->edit == other->edit) {
        bool has_same_subject = better->subject != NULL && other->subject != NULL &&
                                equal(better->subject, other->subject);
        return has_same_subject || better->repeated_lines.count < other->repeated_lines.count;
    }
    /* It moves the very statement that the better one changes, or the very condition. */
    const Syntax *statement = statement_of(better->piece);
    const Syntax *condition = part_of(statement, PART_CONDITION);
    bool is_in_condition = condition != NULL && node_contains(condition, better->piece);
    return replaces(other, statement) || (is_in_condition && replaces(other, condition));
}

static Candidates distinct_repairs(Candidates repairs) {
    Candidates kept = {0};
    FOR_EACH (Candidate *repair, repairs) {
        bool is_new = true;
        FOR_EACH (const Candidate *better, kept) {
            is_new &= !is_same_mistake(better, repair);
        }
        if (is_new) {
            LIST_ADD(kept, repair);
        }
    }
    return kept;
}

/* What all the changes that may work on a line have in common. */
typedef struct {
    const Syntax *piece;
    const char *change;
} Agreement;

static Agreement agreement_on(const Candidate *repair, Candidates others) {
    Agreement agreement = {repair->piece, with_subject(repair->edit->change, repair->subject)};
    if (repair->edit->rule != NULL || repair->repeated_lines.count > 0) {
        return agreement;
    }
    FOR_EACH (const Candidate *other, others) {
        if (!is_same_place(other->place, repair->place) || other->repeated_lines.count > 0) {
            continue;
        }
        if (other->edit != repair->edit) {
            agreement.change = SOME_CHANGE;
        }
        while (agreement.piece->parent != NULL && !node_contains(agreement.piece, other->piece)) {
            agreement.piece = agreement.piece->parent;
        }
    }
    return agreement;
}

static const char *repeats_of(const Candidate *repair) {
    Strings lines = {0};
    FOR_EACH (int number, repair->repeated_lines) {
        const char *line = format("%d", number);
        if (number != repair->place.line && !strings_contain(&lines, line)) {
            strings_add(&lines, line);
        }
    }
    if (lines.count > 0) {
        return format(", and the same on line%s %s", lines.count > 1 ? "s" : "",
                      strings_in_words(&lines));
    }
    bool is_repeated = repair->repeated_lines.count > 1 && is_expression(repair->piece);
    return is_repeated ? ", and the same elsewhere on that line" : "";
}

/* C text without its blanks, and with x for each name. */
static const char *without_names(const char *code) {
    Text plain = {0};
    for (const char *at = code; *at != '\0'; at++) {
        bool is_quoted = at > code && strchr("'\\", at[-1]) != NULL;
        if ((isalpha((unsigned char)*at) || *at == '_') && !is_quoted) {
            text_add(&plain, "x");
            while (isalnum((unsigned char)at[1]) || at[1] == '_') {
                at++;
            }
        } else if (*at != ' ') {
            text_add_bytes(&plain, at, 1);
        }
    }
    return text_string(&plain);
}

static bool is_in_a_loops_heading(const Syntax *piece) {
    for (; piece->parent != NULL && !is_kind(piece->parent, SYNTAX_BLOCK); piece = piece->parent) {
        if (is_loop(piece->parent)) {
            return piece->part != PART_BODY;
        }
    }
    return false;
}

/* The change itself, as in "comparison <= <". */
static const char *change_without_names(const Candidate *repair) {
    Text change = {0};
    text_add(&change, "%s", repair->edit->kind);
    FOR_EACH (const Splice *splice, repair->splices) {
        text_add(&change, " %s %s",
                 without_names(code_text(repair->piece->code, splice->first, splice->end)),
                 without_names(splice->text));
    }
    return change.bytes;
}

/* "A mistake in the loop's condition, `i <= n`: it passes with another comparison there." */
static Diagnosis diagnosis_of(const Candidate *repair, bool is_at_piece) {
    const char *place = is_at_piece ? describe(repair->piece) : "";
    if (place[0] == '\0') {
        place = format("line %d", repair->place.line);
    }
    const char *words = format(": it passes with %s.", repair->edit->change);
    if (repair->edit->rule != NULL) {
        words = format(". %s", repair->edit->rule);
    }
    const char *headline = format("A mistake in %s%s", place, with_subject(words, repair->subject));
    Diagnosis diagnosis = {.headline = printable_line(headline), .key = repair->edit->kind};

    /* A missed rule of C is one cause wherever it stands, and so is one change to a loop's heading.
     * A wrong number or comparison elsewhere may be any of many mistakes. */
    if (repair->edit->rule == NULL && is_in_a_loops_heading(repair->piece)) {
        diagnosis.key = change_without_names(repair);
    } else if (repair->edit->rule == NULL) {
        diagnosis.needs_same_behaviour = true;
    }
    return diagnosis;
}

/* Adds the heading and the rule, and returns the words for the change. */
static const char *add_line(HintDraft *draft, const Candidate *repair) {
    Agreement agreement = agreement_on(repair, draft->findings->unproven);
    const Syntax *function = enclosing(agreement.piece, SYNTAX_FUNCTION);
    bool is_at_piece = repair->place.file == agreement.piece->code->file &&
                       (function == NULL || repair->place.line >= node_line(function));
    add_heading(draft, repair->place, is_at_piece ? agreement.piece : NULL);
    draft->worded.diagnosis = diagnosis_of(repair, is_at_piece);
    if (repair->edit->rule != NULL) {
        text_add(&draft->text, " %s", with_subject(repair->edit->rule, repair->subject));
        draft->worded.states_rule = true;
    }
    return format("%s%s", agreement.change, repeats_of(repair));
}

static void add_what_passes(HintDraft *draft) {
    const HintSubject *subject = draft->subject;
    text_add(&draft->text, "%s pass%s", subject->cases, ends_with(subject->cases, "s") ? "" : "es");
    text_add(&draft->text, subject->is_memory_error ? " and the memory error is gone." : ".");
    if (subject->also_repaired.count > 0) {
        text_add(&draft->text, " The same change repairs %s.",
                 strings_in_words(&subject->also_repaired));
    }
}

static int by_line(const void *a, const void *b) {
    const Candidate *first = *(Candidate *const *)a;
    const Candidate *second = *(Candidate *const *)b;
    return first->place.line - second->place.line;
}

/* The kind of change on each line, or none if any line has several kinds: words for only some of
 * the lines would draw the student to those. */
static Strings changes_on_each_line(Candidates repairs, Candidates unproven) {
    Strings changes = {0};
    FOR_EACH (Candidate *repair, repairs) {
        strings_add(&changes, agreement_on(repair, unproven).change);
    }
    return strings_contain(&changes, SOME_CHANGE) ? (Strings){0} : changes;
}

/* None of the lines is claimed. A rule of C is true of its line whichever is at fault. */
static void add_several_lines(HintDraft *draft, Candidates repairs) {
    qsort(repairs.items, repairs.count, sizeof(Candidate *), by_line);
    Strings changes = changes_on_each_line(repairs, draft->findings->unproven);
    text_add(&draft->text, "With one change");
    for (size_t i = 0; i < repairs.count; i++) {
        Place place = repairs.items[i]->place;
        text_add(&draft->text, "%s on %s", i > 0 ? " or" : "", line_name(draft, "line", place));
        if (changes.count > 0) {
            text_add(&draft->text, " (%s)", changes.items[i]);
        }
        draft->worded.is_in_helper |=
            helper_around(draft->subject, repairs.items[i]->piece) != NULL;
        LIST_ADD(draft->worded.places, place);
    }
    text_add(&draft->text, ", ");
    add_what_passes(draft);
    text_add(&draft->text, " So check how those lines fit together.");
    const Edit *stated = NULL;
    FOR_EACH (const Candidate *repair, repairs) {
        if (repair->edit->rule != NULL && repair->edit != stated) {
            text_add(&draft->text, " %s: %s", line_name(draft, "Line", repair->place),
                     with_subject(repair->edit->rule, repair->subject));
            stated = repair->edit;
        }
    }
}

static Place place_of(const Syntax *node) {
    return (Place){node->code->file, node_line(node)};
}

static void add_cycle(HintDraft *draft) {
    const Strings *cycle = &draft->findings->cycle;
    add_heading(draft, draft->findings->cycle_call, NULL);
    if (cycle->count == 1) {
        text_add(
            &draft->text,
            " %s calls itself here again and again, until the stack is full. If it is meant to "
            "call itself, each call must come closer to a case that needs no further call.",
            cycle->items[0]);
    } else {
        text_add(&draft->text,
                 " %s call each other again and again, until the stack is full. One of them has to "
                 "work out its answer without that call.",
                 strings_in_words(cycle));
    }
}

/* Writes the most that is known, and returns its kind, or NULL. */
static const char *add_findings(HintDraft *draft) {
    const Findings *findings = draft->findings;
    const Syntax *loop = findings->endless_loop;
    Candidates repairs = distinct_repairs(findings->repairs);
    if (repairs.count > 0 && repairs.count <= MOST_LINES) {
        if (repairs.count > 1) {
            add_several_lines(draft, repairs);
        } else {
            const char *change = add_line(draft, repairs.items[0]);
            text_add(&draft->text, " With %s, ", change);
            add_what_passes(draft);
        }
        draft->worded.is_repair = true;
        if (loop != NULL && !is_same_place(place_of(loop), repairs.items[0]->place)) {
            text_add(&draft->text, " The loop that does not end is on line %d.", node_line(loop));
        }
        return repairs.count > 1 ? "several-lines" : repairs.items[0]->edit->kind;
    }
    if (loop != NULL) {
        add_heading(draft, place_of(loop), loop);
        text_add(&draft->text,
                 " On this case it was still going round after %s steps. Work out what should make "
                 "it stop.",
                 with_commas(STEPS_OF_AN_ENDLESS_LOOP));
        return "endless-loop";
    }
    if (findings->first_value != NULL) {
        add_line(draft, findings->first_value);
        text_add(&draft->text, " With a first value there, the memory error on this case is gone.");
        return findings->first_value->edit->kind;
    }
    if (findings->early_return != NULL) {
        add_heading(draft, place_of(findings->early_return), findings->early_return);
        const char *rule = "return ends the function at once, so the code below it never runs.";
        text_add(&draft->text, " %s", rule);
        draft->worded.diagnosis = (Diagnosis){.headline = rule, .key = "early-return"};
        return "early-return";
    }
    if (findings->cycle.count > 0) {
        add_cycle(draft);
        return "endless-recursion";
    }
    return NULL;
}

WordedHint hint_in_words(const HintSubject *subject, const Findings *findings) {
    HintDraft draft = {.subject = subject, .findings = findings};
    const char *kind = add_findings(&draft);
    if (kind != NULL) {
        Place first = draft.worded.places.items[0];
        draft.worded.hint = (ConfirmedHint){printable_line(text_string(&draft.text)), kind,
                                            first.file->name, first.line};
    }
    return draft.worded;
}

WordedHint feedback_hint(const Feedback *feedback) {
    const Findings *findings = &feedback->evidence->findings;
    HintSubject subject = {feedback_code_name(feedback), feedback->analysed->place.file,
                           feedback_all_cases(feedback),
                           feedback->outcome->verdict == VERDICT_MEMORY,
                           spec_function_names(feedback->assignment, findings->shared_with)};
    return hint_in_words(&subject, findings);
}

void feedback_say_hint(Feedback *feedback, const WordedHint *worded) {
    if (worded->hint.text == NULL) {
        return;
    }
    /* The JSON's text is broken into the same lines, so that it can be found in the message. */
    Text paragraph = {0};
    text_add_paragraph(&paragraph, "%s", worded->hint.text);
    feedback->result.hint = worded->hint;
    feedback->result.hint.text = copy_of(paragraph.bytes, paragraph.size - 1);
    feedback_begin_block(feedback);
    text_add(&feedback->details, "%s", paragraph.bytes);
    FOR_EACH (const Place *place, worded->places) {
        bool is_quoted_above = is_same_place(*place, feedback->evidence->site.place) ||
                               is_same_place(*place, feedback->evidence->printer.place);
        if (worded->places.count > 1 || !is_quoted_above) {
            feedback_quote(feedback, *place, 0);
        }
    }
}

void feedback_say_last_return(Feedback *feedback) {
    LastReturn last = feedback->evidence->findings.last_return;
    if (last.statement == NULL || feedback->evidence->alone != ALONE_THE_SAME) {
        return;
    }
    const char *which = last.ends_every_failure ? "Every call that fails" : "This call";
    const char *advice = "Work out why this call gets there, and what it should return.";
    if (last.is_right_elsewhere) {
        advice = "That return is right for other calls. Work out what makes this one different, "
                 "and whether the code on the way there allows for that.";
    }
    feedback_begin_block(feedback);
    feedback_say(feedback, "%s ends at the return on line %d. %s", which, node_line(last.statement),
                 advice);
    feedback_quote(feedback, place_of(last.statement), 0);
}
