/* Notices that something has changed. The hash is no defence against a chosen collision, so it only
 * ever compares a thing with its own past, and never one student with another. */
#pragma once

#include "base/text.h"

uint64_t hash_string(uint64_t hash, const char *text);

/* Adds a file's content, or the names and contents of all that is in a folder. */
uint64_t hash_path(uint64_t hash, const char *path);

char *hash_text(uint64_t hash);
