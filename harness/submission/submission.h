/* What the other rooms use of submission/. */
#pragma once

#include "submission/analyse/analysis.h"
#include "submission/analyse/debug.h"
#include "submission/analyse/findings.h"
#include "submission/analyse/library_calls.h"
#include "submission/compile/build.h"
#include "submission/compile/compiler.h"
#include "submission/compile/diagnostics.h"
#include "submission/compile/link.h"
#include "submission/compile/unit.h"
#include "submission/compile/variant.h"
#include "submission/compile/warnings.h"
#include "submission/compile/working_copy.h"
#include "submission/files.h"
