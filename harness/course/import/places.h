/* A list of places in some array, such as the members of a team among a gradebook's people. */
#pragma once

#include "base/base.h"

#include <jansson.h>

/* Starts as {0}. */
typedef LIST(size_t) Places;

void places_add(Places *places, size_t place);
bool places_contain(const Places *places, size_t place);
json_t *places_json(const Places *places);

/* The array under `key`, which is added if there is none yet. */
json_t *group_at(json_t *groups, const char *key);
