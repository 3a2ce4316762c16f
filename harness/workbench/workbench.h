/* What the other rooms use of workbench/. */
#pragma once

#include "workbench/changes.h"
#include "workbench/criterion_test.h"
#include "workbench/execution_path.h"
#include "workbench/gdb_values.h"
