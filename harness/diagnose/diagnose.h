/* What the other rooms use of diagnose/. */
#pragma once

#include "diagnose/evidence.h"
#include "diagnose/hint/edit.h"
#include "diagnose/hint/variants.h"
#include "diagnose/repair/repair.h"
