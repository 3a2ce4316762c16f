/* What the commands of tttlab share: a built lab's model, the grader, and the templates. */
#pragma once

#include "assemble/assemble.h"
#include "lab/lab.h"

#define TEMPLATES "harness/author/templates"

/* Gives up with the lab's problem, if it has one. */
const AssignmentSpec *built_model(const Lab *lab);

/* The command that grades a submission on the tables in that folder. More options may follow. */
Strings grader_command(const Lab *lab, const char *submission, const char *cases);

/* Gives up with the grader's report, and then `advice`, unless the reference earns full marks. */
void require_full_marks(const Lab *lab, const char *advice);

/* A file of TEMPLATES, with the lab's name in it. */
const char *filled_template(const char *template, const char *name);
