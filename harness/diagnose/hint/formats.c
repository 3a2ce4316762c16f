/* The text of a literal, and the conversions in it if it is the format of a printf or a scanf. */
#include "diagnose/hint/internal.h"

#include <string.h>

const char SCANNERS[] = "scanf fscanf sscanf";

bool is_format(const Syntax *node) {
    const Syntax *call = node->parent;
    size_t position = 0;
    if (is_call_to(call, "printf scanf")) {
        position = 1;
    } else if (is_call_to(call, "fprintf sprintf fscanf sscanf")) {
        position = 2;
    } else if (is_call_to(call, "snprintf")) {
        position = 3;
    }
    return is_kind(node, SYNTAX_STRING) && position > 0 && argument_of(call, position) == node;
}

char letter_of(const char *conversion) {
    return conversion[strlen(conversion) - 1];
}

/* NULL if it has a rare escape, or is no literal. */
static const char *characters_of(const Syntax *literal) {
    static const char WRITTEN[] = "ntr\\\"'";
    static const char MEANT[] = "\n\t\r\\\"'";
    if (!is_kind(literal, SYNTAX_STRING) && !is_kind(literal, SYNTAX_CHARACTER)) {
        return NULL;
    }
    Text text = {0};
    for (size_t i = literal->first; i < literal->end; i++) {
        const char *token = literal->code->tokens[i].text;
        for (const char *at = token + 1; at[0] != '\0' && at[1] != '\0'; at++) {
            const char *escape = *at == '\\' ? strchr(WRITTEN, *++at) : NULL;
            if (at[-1] == '\\' && escape == NULL && at[-2] != '\\') {
                return NULL;
            }
            text_add_bytes(&text, escape != NULL ? &MEANT[escape - WRITTEN] : at, 1);
        }
    }
    return text_string(&text);
}

Format format_of(const Syntax *literal) {
    const char *text = characters_of(literal);
    Format form = {0};
    Text piece = {0};
    for (const char *at = text; text != NULL && *at != '\0'; at++) {
        if (*at != '%' || !is_format(literal) || at[1] == '\0' || *++at == '%') {
            text_add_bytes(&piece, at, 1);
            continue;
        }
        const char *letter = at + strspn(at, "-+ #*.0123456789hlLzjt");
        letter += *letter == '[' ? strcspn(letter, "]") : 0;
        if (*letter == '\0') {
            return (Format){0};
        }
        strings_add(&form.pieces, text_string(&piece));
        strings_add(&form.conversions, copy_of(at - 1, (size_t)(letter - at) + 2));
        piece = (Text){0};
        at = letter;
    }
    if (text != NULL) {
        strings_add(&form.pieces, text_string(&piece));
    }
    return form;
}

/* In octal, since an escape in hexadecimal would take in a letter that follows it. */
static void add_escaped(Text *text, unsigned char byte) {
    if (byte == '\n') {
        text_add(text, "\\n");
    } else if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\') {
        text_add(text, "\\%03o", byte);
    } else {
        text_add_bytes(text, &byte, 1);
    }
}

const char *format_literal(const Format *form, bool is_for_printf) {
    Text text = {0};
    for (size_t i = 0; i < form->pieces.count; i++) {
        const char *conversion = i > 0 ? form->conversions.items[i - 1] : "";
        for (const char *at = conversion; *at != '\0'; at++) {
            add_escaped(&text, (unsigned char)*at);
        }
        for (const char *at = form->pieces.items[i]; *at != '\0'; at++) {
            text_add(&text, "%s", *at == '%' && is_for_printf ? "%" : "");
            add_escaped(&text, (unsigned char)*at);
        }
    }
    return format("\"%s\"", text_string(&text));
}
