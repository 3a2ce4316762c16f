/* A library's debug information, with its places in a submission's files. */
#pragma once

#include "binary/binary.h"
#include "submission/files.h"

typedef CFunction DebugFunction;

static inline DebugInfo debug_open(const char *library, const Submission *files) {
    return debug_read(library, files->files);
}

static inline void debug_close(DebugInfo *info) {
    *info = (DebugInfo){0};
}
