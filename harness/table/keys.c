/* A case's key, by which the reader merges cases, the writer gathers them, and two sets of
 * tables are compared. Stored tables hold sums of the checksums, so those must not change. */
#include "table/internal.h"

#include <string.h>

static const uint32_t NO_NUMBER = UINT32_MAX;

void case_keys_use(CaseKeys *keys, const AssignmentCases *source) {
    keys->source = source;
    keys->row_boards = allocate(source->rows.count * sizeof *keys->row_boards);
    for (size_t row = 0; row < source->rows.count; row++) {
        const char *board = row_text(source, source->rows.items[row].board);
        keys->row_boards[row] = board != NULL ? map_add(&keys->boards, board) : NO_BOARD_NUMBER;
        if (keys->row_boards[row] == keys->board_hashes.count) {
            LIST_ADD(keys->board_hashes, hash_bytes(HASH_START, board, strlen(board)));
        }
    }
}

static uint64_t mix(uint64_t hash, uint64_t more) {
    hash = (hash ^ more) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 32);
}

static const RecentArgument *look_up(CaseKeys *keys, const ValueSpec *parameter, Value value,
                                     bool needs_number) {
    /* Parameters share small values, so each parameter has its own places for them. */
    size_t place = (uintptr_t)value.bytes / sizeof(uint64_t) + (uintptr_t)parameter % 251;
    RecentArgument *recent = &keys->recent[place % COUNT_OF(keys->recent)];
    bool is_known = recent->parameter == parameter && recent->bytes == value.bytes;
    if (!is_known || (needs_number && recent->number == NO_NUMBER)) {
        Text *text = &keys->scratch;
        text->size = 0;
        notation_write_argument(text, parameter, value);
        uint64_t hash = hash_bytes(HASH_START, text->bytes, text->size);
        *recent = (RecentArgument){parameter, value.bytes, hash, NO_NUMBER};
        if (needs_number) {
            recent->number = map_add_bytes(&keys->arguments, text->bytes, text->size);
        }
    }
    return recent;
}

static void fill_key(CaseKeys *keys, size_t function, size_t index, bool needs_numbers,
                     CaseKey *key) {
    CaseView view;
    case_view(keys->source, function, index, &view);
    const Case *one = &view.cases->items[index];
    key->call = one->call;
    key->board = keys->row_boards[one->row];
    key->argument_count = view.call->parameter_count;
    uint64_t hash = HASH_START;
    if (key->board != NO_BOARD_NUMBER) {
        hash = mix(hash, keys->board_hashes.items[key->board]);
    }
    for (size_t i = 0; i < key->argument_count; i++) {
        const RecentArgument *argument =
            look_up(keys, &view.call->parameters[i], view.arguments[i], needs_numbers);
        key->arguments[i] = argument->number;
        if (view.arguments[i].bytes != NULL || !view.call->parameters[i].is_optional) {
            hash = mix(hash, argument->hash);
        }
    }
    key->checksum = (uint32_t)hash;
}

void case_key(CaseKeys *keys, size_t function, size_t index, CaseKey *key) {
    fill_key(keys, function, index, true, key);
}

uint32_t case_checksum(CaseKeys *keys, size_t function, size_t index) {
    CaseKey key;
    fill_key(keys, function, index, false, &key);
    return key.checksum;
}

uint32_t map_add_case(Map *map, const CaseKey *key) {
    size_t size = offsetof(CaseKey, arguments) + key->argument_count * sizeof *key->arguments;
    return map_add_bytes(map, key, size);
}

void tally_add(CallTally *tally, uint32_t checksum, size_t times) {
    tally->count += times;
    tally->checksum += (uint32_t)(checksum * times);
}
