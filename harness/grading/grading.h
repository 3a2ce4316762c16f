/* What the other rooms use of grading/. */
#pragma once

#include "grading/commands.h"
#include "grading/grader.h"
#include "grading/options.h"
