/* This gives the C library's functions for files other names. */
#define _FILE_OFFSET_BITS 64
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

int open_large(const char *name) {
    struct stat status;
    int file = open(name, O_RDONLY);
    return fopen(name, "r") && stat(name, &status) == 0 && fstat(file, &status) == 0 &&
           lseek(file, 1, SEEK_SET) == 1 && tmpfile();
}
