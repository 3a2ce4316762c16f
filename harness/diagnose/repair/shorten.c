#include "diagnose/repair/shorten.h"

#include "diagnose/repair/site.h"

/* The text up to `end`, with an #endif for each conditional that is open there. */
static Text cut_off(const Outline *outline, size_t end) {
    int open_conditionals = 0;
    for (size_t i = 0; i < outline->token_count && outline->tokens[i].at < end; i++) {
        const char *text = outline->tokens[i].text;
        if (outline->tokens[i].kind == TOKEN_DIRECTIVE) {
            open_conditionals += starts_with(text, "#if") - starts_with(text, "#endif");
        }
    }
    Text text = {0};
    text_add_bytes(&text, outline->text, end);
    for (int i = 0; i < open_conditionals; i++) {
        text_add(&text, "\n#endif");
    }
    text_add(&text, "\n");
    return text;
}

/* The start of the first function that begins after the offset, or the end of the text. */
static size_t next_function_start(const Outline *outline, size_t offset) {
    for (size_t i = 0; i < outline->definitions.count; i++) {
        if (outline->definitions.items[i].start > offset) {
            return outline->definitions.items[i].start;
        }
    }
    return outline->size;
}

/* The text that ends with the function at that line. One that is unclosed keeps what follows it,
 * since a comment there may have swallowed its end. */
Text text_through_function(const Outline *outline, int line, size_t *start) {
    FOR_EACH (const Definition *function, outline->definitions) {
        if (function->line == line) {
            *start = function->start;
            return cut_off(outline, function->is_unclosed
                                        ? next_function_start(outline, function->start)
                                        : line_end(outline, function->end));
        }
    }
    return (Text){0};
}

/* The text that ends before the next function. If the error showed in a function's head, that head
 * is kept as a declaration. */
Text text_through_declarations(const Outline *outline, size_t offset, size_t *start) {
    *start = 0;
    for (size_t i = 0;
         i < outline->definitions.count && outline->definitions.items[i].end <= offset; i++) {
        *start = outline->definitions.items[i].end;
    }
    const Definition *next = outline_around(outline, offset);
    if (next == NULL) {
        return cut_off(outline, next_function_start(outline, offset));
    }
    Text text = {0};
    text_add_bytes(&text, outline->text, next->head_end);
    text_add(&text, ";");
    Outline declared = outline_of(text.bytes, text.size);
    return cut_off(&declared, declared.size);
}

Text text_before_functions(const Outline *outline) {
    return cut_off(outline, next_function_start(outline, 0));
}
