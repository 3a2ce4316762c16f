/* Sees what a call does besides giving its answers: printing, reading standard input, changing
 * files and changing the header's variables. A lab must not give full marks to code that leaves
 * those out. Standard input and output are files in memory, whose offsets show what was read and
 * written. That sees read and write as well as scanf and printf.
 *
 * It also sees which lines of the reference run. The compiler puts a call of a hook at the start of
 * each block of code. The object's relocations list those calls, and the hook notes those made. */
#include "author/record/internal.h"

#include "submission/submission.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_WATCHED_VARIABLES = 64, ROOM = MOST_VALUE_BYTES + 2 * BUFSIZ };

static int terminal;
static bool has_begun_surroundings;

/* What Effects point to. A run is a fork, so they are shared. */
static char *printed_room;
static uint8_t *files_room;
static char *missing_room;

typedef struct {
    const void *address;
    void *before;
    size_t size;
} WatchedVariable;

static LIST(WatchedVariable) variables;

static struct {
    uintptr_t start; /* of the library */
    size_t size;
    bool *is_reached; /* for each address in it */
    bool is_on; /* only during a recorded call: calls.c may use the reference to build its inputs */
} coverage;

void *shared_memory(size_t size) {
    void *memory =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) {
        out_of_memory();
    }
    return memory;
}

void effects_move_to(uintptr_t load_address) {
    coverage.start = load_address;
}

void effects_start(const char *library, uintptr_t load_address) {
    coverage.start = load_address;
    coverage.size = read_or_fault(library).size;
    coverage.is_reached = shared_memory(coverage.size);

    fflush(stdout);
    terminal = dup(STDOUT_FILENO);
    printed_room = shared_memory(ROOM);
    files_room = shared_memory(room_for_changed_files(MOST_VALUE_BYTES));
    missing_room = shared_memory(LONGEST_FILE_NAME + 1);
    /* A file that cannot grow, so that a loop which prints for ever fills no memory. */
    int printed = memfd_create("printed", MFD_ALLOW_SEALING);
    if (terminal < 0 || ftruncate(printed, ROOM) != 0 ||
        fcntl(printed, F_ADD_SEALS, F_SEAL_GROW) != 0) {
        fault("cannot redirect the reference's output: %s", strerror(errno));
    }
    dup2(printed, STDOUT_FILENO);
    dup2(memory_file("\n", 1), STDIN_FILENO);
    lseek(STDIN_FILENO, 0, SEEK_SET);
}

void effects_stop(void) {
    fflush(stdout);
    clearerr(stdout);
    dup2(terminal, STDOUT_FILENO);
}

static bool is_in_a_header(const Lab *lab, const char *name) {
    Strings paths = paths_in(lab->stubs, files_under(lab->stubs));
    FOR_EACH (const char *path, paths) {
        if (ends_with(path, ".h") && outline_mentions(outline_of_file(path), name)) {
            return true;
        }
    }
    return false;
}

Strings watch_header_variables(const Lab *lab, void *library) {
    Program program = program_of(work_file(lab, "reference.o"));
    Strings names = {0};
    FOR_EACH (const Node *node, program.nodes) {
        if (node->kind != NODE_DATA || !node->is_global || !is_in_a_header(lab, node->name)) {
            continue;
        }
        if (names.count == MOST_WATCHED_VARIABLES) {
            give_up("%s: its headers declare more than the limit of %d variables.", lab->reference,
                    MOST_WATCHED_VARIABLES);
        }
        WatchedVariable variable = {dlsym(library, node->name), allocate(node->size), node->size};
        LIST_ADD(variables, variable);
        strings_add(&names, node->name);
    }
    return names;
}

void effects_before_call(const CallSpec *call, Surroundings surroundings) {
    fflush(stdout);
    clearerr(stdout);
    lseek(STDOUT_FILENO, 0, SEEK_SET);
    has_begun_surroundings = has_surroundings(call);
    if (has_begun_surroundings) {
        surroundings_begin(surroundings);
    }
    FOR_EACH (const WatchedVariable *variable, variables) {
        memcpy(variable->before, variable->address, variable->size);
    }
    coverage.is_on = true;
}

static Value printed_text(void) {
    char *text = printed_room;
    bool was_full = fflush(stdout) != 0 || ferror(stdout);
    off_t size = was_full ? ROOM : lseek(STDOUT_FILENO, 0, SEEK_CUR);
    if (size < 0 || (size > 0 && pread(STDOUT_FILENO, text, (size_t)size, 0) != size)) {
        fault("cannot read the reference's output: %s", strerror(errno));
    }
    return (Value){text, (size_t)size};
}

Effects effects_after_call(void) {
    coverage.is_on = false;
    Effects effects = {.read_input = lseek(STDIN_FILENO, 0, SEEK_CUR) != 0};
    if (has_begun_surroundings) {
        surroundings_end();
        uint8_t *end = surroundings_changed_files(files_room, MOST_VALUE_BYTES);
        effects.files = (Value){files_room, (size_t)(end - files_room)};
    }
    if (has_begun_surroundings && surroundings_missing_file() != NULL) {
        snprintf(missing_room, LONGEST_FILE_NAME + 1, "%s", surroundings_missing_file());
        effects.missing_file = missing_room;
    }
    effects.printed = printed_text();
    for (size_t i = 0; i < variables.count; i++) {
        const WatchedVariable *variable = &variables.items[i];
        if (memcmp(variable->before, variable->address, variable->size) != 0) {
            effects.changed_variables |= UINT64_C(1) << i;
        }
    }
    return effects;
}

enum { MOST_LINES_NAMED = 20 };

void __sanitizer_cov_trace_pc(void) {
    uintptr_t address = (uintptr_t)__builtin_return_address(0) - 1 - coverage.start;
    if (coverage.is_on && address < coverage.size) {
        coverage.is_reached[address] = true;
    }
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

static const char *key_of(Place place) {
    return format("%s:%d", place.file != NULL ? place.file->name : "", place.line);
}

static const char *note_on(const Lab *lab, const SourceFile *file, const Map *with_block,
                           const Map *reached) {
    const Outline *outline = &file->outline;
    Strings missed = {0};
    int last_line = 0;
    for (size_t i = 0; i < outline->token_count; i++) {
        int line = outline->tokens[i].line;
        const char *key = key_of((Place){file, line});
        if (line != last_line && map_has(with_block, key) && !map_has(reached, key) &&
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
    SourceFiles files = submission_read(lab->reference).files;
    DebugInfo debug = debug_read(library, files);
    Program program = program_of(work_file(lab, COVERED_OBJECT));
    Map with_block = {0};
    FOR_EACH (const Node *node, program.nodes) {
        for (size_t i = 0; i < node->references.count; i++) {
            if (starts_own_block(&program, node, i)) {
                Place place = debug_reference_place(&debug, node, &node->references.items[i]);
                map_add(&with_block, key_of(place));
            }
        }
    }
    Map reached = {0};
    for (size_t address = 0; address < coverage.size; address++) {
        if (coverage.is_reached[address]) {
            map_add(&reached, key_of(debug_place(&debug, address)));
        }
    }
    Text notes = {0};
    FOR_EACH (const SourceFile *file, files) {
        text_add(&notes, "%s", note_on(lab, file, &with_block, &reached));
    }
    return text_string(&notes);
}
