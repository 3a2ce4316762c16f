/* The things that can be said of a board, such as "is won on the up diagonal". */
#pragma once

#include "lab/board/layout.h"

enum { MOST_FEATURES = 320 };

/* Which features one board has. Every board of an assignment has them in the same order. */
typedef struct {
    uint64_t bits[MOST_FEATURES / 64];
    size_t count;
    const char **words; /* if not NULL, gets the words for each feature */
} Features;

/* `players` is the marks of a game for two, first player first, or "" for any other board. */
Features board_features(BoardShape shape, const char *players, const char *cells,
                        const char **words);

static inline bool has_feature(const Features *features, size_t feature) {
    return (features->bits[feature / 64] >> feature % 64 & 1) != 0;
}
