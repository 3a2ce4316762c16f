#include "author/built.h"

#include "assemble/assemble.h"
#include "base/base.h"
#include "lab/lab.h"

#include <ctype.h>
#include <stdio.h>

const AssignmentSpec *built_model(const Lab *lab) {
    Text problem;
    if (read_file(built_file(lab, "problem"), &problem)) {
        give_up("%s", trim_blanks(problem.bytes));
    }
    const AssignmentSpec *spec = lab_load(lab->name, built_file(lab, "lab.so"));
    if (spec->problem != NULL) {
        give_up("%s", spec->problem);
    }
    return spec;
}

Strings grader_command(const Lab *lab, const char *submission, const char *cases) {
    Strings command = strings_of(build_file("tttgrade"));
    add_arguments(&command, lab->name, "--submission", submission, "--cases", cases,
                  "--advice=none", NULL);
    return command;
}

void require_full_marks(const Lab *lab, const char *advice) {
    Strings command = grader_command(lab, lab->reference, "cases");
    add_arguments(&command, "--min", "100", NULL);
    ToolRun run = try_tool(command);
    if (run.status != 0) {
        fputs(run.output, stderr);
        give_up("%s", advice);
    }
}

const char *filled_template(const char *template, const char *name) {
    char *guard = format("%s", name);
    for (char *at = guard; *at != '\0'; at++) {
        *at = (char)(*at == '-' ? '_' : toupper(*at));
    }
    const char *text = read_or_fault(format(TEMPLATES "/%s", template)).bytes;
    return with_replaced(with_replaced(text, "@NAME@", name), "@GUARD@", guard);
}
