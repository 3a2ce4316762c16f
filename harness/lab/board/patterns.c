#include "lab/board/patterns.h"

#include "lab/board/features.h"

#include <math.h>
#include <string.h>

enum { FEWEST_FAILURES = 4 };

static const double MOST_CHANCE = 1e-4;

/* Precision is the share of the boards with a feature that fail. */
static const double LEAST_PRECISION = 0.1;
static const double GOOD_PRECISION = 0.5;

typedef struct {
    const TriedBoard *boards;
    Features *features; /* of each board */
    size_t count;
    size_t failing;
} Sample;

/* The boards that have either of two features, which may be the same one. */
typedef struct {
    size_t first;
    size_t second;
    size_t boards;
    size_t failing;
} Cover;

static Cover cover_of(const Sample *sample, size_t first, size_t second) {
    Cover cover = {first, second, 0, 0};
    for (size_t i = 0; i < sample->count; i++) {
        const Features *features = &sample->features[i];
        bool holds = has_feature(features, first) || has_feature(features, second);
        cover.boards += holds;
        cover.failing += holds && sample->boards[i].fails;
    }
    return cover;
}

static bool has_precision(Cover cover, double precision) {
    return (double)cover.failing >= precision * (double)cover.boards;
}

/* Finds the feature, or pair of features, that all failing boards have and the fewest passing
 * boards have. Only features that explain a good part of the failures are paired. */
static Cover best_cover(const Sample *sample) {
    Cover best = {.boards = sample->count, .failing = sample->failing};
    size_t promising[MOST_FEATURES];
    size_t promising_count = 0;
    for (size_t feature = 0; feature < sample->features[0].count; feature++) {
        Cover cover = cover_of(sample, feature, feature);
        if (cover.failing == sample->failing && cover.boards < best.boards) {
            best = cover;
        }
        if (cover.failing >= sample->failing / 8 + FEWEST_FAILURES &&
            has_precision(cover, GOOD_PRECISION)) {
            promising[promising_count++] = feature;
        }
    }
    if (has_precision(best, GOOD_PRECISION)) {
        return best;
    }

    for (size_t a = 0; a < promising_count; a++) {
        for (size_t b = a + 1; b < promising_count; b++) {
            Cover cover = cover_of(sample, promising[a], promising[b]);
            if (cover.failing == sample->failing && cover.boards < best.boards) {
                best = cover;
            }
        }
    }
    return best;
}

/* The marks in the order in which they first appear, if there are just two. Otherwise "". */
static const char *find_players(const TriedBoard *boards, size_t count) {
    char marks[3] = "";
    size_t mark_count = 0;
    for (size_t i = 0; i < count; i++) {
        for (const char *cell = boards[i].cells; *cell != '\0'; cell++) {
            if (*cell == FREE_CELL || *cell == marks[0] || *cell == marks[1]) {
                continue;
            }
            if (mark_count == 2) {
                return "";
            }
            marks[mark_count++] = *cell;
        }
    }
    return format("%s", mark_count == 2 ? marks : "");
}

const char *shared_by_failures(BoardShape shape, const TriedBoard *boards, size_t count) {
    Sample sample = {boards, .count = count};
    for (size_t i = 0; i < count; i++) {
        sample.failing += boards[i].fails;
    }
    if (sample.failing < FEWEST_FAILURES || sample.failing == count) {
        return NULL;
    }
    const char *players = find_players(boards, count);
    sample.features = allocate(count * sizeof *sample.features);
    for (size_t i = 0; i < count; i++) {
        sample.features[i] = board_features(shape, players, boards[i].cells, NULL);
    }

    Cover best = best_cover(&sample);
    double chance = pow((double)best.boards / (double)count, (double)sample.failing);
    if (chance > MOST_CHANCE || !has_precision(best, LEAST_PRECISION)) {
        return NULL;
    }
    const char *words[MOST_FEATURES];
    board_features(shape, players, boards[0].cells, words);
    if (best.first == best.second) {
        return words[best.first];
    }
    return format("%s, or %s", words[best.first], words[best.second]);
}
