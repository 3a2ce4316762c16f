#include "author/freshness.h"

#include "author/built.h"
#include "author/items.h"
#include "base/base.h"
#include "table/table.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char HEADING[] = "Checksums:";
static const char FIRST_WORDS[] = "# Generated from the reference.";

/* "name=1a2b3c4d", in a form that no spreadsheet takes apart. */
static const char *checksum_of(const char *name, const char *text) {
    char *plain_name = format("%s", name);
    for (char *at = plain_name; *at != '\0'; at++) {
        if (!isalnum((unsigned char)*at) && strchr("./-", *at) == NULL) {
            *at = '_';
        }
    }
    uint64_t hash = hash_bytes(HASH_START, text, strlen(text));
    return format("%s=%08" PRIx32, plain_name, (uint32_t)(hash ^ hash >> 32));
}

Strings source_checksums(const Lab *lab) {
    Strings paths = solution_sources(lab->reference);
    strings_add(&paths, format("%s/%s.h", lab->reference, lab->name));
    Strings names = command_of("calls.c hidden.c drivers.c assignment.ini");
    for (size_t i = 0; i < names.count; i++) {
        strings_add(&paths, format("%s/%s", lab->cases, names.items[i]));
    }
    paths = with_included_files(paths, lab->reference);
    Strings checksums = {0};
    for (size_t i = 0; i < paths.count; i++) {
        strings_add(&checksums, checksum_of(paths.items[i], decoded_file(paths.items[i])));
    }
    return checksums;
}

static const char *next_line(const char *text) {
    size_t length = strcspn(text, "\n");
    return text + length + (text[length] == '\n');
}

const char *table_below_stamp(const char *table) {
    return starts_with(table, FIRST_WORDS) ? next_line(table) : table;
}

const char *stamped_table(const char *table, Strings checksums) {
    const char *rows = next_line(table);
    return format("%.*s %s %s %s\n%s", (int)strcspn(table, "\n"), table, HEADING,
                  strings_joined(&checksums, " "), checksum_of("rows", rows), rows);
}

/* In lower case, and however a spreadsheet has saved that line. None if the table has no stamp. */
static Strings checksums_in(const char *table) {
    enum { FARTHEST = 4096 }; /* a title may stand above it */
    const char *head = copy_of(table, strnlen(table, FARTHEST));
    const char *heading = strcasestr(head, HEADING);
    if (heading == NULL) {
        return (Strings){0};
    }
    const char *start = table + (heading - head) + strlen(HEADING);
    return strings_split(lower_case(copy_of(start, strcspn(start, "\n"))), " ,;\t\"");
}

bool table_may_be_edited(const char *table) {
    Strings checksums = checksums_in(table);
    return !strings_contain(&checksums, checksum_of("rows", table_below_stamp(table)));
}

static const char *name_in(const char *checksum) {
    return copy_of(checksum, strcspn(checksum, "="));
}

/* NULL, or how the lab's files differ from those that a table was made from. */
static const char *change_since(Strings stamp, Strings sources) {
    Strings names_then = {0};
    for (size_t i = 0; i < stamp.count; i++) {
        strings_add(&names_then, name_in(stamp.items[i]));
    }
    Strings names_now = strings_of("rows");
    for (size_t i = 0; i < sources.count; i++) {
        const char *name = name_in(sources.items[i]);
        strings_add(&names_now, lower_case(name));
        if (!strings_contain(&stamp, lower_case(sources.items[i]))) {
            bool is_new = !strings_contain(&names_then, lower_case(name));
            return format("%s has %s", name, is_new ? "been added" : "changed");
        }
    }
    for (size_t i = 0; i < names_then.count; i++) {
        if (strchr(stamp.items[i], '=') && !strings_contain(&names_now, names_then.items[i])) {
            return format("%s has been removed", names_then.items[i]);
        }
    }
    return NULL;
}

typedef struct {
    const char *staleness; /* a message, or NULL */
    bool has_table;
    bool has_unstamped_table;
} Freshness;

static Freshness freshness_of(const Lab *lab) {
    Freshness freshness = {0};
    Strings sources = source_checksums(lab);
    Strings tables = tables_file_names();
    for (size_t i = 0; i < tables.count && freshness.staleness == NULL; i++) {
        const char *path = format("%s/%s", lab->cases, tables.items[i]);
        Strings stamp = checksums_in(decoded_file(path));
        const char *change = stamp.count > 0 ? change_since(stamp, sources) : NULL;
        freshness.has_table |= exists(path);
        freshness.has_unstamped_table |= stamp.count == 0 && exists(path);
        if (change != NULL) {
            freshness.staleness =
                format("%s since %s was written. Run: make cases ONLY=%s", change, path, lab->name);
        }
    }
    return freshness;
}

void mark_stale_tables(const Lab *lab) {
    const char *mark = built_file(lab, "stale");
    const char *staleness = freshness_of(lab).staleness;
    if (staleness == NULL) {
        remove(mark);
    } else if (!write_file_atomically(mark, staleness, strlen(staleness)) && errno != EACCES) {
        give_up("%s", staleness);
    }
}

void require_fresh_tables(const Lab *lab) {
    built_model(lab);
    Freshness freshness = freshness_of(lab);
    if (freshness.staleness != NULL) {
        give_up("%s", freshness.staleness);
    }
    if (!freshness.has_table) {
        give_up("%s holds no tables. Run: make cases ONLY=%s", lab->cases, lab->name);
    }
    if (!freshness.has_unstamped_table) {
        return;
    }
    if (exists(format("%s/hidden.c", lab->cases)) &&
        !exists(format("%s/" HIDDEN_FILE, lab->cases))) {
        give_up("%s/hidden.c has no table. Run: make cases ONLY=%s", lab->cases, lab->name);
    }
    require_full_marks(lab, format("%s does not earn full marks on the tables in %s. If it has "
                                   "changed, run: make cases ONLY=%s",
                                   lab->reference, lab->cases, lab->name));
}
