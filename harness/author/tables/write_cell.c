/* Makes one cell safe from the CSV syntax around it, and from a spreadsheet. */
#include "author/tables/write_parts.h"

#include <csv.h>
#include <string.h>

void table_write_cell(Text *text, const char *cell) {
    /* A spreadsheet takes "-1 or 2" for a formula. No cell starts with its other signs. */
    if (cell[0] == '-' && cell[1 + strspn(cell + 1, "0123456789")] != '\0') {
        cell = format("~%s", cell);
    }
    size_t plain_size = strcspn(cell, ",;\"");
    if (cell[plain_size] == '\0') {
        text_add_bytes(text, cell, plain_size);
        return;
    }
    size_t size = strlen(cell);
    size_t quoted_size = csv_write(NULL, 0, cell, size);
    char *quoted = allocate(quoted_size);
    csv_write(quoted, quoted_size, cell, size);
    text_add_bytes(text, quoted, quoted_size);
}
