/* Explains the verdict `wrong`. */
#pragma once

#include "explain/message.h"

void explain_wrong(Feedback *feedback);

bool calls_srand(const FunctionAnalysis *analysed);

/* Says that the function reads standard input, and quotes the line if that is known. */
void say_reads_input(Feedback *feedback);
