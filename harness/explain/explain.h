/* What the other rooms use of explain/. */
#pragma once

#include "explain/advice.h"
#include "explain/cases.h"
#include "explain/compile_errors.h"
#include "explain/feedback.h"
#include "explain/function.h"
#include "explain/hints.h"
#include "explain/result.h"
#include "explain/runtime_errors.h"
#include "explain/warnings.h"
#include "explain/wrong_answers.h"
