/* What the other rooms use of c/. */
#pragma once

#include "c/outline.h"
#include "c/pattern.h"
#include "c/same_code.h"
#include "c/syntax.h"
