/* Explains a function that could not be run: it does not compile, is missing, or cannot be called.
 */
#pragma once

#include "feedback/message.h"

void explain_not_runnable(Feedback *feedback);
