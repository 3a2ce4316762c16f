/* mkcases REFERENCE_FOLDER OLD_CASES NEW_CASES
 * Writes every assignment's tables from REFERENCE_FOLDER/NAME.so, says how they differ from the
 * old ones, and fails if a hand-written example disagrees with the reference. */
#include "base/files.h"
#include "contract/types.h"
#include "table/cases.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdalign.h>
#include <stdio.h>
#include <string.h>

static void *reference;

/* The reference's answer to one input, valid until the next call. */
static const void *answer_to(const Function *function, const uint8_t *input) {
    static alignas(max_align_t) uint8_t buffers[MAX_BUFFERS + 1][MAX_VALUE_SIZE];
    static Call call;
    Layout layout = layout_of(function);
    call = (Call){.function = (Symbol)dlsym(reference, function->name),
                  .number = (const int32_t *)input,
                  .result = buffers[MAX_BUFFERS]};
    if (call.function == NULL) {
        refuse("the reference does not define %s", function->name);
    }
    const void *answer =
        function->result && is_buffer(function->result) ? call.result : &call.whole;
    for (size_t i = 0, used = 0; i < layout.parameter_count; i++) {
        const Parameter *parameter = &function->parameters[i];
        if (is_buffer(parameter->type)) {
            void *buffer = call.buffer[used] = memset(buffers[used], JUNK, MAX_VALUE_SIZE);
            used++;
            memcpy(buffer, input + layout.parameters[i].input_at,
                   parameter->role == ROLE_OUTPUT ? 0 : parameter->type->size);
            answer = parameter == layout.graded_into ? buffer : answer;
        }
    }
    function->call(&call);
    return answer;
}

static const char *cell_for(const Function *function, const char *arguments, const Grid *grid) {
    if (function->boards == BOARDS_UNFINISHED && !grid_is_unfinished(grid)) {
        return ".";
    }
    if (function->property) {
        return "1";
    }
    Layout layout = layout_of(function);
    uint8_t *input = allocate(layout.input_size), read_back[MAX_VALUE_SIZE];
    const char *error = input_set_arguments(function, arguments, input);
    if (error) {
        refuse("%s", error);
    }
    input_set_board(function, &layout, grid, input);
    const void *answer = answer_to(function, input);
    const char *cell = layout.graded->write(answer);
    if (!layout.graded->read(cell, read_back) ||
        memcmp(read_back, answer, layout.graded_size) != 0) {
        refuse("the reference's %s gives %s, but a table can only hold %s", function->name,
               layout.graded->show(answer), layout.graded->notation);
    }
    return cell;
}

typedef struct {
    const Function *function;
    const char *arguments;
} Heading;

typedef struct {
    Heading *headings;
    size_t width;
    Text text;
} Sheet;

static void add_heading(Sheet *sheet, const Function *function, const char *arguments) {
    for (size_t i = 0; i < sheet->width; i++) {
        if (sheet->headings[i].function == function &&
            equal(sheet->headings[i].arguments, arguments)) {
            return;
        }
    }
    APPEND(sheet->headings, sheet->width, (Heading){function, arguments});
    text_add(&sheet->text, *arguments ? ",%s(%s)" : ",%s", function->name, arguments);
}

static void add_board_rows(Sheet *sheet, const Assignment *assignment, Table table) {
    for (int free_cells = CELL_COUNT; free_cells >= 0; free_cells--) {
        for (GridId id = 0; id < GRID_COUNT; id++) {
            Grid grid = grid_of(id);
            if (grid_count(&grid, NOBODY) != free_cells ||
                (table == TABLE_REACHABLE && !grid_is_reachable(&grid))) {
                continue;
            }
            MemoryMark *mark = memory_mark();
            text_add(&sheet->text, "\n%s", write_board(&grid, assignment->letters));
            for (const Heading *h = sheet->headings; h < sheet->headings + sheet->width; h++) {
                text_add(&sheet->text, ",%s", cell_for(h->function, h->arguments, &grid));
            }
            memory_release(mark);
        }
    }
}

static void add_repeat_rows(Sheet *sheet) {
    for (size_t i = 0; i < sheet->width; i++) {
        for (const Repeat *repeat = sheet->headings[i].function->repeats; repeat->board; repeat++) {
            if (equal(repeat->arguments, sheet->headings[i].arguments)) {
                text_add(&sheet->text, "\n%s", repeat->board);
                for (size_t column = 0; column < sheet->width; column++) {
                    text_add(&sheet->text, column == i ? ",%d" : ",.", repeat->times);
                }
            }
        }
    }
}

/* Has width 0 if the assignment has no use for that table. */
static Sheet make_sheet(const Assignment *assignment, Table table) {
    static const char *const NO_ARGUMENTS[] = {"", NULL};
    Sheet sheet = {0};
    text_add(&sheet.text, "# Written by make cases. A dot is no case.\nformat,%d\nboard",
             CASES_FORMAT);
    for (size_t i = 0; i < assignment->function_count; i++) {
        const Function *function = &assignment->functions[i];
        if (table_has(table, function) && table == TABLE_REPEATED) {
            for (const Repeat *repeat = function->repeats; repeat->board; repeat++) {
                add_heading(&sheet, function, repeat->arguments);
            }
        } else if (table_has(table, function)) {
            for (const char *const *arguments = function->arguments ? function->arguments
                                                                    : NO_ARGUMENTS;
                 *arguments; arguments++) {
                add_heading(&sheet, function, *arguments);
            }
        }
    }
    if (table == TABLE_REPEATED) {
        add_repeat_rows(&sheet);
    } else if (sheet.width > 0) {
        add_board_rows(&sheet, assignment, table);
    }
    text_add(&sheet.text, "\n");
    return sheet;
}

/* A sum over the cases of each board, which is the same in whatever order they come. */
static uint64_t *hash_by_board(const Function *function, const Cases *cases) {
    Layout layout = layout_of(function);
    uint64_t *sums = allocate((NO_GRID + 1) * sizeof *sums);
    for (size_t i = 0; i < cases->count; i++) {
        uint64_t hash =
            hash_bytes(HASH_START, cases->inputs + i * layout.input_size, layout.input_size);
        hash = hash_bytes(hash, cases->expected + i * layout.graded_size, layout.graded_size);
        sums[cases->boards[i]] += hash ^ hash >> 29;
    }
    return sums;
}

static void report_changes(const CaseSet *old, const CaseSet *new) {
    const Assignment *assignment = new->assignment;
    bool any = false;
    for (size_t i = 0; i < assignment->function_count; i++) {
        const Function *function = &assignment->functions[i];
        const uint64_t *before = hash_by_board(function, &old->cases[i]);
        const uint64_t *after = hash_by_board(function, &new->cases[i]);
        size_t changed = 0;
        for (size_t board = 0; board <= NO_GRID; board++) {
            changed += before[board] != after[board];
        }
        if (changed > 0) {
            printf("%s/%s: answers changed on %s board%s\n", assignment->name, function->name,
                   with_commas(changed), changed == 1 ? "" : "s");
            any = true;
        }
    }
    if (!any) {
        printf("%s: no answer changed\n", assignment->name);
    }
}

static bool examples_agree(const Assignment *assignment, const char *path) {
    CaseSet set = {.assignment = assignment};
    Text content = {0};
    const char *error = read_file(path, &content)
                            ? cases_add_examples(&set, decode_text(content.bytes, content.size))
                            : NULL;
    if (error) {
        refuse("%s:%s", path, error);
    }
    bool agree = true;
    for (size_t i = 0; i < set.example_count; i++) {
        const Example *example = &set.examples[i];
        const Function *function = &assignment->functions[example->function];
        const Cases *cases = &set.cases[example->function];
        if (function->property) {
            continue;
        }
        Layout layout = layout_of(function);
        const void *expected = cases->expected + example->index * layout.graded_size;
        const void *answer =
            answer_to(function, cases->inputs + example->index * layout.input_size);
        if (memcmp(answer, expected, layout.graded_size) != 0) {
            fprintf(stderr, "%s: \"%s\" expects %s from %s, but the reference gives %s\n", path,
                    example->name, layout.graded->show(expected), function->name,
                    layout.graded->show(answer));
            agree = false;
        }
    }
    return agree;
}

static void write_tables(const Assignment *assignment, const char *old_cases,
                         const char *new_cases) {
    CaseSet old = {.assignment = assignment}, new = {.assignment = assignment};
    for (Table table = 0; table < TABLE_COUNT; table++) {
        Sheet sheet = make_sheet(assignment, table);
        if (sheet.width == 0) {
            continue;
        }
        const char *name = format("%s/%s", assignment->name, table_file(table));
        Text content;
        if (read_file(format("%s/%s", old_cases, name), &content)) {
            cases_add_table(&old, decode_text(content.bytes, content.size)); /* as far as it goes */
        }
        if (!write_file(format("%s/%s", new_cases, name), sheet.text.bytes, sheet.text.size)) {
            fault("cannot write %s/%s: %s", new_cases, name, strerror(errno));
        }
        const char *error = cases_add_table(&new, sheet.text);
        if (error) {
            refuse("%s:%s", name, error);
        }
    }
    report_changes(&old, &new);
}

int main(int argc, char *argv[]) {
    if (argc != 4) {
        refuse("usage: mkcases REFERENCE_FOLDER OLD_CASES NEW_CASES");
    }
    bool agree = true;
    for (size_t i = 0; i < assignment_count(); i++) {
        const Assignment *assignment = assignment_at(i);
        reference = dlopen(format("%s/%s.so", argv[1], assignment->name), RTLD_NOW);
        if (reference == NULL) {
            fault("%s", dlerror());
        }
        write_tables(assignment, argv[2], argv[3]);
        fflush(stdout);
        agree &=
            examples_agree(assignment, format("%s/%s/examples.csv", argv[2], assignment->name));
    }
    return agree ? 0 : 1;
}
