/* A case's key, by which the reader merges cases, the writer gathers them, and two sets of
 * tables are compared. Stored tables hold sums of the checksums, so those must not change. */
#include "table/internal.h"

#include <string.h>

static uint32_t number_of(NumberedTexts *known, const char *text, size_t size) {
    uint32_t number = map_add_bytes(&known->texts, text, size);
    if (number == known->hashes.count) {
        LIST_ADD(known->hashes, hash_bytes(HASH_START, text, size));
    }
    return number;
}

void case_keys_use(CaseKeys *keys, const AssignmentCases *source) {
    keys->source = source;
    keys->row_boards = allocate(source->rows.count * sizeof *keys->row_boards);
    for (size_t row = 0; row < source->rows.count; row++) {
        const char *board = row_text(source, source->rows.items[row].board);
        keys->row_boards[row] =
            board != NULL ? number_of(&keys->boards, board, strlen(board)) : NO_BOARD_NUMBER;
    }
}

static uint64_t mix(uint64_t hash, uint64_t more) {
    hash = (hash ^ more) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 32);
}

static uint32_t number_of_argument(CaseKeys *keys, const ValueSpec *parameter, Value value) {
    /* Parameters share small values, so each parameter has its own places for them. */
    size_t place = (uintptr_t)value.bytes / sizeof(uint64_t) + (uintptr_t)parameter % 251;
    RecentArgument *recent = &keys->recent[place % COUNT_OF(keys->recent)];
    if (recent->parameter != parameter || recent->bytes != value.bytes) {
        Text *text = &keys->scratch;
        text->size = 0;
        notation_write_argument(text, parameter, value);
        uint32_t number = number_of(&keys->arguments, text->bytes, text->size);
        *recent = (RecentArgument){parameter, value.bytes, number};
    }
    return recent->number;
}

void case_key(CaseKeys *keys, size_t function, size_t index, CaseKey *key) {
    CaseView view;
    case_view(keys->source, function, index, &view);
    const Case *one = &view.cases->items[index];
    key->call = one->call;
    key->board = keys->row_boards[one->row];
    key->argument_count = view.call->parameter_count;
    uint64_t hash = HASH_START;
    if (key->board != NO_BOARD_NUMBER) {
        hash = mix(hash, keys->boards.hashes.items[key->board]);
    }
    for (size_t i = 0; i < key->argument_count; i++) {
        key->arguments[i] = number_of_argument(keys, &view.call->parameters[i], view.arguments[i]);
        hash = mix(hash, keys->arguments.hashes.items[key->arguments[i]]);
    }
    key->checksum = (uint32_t)hash;
}

uint32_t map_add_case(Map *map, const CaseKey *key) {
    size_t size = offsetof(CaseKey, arguments) + key->argument_count * sizeof *key->arguments;
    return map_add_bytes(map, key, size);
}

void tally_add(CallTally *tally, uint32_t checksum, size_t times) {
    tally->count += times;
    tally->checksum += (uint32_t)(checksum * times);
}
