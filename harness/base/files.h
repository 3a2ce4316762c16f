/* Whole files and folders. A function that returns bool leaves the cause in errno. */
#pragma once

#include "base/text.h"

bool read_file(const char *path, Text *content);
bool read_descriptor(int descriptor, Text *content); /* from its start, if it has one */
Text read_or_fault(const char *path);                /* for a file of the grader's own */
bool write_all(int descriptor, const void *bytes, size_t size);

/* Writes a file, making the folders above it. */
bool write_file(const char *path, const void *bytes, size_t size);

/* Replaces a file in one step: a reader finds all the old content or all the new. If it fails,
 * as on a full disk, the old file is untouched and nothing is left beside it. */
bool write_file_atomically(const char *path, const void *bytes, size_t size);

/* A file in memory that holds the bytes and is closed on exec. */
int memory_file(const void *bytes, size_t size);

bool make_folders(const char *path);
bool remove_tree(const char *path); /* follows no link */
bool is_folder(const char *path);
bool exists(const char *path);

/* The names in a folder, sorted by bytes, without "." and "..". */
bool list_folder(const char *path, Strings *names);

const char *base_name(const char *path);
char *folder_of(const char *path); /* "." for a bare name */
char *real_path(const char *path); /* NULL if there is no such file */

/* Whether the path is that folder or lies in it, once links are followed. Both must exist. */
bool is_within(const char *path, const char *folder);

/* Where PATH has that program, or NULL. */
const char *find_program(const char *name);

/* The folder of the running program. */
const char *program_folder(void);

/* The path of a runtime file, such as a probe, a stand-in or the cases. They are in the folder kit/
 * beside the running program. */
char *runtime_path(const char *name);
