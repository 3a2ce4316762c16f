#include "submission/compile/variant.h"

#include "submission/compile/link.h"
#include "submission/compile/unit.h"

static bool is_unit(const Build *build, const SourceFile *file) {
    for (size_t i = 0; i < build->unit_count; i++) {
        if (build->units[i].file == file) {
            return true;
        }
    }
    return false;
}

/* A changed file that is no unit is included by one, and any unit may be that one. */
static bool needs_compiling(const Build *build, const Unit *unit, const ChangedFile *files,
                            size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (files[i].file == unit->file || !is_unit(build, files[i].file)) {
            return true;
        }
    }
    return false;
}

Compiled build_variant(const Build *build, const char *folder, const ChangedFile *files,
                       size_t count, Checker checker) {
    Outline *texts = build_snapshot(build);
    for (size_t i = 0; i < count; i++) {
        texts[files[i].file - build->files.files.items] =
            (Outline){.text = files[i].text.bytes, .size = files[i].text.size};
    }
    build_write_sources(build, folder, texts);

    Strings objects = {0};
    for (size_t i = 0; i < build->unit_count; i++) {
        const Unit *unit = &build->units[i];
        const char *object_folder = build->folder;
        if (needs_compiling(build, unit, files, count)) {
            Strings arguments = unit_arguments(build, unit, checker, "-w -g0");
            Compiling compiling = compiler_start(source_folder(folder), &arguments);
            Compiled compiled = compiler_finish(compiling, &build->files);
            if (!compiled.worked) {
                return compiled;
            }
            object_folder = folder;
        }
        strings_add(&objects,
                    format("%s/%s", object_folder, unit_object_name(build, unit, checker)));
    }
    return link_other_objects(build, folder, objects, checker);
}
