/* `make cases`: has record-cases write new tables in the scratch folder, grades the reference on
 * them, and only then puts them in the place of the old ones. */
#include "author/commands.h"

#include "assemble/assemble.h"
#include "author/built.h"
#include "author/freshness.h"
#include "author/items.h"
#include "base/base.h"
#include "table/table.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char REFERENCE_FAILED[] =
    "That is the reference, graded on the new tables as a student would be. It must pass. If it is "
    "right,\nthen one of these is likely:\n"
    "  - A pointer to an array is taken for one element. Give its length in assignment.ini: "
    "`in [count]`.\n"
    "  - A buffer is written only in part. Declare it `up to return`, `when return` or `inout`.\n"
    "  - An answer depends on an earlier call. Make those calls together, in a driver in "
    "drivers.c.\n"
    "  - The caller must free a result. Declare it: `return = owned`.";

/* Returns what it says of the new tables. */
static const char *record(const Lab *lab) {
    built_model(lab);
    Strings command = strings_of(build_file("record-cases"));
    add_arguments(&command, lab->folder, lab->name, scratch_file("cases"), NULL);
    ToolRun run = try_tool(command);
    if (run.status == 0) {
        return run.output;
    }
    Strings lines = strings_split(run.output, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        bool is_rule = lines.items[i][strspn(lines.items[i], "=")] == '\0'; /* the sanitizers' */
        if (!is_rule) {
            fprintf(stderr, "%s\n", lines.items[i]);
        }
    }
    exit(EXIT_BAD_INPUT);
}

/* `option` may be NULL. */
static void grade_reference(const Lab *lab, const char *option) {
    Strings command = grader_command(lab, lab->reference, scratch_file("cases"));
    add_arguments(&command, option, NULL);
    ToolRun run = try_tool(command);
    if (run.status != 0) {
        fputs(with_replaced(run.output, scratch_file("cases"), "the new cases"), stderr);
        give_up("\n%s", REFERENCE_FAILED);
    }
}

/* A table as it is, and as it should be. A text is NULL where there is no such file. */
typedef struct {
    const char *name;
    const char *path;
    const char *old;
    const char *new;
} Table;

typedef LIST(Table) Tables;

/* The tables that are not as they should be. */
static Tables find_changes(const Lab *lab, Strings checksums) {
    Tables changes = {0};
    Strings names = tables_file_names();
    for (size_t i = 0; i < names.count; i++) {
        Table table = {names.items[i], .path = format("%s/%s", lab->cases, names.items[i])};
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
static const char *keep_old(const Lab *lab, const Table *table) {
    const char *folder = build_file(format("replaced-cases/%s", lab->name));
    if (table_may_be_edited(table->old)) {
        folder = format("%s/replaced", lab->cases);
    }
    const char *copy = format("%s/%s", folder, table->name);
    make_folders(folder);
    Strings command = command_of("cp --backup=numbered");
    add_arguments(&command, table->path, copy, NULL);
    run_tool(command, "The old table cannot be kept.");
    return copy;
}

static const char *draft_of(const Lab *lab, const Table *table) {
    return format("%s/.%s.new", lab->cases, table->name);
}

static void replace_table(const Lab *lab, const Table *table) {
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

static void write_tables(const Lab *lab) {
    Strings checksums = source_checksums(lab);
    const char *summary = record(lab);
    grade_reference(lab, NULL);
    grade_reference(lab, "--other-junk");

    /* All are written before any is renamed, so a full disk leaves the old set whole. */
    Tables changes = find_changes(lab, checksums);
    FOR_EACH (const Table *table, changes) {
        if (table->new != NULL) {
            write_or_fault(draft_of(lab, table), table->new);
        }
    }
    fputs(summary, stdout);
    FOR_EACH (const Table *table, changes) {
        replace_table(lab, table);
    }
    mark_stale_tables(lab);

    Text rubric;
    const char *path = format("%s/rubric.ini", lab->cases);
    if (read_file(scratch_file(format("cases/%s.rubric", lab->name)), &rubric) && !exists(path) &&
        write_file_atomically(path, rubric.bytes, rubric.size)) {
        printf("Wrote %s, with equal shares of 100 points.\n", path);
    }
}

static void check_tables(const Lab *lab) {
    record(lab);
    Tables changes = find_changes(lab, source_checksums(lab));
    if (changes.count > 0) {
        give_up("%s is not what the reference generates: run make cases", changes.items[0].path);
    }
}

static void note_unfinished_labs(void) {
    Strings names;
    list_folder("reference", &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = printable_line(names.items[i]);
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
    JobResult *results = run_for_each(labs, only_checks ? check_tables : write_tables);
    for (size_t i = 0; i < labs.count && !only_checks; i++) {
        if (results[i].status != EXIT_FULL_MARKS) {
            results[i].errors = format("%sThe tables of %s stay as they were.\n", results[i].errors,
                                       labs.items[i].name);
        }
    }
    ExitStatus status = print_results(results, labs.count);
    note_unfinished_labs();
    return status;
}
