/* Walks the graph of a program: what a function reaches, and hashes and sizes of that. */
#include "binary/binary.h"

#include <dlfcn.h>
#include <string.h>

/* Adds, breadth first, all that the nodes in `reach` lead to. Those are entered in any case. */
static Reach spread(const Program *program, Reach reach, const Strings *stops) {
    size_t start_count = reach.count;
    bool *is_listed = allocate(program->nodes.count);
    for (size_t i = 0; i < start_count; i++) {
        is_listed[reach.items[i] - program->nodes.items] = true;
    }
    for (size_t i = 0; i < reach.count; i++) {
        const Node *node = reach.items[i];
        if (i >= start_count && node->is_global && strings_contain(stops, node->name)) {
            continue;
        }
        for (size_t r = 0; r < node->references.count; r++) {
            size_t next = node->references.items[r].node;
            if (!is_listed[next]) {
                is_listed[next] = true;
                LIST_ADD(reach, &program->nodes.items[next]);
            }
        }
    }
    return reach;
}

Reach program_reach(const Program *program, const Node *from, const Strings *stops) {
    Reach reach = {0};
    LIST_ADD(reach, from);
    return spread(program, reach, stops);
}

Reach program_reach_all(const Program *program, const Strings *names) {
    Reach reach = {0};
    for (size_t i = 0; i < names->count; i++) {
        const Node *node = program_find(program, names->items[i]);
        if (node != NULL) {
            LIST_ADD(reach, node);
        }
    }
    return spread(program, reach, &(Strings){0});
}

/* For each node of the program that is in the reach, its position there. */
static size_t *positions_in(const Program *program, Reach reach) {
    size_t *position = allocate(program->nodes.count * sizeof *position);
    for (size_t i = 0; i < reach.count; i++) {
        position[reach.items[i] - program->nodes.items] = i;
    }
    return position;
}

/* Hashes a node with the position of each node that it refers to. */
static uint64_t hash_node(uint64_t hash, const Node *node, const size_t *position) {
    hash = hash_bytes(hash, &node->hash, sizeof node->hash);
    for (size_t r = 0; r < node->references.count; r++) {
        hash = hash_bytes(hash, &position[node->references.items[r].node], sizeof *position);
    }
    return hash;
}

uint64_t program_hash(const Program *program, const Node *from, const Strings *stops) {
    Reach reach = program_reach(program, from, stops);
    const size_t *position = positions_in(program, reach);
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < reach.count; i++) {
        const Node *node = reach.items[i];
        if (i > 0 && (node->is_global || node->kind == NODE_OUTSIDE)) {
            hash = hash_string(hash, node->name);
        }
        if (i == 0 || !strings_contain(stops, node->name)) {
            hash = hash_node(hash, node, position);
        }
    }
    return hash;
}

uint64_t program_nameless_hash(const Program *program, const Strings *functions) {
    Reach reach = program_reach_all(program, functions);
    const size_t *position = positions_in(program, reach);
    uint64_t hash = HASH_START;
    FOR_EACH (const Node *node, reach) {
        if (node->kind == NODE_OUTSIDE || strings_contain(functions, node->name)) {
            hash = hash_string(hash, node->name);
        }
        hash = hash_node(hash, node, position);
    }
    return hash;
}

size_t program_static_bytes(const Program *program, const Strings *functions) {
    Reach reach = program_reach_all(program, functions);
    size_t bytes = 0;
    for (size_t i = 0; i < reach.count; i++) {
        if (reach.items[i]->kind == NODE_DATA) {
            bytes += reach.items[i]->size;
        }
    }
    return bytes;
}

bool is_in_c_library(const char *name) {
    static void *maths; /* a search of it takes in the C library, which it depends on */
    if (maths == NULL) {
        maths = dlopen("libm.so.6", RTLD_LAZY);
    }
    if (maths == NULL) {
        fault("%s", dlerror());
    }
    return dlsym(maths, name) != NULL;
}

Strings library_named_functions(const AssignmentSpec *assignment) {
    Strings names = {0};
    for (size_t i = 0; i < spec_main_index(assignment); i++) {
        if (is_in_c_library(assignment->functions[i].name)) {
            strings_add(&names, assignment->functions[i].name);
        }
    }
    return names;
}
