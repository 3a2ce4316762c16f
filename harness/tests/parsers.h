/* What must hold for each parser of ours on any bytes. Each aborts if it does not. The seeded tests
 * and the fuzzers both call these. */
#pragma once

#include "base/base.h"

typedef void Parser(const uint8_t *bytes, size_t size);

Parser parse_table, parse_reply, parse_source;
