/* The linker's --wrap sends each call that calls.c makes to a wrapper that this file generates. The
 * wrapper shows the arguments to the recorder, calls the real function, and shows it the result.
 * Wrappers use the lab's own type names, so they can pass on any call, recordable or not. */
#include "author/record/library.h"

#include "author/describe/wrappers.h"
#include "author/record/coverage.h"
#include "author/record/effects.h"
#include "base/base.h"

static const char HOOKS[] =
    "int tttgrade_before_call(unsigned call, void *const *arguments, const void *frame);\n"
    "void tttgrade_after_call(const void *result);\n";

typedef struct {
    const Lab *lab;
    Strings link; /* the command so far */
} Builder;

static Strings sanitizing_compiler(const Lab *lab) {
    Strings command =
        compiler_with("-std=gnu17 -O0 -gdwarf-4 -fPIC -pipe -fgnu89-inline "
                      "-fno-builtin -fsigned-char -fno-omit-frame-pointer "
                      "-fsanitize=address,undefined -fno-sanitize-recover=all "
                      "-fno-sanitize=object-size -Werror=implicit-function-declaration");
    add_arguments(&command, "-iquote", lab->reference, "-iquote", "harness/lab/include", NULL);
    return command;
}

/* Compiles one file, in which only the symbols that match `exported` stay global. So calls.c,
 * hidden.c and drivers.c may each have a helper of the same name. */
static void add_object(Builder *builder, Strings compiler, const char *source, const char *exported,
                       const char *advice) {
    Strings sources = {0};
    strings_add(&sources, source);
    const char *object = work_file(builder->lab, format("record-%s.o", base_name(source)));
    compile_into(object, compiler, sources, advice);
    keep_global_only(object, exported);
    strings_add(&builder->link, object);
}

/* `callee` is what the wrapper calls. For a pointer the recorder gets that pointer, and for any
 * other argument its address. */
static void add_wrapper(Text *source, const CFunction *function, size_t index, const char *callee) {
    const char *result = wrapper_type(function->result);
    text_add(source, "%s __wrap_%s(%s) {\n", result, function->name, wrapper_parameters(function));
    text_add(source, "    void *tttgrade_arguments[] = {");
    for (size_t i = 0; i < function->parameters.count; i++) {
        bool is_pointer = function->parameters.items[i].type->kind == C_POINTER;
        text_add(source, "%stttgrade_%zu, ", is_pointer ? "" : "(void *)&", i);
    }
    text_add(source, "0};\n");
    text_add(source,
             "    int tttgrade_is_recorded =\n"
             "        tttgrade_before_call(%zu, tttgrade_arguments, __builtin_frame_address(1));\n",
             index);

    const char *call = format("%s(%s)", callee, wrapper_arguments(function));
    if (function->result->kind == C_VOID) {
        text_add(source, "    %s;\n    if (tttgrade_is_recorded) tttgrade_after_call(0);\n}\n",
                 call);
        return;
    }
    const char *cast = function->result->kind == C_POINTER ? "(void *)" : "";
    text_add(source, "    %s tttgrade_result = %s%s;\n", result, cast, call);
    text_add(source, "    if (tttgrade_is_recorded) tttgrade_after_call(&tttgrade_result);\n");
    text_add(source, "    return tttgrade_result;\n}\n");
}

static void add_function_wrappers(Builder *builder, const AssignmentSpec *spec) {
    const Lab *lab = builder->lab;
    DebugInfo reference = debug_read(work_file(lab, "reference.so"), (SourceFiles){0});
    Text source = {0};
    text_add(&source, "#include \"%s.h\"\n%s", lab->name, HOOKS);
    for (size_t i = 0; i < spec->function_count; i++) {
        const CFunction *function = debug_global_function(&reference, spec->calls[i].name);
        if (function->is_variadic) {
            continue;
        }
        text_add(&source, "extern __typeof__(%s) __real_%s;\n", function->name, function->name);
        add_wrapper(&source, function, i, format("__real_%s", function->name));
        strings_add(&builder->link, format("-Wl,--wrap=%s", function->name));
    }
    const char *path = work_file(lab, "wrap-functions.c");
    write_or_fault(path, text_string(&source));
    Strings compiler = sanitizing_compiler(lab);
    add_arguments(&compiler, "-w", "-fno-sanitize=all", NULL);
    add_object(builder, compiler, path, "__wrap_*",
               "The header must compile when it is the only file that is included.");
}

/* These wrappers follow the text of drivers.c, which may define types of its own. */
static void add_driver_wrappers(Builder *builder, const AssignmentSpec *spec) {
    const Lab *lab = builder->lab;
    DebugInfo drivers = debug_read(work_file(lab, "drivers.so"), (SourceFiles){0});
    Text source = {0};
    text_add(&source, "%s", HOOKS);
    for (size_t i = spec->function_count; i < spec->call_count; i++) {
        const CFunction *driver = debug_global_function(&drivers, spec->calls[i].name);
        if (!driver->is_variadic) {
            add_wrapper(&source, driver, i, driver->name);
            strings_add(&builder->link, format("-Wl,--wrap=%s", driver->name));
        }
    }
    const char *path = work_file(lab, "wrap-drivers.c");
    write_or_fault(path, text_string(&source));
    Strings compiler = sanitizing_compiler(lab);
    add_arguments(&compiler, "-w", "-include", "harness/lab/include/cases.h", "-include",
                  format("%s/drivers.c", lab->cases), NULL);
    add_object(builder, compiler, path, "__wrap_*",
               "drivers.c does not compile with the reference's header.");
}

static void add_calls(Builder *builder, const char *file, const char *entry) {
    Strings compiler = sanitizing_compiler(builder->lab);
    add_arguments(&compiler, format("-Dmake_cases=%s", entry), "-Werror=int-conversion", NULL);
    add_object(builder, compiler, format("%s/%s", builder->lab->cases, file), entry,
               format("%s does not compile. If a function was renamed, rename it there too. A "
                      "driver needs its prototype there.",
                      file));
}

const char *calls_library_build(const Lab *lab, const AssignmentSpec *spec) {
    /* -Bsymbolic lets a lab define a name that the C library or the recorder has too. */
    Builder builder = {
        lab, compiler_with("-shared -Wl,-Bsymbolic -fsanitize=address,undefined " WRAP_OPENING)};
    add_calls(&builder, "calls.c", "make_cases");
    if (exists(format("%s/hidden.c", lab->cases))) {
        add_calls(&builder, "hidden.c", MAKE_HIDDEN_CASES);
    }
    const char *reference = work_file(lab, COVERED_OBJECT);
    Strings compiler = sanitizing_compiler(lab);
    strings_add_all(&compiler, command_of("-w " COVERAGE_FLAGS));
    compile_into(reference, compiler, solution_sources(lab->reference),
                 "The reference does not compile with the sanitizers.");
    add_function_wrappers(&builder, spec);
    if (spec_has_drivers(spec)) {
        add_driver_wrappers(&builder, spec);
    }

    const char *library = work_file(lab, "calls.so");
    add_arguments(&builder.link, reference, "-lm", "-o", library, NULL);
    run_tool(builder.link, "calls.c cannot be linked with the reference.");
    return library;
}
