/* An argument is hashed as a table writes it, so neither its spelling in an edited table nor its
 * layout in memory counts. Stored tables hold these checksums, so they must not change. */
#include "table/tally.h"

#include "table/format2/notation.h"

#include <string.h>

static uint64_t hash_argument(RecentArguments *recent, const ValueSpec *parameter, Value value) {
    size_t place = (uintptr_t)value.bytes / sizeof(uint64_t) % COUNT_OF(recent->entries);
    HashedArgument *entry = &recent->entries[place];
    if (entry->parameter != parameter || entry->bytes != value.bytes) {
        Text *text = &recent->scratch;
        text->size = 0;
        notation_write_argument(text, parameter, value);
        uint64_t hash = hash_bytes(HASH_START, text->bytes, text->size);
        *entry = (HashedArgument){parameter, value.bytes, hash};
    }
    return entry->hash;
}

static uint64_t mix(uint64_t hash, uint64_t more) {
    hash = (hash ^ more) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 32);
}

void tally_add(CallTally *tally, RecentArguments *recent, const AssignmentCases *all,
               size_t function, size_t index, size_t times) {
    CaseView view;
    case_view(all, function, index, &view);
    const char *board = row_text(all, case_row(all, function, index)->board);
    uint64_t hash = HASH_START;
    if (board != NULL) {
        hash = mix(hash, hash_bytes(HASH_START, board, strlen(board)));
    }
    for (size_t i = 0; i < view.call->parameter_count; i++) {
        hash = mix(hash, hash_argument(recent, &view.call->parameters[i], view.arguments[i]));
    }
    tally->count += times;
    tally->checksum += (uint32_t)(hash * times);
}
