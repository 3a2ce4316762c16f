/* Tries a lab's compile_flags on the compiler, the reference and the stubs. */
#include "author/describe/internal.h"

#include "submission/submission.h"

#include <string.h>

/* gcc passes over any -Wno-NAME, so it is asked about -WNAME. Some warnings need -Wall beside them.
 */
static bool compiler_knows(const char *flag) {
    const char *asked = starts_with(flag, "-Wno-") ? format("-W%s", flag + strlen("-Wno-")) : flag;
    return try_tool(compiler_with("-Wall -Werror %s -E -x c /dev/null", asked)).status == 0;
}

static void require_known_flags(const Settings *settings) {
    FOR_EACH (const IniLine *setting, *settings) {
        if (!is_setting_word(setting->section, "restrictions") ||
            !is_setting_word(setting->key, "compile_flags")) {
            continue;
        }
        Strings flags = flags_in(setting);
        FOR_EACH (const char *flag, flags) {
            if (!compiler_knows(flag)) {
                give_up("%s:%d: %s does not take the flag %s for C. Check its spelling.",
                        settings->path, setting->line, compiler_flags("compiler").items[0],
                        printable_line(flag));
            }
        }
    }
}

/* Copies the sources of one folder into another, without their markers. */
static Submission copy_sources(const char *from, const char *to) {
    Submission copies = {.folder = to};
    Strings names = names_in(from);
    FOR_EACH (const char *name, names) {
        if (is_source_file(name)) {
            const Outline *outline = outline_of_file(format("%s/%s", from, name));
            write_or_fault(format("%s/%s", to, name), without_markers(outline));
            LIST_ADD(copies.files, (SourceFile){name, .outline = *outline});
        }
    }
    return copies;
}

/* The first line that the flags reject in the folder, or NULL. A stub has no use yet for much that
 * it declares, so that does not count there. */
static const Diagnostic *first_rejection(const AssignmentSpec *spec, const Lab *lab,
                                         const char *folder) {
    bool is_stubs = equal(folder, lab->stubs);
    Submission copies =
        copy_sources(folder, work_file(lab, is_stubs ? "flags-stubs" : "flags-reference"));
    Strings compiler = compiler_with("-iquote %s", folder);
    strings_add_all(&compiler, course_flags(spec));
    Strings sources = solution_sources(copies.folder, spec_has_runs(spec));
    FOR_EACH (const char *source, sources) {
        ToolRun run = try_tool(command_with(compiler, "-S %s -o %s.s", source, source));
        Compiled compiled = {0};
        diagnostics_read(&compiled, format("%s", run.output), &copies);
        if (run.status != 0 && compiled.first_error == NULL) {
            give_up("%s/%s does not compile with the compile_flags of %s:\n%s", lab->reference,
                    base_name(source), case_file(lab, "assignment.ini"), run.output);
        }
        FOR_EACH (const Diagnostic *said, compiled.diagnostics) {
            if (said->is_error && said->place.file && !(is_stubs && is_about_disuse(said))) {
                return said;
            }
        }
    }
    return NULL;
}

void require_sound_flags(const Description *description, const Lab *lab) {
    const AssignmentSpec *spec = &description->spec;
    const char *flags = spec->restrictions.compile_flags;
    require_known_flags(description->settings);

    const Diagnostic *rejection = first_rejection(spec, lab, lab->reference);
    if (rejection != NULL) {
        give_up("%s/%s:%d: %s\nThe reference must compile with its own compile_flags, %s.",
                lab->reference, rejection->place.file->name, rejection->place.line,
                rejection->message, flags);
    }
    rejection = first_rejection(spec, lab, lab->stubs);
    if (rejection != NULL) {
        Place place = rejection->place;
        const Outline *stub = &place.file->outline;
        const char *line = stub->text + outline_offset(stub, place.line, 1);
        give_up("%s/%s: line %d of its stub: %s\n%.*s\nThe stubs must compile with the "
                "compile_flags, %s. Move a marker, or write other code after its `stub:`.",
                lab->reference, place.file->name, place.line, rejection->message,
                (int)strcspn(line, "\n"), line, flags);
    }
}
