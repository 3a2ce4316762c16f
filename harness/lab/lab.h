/* What the other rooms use of lab/. */
#pragma once

#include "base/base.h"
#include "lab/answer_table.h"
#include "lab/board/grid.h"
#include "lab/board/layout.h"
#include "lab/board/patterns.h"
#include "lab/board/why_not.h"
#include "lab/cases.h"
#include "lab/cases_file.h"
#include "lab/labs.h"
#include "lab/place.h"
#include "lab/show.h"
#include "lab/spec.h"
#include "lab/value.h"
#include "lab/verdict.h"
