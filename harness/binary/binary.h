/* What the other rooms use of binary/. */
#pragma once

#include "binary/c_type.h"
#include "binary/object_file.h"
#include "binary/program.h"
