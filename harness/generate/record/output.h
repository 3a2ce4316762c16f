/* Keeps what the instructor's code prints away from the terminal, and collects it for a call that
 * `prints`. It works on the file descriptor, so it sees write as well as printf. */
#pragma once

#include "model/value.h"

/* From here on, stdout goes nowhere and stdin is empty. */
void output_silence(void);
void output_restore(void);

void output_collect(void);

/* Ends the collecting. The text lasts until the next call, and is cut just past the limit. */
Value output_collected(void);
