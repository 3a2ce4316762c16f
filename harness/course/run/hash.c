#include "course/hash.h"

#include "base/files.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

uint64_t hash_string(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, strlen(text) + 1);
}

uint64_t hash_path(uint64_t hash, const char *path) {
    Strings names;
    if (list_folder(path, &names)) {
        for (size_t i = 0; i < names.count; i++) {
            if (names.items[i][0] != '.') { /* an editor's swap file changes no grade */
                hash = hash_string(hash, names.items[i]);
                hash = hash_path(hash, format("%s/%s", path, names.items[i]));
            }
        }
        return hash;
    }
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file >= 0) {
        char chunk[65536];
        for (ssize_t size; (size = read(file, chunk, sizeof chunk)) > 0;) {
            hash = hash_bytes(hash, chunk, (size_t)size);
        }
        close(file);
    }
    return hash;
}

char *hash_text(uint64_t hash) {
    return format("%016" PRIx64, hash);
}
