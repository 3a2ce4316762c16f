/* Finds the return at which a function's failing calls end. Where no edit repairs the function,
 * that shows which way through it needs more thought. */
#pragma once

#include "diagnose/hint/confirm.h"

/* Nothing is found unless the function has several returns, and answers by its result alone. */
LastReturn find_last_return(Target *target, Libraries *libraries);
