/* Notices that something has changed. The hash is no defence against a chosen collision, so equal
 * hashes are never enough to give one student another's result. */
#pragma once

#include "base/base.h"

uint64_t hash_string(uint64_t hash, const char *text);

/* Adds a file's content. A file that cannot be read adds nothing. */
uint64_t hash_file(uint64_t hash, const char *path);

/* Adds the names and contents of all that is under a folder, or the content of a file. */
uint64_t hash_tree(uint64_t hash, const char *path);

char *hash_text(uint64_t hash);
