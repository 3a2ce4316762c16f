/* Connects a sandboxed program to this terminal through pipes, so that it never holds the terminal.
 * What it prints is made printable on the way. */
#pragma once

#include "run/run.h"

/* Launches the program, with the keyboard if it `reads_input`, and returns its wait status. */
int launch_and_relay(Launch program, bool reads_input);
