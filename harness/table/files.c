/* Reads a folder's files into memory, whatever their encoding, and loads its cases. Parsing is
 * half of a grading, so the parsed cases are kept in a file, under a hash of all that they
 * depend on. */
#include "table/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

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
    FOR_EACH (const TableFile *file, *files) {
        if (equal(file->name, name)) {
            return file;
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

AssignmentCases *tables_load(const AssignmentSpec *assignment, const char *folder,
                             TableChoice which) {
    Rubric rubric = {0};
    if (exists(format("%s/rubric.ini", folder))) {
        rubric = rubric_for(assignment, folder);
    }
    TableFiles files = {.folder = folder};
    const char *error = table_files_add_tables(&files, which);
    if (error == NULL && files.count == 0) {
        error = format("%s holds no tables: %s", folder, tables_remedy(folder));
    }
    if (error == NULL) {
        error = table_files_add(&files, EXAMPLES_FILE, format("%s/%s", folder, EXAMPLES_FILE));
    }
    Text shared = {0};
    if (error == NULL) {
        error = shared_files_read(folder, &shared);
    }
    if (error != NULL) {
        fault("%s", error);
    }
    ReadTables read =
        tables_read(assignment, &files, (ReadOptions){which, .skipped = rubric.skipped});
    if (read.error != NULL) {
        fault("%s", read.error);
    }
    read.cases->shared_files = pool_add(&read.cases->texts, (Value){shared.bytes, shared.size});
    if (rubric.leaves_out_main && read.cases->functions[spec_main_index(assignment)].count > 0) {
        fault("%s/rubric.ini has no line for main, which has runs. Give it a number, or skip",
              folder);
    }

    /* Partial tables count as a full check, and a function with no case would pass it untested. */
    for (size_t i = 0; rubric.is_partial && i < assignment->function_count; i++) {
        const char *name = assignment->functions[i].name;
        if (set_has(read.without_cases, i) && read.cases->functions[i].count == 0) {
            fault("%s has no case for %s. To leave it out, write %s = skip in rubric.ini", folder,
                  name, name);
        }
    }
    return read.cases;
}

/* ---- The parsed copy ---- */

/* Takes eight bytes at a step, since hash_bytes would need as long as mapping saves. */
static uint64_t hash_file(uint64_t hash, const char *path) {
    static uint64_t words[8192];
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    ssize_t size = 0;
    for (size_t total = 0; total <= MOST_TABLE_BYTES; total += (size_t)size) {
        size = read(file, words, sizeof words);
        hash = hash_bytes(hash, &size, sizeof size);
        if (size <= 0) {
            break;
        }
        size_t whole_words = (size_t)size / sizeof *words;
        for (size_t i = 0; i < whole_words; i++) {
            hash = (hash ^ words[i]) * UINT64_C(0x9e3779b97f4a7c15);
            hash ^= hash >> 32;
        }
        hash = hash_bytes(hash, words + whole_words, (size_t)size % sizeof *words);
    }
    close(file);
    return hash;
}

static uint64_t hash_identity(uint64_t hash, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    hash = hash_bytes(hash, &status.st_mtim, sizeof status.st_mtim);
    return hash_bytes(hash, &status.st_ino, sizeof status.st_ino);
}

/* Of all that the cases depend on. */
static uint64_t key_of(const AssignmentSpec *assignment, const char *folder, TableChoice which) {
    uint64_t key = hash_identity(HASH_START, "/proc/self/exe");
    key = hash_identity(key, lab_file(assignment->name, "lab.so"));
    key = hash_bytes(key, &which, sizeof which);
    Strings names;
    list_folder(folder, &names);
    Strings shared = files_under(format("%s/" SHARED_FILES_FOLDER, folder));
    FOR_EACH (const char *name, shared) {
        strings_add(&names, format(SHARED_FILES_FOLDER "/%s", name));
    }
    FOR_EACH (const char *name, names) {
        key = hash_string(key, name);
        key = hash_file(key, format("%s/%s", folder, name));
    }
    return key;
}

static AssignmentCases *map_copy(const AssignmentSpec *assignment, const char *copy, uint64_t key) {
    int file = open(copy, O_RDONLY | O_CLOEXEC);
    AssignmentCases *cases = file >= 0 ? cases_file_map(assignment, file, key) : NULL;
    if (file >= 0 && cases == NULL) {
        close(file);
    }
    return cases;
}

AssignmentCases *tables_load_parsed(const AssignmentSpec *assignment, const char *folder,
                                    TableChoice which, const char *copy) {
    uint64_t key = key_of(assignment, folder, which);
    AssignmentCases *cases = map_copy(assignment, copy, key);
    if (cases != NULL) {
        return cases;
    }
    cases = tables_load(assignment, folder, which);
    /* Somebody may have saved a table while they were read. */
    bool is_unchanged = key_of(assignment, folder, which) == key;
    bool is_faulty = cases->shortfall != NULL || cases->contradiction != NULL;
    if (is_unchanged && !is_faulty && access(folder_of(copy), W_OK) == 0) {
        Text bytes = cases_file_bytes(cases, key);
        write_file_atomically(copy, bytes.bytes, bytes.size);
    }
    AssignmentCases *mapped = map_copy(assignment, copy, key);
    return mapped != NULL ? mapped : cases;
}
