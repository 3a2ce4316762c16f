#include "diagnose/repair/candidates.h"

#include "diagnose/repair/tables.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MATCHES = 3, MOST_FINDS = 6 }; /* of one edit */

typedef LIST(RepairCandidate) RepairCandidates;

typedef struct {
    Match match;
    size_t distance; /* from the error, in tokens */
} NearMatch;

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

static const char *with_result_type(const ErrorSite *site, const char *template) {
    const char *type = "int";
    if (site->function != NULL) {
        type = outline_words(site->outline, site->function->start, site->function->name_at);
    }
    if (starts_with(type, "static ")) {
        type += strlen("static ");
    }
    return with_text_for(template, "{result}", type);
}

static size_t distance_to(TokenRange range, size_t token) {
    if (token < range.first) {
        return range.first - token;
    }
    return token < range.end ? 0 : token - range.end + 1;
}

static int nearest_first(const void *first, const void *second) {
    const NearMatch *a = first;
    const NearMatch *b = second;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return a->match.whole.first < b->match.whole.first ? -1 : 1;
}

/* The student is pointed to the first character that the change alters. */
static size_t first_changed_byte(const Outline *outline, const TextChange *change) {
    size_t same = 0;
    while (change->start + same < change->end && change->replacement[same] != '\0' &&
           outline->text[change->start + same] == change->replacement[same]) {
        same++;
    }
    size_t token = outline_token_from(outline, change->start + same);
    bool is_inside = token < outline->token_count && outline->tokens[token].at < change->end;
    if (!is_inside) {
        return change->start + same;
    }
    const Token *changed = &outline->tokens[token];
    bool is_within_sign = changed->kind == TOKEN_SIGN && changed->at < change->start + same;
    return is_within_sign ? change->start + same : changed->at;
}

static RepairCandidate candidate_from_match(const ErrorSite *site, const RepairEdit *edit,
                                            const Match *match) {
    const Outline *outline = site->outline;
    TextChange change = {
        .start = outline->tokens[match->whole.first].at,
        .end = outline_token_end(outline, match->whole.end - 1),
        .replacement = pattern_fill(outline, match, with_result_type(site, edit->replacement))};
    change.mark = first_changed_byte(outline, &change);
    const char *words = pattern_fill(outline, match, with_result_type(site, edit->words));
    return (RepairCandidate){edit, change, printable_line(words)};
}

static void add_matches(const ErrorSite *site, const RepairEdit *edit,
                        RepairCandidates *candidates) {
    LIST(NearMatch) matches = {0};
    size_t first = edit->looks_far_back ? site->region.first : site->near.first;
    for (size_t i = first; i < site->near.end; i++) {
        Match match;
        if (pattern_match(site->outline, i, edit->pattern, &match)) {
            LIST_ADD(matches, (NearMatch){match, distance_to(match.whole, site->token)});
        }
    }
    if (matches.count > 1) {
        qsort(matches.items, matches.count, sizeof *matches.items, nearest_first);
    }
    for (size_t i = 0; i < matches.count && i < MOST_MATCHES; i++) {
        LIST_ADD(*candidates, candidate_from_match(site, edit, &matches.items[i].match));
    }
}

static void add_finds(const ErrorSite *site, const RepairEdit *edit, RepairCandidates *candidates) {
    TextChanges changes = {0};
    edit->find(site, &changes);
    for (size_t i = 0; i < changes.count && i < MOST_FINDS; i++) {
        const TextChange *change = &changes.items[i];
        const char *words = edit->words;
        for (size_t v = 0; v < COUNT_OF(change->values) && change->values[v]; v++) {
            words = with_text_for(words, format("$%zu", v + 1), change->values[v]);
        }
        LIST_ADD(*candidates, (RepairCandidate){edit, *change, printable_line(words)});
    }
}

RepairCandidate *repair_candidates(const ErrorSite *site, size_t *count) {
    RepairCandidates candidates = {0};
    for (size_t t = 0; EDIT_TABLES[t] != NULL; t++) {
        FOR_EACH (const RepairEdit *edit, *EDIT_TABLES[t]) {
            if (edit->when != NULL && !says_any(site->error, edit->when)) {
                continue;
            }
            if (edit->find != NULL) {
                add_finds(site, edit, &candidates);
            } else {
                add_matches(site, edit, &candidates);
            }
        }
    }
    *count = candidates.count;
    return candidates.items;
}

static size_t count_newlines(const char *text, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += text[i] == '\n';
    }
    return count;
}

Text repaired_text(const Outline *outline, const TextChange *change) {
    Text text = {0};
    text_add_bytes(&text, outline->text, change->start);
    text_add(&text, "%s", change->replacement);
    size_t removed = count_newlines(outline->text + change->start, change->end - change->start);
    size_t added = count_newlines(change->replacement, strlen(change->replacement));
    for (size_t i = added; i < removed; i++) {
        text_add(&text, "\n");
    }
    text_add_bytes(&text, outline->text + change->end, outline->size - change->end);
    return text;
}
