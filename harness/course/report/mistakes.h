/* Groups the class's failures into the cards of "Most common mistakes".
 *
 * A card is a JSON object with
 *   function     "assignment/function"
 *   kind         the kind of mistake that a hint confirmed for everyone on it, if there is one
 *   submissions  the places of those on it
 *   own          if some on it give more wrong answers than the rest: the `count` of the rest,
 *                which come first, and the `cause` that holds for them
 *   shared       those of summary, cause, call, expected and returned that hold for all of them
 *   example      one of them: submission, those same fields, board, board_columns, file, line, hint
 */
#pragma once

#include "base/text.h"

#include <jansson.h>

typedef struct Card Card;

/* Starts as {0}. */
typedef struct {
    Card *cards;
    size_t count;
    json_t *places; /* from a card's key to its place */
} Mistakes;

/* Adds the failures in the `assignments` of one result. Call it in the submissions' order. */
void mistakes_add(Mistakes *mistakes, size_t submission, const json_t *assignments);

/* Returns an array of the cards, commonest first, and releases `mistakes`. */
json_t *mistakes_finish(Mistakes *mistakes);
