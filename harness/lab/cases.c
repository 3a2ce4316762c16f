/* Stores an assignment's cases as arrays of numbers and pools of values, which a file can hold
 * as they are. */
#include "lab/lab.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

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

void cases_add_ids(AssignmentCases *all, size_t call, uint32_t row, const ValueId *arguments,
                   const ValueId *answers, size_t answer_count) {
    const CallSpec *spec = &all->assignment->calls[call];
    FunctionCases *cases = &all->functions[spec->function];
    Case added = {row, (uint32_t)cases->ids.count, (uint16_t)call, (uint16_t)answer_count};
    LIST_ADD(*cases, added);
    for (size_t i = 0; i < spec->parameter_count; i++) {
        LIST_ADD(cases->ids, arguments[i]);
    }
    for (size_t i = 0; i < answer_count; i++) {
        LIST_ADD(cases->ids, answers[i]);
    }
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
    view->all = all;
    view->cases = cases;
    view->answer_ids = ids + view->call->parameter_count;
    view->answer_count = one->answer_count;
}

bool main_has_only_parts(const AssignmentCases *all) {
    const AssignmentSpec *spec = all->assignment;
    return spec_has_parts(spec) && all->functions[spec_main_index(spec)].count == 0;
}

const char *case_input(const CaseView *view) {
    return view->call->has_input ? view->arguments[passed_count(view->call)].bytes : NULL;
}

bool case_has_terminal(const CaseView *view) {
    return view->call->is_run || case_input(view) != NULL;
}

Value case_own_files(const CaseView *view) {
    const CallSpec *call = view->call;
    return call->has_files ? view->arguments[call->parameter_count - 1] : (Value){NULL, 0};
}

Value cases_shared_files(const AssignmentCases *all) {
    return pool_get(all->texts.bytes.bytes, all->shared_files);
}

bool case_supplies(const CaseView *view, const char *name, Value *content) {
    return files_find(case_own_files(view), name, content) ||
           files_find(cases_shared_files(view->all), name, content);
}

const char *case_wrong_file(const CaseView *view, Value actual) {
    Value expected = case_expected(view, view->call->answer_count - 1);
    const char *name;
    Value wanted;
    Value found;
    for (Value rest = expected; files_next(&rest, &name, &wanted);) {
        if (!files_find(actual, name, &found) || !values_are_identical(wanted, found)) {
            return name;
        }
    }
    for (Value rest = actual; files_next(&rest, &name, &found);) {
        if (!files_find(expected, name, &wanted) && case_supplies(view, name, &wanted)) {
            return name;
        }
    }
    return NULL;
}

int input_used_position(const CallSpec *call) {
    for (size_t i = 0; i < call->answer_count; i++) {
        if (call->answers[i] == &INPUT_USED) {
            return (int)i;
        }
    }
    return -1;
}

/* The rest of the reference's last line may be taken or left, as may white space after it. */
static bool takes_too_much(const char *input, Value expected, Value actual) {
    if (input == NULL || expected.size != sizeof(InputUsed) || actual.size != sizeof(InputUsed)) {
        return false;
    }
    InputUsed used;
    memcpy(&used, actual.bytes, sizeof used);
    size_t seen = (size_t)((const InputUsed *)expected.bytes)->seen;
    if (seen > strlen(input)) {
        return false;
    }
    return (size_t)used.taken > seen + strspn(input + seen, WHITE_SPACE);
}

bool case_accepts(const CaseView *view, size_t position, Value actual) {
    const ValueSpec *answer = view->call->answers[position];
    if (answer == &INPUT_USED) {
        return !takes_too_much(case_input(view), case_expected(view, position), actual);
    }
    if (answer == &CHANGED_FILES) {
        return case_wrong_file(view, actual) == NULL;
    }
    return answer_matches(view->call, answer, case_expected(view, position), actual);
}

bool case_has_arguments(const CaseView *view, const CallSpec *call, const Value *arguments) {
    bool is_same = view->call == call;
    for (size_t i = 0; is_same && i < call->parameter_count; i++) {
        is_same = values_are_identical(view->arguments[i], arguments[i]);
    }
    return is_same;
}

const TableRow *case_row(const AssignmentCases *all, size_t function, size_t index) {
    return &all->rows.items[all->functions[function].items[index].row];
}

const char *row_text(const AssignmentCases *all, ValueId text) {
    return pool_get(all->texts.bytes.bytes, text).bytes;
}

const char *row_place(const AssignmentCases *all, const TableRow *row) {
    return format("%s:%u", row_text(all, row->file), row->line);
}

/* ---- The cases as a file ---- */

/* The start of the file. The arrays follow, in the order of list_arrays. */
typedef struct {
    uint64_t key;
    size_t size; /* of the whole file */
    AssignmentCases cases;
    FunctionCases functions[MAX_FUNCTIONS];
} FileHead;

/* An array of the cases: where the pointer to it is, and its size. */
typedef struct {
    void *pointer;
    size_t size;
} FileArray;

enum { MOST_ARRAYS = 3 + 4 * MAX_FUNCTIONS };

static size_t list_arrays(FileHead *head, size_t function_count, FileArray arrays[MOST_ARRAYS]) {
    AssignmentCases *all = &head->cases;
    size_t count = 0;
    arrays[count++] = (FileArray){&all->rows.items, all->rows.count * sizeof *all->rows.items};
    arrays[count++] = (FileArray){&all->texts.bytes.bytes, all->texts.bytes.size};
    arrays[count++] =
        (FileArray){&all->examples.items, all->examples.count * sizeof *all->examples.items};
    for (FunctionCases *own = head->functions; own < head->functions + function_count; own++) {
        arrays[count++] = (FileArray){&own->items, own->count * sizeof *own->items};
        arrays[count++] = (FileArray){&own->ids.items, own->ids.count * sizeof *own->ids.items};
        arrays[count++] = (FileArray){&own->arguments.bytes.bytes, own->arguments.bytes.size};
        arrays[count++] = (FileArray){&own->answers.bytes.bytes, own->answers.bytes.size};
    }
    return count;
}

static size_t aligned(size_t offset) {
    return roundup(offset, sizeof(max_align_t));
}

Text cases_file_bytes(const AssignmentCases *cases, uint64_t key) {
    size_t function_count = cases->assignment->function_count;
    FileHead *head = allocate(sizeof *head);
    head->key = key;
    head->cases = *cases;
    memcpy(head->functions, cases->functions, function_count * sizeof *head->functions);
    head->cases.contradiction = NULL;
    head->cases.shortfall = NULL;
    FileArray arrays[MOST_ARRAYS];
    size_t count = list_arrays(head, function_count, arrays);
    head->size = aligned(sizeof *head);
    for (size_t i = 0; i < count; i++) {
        head->size += aligned(arrays[i].size);
    }

    Text file = {allocate(head->size + 1), head->size, head->size + 1};
    memcpy(file.bytes, head, sizeof *head);
    size_t at = aligned(sizeof *head);
    for (size_t i = 0; i < count; i++) {
        const void *bytes;
        memcpy(&bytes, arrays[i].pointer, sizeof bytes);
        if (arrays[i].size > 0) {
            memcpy(file.bytes + at, bytes, arrays[i].size);
        }
        at += aligned(arrays[i].size);
    }
    return file;
}

AssignmentCases *cases_file_map(const AssignmentSpec *assignment, int descriptor, uint64_t key) {
    off_t size = lseek(descriptor, 0, SEEK_END);
    if (size < (off_t)sizeof(FileHead)) {
        return NULL;
    }
    /* Private, so that the pointers can be set for this process alone. */
    FileHead *head = mmap(NULL, (size_t)size, PROT_READ | PROT_WRITE, MAP_PRIVATE, descriptor, 0);
    if (head == MAP_FAILED) {
        return NULL;
    }
    if (head->key != key || head->size != (size_t)size) {
        munmap(head, (size_t)size);
        return NULL;
    }

    FileArray arrays[MOST_ARRAYS];
    size_t count = list_arrays(head, assignment->function_count, arrays);
    size_t at = aligned(sizeof *head);
    for (size_t i = 0; i < count; i++) {
        const void *bytes = arrays[i].size > 0 ? (const char *)head + at : NULL;
        memcpy(arrays[i].pointer, &bytes, sizeof bytes);
        at += aligned(arrays[i].size);
    }
    head->cases.assignment = assignment;
    head->cases.functions = head->functions;
    head->cases.file = (MappedFile){true, descriptor, key};
    return &head->cases;
}
