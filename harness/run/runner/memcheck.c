#include "run/runner/memcheck.h"

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *library;
    uint64_t load_address;
    RuntimeError *error;
    XML_Parser parser;
    bool in_error;
    bool is_whole;    /* the first error has been read to its end */
    int stacks;       /* seen in this error: the first is where, the second is the origin */
    size_t depth;     /* of the student's frames in this stack */
    uint64_t address; /* of this frame */
    Text element;     /* the text of the current element */
    Text raw;
} Reader;

/* ERROR_NONE for a kind that is not known here, and so cannot be explained or charged. */
static RuntimeErrorKind kind_of(const char *kind) {
    if (starts_with(kind, "Leak")) {
        return ERROR_LEAK;
    }
    if (starts_with(kind, "Uninit") || equal(kind, "SyscallParam")) {
        return ERROR_UNINITIALISED;
    }
    if (ends_with(kind, "Free")) {
        return ERROR_BAD_FREE;
    }
    if (equal(kind, "Overlap")) {
        return ERROR_OVERLAP;
    }
    bool is_bad_address =
        equal(kind, "InvalidRead") || equal(kind, "InvalidWrite") || equal(kind, "InvalidJump");
    return is_bad_address ? ERROR_OUT_OF_BOUNDS : ERROR_NONE;
}

static void read_remark(RuntimeError *error, const char *remark) {
    error->origin_is_heap |= strstr(remark, "heap allocation") || strstr(remark, "a block of size");
    error->origin_is_out_buffer |= strstr(remark, "created by a client request") != NULL;
    if (error->kind != ERROR_OUT_OF_BOUNDS) {
        return;
    }
    if (strstr(remark, "inside a block of size") && ends_with(remark, "free'd")) {
        error->kind = ERROR_USE_AFTER_FREE;
    } else if (strstr(remark, "is not stack'd")) {
        error->kind = ERROR_WILD_POINTER;
    }
}

static void read_frame_part(Reader *reader, const char *name, const char *text) {
    if (equal(name, "ip")) {
        reader->address = strtoull(text, NULL, 16);
        text_add(&reader->raw, "\n   at %s", text);
    } else if (equal(name, "obj") && ends_with(text, reader->library) && reader->stacks <= 2 &&
               reader->depth < TRACE_DEPTH) {
        Trace *trace = reader->stacks == 1 ? &reader->error->at : &reader->error->origin;
        trace->offsets[reader->depth++] = (uint32_t)(reader->address - reader->load_address);
    } else if (equal(name, "fn") || equal(name, "file") || equal(name, "line")) {
        text_add(&reader->raw, "%c%s", equal(name, "line") ? ':' : ' ', text);
    }
}

static void on_start(void *context, const char *name, const char **attributes) {
    Reader *reader = context;
    (void)attributes;
    reader->element = (Text){0};
    reader->in_error |= equal(name, "error");
    if (reader->in_error && equal(name, "stack")) {
        reader->stacks++;
        reader->depth = 0;
    }
}

static void on_text(void *context, const char *text, int size) {
    text_add_bytes(&((Reader *)context)->element, text, (size_t)size);
}

static void on_end(void *context, const char *name) {
    Reader *reader = context;
    const char *text = text_string(&reader->element);
    if (!reader->in_error) {
        return;
    }
    if (equal(name, "error")) {
        reader->is_whole = true;
        XML_StopParser(reader->parser, XML_FALSE);
    } else if (equal(name, "kind")) {
        reader->error->kind = (int32_t)kind_of(text);
        reader->error->is_write = equal(text, "InvalidWrite");
    } else if (equal(name, "what") || equal(name, "auxwhat") || equal(name, "text")) {
        text_add(&reader->raw, "%s%s", reader->raw.size ? "\n" : "", text);
        read_remark(reader->error, text);
    } else {
        read_frame_part(reader, name, text);
    }
}

bool memcheck_read(const Text *xml, const char *library, uint64_t load_address,
                   RuntimeError *error) {
    *error = (RuntimeError){0};
    Reader reader = {library, load_address, error, .parser = XML_ParserCreate("ISO-8859-1")};
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_Parse(reader.parser, xml->bytes, (int)xml->size, XML_TRUE);
    XML_ParserFree(reader.parser);
    snprintf(error->raw, sizeof error->raw, "%s", text_string(&reader.raw));
    return reader.is_whole && error->kind != ERROR_NONE;
}
