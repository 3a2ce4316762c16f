#include "lab/place.h"

#include <stdlib.h>
#include <string.h>

static const Value NO_PLACE = {NULL, 0};

static const Member *member_at(const TypeSpec *type, size_t offset) {
    for (const Member *member = type->members; member < type->members + type->count; member++) {
        if (offset >= member->offset && offset < member->offset + member->type->size) {
            return member;
        }
    }
    return NULL;
}

Value place_value(const CallSpec *call, size_t parameter, size_t offset) {
    ArgumentPlace head = {PLACE_MARK, (uint32_t)parameter, (uint32_t)offset};
    const TypeSpec *type = call->parameters[parameter].type;
    Text value = {0};
    text_add_bytes(&value, &head, sizeof head);
    text_add(&value, "&%s[%zu]", call->parameters[parameter].name, offset / type->size);

    size_t rest = offset % type->size;
    while (rest > 0 || type->size > call->result.type->size) {
        const Member *member = type->kind == TYPE_STRUCT ? member_at(type, rest) : NULL;
        if (member != NULL) {
            text_add(&value, ".%s", member->name);
            rest -= member->offset;
            type = member->type;
        } else if (type->element != NULL) {
            type = type->element;
            text_add(&value, "[%zu]", rest / type->size);
            rest %= type->size;
        } else {
            return NO_PLACE;
        }
    }
    return (Value){value.bytes, value.size + 1};
}

/* Follows one word of a place's text, which is an index or a member's name. */
static const TypeSpec *step_into(const TypeSpec *type, const char *word, size_t *offset) {
    long index;
    if (type->element != NULL && parse_number(word, 0, MOST_VALUE_BYTES, &index)) {
        *offset += (size_t)index * type->element->size;
        return type->element;
    }
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++) {
        if (equal(type->members[i].name, word)) {
            *offset += type->members[i].offset;
            return type->members[i].type;
        }
    }
    return NULL;
}

Value place_named(const CallSpec *call, const char *text, size_t size) {
    Strings words = strings_split(copy_of(text, size), "&[].");
    for (size_t i = 0; i < call->parameter_count && words.count > 0; i++) {
        const ValueSpec *parameter = &call->parameters[i];
        if (parameter->passing == BY_VALUE || !equal(parameter->name, words.items[0])) {
            continue;
        }
        const TypeSpec *type = &(TypeSpec){TYPE_ARRAY, .element = parameter->type};
        size_t offset = 0;
        for (size_t word = 1; word < words.count && type != NULL; word++) {
            type = step_into(type, words.items[word], &offset);
        }
        return type != NULL && offset <= MOST_VALUE_BYTES ? place_value(call, i, offset) : NO_PLACE;
    }
    return NO_PLACE;
}
