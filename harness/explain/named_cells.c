/* What the failing calls share in the cells that their own arguments name. The parameters' names
 * say which those are: row and column, either alone, or pos. */
#include "explain/internal.h"

#include <math.h>
#include <string.h>

enum { FEWEST_FAILURES = 4, MOST_NAMED = MOST_PARAMETERS * MOST_BOARD_SIDE };

static const double MOST_CHANCE = 1e-4;

/* Of the calls with a feature, this share must fail. One cell seldom tells more than its board. */
static const double LEAST_PRECISION = 0.25;
static const double LEAST_PRECISION_OF_ONE_CELL = 0.9;

/* The argument, if it is an integer below `limit` whose name starts so. Otherwise -1. */
static int64_t coordinate(const CaseView *view, size_t i, const char *start, size_t limit) {
    if (i >= passed_count(view->call) || !is_integer_value(&view->call->parameters[i]) ||
        !starts_with(view->call->parameters[i].name, start)) {
        return -1;
    }
    int64_t value = *(const int64_t *)view->arguments[i].bytes;
    return value >= 0 && (size_t)value < limit ? value : -1;
}

/* Writes what those cells hold, and returns how many they are. */
static size_t read_named_cells(const CaseView *view, BoardShape shape, const char *board,
                               char *named) {
    size_t count = 0;
    for (size_t i = 0; i < passed_count(view->call); i++) {
        int64_t position = coordinate(view, i, "pos", shape.rows * shape.columns);
        int64_t row = coordinate(view, i, "row", shape.rows);
        i += row >= 0 && coordinate(view, i + 1, "col", shape.columns) >= 0;
        int64_t column = coordinate(view, i, "col", shape.columns);
        for (int64_t cell = 0; board[cell] != '\0'; cell++) {
            bool is_in_row = row < 0 || cell / (int64_t)shape.columns == row;
            bool is_in_column = column < 0 || cell % (int64_t)shape.columns == column;
            if (cell == position || ((row >= 0 || column >= 0) && is_in_row && is_in_column)) {
                named[count++] = board[cell];
            }
        }
    }
    named[count] = '\0';
    return count;
}

typedef enum { ALL_FREE, ALL_TAKEN, SAME_MARK, MIXED, MIXED_AND_FREE, PARTLY_FREE, COUNT } Feature;

static const char *const WORDS[COUNT] = {
    [ALL_FREE] = "are all free",
    [ALL_TAKEN] = "are all taken",
    [SAME_MARK] = "all hold the same mark",
    [MIXED] = "hold different marks",
    [MIXED_AND_FREE] = "hold different marks, and one is free",
    [PARTLY_FREE] = "are partly free and partly taken",
};

static void find_features(const char *named, bool has[COUNT]) {
    const char free_cell[] = {FREE_CELL, '\0'};
    char first_mark = named[strspn(named, free_cell)];
    bool has_free = strchr(named, FREE_CELL) != NULL;
    has[ALL_FREE] = first_mark == '\0';
    has[ALL_TAKEN] = !has_free;
    has[MIXED] = named[strspn(named, (char[]){FREE_CELL, first_mark, '\0'})] != '\0';
    has[SAME_MARK] = !has_free && !has[MIXED];
    has[MIXED_AND_FREE] = has_free && has[MIXED];
    has[PARTLY_FREE] = has_free && !has[ALL_FREE];
}

bool say_shared_by_named_cells(Feedback *feedback) {
    const Outcome *outcome = feedback->outcome;
    BoardShape shape = spec_board_shape(feedback->assignment);
    size_t calls[COUNT] = {0};
    size_t failing[COUNT] = {0};
    bool are_several = false;
    for (size_t i = 0; i < outcome->answers.count; i++) {
        CaseView view = feedback_stored_case(feedback, i);
        const char *board = feedback_board(feedback, i);
        char named[MOST_NAMED + 1];
        size_t count = board != NULL ? read_named_cells(&view, shape, board, named) : 0;
        bool has[COUNT] = {0};
        if (count > 0) {
            find_features(named, has);
        }
        are_several |= count > 1;
        for (size_t f = 0; f < COUNT; f++) {
            calls[f] += has[f];
            failing[f] += has[f] && outcome->is_wrong[i];
        }
    }

    size_t best = COUNT;
    for (size_t f = 0; f < COUNT; f++) {
        if (failing[f] == outcome->failed && (best == COUNT || calls[f] < calls[best])) {
            best = f;
        }
    }
    if (best == COUNT || outcome->failed < FEWEST_FAILURES) {
        return are_several;
    }
    double failed = (double)outcome->failed;
    double least = are_several ? LEAST_PRECISION : LEAST_PRECISION_OF_ONE_CELL;
    if (failed < least * (double)calls[best] ||
        pow((double)calls[best] / (double)outcome->answers.count, failed) > MOST_CHANCE) {
        return are_several;
    }
    if (are_several) {
        feedback_say(feedback, "In every call that fails, the cells asked about %s.", WORDS[best]);
    } else {
        feedback_say(feedback, "In every call that fails, the cell asked about is %s.",
                     best == ALL_FREE ? "free" : "taken");
    }
    return true;
}
