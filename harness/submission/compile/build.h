/* Compiles an assignment's files into two libraries, plain and sanitized, leaving out only what
 * does not compile.
 *
 *     compile a file -> an error? -> fix_up.c gets past it, if it is no function's fault,
 *          ^                         or else leave_out.c cuts out what holds it
 *          +-------------------------------------------+
 *
 * Then helper_files.c adds the files that define what is still missing, and link.c links them all.
 */
#pragma once

#include "submission/compile/compiler.h"
#include "submission/compile/working_copy.h"

/* `sources` are among the submission's files. It needs a workspace. */
Build *build_sources(const Submission *submission, const AssignmentSpec *assignment,
                     Sources sources, bool with_sanitizers);

/* For the tests of messages: compiles one file to learn its errors and warnings, and links nothing.
 */
Build *build_one_file(const Submission *submission, const AssignmentSpec *assignment,
                      const SourceFile *file);

/* The warnings of an optimising compile, which follows values further than the plain one. */
Compiled build_deep_warnings(const Build *build);
