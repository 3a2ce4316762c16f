/* Puts what the search has confirmed into words. A hint points, and leaves the thinking: it never
 * gives the bound, index or constant that worked. */
#include "explain/internal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { LONGEST_QUOTE = 50, SHORT_QUOTE = 40, MOST_LINES_QUOTED = 6 };

/* "`code`", or `otherwise` for code that is too long for a sentence. */
static const char *quoted_or(const char *code, const char *otherwise) {
    bool fits = strlen(code) <= LONGEST_QUOTE && strstr(code, "tttgrade_") == NULL;
    return fits ? format("`%s`", code) : otherwise;
}

static const char *describe_statement(const Syntax *node) {
    const Syntax *body = part_of(node, PART_BODY);
    const char *head = as_written(node->code, node->first, body != NULL ? body->first : node->end);
    switch (node->kind) {
    case SYNTAX_FOR:
    case SYNTAX_WHILE: return quoted_or(head, "the loop");
    case SYNTAX_DO: return "the do loop";
    case SYNTAX_MARK: return "the end of the function";
    case SYNTAX_DECLARATOR: return format("the declaration of %s", node->name->text);
    case SYNTAX_FUNCTION:
    case SYNTAX_BLOCK: return NULL;
    default: return quoted_or(head, NULL);
    }
}

/* The piece with as much around it as is short, or NULL if there are no words for it. */
static const char *describe(const Syntax *piece) {
    if (!is_expression(piece) && !is_kind(piece, SYNTAX_LIST)) {
        return describe_statement(piece);
    }
    const char *otherwise = is_kind(piece, SYNTAX_STRING) ? "the string" : NULL;
    while ((is_expression(piece->parent) || is_kind(piece->parent, SYNTAX_LIST)) &&
           strlen(as_written(piece->code, piece->parent->first, piece->parent->end)) <=
               SHORT_QUOTE) {
        piece = piece->parent;
    }
    const Syntax *parent = piece->parent;
    const char *code = as_written(piece->code, piece->first, piece->end);
    if (is_kind(parent, SYNTAX_DECLARATOR) && piece->children.count == 0) {
        return format("the %s of %s", piece->part == PART_SIZE ? "size" : "first value",
                      parent->name->text);
    }
    if (piece->children.count == 0 &&
        (is_kind(parent, SYNTAX_RETURN) || is_kind(parent, SYNTAX_CASE))) {
        code = format("%s %s", sign_of(parent), code);
    }
    return quoted_or(code, piece->part == PART_CONDITION ? "the condition" : otherwise);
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

static const char *line_name(const HintDraft *draft, Place place) {
    if (place.file == draft->subject->file) {
        return format("line %d", place.line);
    }
    return format("line %d of %s", place.line, place.file->name);
}

static Place place_of(const Syntax *node) {
    return (Place){node->code->file, node_line(node)};
}

static void add_place(HintDraft *draft, Place place, const Syntax *piece) {
    draft->worded.is_in_helper |= piece != NULL && helper_around(draft->subject, piece) != NULL;
    if (!has_place(draft->worded.places, place)) {
        LIST_ADD(draft->worded.places, place);
    }
}

/* "lines 3, 5 and 8", of those that the hint speaks of. */
static const char *lines_in_words(const HintDraft *draft) {
    Strings lines = {0};
    FOR_EACH (const Place *place, draft->worded.places) {
        strings_add(&lines, line_name(draft, *place) + strlen("line "));
    }
    return format("line%s %s", lines.count > 1 ? "s" : "", strings_in_words(&lines));
}

/* "Check `i < n` on line 12 of helpers.c, in your helper power." The piece may be NULL. */
static void add_heading(HintDraft *draft, Place place, const Syntax *piece) {
    const char *helper = piece != NULL ? helper_around(draft->subject, piece) : NULL;
    const char *description = piece != NULL ? describe(piece) : NULL;
    text_add(&draft->text, "Check %s%s%s", description ?: "", description != NULL ? " on " : "",
             line_name(draft, place));
    if (helper != NULL) {
        text_add(&draft->text, ", in your helper %s", helper);
    }
    text_add(&draft->text, ".");
    add_place(draft, place, piece);
}

/* Another kind of change to an expression may do as well, so the kind that was found is not told.
 */
static bool is_plain(const Candidate *edit) {
    return edit->edit->rule == NULL && edit->weight != WEIGHT_DERIVED &&
           !is_statement(edit->piece) && !starts_with(edit->edit->kind, "missing-");
}

/* The smallest piece that holds all the changes which may work on the edit's line. */
static const Syntax *piece_of(const Candidate *edit, Candidates others) {
    const Syntax *piece = edit->piece;
    const Syntax *function = enclosing(piece, SYNTAX_FUNCTION);
    if (edit->place.file != piece->code->file ||
        (function != NULL && edit->place.line < node_line(function))) {
        return NULL; /* it is a macro's */
    }
    if (edit->place.line < piece->code->tokens[piece->first].line) {
        return NULL; /* the hint is about a keyword before it */
    }
    FOR_EACH (const Candidate *other, others) {
        bool is_rival = is_plain(edit) && is_same_place(other->place, edit->place);
        while (is_rival && !is_statement(piece) && piece->parent != NULL &&
               !node_contains(piece, other->piece)) {
            piece = piece->parent;
        }
    }
    return piece;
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

/* "A mistake in `i <= n`: it passes with another comparison there." */
static Diagnosis diagnosis_of(const Candidate *repair) {
    const Syntax *piece = piece_of(repair, (Candidates){0});
    const char *place = piece != NULL ? describe(piece) : NULL;
    if (place == NULL) {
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

/* "With == there, all 5,478 boards pass." */
static void add_what_passes(HintDraft *draft, const char *change) {
    const HintSubject *subject = draft->subject;
    const char *error = subject->is_memory_error ? "the memory error is gone and " : "";
    const char *verb = ends_with(subject->cases, "s") ? "pass" : "passes";
    text_add(&draft->text, " With %s, %s%s %s.", change, error, subject->cases, verb);
}

/* Adds each rule of C once. With several slips, it says whose the rule is. */
static void add_rules(HintDraft *draft, Patch repair, bool names_lines) {
    Strings said = {0};
    FOR_EACH (const Candidate *edit, repair) {
        const char *rule =
            edit->edit->rule != NULL ? with_subject(edit->edit->rule, edit->subject) : NULL;
        if (rule != NULL && !strings_contain(&said, rule)) {
            const char *owner = format("L%s: ", line_name(draft, edit->place) + 1);
            text_add(&draft->text, " %s%s", names_lines ? owner : "", rule);
            strings_add(&said, rule);
            draft->worded.states_rule = true;
        }
    }
}

static void add_one_edit(HintDraft *draft, Candidate *edit) {
    const Syntax *piece = piece_of(edit, draft->findings->alternatives);
    const char *change = with_subject(edit->edit->change, edit->subject);
    if (equal(edit->edit->kind, "statement-order")) {
        const Splice *splices = edit->splices.items;
        const Syntax *beside = splices[splices[0].slot == SLOT_IN_PLACE].site;
        int first = MIN(edit->place.line, node_line(beside));
        int last = MAX(edit->place.line, node_line(beside));
        FOR_EACH (const Candidate *other, draft->findings->alternatives) {
            last = other->edit == edit->edit ? MAX(last, other->place.line) : last;
        }
        text_add(&draft->text,
                 first < last ? "Check the order of lines %d to %d."
                              : "Check the order of the statements on line %d.",
                 first, last);
        add_place(draft, edit->place, edit->piece);
    } else if (equal(edit->edit->kind, "missing-output")) {
        text_add(&draft->text, "Check what should be printed after %s.",
                 line_name(draft, edit->place));
        add_place(draft, edit->place, edit->piece);
    } else if (equal(edit->edit->kind, "missing-branch")) {
        text_add(&draft->text, "Check what should be printed when the test on %s is false.",
                 line_name(draft, place_of(edit->piece)));
        add_place(draft, place_of(edit->piece), edit->piece);
    } else {
        add_heading(draft, edit->place, piece);
    }
    add_rules(draft, (Patch){&edit, 1}, false);
    if (is_plain(edit) && !draft->subject->is_memory_error) {
        const char *words = edit->splices.count > 1 ? "The same small change, made more than once,"
                                                    : "One small change to it";
        text_add(&draft->text, " %s fixes %s.", words, draft->subject->cases);
    } else {
        add_what_passes(draft, is_plain(edit) ? "one small change there" : change);
    }
}

static int by_line(const void *a, const void *b) {
    const Candidate *first = *(Candidate *const *)a;
    const Candidate *second = *(Candidate *const *)b;
    return first->place.line - second->place.line;
}

static void add_several_edits(HintDraft *draft, Patch repair) {
    qsort(repair.items, repair.count, sizeof(Candidate *), by_line);
    bool is_all_output = true;
    FOR_EACH (const Candidate *edit, repair) {
        add_place(draft, edit->place, edit->piece);
        is_all_output &= edit->weight == WEIGHT_DERIVED;
    }
    size_t slips = slip_count(repair);
    size_t lines = draft->worded.places.count;
    const char *verb = lines > 1 ? " print" : " prints";
    text_add(&draft->text, "Check %s%s%s.", is_all_output ? "what " : "", lines_in_words(draft),
             is_all_output ? verb : "");
    add_rules(draft, repair, slips > 1 && lines > 1);
    FOR_EACH (const Candidate *edit, repair) {
        if (is_among(edit->edit->kind, "missing-output missing-branch")) {
            text_add(&draft->text, " Some output is missing after %s.",
                     line_name(draft, edit->place));
        }
    }
    FOR_EACH (const Candidate *edit, repair) {
        if (equal(edit->edit->kind, "missing-alternative")) {
            text_add(&draft->text, " The function on %s leaves out a possibility.",
                     line_name(draft, edit->place));
        }
    }
    const char *change = lines > 1 ? "a small change to each" : "a few small changes there";
    if (lines > 1 && slips == 1) {
        change = is_all_output ? "other text there" : "the same small change to each";
    }
    add_what_passes(draft, change);
}

/* Returns the kind. */
static const char *add_repair(HintDraft *draft) {
    Patch repair = draft->findings->repair;
    bool is_one_slip = slip_count(repair) == 1;
    if (repair.count == 1) {
        add_one_edit(draft, repair.items[0]);
    } else {
        add_several_edits(draft, repair);
    }
    if (draft->subject->also_repaired.count > 0) {
        text_add(&draft->text, " That repairs %s too.",
                 strings_in_words(&draft->subject->also_repaired));
    }
    draft->worded.is_repair = true;
    if (is_one_slip) {
        draft->worded.diagnosis = diagnosis_of(repair.items[0]);
    }
    return is_one_slip ? repair.items[0]->edit->kind : "several-lines";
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

/* A first value would only hide the branch that is missing. */
static void add_skipped_stores(HintDraft *draft) {
    const Findings *findings = draft->findings;
    FOR_EACH (const Syntax *store, findings->skipped_stores) {
        add_place(draft, place_of(store), store);
    }
    const char *name = findings->first_value->subject;
    text_add(&draft->text,
             "Work out what %s should be on this case. It is set only on %s, and %s here, so it "
             "holds junk.",
             name, lines_in_words(draft),
             findings->skipped_stores.count > 1 ? "none of those runs" : "that does not run");
    draft->worded.states_rule = true;
    draft->worded.diagnosis =
        (Diagnosis){.headline = "No branch that sets a variable runs.", .key = "no-branch-runs"};
}

/* Writes the most that is known, and returns its kind, or NULL. */
static const char *add_findings(HintDraft *draft) {
    const Findings *findings = draft->findings;
    const Syntax *loop = findings->endless_loop;
    if (findings->repair.count > 0) {
        const char *kind = add_repair(draft);
        if (loop != NULL && !is_same_place(place_of(loop), draft->worded.places.items[0])) {
            text_add(&draft->text, " The loop that does not end is on line %d.", node_line(loop));
        }
        return kind;
    }
    if (findings->skipped_stores.count > 0) {
        add_skipped_stores(draft);
        return "no-branch-runs";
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
        const char *name = findings->first_value->subject;
        text_add(&draft->text,
                 "Work out where %s, from %s, should get its value. On this case it is used "
                 "before it has one, and a local variable does not start at 0.",
                 name, line_name(draft, findings->first_value->place));
        add_place(draft, findings->first_value->place, findings->first_value->piece);
        draft->worded.states_rule = true;
        draft->worded.diagnosis = diagnosis_of(findings->first_value);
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
    for (size_t i = 0; i < MIN(worded->places.count, MOST_LINES_QUOTED); i++) {
        feedback_quote(feedback, worded->places.items[i], 0);
    }
}

void feedback_say_last_return(Feedback *feedback) {
    const Syntax *last = feedback->evidence->findings.last_return;
    if (last == NULL || feedback->evidence->differs_alone) {
        return;
    }
    feedback_begin_block(feedback);
    feedback_say(feedback, "On this %s, your function returns at line %d. Should it get there?",
                 feedback->result.board != NULL ? "board" : "call", node_line(last));
    feedback_quote(feedback, place_of(last), 0);
}
