/* A site is a node that can be compiled in several versions, of which one is chosen when the code
 * runs. Not every node can: `v ? i : length` would make `i` unsigned even where it is chosen. So an
 * expression is a site only where its surroundings convert its value anyway. */
#pragma once

#include "diagnose/hint/edit.h"

typedef enum {
    SITE_NONE,
    SITE_VALUE,
    SITE_TRUTH,     /* only whether it is 0 counts */
    SITE_DISCARDED, /* the start or the step of a for loop */
    SITE_STATEMENT,
    SITE_TABLE, /* the whole first value of a table */
} SiteKind;

/* The smallest site that holds the splice, or NULL. */
const Syntax *site_for(const Code *code, const Splice *change);

/* Of a node that site_for has returned. */
SiteKind site_kind(const Syntax *site);

/* The table whose first value holds this node, or NULL. */
const Name *table_around(const Syntax *node);
