/* Builds the library that `make cases` runs: the reference, the drivers, calls.c and hidden.c,
 * under the sanitizers.
 *
 * The linker's --wrap sends each call that calls.c makes to a wrapper that this file generates. The
 * wrapper shows the arguments to the recorder, calls the real function, and shows it the result.
 * Wrappers use the lab's own type names, so they can pass on any call, recordable or not. */
#include "author/record/internal.h"

static const char HOOKS[] =
    "int tttgrade_before_call(unsigned call, void *const *arguments, const void *frame);\n"
    "void tttgrade_after_call(const void *result);\n";

static Strings sanitizing_compiler(const Lab *lab) {
    return compiler_with("-std=gnu17 -O0 -gdwarf-4 -fPIC -pipe -fgnu89-inline "
                         "-fno-builtin -fsigned-char -fno-omit-frame-pointer "
                         "-fsanitize=address,undefined -fno-sanitize-recover=all "
                         "-fno-sanitize=object-size -Werror=implicit-function-declaration "
                         "-iquote %s -iquote harness/lab/include",
                         lab->reference);
}

/* Compiles one file, in which only the symbols that match `exported` stay global. So calls.c,
 * hidden.c and drivers.c may each have a helper of the same name. */
static const char *object_of(const Lab *lab, Strings compiler, const char *source,
                             const char *exported, const char *advice) {
    const char *object = work_file(lab, format("record-%s.o", base_name(source)));
    compile_file(object, compiler, source, advice);
    run_tool(command_of("objcopy --wildcard --keep-global-symbol %s %s", exported, object),
             format("objcopy could not change %s.", object));
    return object;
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

static const char *function_wrappers(const Lab *lab, const AssignmentSpec *spec, Strings *link) {
    DebugInfo reference = debug_read(work_file(lab, "reference.so"), (SourceFiles){0});
    Text source = {0};
    text_add(&source, "#include \"%s.h\"\n%s", lab->name, HOOKS);
    for (size_t i = 0; i < spec_main_index(spec); i++) {
        const CFunction *function = debug_global_function(&reference, spec->calls[i].name);
        if (!function->is_variadic) {
            text_add(&source, "extern __typeof__(%s) __real_%s;\n", function->name, function->name);
            add_wrapper(&source, function, i, format("__real_%s", function->name));
            strings_add(link, format("-Wl,--wrap=%s", function->name));
        }
    }
    const char *path = work_file(lab, "wrap-functions.c");
    write_or_fault(path, source.bytes);
    return object_of(lab, command_with(sanitizing_compiler(lab), "-w -fno-sanitize=all"), path,
                     "__wrap_*",
                     "The header must compile when it is the only file that is included.");
}

/* These wrappers follow the text of drivers.c, which may define types of its own. */
static const char *driver_wrappers(const Lab *lab, const AssignmentSpec *spec, Strings *link) {
    DebugInfo drivers = debug_read(work_file(lab, "drivers.so"), (SourceFiles){0});
    Text source = {0};
    text_add(&source, "%s", HOOKS);
    for (size_t i = spec->function_count; i < spec->call_count; i++) {
        const CFunction *driver = debug_global_function(&drivers, spec->calls[i].name);
        if (!driver->is_variadic) {
            add_wrapper(&source, driver, i, driver->name);
            strings_add(link, format("-Wl,--wrap=%s", driver->name));
        }
    }
    const char *path = work_file(lab, "wrap-drivers.c");
    write_or_fault(path, source.bytes);
    Strings compiler =
        command_with(sanitizing_compiler(lab),
                     "-w -include harness/lab/include/cases.h -include %s/drivers.c", lab->cases);
    return object_of(lab, compiler, path, "__wrap_*",
                     "drivers.c does not compile with the reference's header.");
}

static const char *calls_object(const Lab *lab, const char *file, const char *entry) {
    Strings compiler =
        command_with(sanitizing_compiler(lab), "-Dmake_cases=%s -Werror=int-conversion", entry);
    return object_of(
        lab, compiler, case_file(lab, file), entry,
        format("%s does not compile. If a function was renamed, rename it there too. A "
               "driver needs its prototype there.",
               file));
}

const char *calls_library_build(const Lab *lab, const AssignmentSpec *spec) {
    /* -Bsymbolic lets a lab define a name that the C library or the recorder has too. */
    Strings link = compiler_with("-shared -Wl,-Bsymbolic -fsanitize=address,undefined "
                                 "@harness/submission/compile/surroundings.flags");
    if (exists(case_file(lab, "calls.c"))) {
        strings_add(&link, calls_object(lab, "calls.c", "make_cases"));
    }
    if (exists(case_file(lab, "hidden.c"))) {
        strings_add(&link, calls_object(lab, "hidden.c", MAKE_HIDDEN_CASES));
    }
    const char *reference = work_file(lab, COVERED_OBJECT);
    compile_files(reference, command_with(sanitizing_compiler(lab), "-w " COVERAGE_FLAGS),
                  reference_sources(lab), "The reference does not compile with the sanitizers.");
    if (spec_main_index(spec) > 0) {
        strings_add(&link, function_wrappers(lab, spec, &link));
    }
    if (spec_has_drivers(spec)) {
        strings_add(&link, driver_wrappers(lab, spec, &link));
    }
    const char *library = work_file(lab, "calls.so");
    run_tool(command_with(link, "%s -lm -o %s", reference, library),
             "calls.c cannot be linked with the reference.");
    return library;
}
