/* Each cell is followed by a comma, and the end of a row turns the last one into a line end. */
#include "course/report/table.h"

#include <csv.h>
#include <string.h>

/* An apostrophe keeps a spreadsheet from taking text for a formula. It goes after a semicolon too,
 * where a spreadsheet in many countries starts a new cell. */
static Text without_formulas(const char *text) {
    Text safe = {0};
    for (const char *at = text; *at != '\0'; at++) {
        bool may_start_a_cell = at == text || at[-1] == ';';
        if (may_start_a_cell && strspn(at + strspn(at, " \""), "=+-@") > 0) {
            text_add(&safe, "'");
        }
        text_add_bytes(&safe, at, 1);
    }
    return safe;
}

void table_add_text(Text *table, const char *text) {
    Text cell = without_formulas(text);
    if (strpbrk(text_string(&cell), ",;\"") == NULL) {
        text_add(table, "%s,", cell.bytes);
        return;
    }
    size_t size = csv_write(NULL, 0, cell.bytes, cell.size);
    char *quoted = allocate(size + 1);
    csv_write(quoted, size, cell.bytes, cell.size);
    text_add(table, "%s,", quoted);
}

void table_add_points(Text *table, bool is_known, double points) {
    text_add(table, "%s,", is_known ? points_text(points) : "");
}

void table_end_row(Text *table) {
    table->bytes[table->size - 1] = '\n';
}
