/* Groups the class's failures into the cards of "Most common mistakes". A card is one function with
 * one confirmed cause or, where none is confirmed, with exactly the same wrong answers or error.
 * Each failure is on one card.
 *
 * A card is a JSON object with
 *   function      "assignment/function"
 *   submissions   the places of those on it
 *   example       a typical one: its `submission`, and the fields of its failure that a card shows
 *   shares_case   whether the example's call and answers hold for all of them
 */
#pragma once

#include "base/base.h"

#include <jansson.h>

/* Starts as {0}. */
typedef struct {
    json_t *failures; /* from a card's key to an array of its failures */
} Mistakes;

/* Adds the failures in the `assignments` of one result. Call it in the submissions' order. */
void mistakes_add(Mistakes *mistakes, size_t submission, const json_t *assignments);

/* Returns an array of the cards, in the order in which they first came, and releases `mistakes`. */
json_t *mistakes_finish(Mistakes *mistakes);
