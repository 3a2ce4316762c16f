/* Builds the stand-ins: for each function of the reference, a library that exports only that
 * function and holds only what it calls.
 *
 * A student may declare `int winner(...)` where the header says `char`, and then reads more of the
 * register than the reference sets. So a stand-in exports a wrapper that returns a whole long.
 * The reference's own function stays in the library under the same name, as a local symbol.
 *
 * A stand-in runs among the student's other functions. That is unsound if they must share a
 * variable, or a struct whose members the student chooses. */
#include "author/describe/internal.h"

#include "submission/submission.h"

const char *wrapper_type(const CType *type) {
    if (type->kind == C_POINTER) {
        return "void *";
    }
    if (type->name == NULL) { /* an enum that is defined in the prototype itself */
        return "int";
    }
    return type->name;
}

const char *wrapper_parameters(const CFunction *function) {
    Strings list = {0};
    FOR_EACH (const CParameter *parameter, function->parameters) {
        const char *declared = format("%s tttgrade_%zu", wrapper_type(parameter->type), list.count);
        strings_add(&list, declared);
    }
    return list.count > 0 ? strings_joined(&list, ", ") : "void";
}

const char *wrapper_arguments(const CFunction *function) {
    Text list = {0};
    for (size_t i = 0; i < function->parameters.count; i++) {
        text_add(&list, "%stttgrade_%zu", i > 0 ? ", " : "", i);
    }
    return text_string(&list);
}

static const char ADVICE[] = "The stand-ins cannot be built from this reference.";

/* The name of the function's wrapper, or its own if it needs none. */
static const char *exported_name(const CFunction *function) {
    if (is_c_integer(function->result) && !function->is_variadic) {
        return format("tttgrade_wide_%s", function->name);
    }
    return function->name;
}

/* Joins widen.o to the reference, gives each wrapper the name of the function that it wraps, and
 * links a library for each. */
static void link_each(const Lab *lab, const char *object, Strings functions,
                      const DebugInfo *reference, const char *ending) {
    const char *joined = work_file(lab, "stand-ins.o");
    run_tool(compiler_with("-r -nostdlib %s %s -o %s", object, work_file(lab, "widen.o"), joined),
             ADVICE);
    Strings hide = command_of("objcopy --strip-debug");
    Strings rename = command_of("objcopy");
    FOR_EACH (const char *name, functions) {
        const char *exported = exported_name(debug_global_function(reference, name));
        hide = command_with(hide, "--keep-global-symbol %s", exported);
        rename = command_with(rename, "--redefine-sym %s=%s", exported, name);
    }
    run_tool(command_with(hide, "%s", joined), ADVICE);
    run_tool(command_with(rename, "%s", joined), ADVICE);
    FOR_EACH (const char *name, functions) {
        link_stand_in(lab, strings_of(joined), name, ending);
    }
}

void build_stand_ins(const Lab *lab, Strings functions, const DebugInfo *reference) {
    make_folders(built_file(lab, "stand-ins"));
    if (functions.count == 0) {
        return;
    }
    Text source = {0};
    text_add(&source, "#include \"%s.h\"\n", lab->name);
    FOR_EACH (const char *name, functions) {
        const CFunction *function = debug_global_function(reference, name);
        if (!equal(exported_name(function), name)) {
            text_add(&source, "long %s(%s) { return (%s)(%s); }\n", exported_name(function),
                     wrapper_parameters(function), name, wrapper_arguments(function));
        }
    }
    write_or_fault(work_file(lab, "widen.c"), source.bytes);

    /* Optimised, a wrapper costs a few instructions. */
    Strings compiler = student_compiler(functions);
    Strings optimiser =
        command_with(compiler, "-O1 -g0 -w -fno-omit-frame-pointer -iquote %s", lab->reference);
    compile_file(work_file(lab, "widen.o"), optimiser, work_file(lab, "widen.c"), ADVICE);
    link_each(lab, work_file(lab, "reference.o"), functions, reference, "");

    /* A student's short buffer may be overrun inside a stand-in, where only ASan would notice. */
    const char *instrumented = work_file(lab, "reference-sanitizers.o");
    compile_files(instrumented, command_with(compiler, "-g0 -fsanitize=address"),
                  reference_sources(lab), ADVICE);
    link_each(lab, instrumented, functions, reference, "-sanitizers");
}

size_t opening_brace(const Outline *file, const CStruct *definition) {
    size_t index = 0;
    while (index < file->token_count &&
           (file->tokens[index].line < definition->line || !outline_token_is(file, index, "{"))) {
        index++;
    }
    return index;
}

/* The text between the definition's braces, with its comments and so with any solution markers. */
static const char *members_text(const CStruct *definition) {
    Outline file = *outline_of_file(definition->file);
    size_t open = opening_brace(&file, definition);
    if (open == file.token_count || outline_partner(&file, open) == file.token_count) {
        return "";
    }
    size_t start = file.tokens[open].at;
    return copy_of(file.text + start, file.tokens[outline_partner(&file, open)].at - start);
}

/* Whether the reference defines that struct, and the stubs' header does not hand it out whole. */
static bool is_left_to_students(const CStruct *in_reference, const DebugInfo *stubs) {
    if (in_reference->file == NULL || in_reference->names.count == 0) {
        return false;
    }
    const CStruct *stub = debug_struct(stubs, in_reference->names.items[0]);
    if (stub == NULL || stub->file == NULL || ends_with(stub->file, ".c")) {
        return true;
    }
    if (equal(stub->file, in_reference->file)) { /* a header of the C library */
        return false;
    }
    return stub->size != in_reference->size ||
           !equal(members_text(stub), members_text(in_reference));
}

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
    FOR_EACH (const CStruct *known, exposed->structs) {
        if (known == definition) {
            return;
        }
    }
    LIST_ADD(exposed->structs, definition);
    FOR_EACH (const CMember *member, definition->members) {
        expose(exposed, member->type);
    }
}

static bool has_private_struct(const DebugInfo *reference) {
    FOR_EACH (const CStruct *definition, reference->structs) {
        if (definition->file != NULL && ends_with(definition->file, ".c")) {
            return true;
        }
    }
    return false;
}

/* Also adds each such struct to the description. */
static bool passes_students_struct(Description *description, const CFunction *function,
                                   const DebugInfo *reference) {
    Exposed exposed = {0};
    expose(&exposed, function->result);
    FOR_EACH (const CParameter *parameter, function->parameters) {
        expose(&exposed, parameter->type);
    }
    bool passes_one = exposed.has_untyped_pointer && has_private_struct(reference);
    FOR_EACH (const CStruct *definition, exposed.structs) {
        if (is_left_to_students(definition, &description->stubs)) {
            passes_one = true;
            strings_add_once(&description->students_structs, definition->names.items[0]);
        }
    }
    return passes_one;
}

/* The functions that lead to that variable. They do not look inside those that `stops` names. */
static FunctionSet users_of(const Program *program, const Node *variable, Strings functions,
                            Strings stops) {
    FunctionSet users = 0;
    for (size_t i = 0; i < functions.count; i++) {
        if (leads_to(program, functions.items[i], variable, stops)) {
            users |= FUNCTION_BIT(i);
        }
    }
    return users;
}

/* The functions whose stand-in would hold a second copy of a variable that changes. */
static FunctionSet sharing_state(const Lab *lab, Strings functions) {
    /* The optimiser makes a static variable constant if nothing writes to it. */
    const char *object = work_file(lab, "optimised.o");
    Strings compiler =
        compiler_with("-w -fno-builtin -fno-inline %s -O1 -g0", flags_file("student"));
    compile_files(object, compiler, reference_sources(lab),
                  "The reference does not compile with -O1.");
    Program program = program_of(object);

    FunctionSet sharing = 0;
    FOR_EACH (const Node *node, program.nodes) {
        if (!node->is_writable || node->name[0] == '\0') {
            continue;
        }
        FunctionSet users = users_of(&program, node, functions, (Strings){0});
        FunctionSet direct_users = users_of(&program, node, functions, functions);
        if (!node->is_global && set_size(direct_users) == 1) {
            users &= ~direct_users; /* the variable is that function's own, and moves with it */
        }
        sharing |= users;
    }
    return sharing;
}

void describe_stand_ins(Description *description, const Lab *lab, const DebugInfo *reference) {
    AssignmentSpec *spec = &description->spec;
    Strings functions = spec_code_names(spec);
    Program program = program_of(work_file(lab, "reference.o"));
    spec->reference_static_bytes = program_static_bytes(&program, &functions);

    FunctionSet sharing = sharing_state(lab, functions);
    for (size_t i = spec_main_index(spec); i < spec->function_count; i++) {
        spec->functions[i].has_no_stand_in = true;
    }
    for (size_t i = 0; i < spec_main_index(spec); i++) {
        FunctionSpec *function = &spec->functions[i];
        const char *name = function->name;
        LibrarySymbols symbols = library_symbols(built_file(lab, format("stand-ins/%s.so", name)));
        function->in_stand_in = functions_among(spec, symbols.functions);
        FOR_EACH (const char *imported, symbols.imported) {
            function->stand_in_uses_heap |= allocates_or_frees(imported);
        }
        bool shares_struct =
            passes_students_struct(description, debug_global_function(reference, name), reference);
        /* A name of the C library is bound inside the student's library, past any stand-in. */
        function->has_no_stand_in = shares_struct || set_has(sharing, i) || is_in_c_library(name);
    }
}
