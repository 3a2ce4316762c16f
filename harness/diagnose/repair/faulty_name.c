#include "diagnose/repair/faulty_name.h"

#include <string.h>

/* Most messages quote the name first. */
size_t faulty_name(const ErrorSite *site) {
    const Outline *outline = site->outline;
    const char *marker = strstr(site->error->message, "member named ");
    if (marker == NULL) {
        marker = strstr(site->error->message, "refer to type ");
    }
    const char *name = quoted_in(marker ? marker : site->error->message, 0);
    for (size_t i = site->token; name != NULL && i < site->near.end; i++) {
        if (outline_token_is(outline, i, name)) {
            return i;
        }
    }
    return outline->token_count;
}

const char *faulty_text(const ErrorSite *site) {
    size_t index = faulty_name(site);
    return index < site->outline->token_count ? outline_token_text(site->outline, index) : "";
}

TextChange *propose_renaming(TextChanges *changes, const ErrorSite *site, TokenRange range,
                             const char *name, const char *new_name) {
    const Outline *outline = site->outline;
    size_t start = outline->tokens[range.first].at;
    size_t copied = start;
    Text text = {0};
    for (size_t i = range.first; i < range.end; i++) {
        if (outline_token_is(outline, i, name)) {
            text_add_bytes(&text, outline->text + copied, outline->tokens[i].at - copied);
            text_add(&text, "%s", new_name);
            copied = outline_token_end(outline, i);
        }
    }
    return propose(changes, start, copied, text_string(&text));
}

/* Whether the token is a name that its statement declares. It goes by the type before it. */
static bool is_declaration(const Outline *outline, size_t index) {
    size_t before = index - 1;
    while (outline_token_is(outline, before, "*")) {
        before--;
    }
    Match match;
    if (pattern_match(outline, before, "$type", &match)) {
        return true;
    }
    return pattern_match(outline, before, "$start $name", &match) &&
           outline_token_starts_with(outline, index + 1, "=;,[");
}

size_t declaration_in(const Outline *outline, TokenRange range, const char *name) {
    for (size_t i = range.first; i < range.end; i++) {
        if (outline_token_is(outline, i, name) && is_declaration(outline, i)) {
            return i;
        }
    }
    return range.end;
}

bool is_in_body(const ErrorSite *site) {
    return site->function != NULL && site->offset > site->function->head_end &&
           faulty_name(site) < site->outline->token_count;
}

bool is_assigned_name(const Outline *outline, size_t index) {
    Match match;
    return pattern_match(outline, index, "$name =", &match);
}
