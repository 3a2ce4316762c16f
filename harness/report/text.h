/* The parts of the text report that the other commands print too. */
#pragma once

#include "report/formats.h"
#include "report/suggestions.h"

/* Adds "label:  command" behind `indent` spaces. A command is never broken, so that it can be
 * pasted: a long one gets a line of its own. Adds nothing if there is no command. */
void text_add_suggestion(Text *text, int indent, Suggestion suggestion);

/* Adds one failure in full: its heading with its place, and its details. */
void text_add_failure(Text *text, const Style *style, const FunctionResult *function);
