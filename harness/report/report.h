/* What the other rooms use of report/. */
#pragma once

#include "report/formats.h"
#include "report/paths.h"
#include "report/suggestions.h"
#include "report/text.h"
