/* index.html: the whole class in one file, which needs no network. */
#pragma once

#include "course/report/copying.h"

void publish_page(const Tally *tally, const Gradebook *gradebook, IdenticalGroups identical);
