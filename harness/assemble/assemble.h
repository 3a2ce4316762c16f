/* What the other rooms use of assemble/. */
#pragma once

#include "assemble/jobs.h"
#include "assemble/layout.h"
#include "assemble/parts.h"
#include "assemble/shelf.h"
