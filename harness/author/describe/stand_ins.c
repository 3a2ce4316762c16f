/* A student may declare `int winner(...)` where the header says `char`, and then reads more of the
 * register than the reference sets. So a stand-in exports a wrapper that returns a whole long.
 * The reference's own function stays in the library under the same name, as a local symbol. */
#include "author/describe/stand_ins.h"

#include "assemble/assemble.h"

static const char ADVICE[] = "The stand-ins cannot be built from this reference.";

typedef struct {
    const char *object;
    Strings exported; /* for each function: its wrapper, or itself if it needs none */
} Wrappers;

static Wrappers compile_wrappers(const Lab *lab, Strings compiler, const Strings *functions,
                                 const DebugInfo *reference) {
    Wrappers wrappers = {.object = work_file(lab, "widen.o")};
    Text source = {0};
    text_add(&source, "#include \"%s.h\"\n", lab->name);
    for (size_t i = 0; i < functions->count; i++) {
        const CFunction *function = debug_global_function(reference, functions->items[i]);
        const char *exported = function->name;
        if (is_c_integer(function->result) && !function->is_variadic) {
            exported = format("tttgrade_wide_%s", function->name);
            text_add(&source, "long %s(%s) { return (%s)(%s); }\n", exported,
                     wrapper_parameters(function), function->name, wrapper_arguments(function));
        }
        strings_add(&wrappers.exported, exported);
    }
    write_or_fault(work_file(lab, "widen.c"), text_string(&source));

    /* Optimised, a wrapper costs a few instructions. */
    Strings command = {0};
    strings_add_all(&command, compiler);
    add_arguments(&command, "-O1", "-g0", "-w", "-fno-omit-frame-pointer", "-iquote",
                  lab->reference, "-c", work_file(lab, "widen.c"), "-o", wrappers.object, NULL);
    run_tool(command, ADVICE);
    return wrappers;
}

/* Joins the wrappers to the reference, and gives each the name of the function that it wraps. */
static const char *join(const Lab *lab, const char *reference, const Wrappers *wrappers,
                        const Strings *functions) {
    const char *joined = work_file(lab, "stand-ins.o");
    Strings link = compiler_with("-r -nostdlib");
    add_arguments(&link, reference, wrappers->object, "-o", joined, NULL);
    run_tool(link, ADVICE);

    Strings hide = command_of("objcopy --strip-debug");
    Strings rename = command_of("objcopy");
    for (size_t i = 0; i < functions->count; i++) {
        const char *exported = wrappers->exported.items[i];
        add_arguments(&hide, "--keep-global-symbol", exported, NULL);
        add_arguments(&rename, "--redefine-sym", format("%s=%s", exported, functions->items[i]),
                      NULL);
    }
    strings_add(&hide, joined);
    strings_add(&rename, joined);
    run_tool(hide, ADVICE);
    run_tool(rename, ADVICE);
    return joined;
}

static void link_each(const Lab *lab, const char *object, const Strings *functions,
                      const char *ending) {
    for (size_t i = 0; i < functions->count; i++) {
        link_stand_in(lab, strings_of(object), functions->items[i], ending);
    }
}

void stand_ins_build(const Lab *lab, Strings compiler, const Strings *functions,
                     const DebugInfo *reference) {
    Wrappers wrappers = compile_wrappers(lab, compiler, functions, reference);
    const char *plain = join(lab, work_file(lab, "reference.o"), &wrappers, functions);
    link_each(lab, plain, functions, "");

    /* A student's short buffer may be overrun inside a stand-in, where only ASan would notice. */
    const char *instrumented = work_file(lab, "reference-sanitizers.o");
    Strings command = {0};
    strings_add_all(&command, compiler);
    add_arguments(&command, "-g0", "-fsanitize=address", NULL);
    compile_into(instrumented, command, solution_sources(lab->reference), ADVICE);
    link_each(lab, join(lab, instrumented, &wrappers, functions), functions, "-sanitizers");
}
