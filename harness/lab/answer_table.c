/* Builds an AnswerTable, and looks up answers in it. It is open addressing, on a hash of the
 * arguments. */
#include "lab/lab.h"

#include <string.h>
#include <sys/param.h>

/* `size` bytes of values of that type. */
static uint64_t hash_values(uint64_t hash, const TypeSpec *type, const char *bytes, size_t size) {
    while (type->kind == TYPE_ARRAY) {
        type = type->element;
    }
    if (type->kind != TYPE_STRUCT && type->kind != TYPE_STRING) {
        return hash_bytes(hash, bytes, size);
    }
    for (const char *one = bytes; one + type->size <= bytes + size; one += type->size) {
        if (type->kind == TYPE_STRING) {
            hash = hash_bytes(hash, one, MIN(strnlen(one, type->size) + 1, type->size));
            continue;
        }
        for (const Member *member = type->members; member < type->members + type->count; member++) {
            size_t in_use = member->up_to ? member_size_in_use(member, one) : member->type->size;
            hash = hash_values(hash, member->type, one + member->offset, in_use);
        }
    }
    return hash;
}

uint64_t arguments_key(const CallSpec *call, const Value *arguments) {
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < passed_count(call); i++) {
        const ValueSpec *parameter = &call->parameters[i];
        Value argument = arguments[i];
        if (is_integer_value(parameter)) {
            argument.size = parameter->type->size;
        }
        uint32_t size = argument.bytes != NULL ? (uint32_t)argument.size : UINT32_MAX;
        hash = hash_bytes(hash, &size, sizeof size);
        if (argument.size > 0) {
            hash = hash_values(hash, parameter->type, argument.bytes, argument.size);
        }
    }
    return hash;
}

uint64_t key_with_files(uint64_t key, Value files) {
    uint64_t sum = 0;
    const char *name;
    Value content;
    while (files_next(&files, &name, &content)) {
        uint64_t of_name = hash_string(HASH_START + (content.bytes != NULL), name);
        sum += hash_bytes(of_name, content.bytes, content.size);
    }
    return hash_bytes(key, &sum, sizeof sum);
}

uint64_t key_before_input(uint64_t key, bool skips_space) {
    return hash_bytes(key, &skips_space, sizeof skips_space);
}

/* Returns false if the case does not say how far the call reads. */
static bool add_input(const CaseView *view, uint64_t *key, Value *answers) {
    int position = input_used_position(view->call);
    if (position < 0 || answers[position].size == 0) {
        return false;
    }
    const char *input = case_input(view) != NULL ? case_input(view) : "";
    const InputUsed *used = answers[position].bytes;
    size_t seen = MIN((size_t)used->seen, strlen(input) + 1);
    size_t skipped = used->skips_space ? MIN(strspn(input, WHITE_SPACE), seen) : 0;
    *key = hash_bytes(key_before_input(*key, used->skips_space), input + skipped, seen - skipped);
    size_t end = MIN(seen, strlen(input));
    size_t taken = MIN((size_t)used->taken, end);
    answers[position] = (Value){input + taken, end - taken};
    return true;
}

static uint64_t never_0(uint64_t key) {
    return key | UINT64_C(1) << 63;
}

static size_t slot_of(const AnswerTable *table, uint64_t key) {
    size_t slot = key % table->slot_count;
    while (table->keys[slot] != 0 && table->keys[slot] != key) {
        slot = (slot + 1) % table->slot_count;
    }
    return slot;
}

static ValueId *ids_of(const AnswerTable *table, size_t slot) {
    return (ValueId *)(table->keys + table->slot_count) + slot * table->answer_count;
}

/* A table says of a `truth` or a `sign` only that it was not 0, and a caller might use more. */
static bool is_exact(const CaseView *view) {
    const TypeSpec *type = view->call->result.type;
    if (!is_integer_value(&view->call->result)) {
        return true;
    }
    bool is_bool = type->size == sizeof(bool) && !type->is_signed;
    bool is_reduced = type->kind == TYPE_SIGN || (type->kind == TYPE_TRUTH && !is_bool);
    return !is_reduced || *(const int64_t *)case_expected(view, 0).bytes == 0;
}

/* A person wrote an example, so its order may not be the reference's, on which a caller may count.
 */
static bool may_be_reordered(const AssignmentCases *all, size_t function, size_t index) {
    const CallSpec *call = &all->assignment->calls[function];
    bool is_in_any_order = false;
    for (size_t i = 0; i < call->answer_count; i++) {
        is_in_any_order |= call->answers[i]->is_in_any_order;
    }
    return is_in_any_order && case_row(all, function, index)->name != NULL_VALUE_ID;
}

Text answer_table_bytes(const AssignmentCases *all, size_t function) {
    const CallSpec *call = &all->assignment->calls[function];
    const FunctionCases *cases = &all->functions[function];
    bool has_answers = call->property == NULL && call->problem == NULL;
    size_t slot_count = has_answers ? cases->count + cases->count / 2 + 1 : 0;
    size_t slot_size = sizeof(uint64_t) + call->answer_count * sizeof(ValueId);
    size_t pool_at = roundup(sizeof(AnswerTable) + slot_count * slot_size, sizeof(uint64_t));
    AnswerTable *table = allocate(pool_at);
    *table = (AnswerTable){(uint32_t)slot_count, (uint32_t)call->answer_count, pool_at};

    ValuePool *pool = allocate(sizeof *pool);
    for (size_t i = 0; i < cases->count && has_answers; i++) {
        CaseView view;
        case_view(all, function, i, &view);
        if (view.call != call || !is_exact(&view) || may_be_reordered(all, function, i)) {
            continue;
        }
        Value answers[MOST_ANSWERS];
        for (size_t answer = 0; answer < call->answer_count; answer++) {
            answers[answer] = case_expected(&view, answer);
        }
        uint64_t key = arguments_key(call, view.arguments);
        if (call->has_files) {
            key = key_with_files(key, case_own_files(&view));
        }
        if (call->has_input && !add_input(&view, &key, answers)) {
            continue;
        }
        size_t slot = slot_of(table, never_0(key));
        table->keys[slot] = never_0(key);
        for (size_t answer = 0; answer < call->answer_count; answer++) {
            ids_of(table, slot)[answer] = pool_add(pool, answers[answer]);
        }
    }
    Text bytes = {0};
    text_add_bytes(&bytes, table, pool_at);
    text_add_bytes(&bytes, text_string(&pool->bytes), pool->bytes.size);
    return bytes;
}

bool answer_table_find(const AnswerTable *table, uint64_t key, Value *answers) {
    size_t slot = slot_of(table, never_0(key));
    for (size_t i = 0; i < table->answer_count; i++) {
        answers[i] = pool_get((const char *)table + table->pool_at, ids_of(table, slot)[i]);
    }
    return table->keys[slot] == never_0(key);
}
