/* How the wrong answers of a function are alike: each other, and those of another student. */
#pragma once

#include "explain/message.h"

/* Says what holds for every case that fails, if anything does. */
void say_what_failures_share(Feedback *feedback);

/* Sets `behaviour` and `wrong_answers`, by which a class's mistakes are grouped. */
void set_behaviour(Feedback *feedback);
