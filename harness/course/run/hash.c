/* Feeds strings, files and folders to hash_bytes. */
#include "course/run/hash.h"

#include "base/base.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

uint64_t hash_string(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, strlen(text) + 1);
}

uint64_t hash_file(uint64_t hash, const char *path) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return hash;
    }
    char chunk[65536];
    ssize_t size = read(file, chunk, sizeof chunk);
    while (size > 0) {
        hash = hash_bytes(hash, chunk, (size_t)size);
        size = read(file, chunk, sizeof chunk);
    }
    close(file);
    return hash;
}

uint64_t hash_tree(uint64_t hash, const char *path) {
    Walk walk = walk_open(path, WALK_FOLLOW_ALL);
    WalkEntry entry;
    while (walk_next(&walk, &entry)) {
        if (entry.name[0] == '.') { /* an editor's swap file changes no grade */
            walk_skip(&walk);
        } else if (entry.kind == WALK_FILE) {
            hash = hash_string(hash, entry.relative);
            hash = hash_file(hash, entry.path);
        }
    }
    walk_close(&walk);
    return hash;
}

char *hash_text(uint64_t hash) {
    return format("%016" PRIx64, hash);
}
