/* A row's adapter, property and known mistakes take other arguments than the model's. So the model
 * gets the functions below, which find the row in their `context` and call it in its own way. */
#include "model/rows.h"

#include <string.h>

static const TypeSpec CHARACTER = {TYPE_CHARACTER, 1, "char", .is_signed = true};

/* A row's arguments: its integer parameters in order, and its pointers in order. */
typedef struct {
    int32_t numbers[MAX_NUMBERS];
    void *buffers[MAX_BUFFERS];
} RowArguments;

static RowArguments arguments_for(const Function *row, void *const *argument) {
    RowArguments split = {0};
    size_t number_count = 0;
    size_t buffer_count = 0;
    for (size_t i = 0; row->parameters[i].name != NULL; i++) {
        if (is_buffer(row->parameters[i].type)) {
            split.buffers[buffer_count++] = argument[i];
        } else {
            split.numbers[number_count++] = *(const int32_t *)argument[i];
        }
    }
    return split;
}

static void call_row(const AdaptedCall *adapted) {
    const Function *row = adapted->context;
    RowArguments arguments = arguments_for(row, adapted->argument);
    Heap heap = {adapted->allocate, adapted->release, adapted->is_live};
    Call call = {adapted->function,
                 {arguments.buffers[0], arguments.buffers[1]},
                 arguments.numbers,
                 adapted->declared_size,
                 &heap,
                 .result = adapted->result};
    row->call(&call);
    if (row->result != NULL && !is_buffer(row->result)) {
        *(long *)adapted->result = call.whole;
    }
}

/* A row has one answer: the last buffer that it writes, or else its result. */
static void *answer_of(const Function *row, const CheckedCall *call) {
    const Parameter *written = layout_of(row).graded_into;
    return written != NULL ? call->after[written - row->parameters] : call->result;
}

/* The marks of a board, indexed by Player. */
static char *marks_of(const Assignment *rows) {
    return format(".%s", rows->drawn + 1);
}

static const Assignment *assignment_of(const Function *row) {
    for (size_t i = 0;; i++) {
        const Assignment *rows = assignment_at(i);
        if (row >= rows->functions && row < rows->functions + rows->function_count) {
            return rows;
        }
    }
}

static const char *check_row(const CheckedCall *calls, size_t count, const char **reasons) {
    const Function *row = calls[0].context;
    const char *marks = marks_of(assignment_of(row));
    Observation *observations = allocate(count * sizeof *observations);
    RowArguments *arguments = allocate(count * sizeof *arguments);
    for (size_t i = 0; i < count; i++) {
        Grid grid;
        bool has_board = calls[i].board != NULL && grid_read(calls[i].board, marks, &grid);
        arguments[i] = arguments_for(row, calls[i].argument);
        observations[i] =
            (Observation){has_board ? grid_id(&grid) : NO_GRID, arguments[i].numbers,
                          answer_of(row, &calls[i]), calls[i].printed, calls[i].printed_size};
    }
    return row->property(observations, count, reasons);
}

typedef struct {
    const Function *row;
    const Slip *slip;
} RowMistake;

static void restate_row_arguments(const CheckedCall *call) {
    const RowMistake *mistake = call->context;
    const Function *row = mistake->row;
    RowArguments arguments = arguments_for(row, call->argument);
    if (mistake->slip->restate_numbers == NULL) {
        mistake->slip->restate_buffer(arguments.buffers[0]);
        return;
    }
    mistake->slip->restate_numbers(arguments.numbers);
    const int32_t *number = arguments.numbers;
    for (size_t i = 0; row->parameters[i].name != NULL; i++) {
        if (!is_buffer(row->parameters[i].type)) {
            *(int64_t *)call->argument[i] = *number++;
        }
    }
}

static bool restate_row_answer(const CheckedCall *call) {
    const RowMistake *mistake = call->context;
    return mistake->slip->restate_answer(answer_of(mistake->row, call));
}

static const KnownMistake *mistake_from(const Function *row, const Slip *slip) {
    RowMistake *context = allocate(sizeof *context);
    *context = (RowMistake){row, slip};
    KnownMistake *mistake = allocate(sizeof *mistake);
    *mistake = (KnownMistake){slip->explanation, slip->is_lenient, .context = context};
    if (slip->restate_numbers != NULL || slip->restate_buffer != NULL) {
        mistake->restate_arguments = restate_row_arguments;
    }
    if (slip->restate_answer != NULL) {
        mistake->restate_answer = restate_row_answer;
    }
    size_t buffer_count = 0;
    for (size_t i = 0; slip->swaps_buffers && row->parameters[i].name != NULL; i++) {
        if (is_buffer(row->parameters[i].type)) {
            mistake->swapped[buffer_count++] = i;
        }
    }
    return mistake;
}

static ValueSpec value_from(const char *name, const Type *type, Passing passing) {
    TypeSpec *spec = allocate(sizeof *spec);
    *spec = (TypeSpec){TYPE_BYTES, type->size, .is_signed = type->size != sizeof(uint16_t)};
    if (!is_buffer(type)) {
        spec->kind = type->kind == KIND_TRUTH ? TYPE_TRUTH : TYPE_INTEGER;
    }
    ValueSpec value = {name, spec, passing, .show = (ValueWords *)(void (*)(void))type->show,
                       .meaning = type->meaning};
    if (type->kind == KIND_STRING && passing != BY_VALUE) {
        value.type = &CHARACTER;
        value.shape = SHAPE_STRING;
        value.length = type->size;
    }
    return value;
}

static Passing passing_of(const Parameter *parameter) {
    if (!is_buffer(parameter->type)) {
        return BY_VALUE;
    }
    switch (parameter->role) {
    case ROLE_OUTPUT: return POINTER_OUT;
    case ROLE_CHANGED_BOARD: return POINTER_IN_OUT;
    default: return POINTER_IN;
    }
}

static CallSpec call_from(const Function *row, size_t index) {
    CallSpec call = {row->name,
                     row->name,
                     index,
                     allocate(MAX_PARAMETERS * sizeof(ValueSpec)),
                     .prints = row->prints,
                     .adapter = call_row,
                     .is_adapter_handwritten = true,
                     .context = row};
    for (const Parameter *parameter = row->parameters; parameter->name != NULL; parameter++) {
        call.parameters[call.parameter_count++] =
            value_from(parameter->name, parameter->type, passing_of(parameter));
    }
    if (row->result != NULL) {
        call.result = value_from("return", row->result, BY_VALUE);
    }
    if (row->property != NULL) {
        call.property = check_row;
    }
    return call;
}

AssignmentSpec *spec_from_rows(const Assignment *rows) {
    size_t count = rows->function_count;
    AssignmentSpec *spec = allocate(sizeof *spec);
    *spec = (AssignmentSpec){rows->name,
                             rows->position,
                             allocate(count * sizeof(FunctionSpec)),
                             count,
                             allocate(count * sizeof(CallSpec)),
                             count,
                             .restrictions = {.forbids_all_calls = rows->has_restrictions,
                                              .forbids_globals = rows->has_restrictions,
                                              .forbids_variables = rows->has_restrictions},
                             .board_rows = 3,
                             .board_columns = 3,
                             .board_marks = marks_of(rows),
                             .board_letters = rows->letters};
    for (size_t i = 0; i < count; i++) {
        const Function *row = &rows->functions[i];
        FunctionSpec *function = &spec->functions[i];
        *function = (FunctionSpec){row->name, .is_given = row->is_given,
                                   .own_variables = row->own_variables};
        for (const Slip *const *slip = row->slips; *slip != NULL; slip++) {
            function->mistakes[function->mistake_count++] = mistake_from(row, *slip);
        }
        spec->calls[i] = call_from(row, i);
    }
    return spec;
}
