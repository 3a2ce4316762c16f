/* Explains a function that could not be run: it does not compile, is missing, or cannot be called.
 */
#pragma once

#include "explain/message.h"

void explain_not_runnable(Feedback *feedback);
