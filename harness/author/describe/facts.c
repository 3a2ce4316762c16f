/* A stand-in is one function of the reference that runs among the student's other functions. That
 * is unsound if they must share a struct that the student defines, or a variable. */
#include "author/describe/facts.h"

#include "author/describe/own_structs.h"
#include "binary/binary.h"
#include "submission/submission.h"

/* What a function's parameters and result lead to, through any pointers and members. */
typedef struct {
    LIST(const CStruct *) structs;
    bool has_untyped_pointer;
} Exposed;

static void expose(Exposed *exposed, const CType *type) {
    if (type->target != NULL) {
        exposed->has_untyped_pointer |= type->target->kind == C_VOID;
        expose(exposed, type->target);
    }
    const CStruct *definition = type->definition;
    if (definition == NULL) {
        return;
    }
    for (size_t i = 0; i < exposed->structs.count; i++) {
        if (exposed->structs.items[i] == definition) {
            return;
        }
    }
    LIST_ADD(exposed->structs, definition);
    for (size_t i = 0; i < definition->members.count; i++) {
        expose(exposed, definition->members.items[i].type);
    }
}

static Exposed exposed_by(const CFunction *function) {
    Exposed exposed = {0};
    expose(&exposed, function->result);
    for (size_t i = 0; i < function->parameters.count; i++) {
        expose(&exposed, function->parameters.items[i].type);
    }
    return exposed;
}

static bool has_private_struct(const DebugInfo *reference) {
    for (size_t i = 0; i < reference->structs.count; i++) {
        const char *file = reference->structs.items[i]->file;
        if (file != NULL && ends_with(file, ".c")) {
            return true;
        }
    }
    return false;
}

/* Also adds each such struct to the facts. */
static bool passes_students_struct(const CFunction *function, const DebugInfo *reference,
                                   const DebugInfo *stubs, ReferenceFacts *facts) {
    Exposed exposed = exposed_by(function);
    bool passes_one = exposed.has_untyped_pointer && has_private_struct(reference);
    FOR_EACH (const CStruct *definition, exposed.structs) {
        if (!is_left_to_students(definition, stubs)) {
            continue;
        }
        passes_one = true;
        if (!strings_contain(&facts->students_structs, definition->names.items[0])) {
            strings_add(&facts->students_structs, definition->names.items[0]);
        }
    }
    return passes_one;
}

/* The functions that lead to that variable. They do not look inside those that `stops` names. */
static FunctionSet users_of(const Program *program, const Node *variable, const Strings *functions,
                            const Strings *stops) {
    FunctionSet users = 0;
    for (size_t i = 0; i < functions->count; i++) {
        Reach reach = program_reach(program, program_find(program, functions->items[i]), stops);
        for (size_t n = 0; n < reach.count; n++) {
            if (reach.items[n] == variable) {
                users |= FUNCTION_BIT(i);
            }
        }
    }
    return users;
}

/* The functions whose stand-in would hold a second copy of a variable that changes. */
static FunctionSet sharing_state(const Lab *lab, const Strings *functions) {
    /* The optimiser makes a static variable constant if nothing writes to it. */
    const char *object = work_file(lab, "optimised.o");
    Strings compiler = compiler_with("-w -fno-builtin -fno-inline");
    add_flags_file(&compiler, "student");
    add_arguments(&compiler, "-O1", "-g0", NULL);
    compile_into(object, compiler, solution_sources(lab->reference),
                 "The reference does not compile with -O1.");
    Program program = {0};
    program_add(&program, object);

    FunctionSet sharing = 0;
    FOR_EACH (const Node *node, program.nodes) {
        if (!node->is_writable || node->name[0] == '\0') {
            continue;
        }
        FunctionSet users = users_of(&program, node, functions, &(Strings){0});
        FunctionSet direct_users = users_of(&program, node, functions, functions);
        if (!node->is_global && set_size(direct_users) == 1) {
            users &= ~direct_users; /* the variable is that function's own, and moves with it */
        }
        sharing |= users;
    }
    return sharing;
}

static void read_stand_in(const Lab *lab, const Strings *functions, size_t index,
                          ReferenceFacts *facts) {
    const char *library = built_file(lab, format("stand-ins/%s.so", functions->items[index]));
    LibrarySymbols symbols = library_symbols(library);
    for (size_t i = 0; i < functions->count; i++) {
        if (strings_contain(&symbols.functions, functions->items[i])) {
            facts->in_stand_in[index] |= FUNCTION_BIT(i);
        }
    }
    for (size_t i = 0; i < symbols.imported.count; i++) {
        if (allocates_or_frees(symbols.imported.items[i])) {
            facts->heap_users |= FUNCTION_BIT(index);
        }
    }
}

ReferenceFacts facts_find(const Lab *lab, const Strings *functions, const DebugInfo *reference,
                          const DebugInfo *stubs) {
    Program program = {0};
    program_add(&program, work_file(lab, "reference.o"));
    ReferenceFacts facts = {.static_bytes = program_static_bytes(&program, functions)};

    FunctionSet sharing = sharing_state(lab, functions);
    for (size_t i = 0; i < functions->count; i++) {
        const char *name = functions->items[i];
        const CFunction *function = debug_global_function(reference, name);
        read_stand_in(lab, functions, i, &facts);
        bool shares_struct = passes_students_struct(function, reference, stubs, &facts);
        /* A name of the C library is bound inside the student's library, past any stand-in. */
        if (shares_struct || set_has(sharing, i) || is_in_c_library(name)) {
            strings_add(&facts.without_stand_in, name);
        }
    }
    return facts;
}
