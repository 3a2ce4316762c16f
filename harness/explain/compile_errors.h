/* The words for code that does not compile. A cause is named only if a repair has confirmed it.
 * Otherwise the compiler's message is put into plain words, with no guess at what led to it. */
#pragma once

#include "explain/meanings.h"
#include "explain/message.h"
#include "explain/undefined_names.h"
#include "judge/judge.h"
#include "submission/submission.h"

/* Adds the quoted line, the compiler's message and the plain words, and sets the place, cause and
 * hint. It reads nothing from the feedback, which may be zeroed. */
void say_compile_error(Feedback *feedback, const CompileError *error);

/* The same, as lines that end in newlines. */
char *compile_error_words(const CompileError *error);

/* The text of a note, for an error that no function is charged with. */
const char *compile_error_note(const CompileError *error);

/* The text of a note, for one of build->mismatches. */
const char *mismatch_note(const Diagnostic *mismatch);

FunctionResult explain_compile_deduction(CompileDeduction deduction);

extern const Meanings ERROR_MEANINGS; /* error_meanings.c */
