#include "submission/program.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    int descriptor;
    Elf *elf;
    size_t section_count;
    Elf_Data *symbols; /* NULL if it is not an ELF file with a symbol table */
    size_t symbol_count, names;
} Object;

static Object object_open(const char *path) {
    elf_version(EV_CURRENT);
    Object object = {.descriptor = open(path, O_RDONLY | O_CLOEXEC)};
    object.elf = elf_begin(object.descriptor, ELF_C_READ_MMAP, NULL);
    elf_getshdrnum(object.elf, &object.section_count);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(object.elf, section));) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_SYMTAB && header.sh_entsize) {
            object.symbols = elf_getdata(section, NULL);
            object.symbol_count = header.sh_size / header.sh_entsize;
            object.names = header.sh_link;
        }
    }
    return object;
}

static void object_close(Object *object) {
    elf_end(object->elf);
    close(object->descriptor);
}

static const char *symbol_at(const Object *object, size_t index, GElf_Sym *symbol) {
    *symbol = (GElf_Sym){0};
    gelf_getsym(object->symbols, (int)index, symbol);
    const char *name = elf_strptr(object->elf, object->names, symbol->st_name);
    return name ? printable_line(name) : "";
}

/* A node for each section, in order. */
static void add_sections(Program *program, const Object *object) {
    for (size_t i = 0; i < object->section_count; i++) {
        Elf_Scn *section = elf_getscn(object->elf, i);
        GElf_Shdr header = {0};
        gelf_getshdr(section, &header);
        Node node = {header.sh_flags & SHF_EXECINSTR ? NODE_FUNCTION : NODE_DATA, "",
                     .hash = hash_bytes(HASH_START, &header.sh_size, sizeof header.sh_size)};
        Elf_Data *data = header.sh_flags & SHF_ALLOC ? elf_getdata(section, NULL) : NULL;
        if (data && data->d_buf) {
            node.hash = hash_bytes(node.hash, data->d_buf, data->d_size);
        }
        APPEND(program->nodes, program->count, node);
        /* Only .note.GNU-stack is ever executable and not loaded. */
        program->runs_its_stack |= (header.sh_flags & (SHF_EXECINSTR | SHF_ALLOC)) == SHF_EXECINSTR;
    }
}

/* Names the sections after their symbols. Returns the node of each symbol. */
static size_t *add_symbols(Program *program, const Object *object, size_t first_section) {
    size_t *node_of = allocate(object->symbol_count * sizeof *node_of);
    for (size_t i = 0; i < object->symbol_count; i++) {
        GElf_Sym symbol;
        const char *name = symbol_at(object, i, &symbol);
        int type = GELF_ST_TYPE(symbol.st_info);
        bool is_global = GELF_ST_BIND(symbol.st_info) != STB_LOCAL;
        node_of[i] =
            first_section + (symbol.st_shndx < object->section_count ? symbol.st_shndx : 0);
        if (symbol.st_shndx == SHN_UNDEF && is_global) {
            node_of[i] = program->count;
            APPEND(program->nodes, program->count, (Node){NODE_OUTSIDE, .name = name});
            continue;
        }
        Node *node = &program->nodes[node_of[i]];
        if ((type == STT_FUNC || type == STT_OBJECT || type == STT_TLS) && !node->is_global) {
            node->name = name;
            node->is_global = is_global;
        }
        if (type == STT_GNU_IFUNC || (type != STT_FILE && starts_with(name, "tttgrade_"))) {
            program->forbidden = name;
        }
    }
    return node_of;
}

static void add_references(Program *program, const Object *object, size_t first_section,
                           const size_t *node_of) {
    for (Elf_Scn *section = NULL; (section = elf_nextscn(object->elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_RELA ||
            header.sh_info >= object->section_count) {
            continue;
        }
        Node *node = &program->nodes[first_section + header.sh_info];
        Elf_Data *data = elf_getdata(section, NULL);
        GElf_Rela entry;
        for (int i = 0; gelf_getrela(data, i, &entry); i++) {
            size_t symbol = GELF_R_SYM(entry.r_info);
            if (symbol < object->symbol_count) {
                APPEND(node->references, node->reference_count,
                       (Reference){node_of[symbol], entry.r_offset});
                node->hash = hash_bytes(node->hash, &entry.r_addend, sizeof entry.r_addend);
            }
        }
    }
}

static void resolve_names(Program *program) {
    size_t *resolved = allocate(program->count * sizeof *resolved);
    for (size_t i = 0; i < program->count; i++) {
        const Node *node = &program->nodes[i];
        const Node *definition =
            node->kind == NODE_OUTSIDE ? program_find(program, node->name) : NULL;
        resolved[i] = definition ? (size_t)(definition - program->nodes) : i;
    }
    for (Node *node = program->nodes; node < program->nodes + program->count; node++) {
        for (size_t i = 0; i < node->reference_count; i++) {
            node->references[i].node = resolved[node->references[i].node];
        }
    }
}

void program_add(Program *program, const char *path) {
    Object object = object_open(path);
    if (object.elf == NULL || object.section_count == 0) {
        fault("cannot read the compiled object %s", path);
    }
    size_t first_section = program->count;
    add_sections(program, &object);
    add_references(program, &object, first_section, add_symbols(program, &object, first_section));
    resolve_names(program);
    object_close(&object);
}

const Node *program_find(const Program *program, const char *name) {
    for (size_t i = 0; i < program->count; i++) {
        if (program->nodes[i].is_global && equal(program->nodes[i].name, name)) {
            return &program->nodes[i];
        }
    }
    return NULL;
}

Reach program_reach(const Program *program, const Node *from, const Strings *stops) {
    Reach reach = {0};
    bool *is_listed = allocate(program->count);
    is_listed[from - program->nodes] = true;
    APPEND(reach.nodes, reach.count, from);
    for (size_t i = 0; i < reach.count; i++) {
        const Node *node = reach.nodes[i];
        bool is_entered = i == 0 || !node->is_global || !strings_contain(stops, node->name);
        for (size_t r = 0; is_entered && r < node->reference_count; r++) {
            size_t next = node->references[r].node;
            if (!is_listed[next]) {
                is_listed[next] = true;
                APPEND(reach.nodes, reach.count, &program->nodes[next]);
            }
        }
    }
    return reach;
}

uint64_t program_hash(const Program *program, const Node *from, const Strings *stops) {
    Reach reach = program_reach(program, from, stops);
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < reach.count; i++) {
        const Node *node = reach.nodes[i];
        if (i > 0 && strings_contain(stops, node->name)) {
            continue;
        }
        hash = hash_bytes(hash, &node->hash, sizeof node->hash);
        for (size_t r = 0; r < node->reference_count; r++) {
            const char *name = program->nodes[node->references[r].node].name;
            hash = hash_bytes(hash, name, strlen(name) + 1);
        }
    }
    return hash;
}

bool is_in_c_library(const char *name) {
    static void *maths; /* a search of it takes in the C library, which it depends on */
    maths = maths ? maths : dlopen("libm.so.6", RTLD_LAZY);
    if (maths == NULL) {
        fault("%s", dlerror());
    }
    return dlsym(maths, name) != NULL;
}

Strings functions_in_library(const char *path) {
    Strings names = {0};
    Object object = object_open(path);
    for (size_t i = 0; i < object.symbol_count; i++) {
        GElf_Sym symbol;
        const char *name = symbol_at(&object, i, &symbol);
        if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC) {
            strings_add(&names, name);
        }
    }
    object_close(&object);
    return names;
}
