#include "diagnose/repair/site.h"

#include <string.h>

enum { NEAR_TOKENS = 80 }; /* the most on each side of the error */
enum { TAB_WIDTH = 4 };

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

size_t count_tokens(const Outline *outline, TokenRange range, const char *text) {
    size_t count = 0;
    for (size_t i = range.first; i < range.end; i++) {
        count += outline_token_is(outline, i, text);
    }
    return count;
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
        size_t brace = outline_token_from(outline, site.function->head_end);
        if (site.token > brace && site.near.first < brace &&
            outline_token_is(outline, brace, "{")) {
            site.near.first = brace;
        }
    }
    site.near.end = outline_token_from(outline, line_end(outline, site.offset));
    if (site.near.end > site.token + NEAR_TOKENS) {
        site.near.end = site.token + NEAR_TOKENS;
    }
    return site;
}

TextChange *propose(TextChanges *changes, size_t start, size_t end, const char *replacement) {
    LIST_ADD(*changes, (TextChange){start, end, replacement, .mark = start});
    return &changes->items[changes->count - 1];
}

TextChange *propose_for_token(TextChanges *changes, const ErrorSite *site, size_t index,
                              const char *replacement) {
    const Outline *outline = site->outline;
    return propose(changes, outline->tokens[index].at, outline_token_end(outline, index),
                   replacement);
}

TextChange *propose_after_token(TextChanges *changes, const ErrorSite *site, size_t index,
                                const char *addition) {
    size_t end = outline_token_end(site->outline, index);
    return propose(changes, end, end, addition);
}
