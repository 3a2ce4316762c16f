/* mkcases REFERENCE_FOLDER OLD_CASES NEW_CASES
 *
 * Writes the format 1 tables of each assignment that is written as rows, by calling
 * REFERENCE_FOLDER/NAME.so, and says how they differ from the old ones. Its status is 1 if an
 * example disagrees with the reference. */
#include "base/files.h"
#include "table/changes.h"
#include "table/format1/write.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    void *library;
    Format1Input buffers; /* of the last call */
    _Alignas(max_align_t) uint8_t result[MAX_VALUE_SIZE];
} Reference;

/* Calls the reference through the row's adapter. The answer is valid until the next call. */
static const void *call_reference(void *context, const Function *function,
                                  const Format1Input *input) {
    Reference *reference = context;
    int32_t numbers[MAX_NUMBERS] = {0};
    Call call = {(Symbol)dlsym(reference->library, function->name), .number = numbers,
                 .result = reference->result};
    if (call.function == NULL) {
        refuse("the reference does not define %s", function->name);
    }
    const void *answer = reference->result;
    size_t number_count = 0;
    size_t buffer_count = 0;
    for (size_t i = 0; function->parameters[i].name != NULL; i++) {
        const Parameter *parameter = &function->parameters[i];
        if (!is_buffer(parameter->type)) {
            memcpy(&numbers[number_count], input->values[i], sizeof *numbers);
            number_count++;
            continue;
        }
        void *buffer = memset(reference->buffers.values[i], JUNK, MAX_VALUE_SIZE);
        if (parameter->role != ROLE_OUTPUT) {
            memcpy(buffer, input->values[i], parameter->type->size);
        }
        if (parameter->role != ROLE_BOARD) {
            answer = buffer;
        }
        call.buffer[buffer_count] = buffer;
        buffer_count++;
    }
    function->call(&call);
    if (function->result != NULL && !is_buffer(function->result)) {
        memcpy(reference->result, &call.whole, sizeof call.whole);
    }
    return answer;
}

static void write_tables(const Assignment *rows, Reference *reference, const char *folder) {
    for (Format1Table table = 0; table < FORMAT1_TABLE_COUNT; table++) {
        Text text = format1_write(rows, table, call_reference, reference);
        const char *path = format("%s/%s", folder, format1_file(table));
        if (text.size > 0 && !write_file(path, text.bytes, text.size)) {
            fault("cannot write %s: %s", path, strerror(errno));
        }
    }
}

/* The one answer that a format 1 cell holds is the last that is not empty. */
static size_t position_of_answer(const CaseView *view) {
    size_t position = view->answer_count - 1;
    while (position > 0 && case_expected(view, position).size == 0) {
        position--;
    }
    return position;
}

/* NULL, or a sentence on how the reference answers the example otherwise. */
static const char *disagreement(const Function *function, Reference *reference,
                                const CaseView *view) {
    Format1Input input = {0};
    for (size_t i = 0; i < view->call->parameter_count; i++) {
        if (view->arguments[i].bytes != NULL) {
            memcpy(input.values[i], view->arguments[i].bytes, view->arguments[i].size);
        }
    }
    const Type *type = layout_of(function).graded;
    const void *answer = call_reference(reference, function, &input);
    Value expected = case_expected(view, position_of_answer(view));
    size_t size = is_buffer(type) ? expected.size : type->size;
    if (values_are_identical((Value){answer, size}, (Value){expected.bytes, size})) {
        return NULL;
    }
    return format("expects %s from %s, but the reference gives %s",
                  type->show(value_copy(expected, type->size)), function->name, type->show(answer));
}

static bool examples_agree(const Assignment *rows, Reference *reference, const char *folder) {
    TableFiles files = {.folder = folder};
    const char *path = format("%s/%s", folder, EXAMPLES_FILE);
    ReadTables read = {.error = table_files_add(&files, EXAMPLES_FILE, path)};
    if (read.error == NULL) {
        read = tables_read(spec_named(rows->name), &files, (ReadOptions){0});
    }
    if (read.error != NULL) {
        refuse("%s", read.error);
    }
    bool agree = true;
    for (size_t i = 0; i < read.cases->example_count; i++) {
        const NamedExample *example = &read.cases->examples[i];
        const Function *function = &rows->functions[example->function];
        if (function->property != NULL) {
            continue;
        }
        CaseView view;
        case_view(read.cases, example->function, example->index, &view);
        const char *words = disagreement(function, reference, &view);
        if (words != NULL) {
            const TableRow *row = &read.cases->rows[example->row];
            fprintf(stderr, "%s:%u: \"%s\" %s\n", path, row->line, row_text(read.cases, row->name),
                    words);
            agree = false;
        }
    }
    return agree;
}

int main(int argc, char *argv[]) {
    if (argc != 4) {
        refuse("usage: mkcases REFERENCE_FOLDER OLD_CASES NEW_CASES");
    }
    bool agree = true;
    for (size_t i = 0; i < assignment_count(); i++) {
        const Assignment *rows = assignment_at(i);
        Reference reference = {.library =
                                   dlopen(format("%s/%s.so", argv[1], rows->name), RTLD_NOW)};
        if (reference.library == NULL) {
            fault("%s", dlerror());
        }
        const char *old_folder = format("%s/%s", argv[2], rows->name);
        const char *new_folder = format("%s/%s", argv[3], rows->name);
        write_tables(rows, &reference, new_folder);
        fputs(tables_changes(spec_named(rows->name), old_folder, new_folder), stdout);
        fflush(stdout);
        agree &= examples_agree(rows, &reference, old_folder);
    }
    return agree ? 0 : 1;
}
