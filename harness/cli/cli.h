/* tttgrade itself. options.c reads the command line, and main.c runs the command that it names. */
#pragma once

#include "grading/grading.h"

/* Refuses bad usage, and ends the program after --help and --version. */
GraderOptions options_read(int argc, char *argv[]);
