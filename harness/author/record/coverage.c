/* The compiler puts a call of a hook at the start of each block of code. The object's relocations
 * list those calls, and the hook notes the ones that are made. */
#include "author/record/coverage.h"

#include "base/base.h"
#include "binary/binary.h"
#include "submission/submission.h"

#include <string.h>

enum { MOST_LINES_NAMED = 20 };

typedef enum { LINE_HAS_NO_BLOCK, LINE_IS_MISSED, LINE_IS_REACHED } LineState;

static uintptr_t start;
static size_t size;
static bool *is_reached; /* for each address in the library */
static bool is_counting;

void __sanitizer_cov_trace_pc(void) {
    uintptr_t address = (uintptr_t)__builtin_return_address(0) - 1 - start;
    if (is_counting && address < size) {
        is_reached[address] = true;
    }
}

void coverage_start(const char *library, uintptr_t load_address) {
    start = load_address;
    size = read_or_fault(library).size;
    is_reached = allocate(size);
}

void coverage_switch(bool is_on) {
    is_counting = is_on;
}

/* A block that only reports an error for the sanitizers is none of the reference's. */
static bool starts_own_block(const Program *program, const Node *node, size_t index) {
    if (!equal(program->nodes.items[node->references.items[index].node].name,
               "__sanitizer_cov_trace_pc")) {
        return false;
    }
    for (size_t next = index + 1; next < node->references.count; next++) {
        const Node *target = &program->nodes.items[node->references.items[next].node];
        if (target->kind == NODE_OUTSIDE) {
            return !starts_with(target->name, "__ubsan");
        }
    }
    return true;
}

static void set_state(LineState *const *lines, const Submission *files, Place place,
                      LineState state) {
    if (place.file != NULL && (size_t)place.line <= place.file->outline.size) {
        lines[place.file - files->files.items][place.line] = state;
    }
}

static const char *note_on(const Lab *lab, const SourceFile *file, const LineState *lines) {
    const Outline *outline = &file->outline;
    Strings missed = {0};
    int last_line = 0;
    for (size_t i = 0; i < outline->token_count; i++) {
        int line = outline->tokens[i].line;
        if (line != last_line && lines[line] == LINE_IS_MISSED &&
            !outline_token_is_any(outline, i, "{ }")) {
            strings_add(&missed, format("%d", line));
            last_line = line;
        }
    }
    if (missed.count == 0) {
        return "";
    }
    if (missed.count > MOST_LINES_NAMED) {
        missed.items[MOST_LINES_NAMED - 1] =
            format("%zu more", missed.count - MOST_LINES_NAMED + 1);
        missed.count = MOST_LINES_NAMED;
    }
    return format("Note: no case reaches line%s %s of %s/%s, so that part is untested.\n",
                  missed.count > 1 ? "s" : "", strings_in_words(&missed), lab->reference,
                  file->name);
}

const char *coverage_notes(const Lab *lab, const char *library) {
    Submission files = submission_read(lab->reference);
    LineState **lines = allocate(files.files.count * sizeof(LineState *));
    for (size_t i = 0; i < files.files.count; i++) {
        lines[i] = allocate((files.files.items[i].outline.size + 2) * sizeof(LineState));
    }
    DebugInfo debug = debug_open(library, &files);
    Program program = {0};
    program_add(&program, work_file(lab, COVERED_OBJECT));
    FOR_EACH (const Node *node, program.nodes) {
        for (size_t i = 0; i < node->references.count; i++) {
            if (starts_own_block(&program, node, i)) {
                Place place = debug_reference_place(&debug, node, &node->references.items[i]);
                set_state(lines, &files, place, LINE_IS_MISSED);
            }
        }
    }
    for (size_t address = 0; address < size; address++) {
        if (is_reached[address]) {
            set_state(lines, &files, debug_place(&debug, address), LINE_IS_REACHED);
        }
    }
    debug_close(&debug);

    Text notes = {0};
    for (size_t i = 0; i < files.files.count; i++) {
        text_add(&notes, "%s", note_on(lab, &files.files.items[i], lines[i]));
    }
    return text_string(&notes);
}
