/* Reads a folder's files into memory, whatever their encoding. */
#include "table/files.h"

#include "base/base.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

const char *const FORMAT1_TABLES[] = {"all.csv", "reachable.csv", "repeated.csv"};

Strings tables_file_names(void) {
    Strings names = strings_split(BOARDS_FILE " " CALLS_FILE " " HIDDEN_FILE, " ");
    for (size_t table = 0; table < FORMAT1_TABLE_COUNT; table++) {
        strings_add(&names, FORMAT1_TABLES[table]);
    }
    return names;
}

const char *table_files_add(TableFiles *files, const char *name, const char *path) {
    struct stat status;
    bool is_there = stat(path, &status) == 0;
    if (!is_there && errno == ENOENT) {
        return NULL;
    }
    if (is_there && !S_ISREG(status.st_mode)) {
        return format("%s is not a file", path);
    }
    if (is_there && status.st_size > MOST_TABLE_BYTES) {
        return format("%s is larger than the limit of %d MB", path, MOST_TABLE_BYTES >> 20);
    }
    Text content = {0};
    if (!read_file(path, &content)) {
        return format("cannot read %s: %s", path, strerror(errno));
    }
    LIST_ADD(*files, (TableFile){name, decode_text(content.bytes, content.size)});
    return NULL;
}

const char *table_files_add_tables(TableFiles *files, TableChoice which) {
    Strings names = tables_file_names();
    const char *error = NULL;
    for (size_t i = 0; error == NULL && i < names.count; i++) {
        const char *name = names.items[i];
        if (which == TABLES_WITH_HIDDEN || !equal(name, HIDDEN_FILE)) {
            error = table_files_add(files, name, format("%s/%s", files->folder, name));
        }
    }
    return error;
}

const TableFile *table_files_find(const TableFiles *files, const char *name) {
    for (size_t i = 0; i < files->count; i++) {
        if (equal(files->items[i].name, name)) {
            return &files->items[i];
        }
    }
    return NULL;
}

const char *tables_remedy(const char *folder) {
    if (is_folder("reference") || is_folder(format("%s/../../reference", folder))) {
        return "run make cases";
    }
    return "get a fresh copy of the tables";
}
