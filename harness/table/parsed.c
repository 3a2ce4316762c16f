#include "table/parsed.h"

#include "base/base.h"
#include "lab/lab.h"
#include "table/tables.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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
    for (size_t i = 0; i < names.count; i++) {
        key = hash_bytes(key, names.items[i], strlen(names.items[i]) + 1);
        key = hash_file(key, format("%s/%s", folder, names.items[i]));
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
    bool is_unchanged =
        key_of(assignment, folder, which) == key; /* nobody saved a table while they were read */
    bool is_faulty = cases->shortfall != NULL || cases->contradiction != NULL;
    if (is_unchanged && !is_faulty && access(folder_of(copy), W_OK) == 0) {
        Text bytes = cases_file_bytes(cases, key);
        write_file_atomically(copy, bytes.bytes, bytes.size);
    }
    AssignmentCases *mapped = map_copy(assignment, copy, key);
    return mapped != NULL ? mapped : cases;
}
