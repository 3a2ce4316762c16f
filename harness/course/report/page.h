/* index.html: the whole class in one file, which needs no network. */
#pragma once

#include "course/report/changes.h"
#include "course/report/copying.h"
#include "course/report/follow_up.h"

void publish_page(const Tally *tally, const StudentList *lists, const Changes *changes,
                  IdenticalGroups identical);
