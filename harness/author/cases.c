/* `make cases`: has record-cases write new tables in the scratch folder, grades the reference on
 * them, and only then puts them in the place of the old ones.
 *
 * A table's first line, which readers take for a comment, is its stamp. It has a checksum of each
 * file that the table was made from and one of its own rows, and so tells a stale or edited table.
 */
#include "author/internal.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Strings grader_command(const Lab *lab, const char *submission, const char *cases) {
    return command_of("%s %s --submission %s --cases %s --advice=none", build_file("tttgrade"),
                      lab->name, submission, cases);
}

static void require_pass(Strings grading, const char *advice) {
    ToolRun run = try_tool(grading);
    if (run.status != 0) {
        fputs(with_replaced(run.output, scratch_file("cases"), "the new cases"), stderr);
        give_up("%s", advice);
    }
}

void require_full_marks(const Lab *lab, const char *advice) {
    require_pass(command_with(grader_command(lab, lab->reference, "cases"), "--min 100"), advice);
}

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

static void add_folder_checksum(Strings *checksums, const char *folder) {
    Strings names = files_under(folder);
    uint64_t hash = HASH_START;
    FOR_EACH (const char *name, names) {
        MemoryMark *mark = memory_mark();
        Text content = {0};
        supplied_file_read(format("%s/%s", folder, name), MOST_TABLE_BYTES, &content);
        hash = hash_bytes(hash_string(hash, name), text_string(&content), content.size);
        memory_release(mark);
    }
    if (names.count > 0) {
        strings_add(checksums, checksum_of(folder, format("%" PRIx64, hash)));
    }
}

/* The checksums of the files that the tables depend on. */
static Strings source_checksums(const Lab *lab) {
    Strings paths = reference_sources(lab);
    strings_add(&paths, format("%s/%s.h", lab->reference, lab->name));
    strings_add_all(&paths, case_files(lab, "calls.c hidden.c drivers.c assignment.ini"));
    paths = with_included_files(paths, lab->reference);
    Strings checksums = {0};
    FOR_EACH (const char *path, paths) {
        strings_add(&checksums, checksum_of(path, decoded_file(path)));
    }
    add_folder_checksum(&checksums, case_file(lab, "inputs"));
    add_folder_checksum(&checksums, case_file(lab, SHARED_FILES_FOLDER));
    return checksums;
}

static const char *next_line(const char *text) {
    size_t length = strcspn(text, "\n");
    return text + length + (text[length] == '\n');
}

/* The table without its first line, if that holds the checksums or could. */
static const char *table_below_stamp(const char *table) {
    return starts_with(table, FIRST_WORDS) ? next_line(table) : table;
}

/* The table, with those checksums at the end of its first line. */
static const char *stamped_table(const char *table, Strings checksums) {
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

static const char *name_in(const char *checksum) {
    return copy_of(checksum, strcspn(checksum, "="));
}

/* NULL, or how the lab's files differ from those that a table was made from. */
static const char *change_since(Strings stamp, Strings sources) {
    Strings names_then = {0};
    FOR_EACH (const char *checksum, stamp) {
        strings_add(&names_then, name_in(checksum));
    }
    Strings names_now = strings_of("rows");
    FOR_EACH (const char *checksum, sources) {
        const char *name = name_in(checksum);
        strings_add(&names_now, lower_case(name));
        if (!strings_contain(&stamp, lower_case(checksum))) {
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

/* NULL, or a message on why the tables are out of date. */
static const char *staleness_of(const Lab *lab) {
    Strings sources = source_checksums(lab);
    Strings tables = paths_in(lab->cases, tables_file_names());
    FOR_EACH (const char *path, tables) {
        Strings stamp = checksums_in(decoded_file(path));
        const char *change = stamp.count > 0 ? change_since(stamp, sources) : NULL;
        if (change != NULL) {
            return format("%s since %s was written. Run: make cases ONLY=%s", change, path,
                          lab->name);
        }
    }
    return NULL;
}

void mark_stale_tables(const Lab *lab) {
    const char *mark = built_file(lab, "stale");
    const char *staleness = staleness_of(lab);
    if (staleness == NULL) {
        remove(mark);
    } else if (!write_file_atomically(mark, staleness, strlen(staleness)) && errno != EACCES) {
        give_up("%s", staleness);
    }
}

void require_fresh_tables(const Lab *lab) {
    built_model(lab);
    const char *staleness = staleness_of(lab);
    if (staleness != NULL) {
        give_up("%s", staleness);
    }
    bool has_table = false;
    bool has_unstamped_table = false;
    Strings tables = paths_in(lab->cases, tables_file_names());
    FOR_EACH (const char *path, tables) {
        has_table |= exists(path);
        has_unstamped_table |= exists(path) && checksums_in(decoded_file(path)).count == 0;
    }
    if (!has_table) {
        give_up("%s holds no tables. Run: make cases ONLY=%s", lab->cases, lab->name);
    }
    if (!has_unstamped_table) {
        return;
    }
    if (exists(case_file(lab, "hidden.c")) && !exists(case_file(lab, HIDDEN_FILE))) {
        give_up("%s/hidden.c has no table. Run: make cases ONLY=%s", lab->cases, lab->name);
    }
    require_full_marks(lab, format("%s does not earn full marks on the tables in %s. If it has "
                                   "changed, run: make cases ONLY=%s",
                                   lab->reference, lab->cases, lab->name));
}

static const char REFERENCE_FAILED[] =
    "\nThat is the reference, graded on the new tables as a student would be. It must pass. If it "
    "is right,\nthen one of these is likely:\n"
    "  - A pointer to an array is taken for one element. Give its length in assignment.ini: "
    "`in [count]`.\n"
    "  - A buffer is written only in part. Declare it `up to return`, `when return` or `inout`.\n"
    "  - An answer depends on an earlier call. Make those calls together, in a driver in "
    "drivers.c.\n"
    "  - The caller must free a result. Declare it: `return = owned`.";

/* Returns what it says of the new tables. */
static const char *record(const Lab *lab) {
    built_model(lab);
    ToolRun run = try_tool(command_of("%s %s %s %s", build_file("record-cases"), lab->folder,
                                      lab->name, scratch_file("cases")));
    if (run.status == 0) {
        return run.output;
    }
    Strings lines = strings_split(run.output, "\n");
    FOR_EACH (const char *line, lines) {
        bool is_rule = line[strspn(line, "=")] == '\0'; /* the sanitizers' */
        if (!is_rule) {
            fprintf(stderr, "%s\n", line);
        }
    }
    exit(EXIT_BAD_INPUT);
}

/* A table as it is, and as it should be. A text is NULL where there is no such file. */
typedef struct {
    const char *name;
    const char *path;
    const char *old;
    const char *new;
} ChangedTable;

typedef LIST(ChangedTable) ChangedTables;

/* The tables that are not as they should be. */
static ChangedTables find_changes(const Lab *lab, Strings checksums) {
    ChangedTables changes = {0};
    Strings names = tables_file_names();
    FOR_EACH (const char *name, names) {
        ChangedTable table = {name, .path = case_file(lab, name)};
        Text recorded;
        if (exists(table.path)) {
            table.old = decoded_file(table.path);
        }
        if (read_file(scratch_file(format("cases/%s/%s", lab->name, table.name)), &recorded)) {
            table.new = stamped_table(recorded.bytes, checksums);
        }
        if (table.old && table.new ? !equal(table.old, table.new) : table.old != table.new) {
            LIST_ADD(changes, table);
        }
    }
    return changes;
}

/* Returns the copy's path. One that may hold somebody's edits goes where `make clean` leaves it. */
static const char *keep_old(const Lab *lab, const ChangedTable *table) {
    const char *folder = build_file(format("replaced-cases/%s", lab->name));
    Strings stamp = checksums_in(table->old);
    if (!strings_contain(&stamp, checksum_of("rows", table_below_stamp(table->old)))) {
        folder = case_file(lab, "replaced");
    }
    const char *copy = format("%s/%s", folder, table->name);
    make_folders(folder);
    run_tool(command_of("cp --backup=numbered %s %s", table->path, copy),
             "The old table cannot be kept.");
    return copy;
}

static const char *draft_of(const Lab *lab, const ChangedTable *table) {
    return format("%s/.%s.new", lab->cases, table->name);
}

static void replace_table(const Lab *lab, const ChangedTable *table) {
    if (table->old == NULL) {
        printf("Wrote %s.\n", table->path);
    } else if (table->new == NULL) {
        printf("Removed %s, which is no longer needed. It is now %s.\n", table->path,
               keep_old(lab, table));
    } else if (!equal(table_below_stamp(table->old), table_below_stamp(table->new))) {
        printf("Replaced %s. The old one is %s.\n", table->path, keep_old(lab, table));
    }
    if ((table->new ? rename(draft_of(lab, table), table->path) : remove(table->path)) != 0) {
        fault("cannot replace %s: %s", table->path, strerror(errno));
    }
}

/* A main that is given and unchanged is run only where it is named. */
static void require_given_main_to_pass(const Lab *lab) {
    const AssignmentSpec *spec = built_model(lab);
    Rubric rubric = rubric_for(spec, scratch_file(format("cases/%s", lab->name)));
    FunctionSet runs = spec_all_functions(spec) & ~spec_header_functions(spec);
    Strings given =
        spec_function_names(spec, runs & ~spec_student_functions(spec) & ~rubric.skipped);
    if (given.count > 0) {
        Strings grading = grader_command(lab, lab->reference, scratch_file("cases"));
        Strings selectors = paths_in(lab->name, given);
        grading.items[1] = strings_joined(&selectors, ",");
        require_pass(grading, REFERENCE_FAILED);
    }
}

static void write_tables(const Lab *lab) {
    Strings checksums = source_checksums(lab);
    const char *summary = record(lab);
    Strings grading = grader_command(lab, lab->reference, scratch_file("cases"));
    require_pass(grading, REFERENCE_FAILED);
    require_pass(command_with(grading, "--other-junk"), REFERENCE_FAILED);
    require_given_main_to_pass(lab);

    /* All are written before any is renamed, so a full disk leaves the old set whole. */
    ChangedTables changes = find_changes(lab, checksums);
    FOR_EACH (const ChangedTable *table, changes) {
        if (table->new != NULL) {
            write_or_fault(draft_of(lab, table), table->new);
        }
    }
    fputs(summary, stdout);
    FOR_EACH (const ChangedTable *table, changes) {
        replace_table(lab, table);
    }
    mark_stale_tables(lab);

    Text rubric;
    const char *path = case_file(lab, "rubric.ini");
    if (read_file(scratch_file(format("cases/%s.rubric", lab->name)), &rubric) && !exists(path) &&
        write_file_atomically(path, rubric.bytes, rubric.size)) {
        printf("Wrote %s, with equal shares of 100 points.\n", path);
    }
}

static void check_tables(const Lab *lab) {
    record(lab);
    ChangedTables changes = find_changes(lab, source_checksums(lab));
    if (changes.count > 0) {
        give_up("%s is not what the reference generates: run make cases", changes.items[0].path);
    }
}

static void note_unfinished_labs(void) {
    Strings names = names_in("reference");
    FOR_EACH (const char *entry, names) {
        const char *name = printable_line(entry);
        if (is_stray_file(name) || !is_folder(format("reference/%s", name))) {
            continue;
        }
        if (!is_folder(format("cases/%s", name))) {
            fprintf(stderr, "reference/%s is not an assignment yet: it needs cases/%s/calls.c.\n",
                    name, name);
        } else if (!is_lab_name(name)) {
            fprintf(stderr,
                    "cases/%s is left out: a name has only letters, digits, _ and -. Rename it.\n",
                    name);
        }
    }
}

ExitStatus run_cases(Labs labs, bool only_checks) {
    JobResults results = run_for_each(labs, only_checks ? check_tables : write_tables);
    for (size_t i = 0; i < labs.count && !only_checks; i++) {
        if (results.items[i].status != EXIT_FULL_MARKS) {
            results.items[i].errors = format("%sThe tables of %s stay as they were.\n",
                                             results.items[i].errors, labs.items[i].name);
        }
    }
    ExitStatus status = print_results(results);
    note_unfinished_labs();
    return status;
}
