/* Reads the XML that Memcheck writes. */
#pragma once

#include "run/probe/protocol.h"

/* Reads the first error, at which the XML stops short. Its traces hold the frames in `library`.
 * Returns false if there is no whole error. */
bool memcheck_read(const Text *xml, const char *library, uint64_t load_address,
                   RuntimeError *error);
