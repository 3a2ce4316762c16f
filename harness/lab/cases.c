#include "lab/cases.h"

#include "base/base.h"

#include <string.h>

enum { VALUE_ALIGNMENT = 8 };

ValueId pool_add(ValuePool *pool, Value value) {
    if (value.bytes == NULL) {
        return NULL_VALUE_ID;
    }
    uint64_t hash = hash_bytes(HASH_START, value.bytes, value.size);
    ValueId *recent = &pool->recent[(hash >> 32) % COUNT_OF(pool->recent)];
    if (values_are_identical(pool_get(pool->bytes.bytes, *recent), value)) {
        return *recent;
    }

    uint32_t size = (uint32_t)value.size;
    size_t past_size = pool->bytes.size + sizeof size;
    size_t padding = (VALUE_ALIGNMENT - past_size % VALUE_ALIGNMENT) % VALUE_ALIGNMENT;
    if (past_size + padding + value.size > INT32_MAX) {
        fault("the cases of one function hold more than the limit of 2 GB");
    }
    char head[VALUE_ALIGNMENT + sizeof size] = {0};
    memcpy(head + padding, &size, sizeof size);
    text_add_bytes(&pool->bytes, head, padding + sizeof size);
    *recent = (ValueId)pool->bytes.size;
    text_add_bytes(&pool->bytes, value.bytes, value.size);
    return *recent;
}

AssignmentCases *cases_new(const AssignmentSpec *assignment) {
    AssignmentCases *all = allocate(sizeof *all);
    all->assignment = assignment;
    all->functions = allocate(assignment->function_count * sizeof *all->functions);
    return all;
}

static ValueId add_text(AssignmentCases *all, const char *text) {
    if (text == NULL) {
        return NULL_VALUE_ID;
    }
    return pool_add(&all->texts, (Value){text, strlen(text) + 1});
}

uint32_t cases_add_row(AssignmentCases *all, const char *file, size_t line, const char *board,
                       const char *name) {
    TableRow row = {.line = (uint32_t)line};
    row.file = add_text(all, file);
    row.board = add_text(all, board);
    row.name = add_text(all, name);
    LIST_ADD(all->rows, row);
    return (uint32_t)(all->rows.count - 1);
}

static void append_ids(FunctionCases *cases, const ValueId *ids, size_t count) {
    for (size_t i = 0; i < count; i++) {
        LIST_ADD(cases->ids, ids[i]);
    }
}

void cases_add_ids(AssignmentCases *all, size_t call, uint32_t row, const ValueId *arguments,
                   const ValueId *answers, size_t answer_count) {
    const CallSpec *spec = &all->assignment->calls[call];
    FunctionCases *cases = &all->functions[spec->function];
    Case added = {row, (uint32_t)cases->ids.count, (uint16_t)call, (uint16_t)answer_count};
    LIST_ADD(*cases, added);
    append_ids(cases, arguments, spec->parameter_count);
    append_ids(cases, answers, answer_count);
}

void cases_add(AssignmentCases *all, size_t call, uint32_t row, const Value *arguments,
               const Value *answers, size_t answer_count) {
    const CallSpec *spec = &all->assignment->calls[call];
    FunctionCases *cases = &all->functions[spec->function];
    ValueId argument_ids[MOST_PARAMETERS];
    for (size_t i = 0; i < spec->parameter_count; i++) {
        argument_ids[i] = pool_add(&cases->arguments, arguments[i]);
    }
    cases_add_ids(all, call, row, argument_ids, NULL, 0);
    for (size_t i = 0; i < answer_count; i++) {
        LIST_ADD(cases->ids, pool_add(&cases->answers, answers[i]));
    }
    cases->items[cases->count - 1].answer_count = (uint16_t)answer_count;
}

/* A copy whose lists of cases can be replaced. It shares the rows and the values. */
static AssignmentCases *shallow_copy(const AssignmentCases *all) {
    AssignmentCases *copy = allocate(sizeof *copy);
    *copy = *all;
    copy->file = (MappedFile){0};
    size_t size = all->assignment->function_count * sizeof *all->functions;
    copy->functions = memcpy(allocate(size), all->functions, size);
    return copy;
}

AssignmentCases *cases_subset(const AssignmentCases *all, size_t function, const size_t *indexes,
                              size_t count) {
    AssignmentCases *copy = shallow_copy(all);
    FunctionCases *some = &copy->functions[function];
    some->items = allocate(count * sizeof *some->items);
    some->count = count;
    some->hidden_count = 0;
    for (size_t i = 0; i < count; i++) {
        some->items[i] = all->functions[function].items[indexes[i]];
    }
    copy->examples.count = 0; /* their indexes no longer hold */
    return copy;
}

static void add_copy_of_case(AssignmentCases *to, const AssignmentCases *from, size_t function,
                             size_t index) {
    const Case *original = &from->functions[function].items[index];
    CaseView view = {0};
    case_view(from, function, index, &view);
    Value answers[view.answer_count + 1];
    for (size_t i = 0; i < view.answer_count; i++) {
        answers[i] = case_expected(&view, i);
    }
    cases_add(to, original->call, original->row, view.arguments, answers, view.answer_count);
}

/* The values are stored anew, since a probe may be sent a whole pool. */
AssignmentCases *cases_without_hidden(const AssignmentCases *all) {
    AssignmentCases *copy = shallow_copy(all);
    for (size_t function = 0; function < all->assignment->function_count; function++) {
        const FunctionCases *cases = &all->functions[function];
        if (cases->hidden_count > 0) {
            copy->functions[function] = (FunctionCases){0};
            for (size_t i = 0; i < cases->count - cases->hidden_count; i++) {
                add_copy_of_case(copy, all, function, i);
            }
        }
    }
    return copy;
}

void case_view(const AssignmentCases *all, size_t function, size_t index, CaseView *view) {
    const FunctionCases *cases = &all->functions[function];
    const Case *one = &cases->items[index];
    const ValueId *ids = cases->ids.items + one->first_id;
    view->call = &all->assignment->calls[one->call];
    for (size_t i = 0; i < view->call->parameter_count; i++) {
        view->arguments[i] = pool_get(cases->arguments.bytes.bytes, ids[i]);
    }
    view->cases = cases;
    view->answer_ids = ids + view->call->parameter_count;
    view->answer_count = one->answer_count;
}

const TableRow *case_row(const AssignmentCases *all, size_t function, size_t index) {
    return &all->rows.items[all->functions[function].items[index].row];
}

const char *row_text(const AssignmentCases *all, ValueId text) {
    return pool_get(all->texts.bytes.bytes, text).bytes;
}
