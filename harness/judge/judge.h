/* What the other rooms use of judge/. */
#pragma once

#include "judge/compare.h"
#include "judge/compile_deduction.h"
#include "judge/evaluation.h"
#include "judge/failure_text.h"
#include "judge/independence.h"
#include "judge/input.h"
#include "judge/judgement.h"
#include "judge/mistakes.h"
#include "judge/outcome.h"
#include "judge/points.h"
#include "judge/prepare.h"
#include "judge/run_suite.h"
#include "judge/suite.h"
