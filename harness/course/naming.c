#include "course/naming.h"

#include "base/files.h"
#include "course/entries.h"

#include <regex.h>
#include <string.h>
#include <strings.h>

enum { MOST_GROUPS = 9, ABSENT = MOST_GROUPS - 1, ATTEMPT_WIDTH = 24 };

#define CANVAS_UPLOAD "_(([1-9][0-9]*)_([^/]+|\\.\\./.*)|text\\.html|link\\.html)$"

static const struct {
    System system;
    const char *pattern;
    int name, id, attempt, file; /* the pattern's groups */
} FORMS[] = {
    /* Jane Doe_318_assignsubmission_file/base3.c */
    {SYSTEM_MOODLE, "^([^/]*)_([0-9]+)_assignsubmission_(file_?/?(.*)|.*)$", 1, 2, ABSENT, 4},
    /* A1_jdoe_attempt_2026-01-29-08-15-00_base3.c */
    {SYSTEM_BLACKBOARD, "^([^/]+)_attempt_([0-9]{4}(-[0-9]{2}){5})(\\.txt|_(.+))$", 1, ABSENT, 2,
     5},
    /* doejane_LATE_4711_90210_base3-1.c */
    {SYSTEM_CANVAS, "^(anon(_LATE)?)_([A-Za-z0-9]+)" CANVAS_UPLOAD, 1, 3, 5, 6},
    {SYSTEM_CANVAS, "^([^_/]*(_[0-9]*[^_/0-9][^_/]*)*)_([0-9]+)" CANVAS_UPLOAD, 1, 3, 5, 6},
};

static bool matches(size_t form, const char *path, regmatch_t groups[MOST_GROUPS]) {
    static regex_t compiled[COUNT_OF(FORMS)];
    if (compiled[form].re_nsub == 0 &&
        regcomp(&compiled[form], FORMS[form].pattern, REG_EXTENDED)) {
        fault("cannot compile the pattern %s", FORMS[form].pattern);
    }
    return regexec(&compiled[form], path, MOST_GROUPS, groups, 0) == 0;
}

static const char *part(const char *path, regmatch_t group) {
    return group.rm_so < 0 ? "" : copy_of(path + group.rm_so, (size_t)(group.rm_eo - group.rm_so));
}

static size_t size_before_ending(const char *file) {
    const char *dot = strrchr(file, '.');
    return archive_ending(file) || dot == NULL ? strlen(file) - archive_ending(file)
                                               : (size_t)(dot - file);
}

const char *without_repeat_mark(const char *file) {
    size_t end = size_before_ending(file), at = end;
    while (at > 0 && file[at - 1] >= '0' && file[at - 1] <= '9') {
        at--;
    }
    bool is_marked = at > 1 && at < end && file[at - 1] == '-';
    return is_marked ? format("%.*s%s", (int)at - 1, file, file + end) : file;
}

static void read_canvas_marks(Naming *naming) {
    const char *mark = strrchr(naming->name, '_');
    naming->is_late = mark && strcasecmp(mark, "_LATE") == 0;
    if (naming->is_late) {
        naming->name = copy_of(naming->name, (size_t)(mark - naming->name));
    }
    if (equal(naming->name, "anon") || equal(naming->name, "")) {
        naming->name = format("anon_%s", naming->id);
    }
}

Naming plain_naming(const char *path, bool is_a_folder) {
    path += leaves_folder(path) ? strspn(path, "./") : 0;
    const char *slash = strchr(path, '/');
    bool is_loose = slash == NULL && !is_a_folder;
    const char *name = copy_of(path, is_loose ? size_before_ending(path) : strcspn(path, "/"));
    const char *file = slash ? slash + 1 : is_loose ? path : "";
    return (Naming){SYSTEM_NONE, format("/%s", name), name, "", file, "", "", false};
}

Naming naming_of(const char *path, bool is_a_folder) {
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        regmatch_t groups[MOST_GROUPS];
        if ((is_a_folder && FORMS[i].system == SYSTEM_CANVAS) || !matches(i, path, groups)) {
            continue;
        }
        Naming naming = {
            .system = FORMS[i].system,
            .name = part(path, groups[FORMS[i].name]),
            .id = part(path, groups[FORMS[i].id]),
            .file = part(path, groups[FORMS[i].file]),
            .attempt = format("%*s", ATTEMPT_WIDTH, part(path, groups[FORMS[i].attempt])),
            .place = "",
        };
        naming.key = format("%d/%s", naming.system, *naming.id ? naming.id : naming.name);
        if (naming.system == SYSTEM_CANVAS) {
            read_canvas_marks(&naming);
        }
        return naming;
    }
    return plain_naming(path, is_a_folder);
}
