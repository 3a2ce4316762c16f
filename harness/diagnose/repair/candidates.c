/* Describes the place of an error, and asks each edit in turn for the changes that are worth
 * compiling there. It also answers the finders' questions about lines. */
#include "diagnose/repair/internal.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MATCHES = 3, MOST_FINDS = 6 }; /* of one edit */
enum { NEAR_TOKENS = 80 };                 /* the most on each side of the error */
enum { TAB_WIDTH = 4 };

const RepairEdits *const EDIT_TABLES[] = {&CHARACTER_EDITS,
                                          &FOREIGN_EDITS,
                                          &GRAMMAR_EDITS,
                                          &NAME_EDITS,
                                          &BRACE_EDITS,
                                          &PUNCTUATION_EDITS,
                                          NULL};

bool matches_at(const Outline *outline, size_t index, const char *pattern) {
    Match match;
    return pattern_match(outline, index, pattern, &match);
}

bool starts_its_line(const Outline *outline, size_t index) {
    return index == 0 || outline->tokens[index - 1].line < outline->tokens[index].line;
}

bool ends_its_line(const Outline *outline, size_t index) {
    return index + 1 >= outline->token_count || starts_its_line(outline, index + 1);
}

size_t line_start(const Outline *outline, size_t offset) {
    return offset + 1 - (size_t)outline_column(outline, offset);
}

size_t line_end(const Outline *outline, size_t offset) {
    return offset + strcspn(outline->text + offset, "\n");
}

int indentation_at(const Outline *outline, size_t index) {
    int width = 0;
    const char *at = outline->text + line_start(outline, outline->tokens[index].at);
    for (; *at == ' ' || *at == '\t'; at++) {
        width += *at == '\t' ? TAB_WIDTH : 1;
    }
    return width;
}

const char *line_number_of(const Outline *outline, size_t index) {
    return format("%d", outline->tokens[index].line);
}

/* Goes back to the start of the line before the error's, and on to the start of a statement. */
static size_t first_near(const ErrorSite *site) {
    const Outline *outline = site->outline;
    size_t first = outline_token_from(outline, line_start(outline, site->offset));
    if (site->token > NEAR_TOKENS && first < site->token - NEAR_TOKENS) {
        return site->token - NEAR_TOKENS;
    }
    while (first > site->region.first && site->token - first < NEAR_TOKENS) {
        first--;
        if (starts_its_line(outline, first) && outline_token_is_any(outline, first - 1, "; { }")) {
            break;
        }
    }
    return first;
}

/* Most messages quote the name first. */
static size_t quoted_token(const ErrorSite *site) {
    const char *marker = strstr(site->error->message, "member named ");
    if (marker == NULL) {
        marker = strstr(site->error->message, "refer to type ");
    }
    const char *name = quoted_in(marker ? marker : site->error->message, 0);
    for (size_t i = site->token; name != NULL && i < site->near.end; i++) {
        if (outline_token_is(site->outline, i, name)) {
            return i;
        }
    }
    return site->outline->token_count;
}

ErrorSite error_site_of(const Build *build, const Outline *outline, const Diagnostic *error,
                        size_t region_start) {
    ErrorSite site = {build, outline, error,
                      .offset = outline_offset(outline, error->place.line, error->column)};
    site.token = outline_token_from(outline, site.offset);
    site.region = (TokenRange){outline_token_from(outline, region_start), outline->token_count};
    site.function = outline_around(outline, site.offset);
    if (site.function == NULL && site.region.first < site.region.end) {
        site.function = outline_around(outline, outline->tokens[site.region.first].at);
    }
    site.near.first = first_near(&site);
    if (site.function != NULL) { /* the head is sound if the compiler got into the body */
        site.body = outline_token_from(outline, site.function->head_end);
        if (site.token > site.body && site.near.first < site.body &&
            outline_token_is(outline, site.body, "{")) {
            site.near.first = site.body;
        }
    }
    site.near.end = outline_token_from(outline, line_end(outline, site.offset));
    if (site.near.end > site.token + NEAR_TOKENS) {
        site.near.end = site.token + NEAR_TOKENS;
    }
    site.unclosed_braces =
        count_tokens(outline, site.region, "{") - count_tokens(outline, site.region, "}");
    site.name_token = quoted_token(&site);
    site.name = outline_token_text(outline, site.name_token);
    return site;
}

RepairCandidate *propose(ErrorSite *site, size_t start, size_t end, const char *replacement) {
    LIST_ADD(site->candidates, (RepairCandidate){start, end, replacement, .mark = start,
                                                 .edit = site->edit, .words = site->edit->words});
    return &site->candidates.items[site->candidates.count - 1];
}

RepairCandidate *propose_for_token(ErrorSite *site, size_t index, const char *replacement) {
    const Token *token = &site->outline->tokens[index];
    return propose(site, token->at, token->at + token->size, replacement);
}

RepairCandidate *propose_after_token(ErrorSite *site, size_t index, const char *addition) {
    size_t end = outline_token_end(site->outline, index);
    return propose(site, end, end, addition);
}

static const char *with_text_for(const char *template, const char *name, const char *text) {
    Text filled = {0};
    const char *rest = template;
    for (const char *found = strstr(rest, name); found; found = strstr(rest, name)) {
        text_add(&filled, "%.*s%s", (int)(found - rest), rest, text);
        rest = found + strlen(name);
    }
    text_add(&filled, "%s", rest);
    return filled.bytes;
}

static const char *filled_in(const ErrorSite *site, const Match *match, const char *template) {
    const char *type = "int";
    if (site->function != NULL) {
        type = outline_words(site->outline, site->function->start, site->function->name_at);
    }
    if (starts_with(type, "static ")) {
        type += strlen("static ");
    }
    return pattern_fill(site->outline, match, with_text_for(template, "{result}", type));
}

/* The student is pointed to the first character that the change alters, or to the start of the word
 * or literal that holds it. */
static size_t first_changed_byte(const Outline *outline, const RepairCandidate *change) {
    size_t at = change->start;
    while (at < change->end && change->replacement[at - change->start] != '\0' &&
           outline->text[at] == change->replacement[at - change->start]) {
        at++;
    }
    const Token *token = &outline->tokens[outline_token_from(outline, at)];
    if (at == change->end || (token->kind == TOKEN_SIGN && token->at < at)) {
        return at;
    }
    return token->at;
}

static size_t distance_to(TokenRange range, size_t token) {
    if (token < range.first) {
        return range.first - token;
    }
    return token < range.end ? 0 : token - range.end + 1;
}

static int nearest_first(const void *first, const void *second, void *token) {
    const Match *a = first;
    const Match *b = second;
    size_t distance_a = distance_to(a->whole, *(size_t *)token);
    size_t distance_b = distance_to(b->whole, *(size_t *)token);
    if (distance_a != distance_b) {
        return distance_a < distance_b ? -1 : 1;
    }
    return a->whole.first < b->whole.first ? -1 : 1;
}

/* The finder of every edit that has a pattern. */
static void find_matches(ErrorSite *site) {
    const Outline *outline = site->outline;
    const RepairEdit *edit = site->edit;
    LIST(Match) matches = {0};
    size_t first = edit->looks_far_back ? site->region.first : site->near.first;
    for (size_t i = first; i < site->near.end; i++) {
        Match match;
        if (pattern_match(outline, i, edit->pattern, &match)) {
            LIST_ADD(matches, match);
        }
    }
    if (matches.count > 1) {
        qsort_r(matches.items, matches.count, sizeof(Match), nearest_first, &site->token);
    }
    for (size_t i = 0; i < matches.count && i < MOST_MATCHES; i++) {
        const Match *match = &matches.items[i];
        RepairCandidate *change =
            propose_for_token(site, match->whole.first, filled_in(site, match, edit->replacement));
        change->end = outline_token_end(outline, match->whole.end - 1);
        change->mark = first_changed_byte(outline, change);
        change->words = filled_in(site, match, edit->words);
    }
}

RepairCandidates repair_candidates(ErrorSite *site) {
    for (size_t t = 0; EDIT_TABLES[t] != NULL; t++) {
        FOR_EACH (const RepairEdit *edit, *EDIT_TABLES[t]) {
            size_t limit = site->candidates.count + MOST_FINDS;
            void (*find)(ErrorSite *) = edit->find ? edit->find : find_matches;
            site->edit = edit;
            if (edit->when == NULL || says_any(site->error, edit->when)) {
                find(site);
            }
            if (site->candidates.count > limit) {
                site->candidates.count = limit;
            }
        }
    }
    FOR_EACH (RepairCandidate *change, site->candidates) {
        for (size_t v = 0; v < COUNT_OF(change->values) && change->values[v]; v++) {
            change->words = with_text_for(change->words, format("$%zu", v + 1), change->values[v]);
        }
        change->words = printable_line(change->words);
    }
    return site->candidates;
}

Text repaired_text(const Outline *outline, const RepairCandidate *candidate) {
    long lost_lines = 0;
    for (size_t at = candidate->start; at < candidate->end; at++) {
        lost_lines += outline->text[at] == '\n';
    }
    for (const char *at = candidate->replacement; *at != '\0'; at++) {
        lost_lines -= *at == '\n';
    }
    Text text = {0};
    text_add_bytes(&text, outline->text, candidate->start);
    text_add(&text, "%s", candidate->replacement);
    for (; lost_lines > 0; lost_lines--) {
        text_add(&text, "\n");
    }
    text_add_bytes(&text, outline->text + candidate->end, outline->size - candidate->end);
    return text;
}
