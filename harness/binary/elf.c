/* Each function and variable has a section of its own, so the sections are the graph's nodes and
 * their relocations its edges.
 *
 * The compiler puts the constants that have no name, such as string literals, together in one
 * section. That section is split at each place that code refers to. So a function's hash does not
 * depend on the literals of other functions, nor on the order in which the functions stand. */
#include "binary/binary.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    int descriptor;
    Elf *elf;
    size_t section_count;
    Elf_Data *symbols; /* NULL if it is not an ELF file with a symbol table */
    size_t symbol_count;
    size_t names; /* the index of the section that holds the symbols' names */
} Object;

/* A reference to a constant that has no name. */
typedef struct {
    size_t section; /* that holds the constant */
    size_t start;   /* of the constant, in that section */
    size_t from;    /* the node that refers to it */
    size_t reference;
} ConstantUse;

typedef struct {
    Program *program;
    Object object;
    size_t first_node; /* that of section 0; the other sections follow in order */
    size_t *node_of;   /* for each symbol */
    LIST(ConstantUse) constant_uses;
} ObjectReader;

static Object object_open(const char *path) {
    elf_version(EV_CURRENT);
    Object object = {.descriptor = open(path, O_RDONLY | O_CLOEXEC)};
    object.elf = elf_begin(object.descriptor, ELF_C_READ_MMAP, NULL);
    elf_getshdrnum(object.elf, &object.section_count);
    for (size_t i = 0; i < object.section_count; i++) {
        Elf_Scn *section = elf_getscn(object.elf, i);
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

static GElf_Shdr section_header(const Object *object, size_t index) {
    GElf_Shdr header = {0};
    gelf_getshdr(elf_getscn(object->elf, index), &header);
    return header;
}

/* NULL for a section that is not loaded, or that starts as all zeros. */
static const char *section_bytes(const Object *object, size_t index) {
    if (!(section_header(object, index).sh_flags & SHF_ALLOC)) {
        return NULL;
    }
    Elf_Data *data = elf_getdata(elf_getscn(object->elf, index), NULL);
    return data ? data->d_buf : NULL;
}

static GElf_Sym symbol_at(const Object *object, size_t index) {
    GElf_Sym symbol = {0};
    gelf_getsym(object->symbols, (int)index, &symbol);
    return symbol;
}

static const char *symbol_name(const Object *object, GElf_Sym symbol) {
    const char *name = elf_strptr(object->elf, object->names, symbol.st_name);
    return name ? printable_line(name) : "";
}

/* Constants that hold addresses are writable too, but only while the library is loaded. */
static bool stays_writable(const Object *object, GElf_Shdr section) {
    size_t names = 0;
    elf_getshdrstrndx(object->elf, &names);
    const char *name = elf_strptr(object->elf, names, section.sh_name);
    return (section.sh_flags & SHF_WRITE) && name != NULL && !starts_with(name, ".data.rel.ro");
}

static void add_sections(ObjectReader *reader) {
    for (size_t i = 0; i < reader->object.section_count; i++) {
        GElf_Shdr header = section_header(&reader->object, i);
        bool is_code = (header.sh_flags & SHF_EXECINSTR) != 0;
        Node node = {is_code ? NODE_FUNCTION : NODE_DATA, "", .size = header.sh_size};
        node.is_writable = stays_writable(&reader->object, header);
        node.hash = hash_bytes(HASH_START, &node.size, sizeof node.size);
        const char *bytes = section_bytes(&reader->object, i);
        if (bytes != NULL) {
            node.hash = hash_bytes(node.hash, bytes, node.size);
        }
        LIST_ADD(reader->program->nodes, node);
        /* Only .note.GNU-stack is ever executable and not loaded. */
        if (is_code && !(header.sh_flags & SHF_ALLOC)) {
            reader->program->runs_its_stack = true;
        }
    }
}

/* Names the sections after their symbols, and adds a node for each symbol that is not defined. */
static void add_symbols(ObjectReader *reader) {
    Program *program = reader->program;
    for (size_t i = 0; i < reader->object.symbol_count; i++) {
        GElf_Sym symbol = symbol_at(&reader->object, i);
        const char *name = symbol_name(&reader->object, symbol);
        int type = GELF_ST_TYPE(symbol.st_info);
        bool is_global = GELF_ST_BIND(symbol.st_info) != STB_LOCAL;
        if (symbol.st_shndx == SHN_UNDEF && is_global) {
            reader->node_of[i] = program->nodes.count;
            LIST_ADD(program->nodes, (Node){NODE_OUTSIDE, .name = name});
            continue;
        }
        size_t section = symbol.st_shndx < reader->object.section_count ? symbol.st_shndx : 0;
        reader->node_of[i] = reader->first_node + section;
        Node *node = &program->nodes.items[reader->node_of[i]];
        bool is_definition = type == STT_FUNC || type == STT_OBJECT || type == STT_TLS;
        if (is_definition && !node->is_global && !starts_with(name, ".L")) {
            node->name = name;
            node->is_global = is_global;
        }
        if (type == STT_GNU_IFUNC || (type != STT_FILE && starts_with(name, "tttgrade_"))) {
            program->forbidden = name;
        }
    }
}

/* Whether the node is a section of constants that have no name and refer to nothing. */
static bool is_constant_pool(const ObjectReader *reader, size_t index, const bool *has_references) {
    const Node *node = &reader->program->nodes.items[index];
    return node->kind == NODE_DATA && node->name[0] == '\0' &&
           !has_references[index - reader->first_node];
}

/* The offset, in its section, of what a relocation refers to. */
static size_t target_offset(const Object *object, GElf_Rela entry) {
    GElf_Sym symbol = symbol_at(object, GELF_R_SYM(entry.r_info));
    size_t offset = symbol.st_value + (size_t)entry.r_addend;
    /* On x86, such an address counts from the end of the instruction. */
    return GELF_R_TYPE(entry.r_info) == R_X86_64_PC32 ? offset + sizeof(int32_t) : offset;
}

static void add_reference(ObjectReader *reader, size_t from, GElf_Rela entry,
                          const bool *has_references) {
    Node *node = &reader->program->nodes.items[from];
    size_t target = reader->node_of[GELF_R_SYM(entry.r_info)];
    size_t start = target_offset(&reader->object, entry);
    if (is_constant_pool(reader, target, has_references) &&
        start < reader->program->nodes.items[target].size) {
        LIST_ADD(reader->constant_uses,
                 (ConstantUse){target - reader->first_node, start, from, node->references.count});
    } else {
        node->hash = hash_bytes(node->hash, &entry.r_addend, sizeof entry.r_addend);
    }
    node->hash = hash_bytes(node->hash, &entry.r_offset, sizeof entry.r_offset);
    LIST_ADD(node->references, (Reference){target, entry.r_offset});
}

/* The section whose references this section lists, or 0. Debug information is left aside. */
static size_t section_relocated_by(const Object *object, size_t index) {
    GElf_Shdr header = section_header(object, index);
    if (header.sh_type != SHT_RELA || header.sh_info >= object->section_count) {
        return 0;
    }
    return section_header(object, header.sh_info).sh_flags & SHF_ALLOC ? header.sh_info : 0;
}

static void add_references(ObjectReader *reader) {
    const Object *object = &reader->object;
    bool *has_references = allocate(object->section_count);
    for (size_t i = 0; i < object->section_count; i++) {
        has_references[section_relocated_by(object, i)] = true;
    }
    for (size_t i = 0; i < object->section_count; i++) {
        size_t section = section_relocated_by(object, i);
        if (section == 0) {
            continue;
        }
        Elf_Data *entries = elf_getdata(elf_getscn(object->elf, i), NULL);
        GElf_Rela entry;
        for (int e = 0; gelf_getrela(entries, e, &entry); e++) {
            if (GELF_R_SYM(entry.r_info) < object->symbol_count) {
                add_reference(reader, reader->first_node + section, entry, has_references);
            }
        }
    }
}

static int by_position(const void *first, const void *second) {
    const ConstantUse *a = first;
    const ConstantUse *b = second;
    if (a->section != b->section) {
        return a->section < b->section ? -1 : 1;
    }
    return (a->start > b->start) - (a->start < b->start);
}

/* The zeros at its end are left out, since some of them only align the next constant. */
static Node constant_node(const Object *object, size_t section, size_t start, size_t end) {
    const char *bytes = section_bytes(object, section);
    if (bytes == NULL) {
        return (Node){NODE_DATA, "", .size = end - start, .hash = end - start};
    }
    while (end > start && bytes[end - 1] == '\0') {
        end--;
    }
    return (Node){NODE_DATA, "", .size = end - start,
                  .hash = hash_bytes(HASH_START, bytes + start, end - start)};
}

/* Gives each constant a node of its own, which reaches as far as the next constant. */
static void split_constant_pools(ObjectReader *reader) {
    Program *program = reader->program;
    const ConstantUse *uses = reader->constant_uses.items;
    size_t count = reader->constant_uses.count;
    if (count == 0) {
        return;
    }
    qsort(reader->constant_uses.items, count, sizeof *uses, by_position);
    for (size_t i = 0; i < count; i++) {
        program->nodes.items[uses[i].from].references.items[uses[i].reference].node =
            program->nodes.count;
        bool has_next = i + 1 < count && uses[i + 1].section == uses[i].section;
        if (has_next && uses[i + 1].start == uses[i].start) {
            continue;
        }
        size_t section_size = program->nodes.items[reader->first_node + uses[i].section].size;
        size_t end = has_next ? uses[i + 1].start : section_size;
        LIST_ADD(program->nodes,
                 constant_node(&reader->object, uses[i].section, uses[i].start, end));
    }
}

/* Each name that the object does not define gets a NODE_OUTSIDE. */
static void add_nodes(Program *program, const char *path) {
    ObjectReader reader = {program, object_open(path), .first_node = program->nodes.count};
    if (reader.object.elf == NULL || reader.object.section_count == 0) {
        fault("cannot read the compiled object %s", path);
    }
    reader.node_of = allocate(reader.object.symbol_count * sizeof *reader.node_of);
    add_sections(&reader);
    add_symbols(&reader);
    add_references(&reader);
    split_constant_pools(&reader);
    object_close(&reader.object);
}

const Node *program_find(const Program *program, const char *name) {
    FOR_EACH (const Node *node, program->nodes) {
        if (node->is_global && equal(node->name, name)) {
            return node;
        }
    }
    return NULL;
}

void program_add(Program *program, const char *path) {
    add_nodes(program, path);
    size_t *resolved = allocate(program->nodes.count * sizeof *resolved);
    for (size_t i = 0; i < program->nodes.count; i++) {
        const Node *node = &program->nodes.items[i];
        const Node *definition =
            node->kind == NODE_OUTSIDE ? program_find(program, node->name) : NULL;
        resolved[i] = definition ? (size_t)(definition - program->nodes.items) : i;
    }
    FOR_EACH (Node *node, program->nodes) {
        FOR_EACH (Reference *reference, node->references) {
            reference->node = resolved[reference->node];
        }
    }
}

LibrarySymbols library_symbols(const char *path) {
    LibrarySymbols symbols = {0};
    Object object = object_open(path);
    for (size_t i = 0; i < object.symbol_count; i++) {
        GElf_Sym symbol = symbol_at(&object, i);
        if (symbol.st_shndx == SHN_UNDEF) {
            strings_add(&symbols.imported, symbol_name(&object, symbol));
        } else if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC) {
            strings_add(&symbols.functions, symbol_name(&object, symbol));
        }
    }
    object_close(&object);
    return symbols;
}

const char *library_build_id(const char *path) {
    Object object = object_open(path);
    const void *id;
    ssize_t size = object.elf != NULL ? dwelf_elf_gnu_build_id(object.elf, &id) : 0;
    Text digits = {0};
    for (ssize_t i = 0; i < size; i++) {
        text_add(&digits, "%02x", ((const uint8_t *)id)[i]);
    }
    object_close(&object);
    return digits.bytes;
}
