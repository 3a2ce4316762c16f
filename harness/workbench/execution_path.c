/* Shortens and prints a path. A loop is found in the path itself, as a line that its function keeps
 * coming back to, so this needs no understanding of the code. */
#include "workbench/internal.h"

#include <string.h>
#include <sys/param.h>

enum {
    LONGEST_WHOLE_LOOP = 30, /* steps: nine cells with three lines each are shown in full */
    FIRST_ROUNDS = 2,
    LAST_ROUNDS = 2,
    FIRST_STEPS = 100,
    LAST_STEPS = 50,
    ROOM_FOR_CHANGES = 28,
    FURTHEST_COLUMN = 80, /* of the changes, which the eye has to match with their lines */
    DEEPEST_INDENT = 8,
};

/* Replaces the steps from `start` up to `end`, of which there are some, with one remark. */
static void leave_out(ExecutionPath *path, size_t start, size_t end, const char *remark) {
    path->items[start] = (PathStep){STEP_REMARK, path->items[start].depth, .text = remark};
    memmove(&path->items[start + 1], &path->items[end], (path->count - end) * sizeof(PathStep));
    path->count -= end - start - 1;
}

/* Whether the step lies outside any loop that starts at `head`: above it, or in another call. */
static bool is_outside(const PathStep *step, const PathStep *head) {
    if (step->depth != head->depth) {
        return step->depth < head->depth;
    }
    return step->kind == STEP_CALL ||
           (step->kind == STEP_LINE && step->place.line < head->place.line);
}

static bool is_same_line(const PathStep *step, const PathStep *head) {
    return step->kind == STEP_LINE && step->depth == head->depth &&
           step->place.line == head->place.line;
}

static bool is_first_round(const ExecutionPath *path, size_t index) {
    const PathStep *head = &path->items[index];
    for (size_t i = index; i > 0 && !is_outside(&path->items[i - 1], head); i--) {
        if (is_same_line(&path->items[i - 1], head)) {
            return false;
        }
    }
    return head->kind == STEP_LINE;
}

/* Does nothing unless a long loop starts at that step. */
static void shorten_loop_at(ExecutionPath *path, size_t first) {
    PathStep head = path->items[first];
    LIST(size_t) rounds = {0}; /* where each one starts */
    for (size_t i = first; i < path->count && !is_outside(&path->items[i], &head); i++) {
        if (is_same_line(&path->items[i], &head)) {
            LIST_ADD(rounds, i);
        }
    }
    if (rounds.count < FIRST_ROUNDS + LAST_ROUNDS + 2 ||
        rounds.items[rounds.count - 1] - first <= LONGEST_WHOLE_LOOP) {
        return;
    }
    leave_out(path, rounds.items[FIRST_ROUNDS], rounds.items[rounds.count - LAST_ROUNDS],
              format("... %s more times round the loop at line %d ...",
                     with_commas(rounds.count - FIRST_ROUNDS - LAST_ROUNDS), head.place.line));
}

ExecutionPath path_shortened(ExecutionPath path) {
    ExecutionPath shorter = {0};
    FOR_EACH (const PathStep *step, path) {
        LIST_ADD(shorter, *step);
    }
    /* From the end, so that an inner loop is shortened before the one around it is measured. */
    for (size_t i = shorter.count; i > 0; i--) {
        if (is_first_round(&shorter, i - 1)) {
            shorten_loop_at(&shorter, i - 1);
        }
    }
    if (shorter.count > FIRST_STEPS + LAST_STEPS + 1) {
        leave_out(&shorter, FIRST_STEPS, shorter.count - LAST_STEPS,
                  "... the middle of the path is left out ...");
    }
    return shorter;
}

static void add_line(Text *text, const PathStep *step, int indent) {
    int screen = (int)report_width();
    const char *start = format("%4d | %*s", step->place.line, indent, "");
    Strings pieces = source_pieces(step->place, 0, (size_t)screen - strlen(start));
    const char *line = format("%s%s", start, pieces.items[0]);
    for (size_t i = 1; i < pieces.count; i++) {
        text_add(text, "%s\n", line);
        line = format("     | %*s%s", indent, "", pieces.items[i]);
    }
    if (*step->text == '\0') {
        text_add(text, "%s\n", line);
        return;
    }
    /* The changes stand in a column. Long ones move left, and then down to a line of their own. */
    int used = (int)unicode_width(line);
    int width = (int)unicode_width(step->text);
    int column = MIN(screen - MAX(width, ROOM_FOR_CHANGES), FURTHEST_COLUMN);
    if (used + 2 > column && used + 2 + width <= screen) {
        column = used + 2;
    }
    if (used + 2 <= column) {
        text_add(text, "%s%*s%s\n", line, column - used, "", step->text);
    } else {
        int gap = column - (int)strlen("     |");
        text_add(text, "%s\n     |%*s%s\n", line, MAX(gap, 1), "", step->text);
    }
}

static void add_remark(Text *text, const char *remark, int indent) {
    Strings pieces = folded_line(remark, NULL, report_width() - strlen("     | ") - (size_t)indent);
    FOR_EACH (const char *piece, pieces) {
        text_add(text, "     | %*s%s\n", indent, "", piece);
    }
}

char *path_text(ExecutionPath path) {
    Text text = {0};
    FOR_EACH (const PathStep *step, path) {
        int indent = 2 * MIN(step->depth, DEEPEST_INDENT);
        bool is_code = step->kind == STEP_LINE || step->kind == STEP_RESUMED;
        if (is_code) {
            add_line(&text, step, indent);
        } else {
            add_remark(&text, step->text, indent);
        }
    }
    return text_string(&text);
}
