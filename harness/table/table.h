/* What the other rooms use of table/. */
#pragma once

#include "table/files.h"
#include "table/format2/cells.h"
#include "table/format2/fit.h"
#include "table/format2/preamble.h"
#include "table/keys.h"
#include "table/parsed.h"
#include "table/rubric.h"
#include "table/tables.h"
