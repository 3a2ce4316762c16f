/* What the other rooms use of course/. */
#pragma once

#include "course/gradebook/adjustments.h"
#include "course/gradebook/csv_document.h"
#include "course/gradebook/fill.h"
#include "course/gradebook/roster.h"
#include "course/gradebook/score.h"
#include "course/report/mistakes.h"
#include "course/run/record.h"
