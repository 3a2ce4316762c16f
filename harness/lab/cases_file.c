#include "lab/cases_file.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

/* The start of the file. The arrays follow, in the order of list_arrays. */
typedef struct {
    uint64_t key;
    size_t size; /* of the whole file */
    AssignmentCases cases;
    FunctionCases functions[MAX_FUNCTIONS];
} Head;

/* An array of the cases: where the pointer to it is, and its size. */
typedef struct {
    void *pointer;
    size_t size;
} Array;

enum { MOST_ARRAYS = 3 + 4 * MAX_FUNCTIONS };

static size_t list_arrays(Head *head, size_t function_count, Array arrays[MOST_ARRAYS]) {
    AssignmentCases *all = &head->cases;
    size_t count = 0;
    arrays[count++] = (Array){&all->rows.items, all->rows.count * sizeof *all->rows.items};
    arrays[count++] = (Array){&all->texts.bytes.bytes, all->texts.bytes.size};
    arrays[count++] =
        (Array){&all->examples.items, all->examples.count * sizeof *all->examples.items};
    for (FunctionCases *own = head->functions; own < head->functions + function_count; own++) {
        arrays[count++] = (Array){&own->items, own->count * sizeof *own->items};
        arrays[count++] = (Array){&own->ids.items, own->ids.count * sizeof *own->ids.items};
        arrays[count++] = (Array){&own->arguments.bytes.bytes, own->arguments.bytes.size};
        arrays[count++] = (Array){&own->answers.bytes.bytes, own->answers.bytes.size};
    }
    return count;
}

static size_t aligned(size_t offset) {
    return roundup(offset, sizeof(max_align_t));
}

Text cases_file_bytes(const AssignmentCases *cases, uint64_t key) {
    size_t function_count = cases->assignment->function_count;
    Head *head = allocate(sizeof *head);
    head->key = key;
    head->cases = *cases;
    memcpy(head->functions, cases->functions, function_count * sizeof *head->functions);
    head->cases.contradiction = NULL;
    head->cases.shortfall = NULL;
    Array arrays[MOST_ARRAYS];
    size_t count = list_arrays(head, function_count, arrays);
    head->size = aligned(sizeof *head);
    for (size_t i = 0; i < count; i++) {
        head->size += aligned(arrays[i].size);
    }

    Text file = {allocate(head->size + 1), head->size, head->size + 1};
    memcpy(file.bytes, head, sizeof *head);
    size_t at = aligned(sizeof *head);
    for (size_t i = 0; i < count; i++) {
        const void *bytes;
        memcpy(&bytes, arrays[i].pointer, sizeof bytes);
        if (arrays[i].size > 0) {
            memcpy(file.bytes + at, bytes, arrays[i].size);
        }
        at += aligned(arrays[i].size);
    }
    return file;
}

AssignmentCases *cases_file_map(const AssignmentSpec *assignment, int descriptor, uint64_t key) {
    off_t size = lseek(descriptor, 0, SEEK_END);
    if (size < (off_t)sizeof(Head)) {
        return NULL;
    }
    /* Private, so that the pointers can be set for this process alone. */
    Head *head = mmap(NULL, (size_t)size, PROT_READ | PROT_WRITE, MAP_PRIVATE, descriptor, 0);
    if (head == MAP_FAILED) {
        return NULL;
    }
    if (head->key != key || head->size != (size_t)size) {
        munmap(head, (size_t)size);
        return NULL;
    }

    Array arrays[MOST_ARRAYS];
    size_t count = list_arrays(head, assignment->function_count, arrays);
    size_t at = aligned(sizeof *head);
    for (size_t i = 0; i < count; i++) {
        const void *bytes = arrays[i].size > 0 ? (const char *)head + at : NULL;
        memcpy(arrays[i].pointer, &bytes, sizeof bytes);
        at += aligned(arrays[i].size);
    }
    head->cases.assignment = assignment;
    head->cases.functions = head->functions;
    head->cases.file = (MappedFile){true, descriptor, key};
    return &head->cases;
}
