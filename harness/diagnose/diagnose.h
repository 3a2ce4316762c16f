/* What the other rooms use of diagnose/. */
#pragma once

#include "diagnose/evidence.h"
#include "diagnose/hint/edit.h"
#include "diagnose/hint/variants.h"
#include "diagnose/repair/candidates.h"
#include "diagnose/repair/search.h"
#include "diagnose/repair/site.h"
#include "diagnose/repair/tables.h"
