/* What the other rooms use of author/. */
#pragma once

#include "author/describe/assignment.h"
#include "author/describe/emit.h"
#include "author/describe/settings.h"
#include "author/items.h"
#include "author/stubs/cut_lab.h"
#include "author/tables/tables.h"
