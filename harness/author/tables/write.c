/* Gathers the distinct cases, lays out each table, and then puts a preamble before each, since a
 * preamble names all the tables. */
#include "author/tables/write.h"

#include "author/tables/write_parts.h"

WrittenTables tables_write(const AssignmentCases *visible, const AssignmentCases *hidden) {
    const AssignmentSpec *assignment = visible->assignment;
    DistinctCases distinct;
    WrittenTables written = {.error = table_gather_cases(visible, hidden, &distinct)};
    if (written.error != NULL) {
        return written;
    }

    static const char *const NAMES[] = {BOARDS_FILE, CALLS_FILE, HIDDEN_FILE};
    TableBody bodies[COUNT_OF(NAMES)] = {0};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        bodies[i].preamble.tallies = allocate(assignment->call_count * sizeof(CallTally));
    }
    table_write_boards(&distinct, &bodies[0]);
    table_write_calls(&distinct, false, &bodies[1]);
    table_write_calls(&distinct, true, &bodies[2]);

    Strings tables = {0};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (bodies[i].preamble.row_count > 0) {
            strings_add(&tables, NAMES[i]);
        }
    }
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (bodies[i].preamble.row_count == 0) {
            continue;
        }
        TableFile file = {.name = NAMES[i]};
        bodies[i].preamble.tables = tables;
        preamble_write(&file.text, assignment, &bodies[i].preamble);
        text_add_bytes(&file.text, bodies[i].text.bytes, bodies[i].text.size);
        if (file.text.size > MOST_TABLE_BYTES) {
            return (WrittenTables){.error =
                                       format("cases/%s/%s would be larger than the limit of %d "
                                              "MB. Record fewer or smaller cases",
                                              assignment->name, NAMES[i], MOST_TABLE_BYTES >> 20)};
        }
        written.files[written.count] = file;
        written.count++;
    }
    return written;
}
