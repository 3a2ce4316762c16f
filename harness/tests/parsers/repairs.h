#pragma once

#include "tests/parsers/parsers.h"

Parser parse_repairs;
