/* The check of ttt_display. No layout is prescribed, so it finds the place that shows each cell
 * best over all boards, and then holds every board to those places. */
#include "assignments/board_properties.h"

#include <ctype.h>
#include <sys/param.h>

/* A printed x or o. Every other character counts as a blank. */
typedef struct {
    int line, column;
    Player player;
} Mark;

typedef struct {
    Grid grid;
    Mark *marks;
    size_t count;
    bool ends_in_empty_line;
} Screen;

static Screen read_screen(const Observation *call) {
    Screen screen = {.grid = grid_of(call->board)};
    int line = 0, column = 0, newlines_at_end = 0;
    const char *end = call->printed + call->printed_size;
    for (const char *at = call->printed; at < end;) {
        if (end - at > 1 && at[0] == '\033' && at[1] == '[') { /* a colour takes no room */
            for (at += 2; at < end && !isalpha((unsigned char)*at++);) {
            }
            continue;
        }
        uint32_t character;
        size_t length = utf8_decode(at, (size_t)(end - at), &character);
        at += length ? length : 1;
        if (character == '\n') {
            line++, newlines_at_end++, column = 0;
            continue;
        }
        if (character == 'x' || character == 'X' || character == 'o' || character == 'O') {
            Player player = tolower((int)character) == 'x' ? FIRST_PLAYER : SECOND_PLAYER;
            APPEND(screen.marks, screen.count, (Mark){line, column, player});
        }
        newlines_at_end = character == ' ' || character == '\r' ? newlines_at_end : 0;
        column++;
    }
    screen.ends_in_empty_line = newlines_at_end >= 2;
    return screen;
}

static Player shown_at(const Screen *screen, Mark place) {
    for (size_t i = 0; i < screen->count && screen->marks[i].line <= place.line; i++) {
        if (screen->marks[i].line == place.line && screen->marks[i].column == place.column) {
            return screen->marks[i].player;
        }
    }
    return NOBODY;
}

static bool follows(Mark place, Mark before, int cell) {
    return cell % 3 == 0 ? place.line > before.line
                         : place.line == before.line && place.column > before.column;
}

static const Screen *first_with(const Screen *screens, size_t count, int cell) {
    const Screen *screen = screens;
    while (screen < screens + count - 1 && screen->grid.cells[cell] == NOBODY) {
        screen++;
    }
    return screen;
}

/* On how many boards that place shows what the cell holds. */
static size_t times_shown(const Screen *screens, size_t count, int cell, Mark place) {
    size_t times = 0;
    for (size_t i = 0; i < count; i++) {
        times += shown_at(&screens[i], place) == screens[i].grid.cells[cell];
    }
    return times;
}

/* Sets places[cell] to the best place among the marks of the first board on which that cell is
 * taken. Of equally good ones it takes the first in reading order. False if there is no mark. */
static bool find_place(const Screen *screens, size_t count, int cell, Mark *places) {
    const Screen *model = first_with(screens, count, cell);
    size_t best = 0;
    for (size_t m = 0; m < model->count; m++) {
        size_t score = cell == 0 || follows(model->marks[m], places[cell - 1], cell) ? 2 : 1;
        score += 2 * times_shown(screens, count, cell, model->marks[m]);
        if (score > best) {
            best = score;
            places[cell] = model->marks[m];
        }
    }
    return best > 0;
}

/* The lines and columns of all the places that show a cell on every board. A cell may be drawn
 * large, but its area must keep to reading order too. */
typedef struct {
    int top, bottom, left, right;
} Area;

static Area area_of(const Screen *screens, size_t count, int cell, Mark place) {
    Area area = {place.line, place.line, place.column, place.column};
    const Screen *model = first_with(screens, count, cell);
    for (const Mark *mark = model->marks; mark < model->marks + model->count; mark++) {
        if (times_shown(screens, count, cell, *mark) == count) {
            area = (Area){MIN(area.top, mark->line), MAX(area.bottom, mark->line),
                          MIN(area.left, mark->column), MAX(area.right, mark->column)};
        }
    }
    return area;
}

/* A cell that is shown a second time, among the others, or -1. */
static int repeated_cell(const Screen *screens, size_t count, const Mark *places) {
    Area areas[CELL_COUNT];
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        areas[cell] = area_of(screens, count, cell, places[cell]);
        for (int before = 0; before < cell; before++) {
            if (before / 3 == cell / 3 ? areas[before].right >= areas[cell].left
                                       : areas[before].bottom >= areas[cell].top) {
                bool is_single = areas[before].top == areas[before].bottom &&
                                 areas[before].left == areas[before].right;
                return is_single ? cell : before;
            }
        }
    }
    return -1;
}

const char *check_display(const Observation *calls, size_t count, const char **reasons) {
    Screen *screens = allocate(count * sizeof *screens);
    for (size_t i = 0; i < count; i++) {
        screens[i] = read_screen(&calls[i]);
    }
    Mark places[CELL_COUNT] = {0};
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        bool is_shown = find_place(screens, count, cell, places);
        bool in_order = cell == 0 || follows(places[cell], places[cell - 1], cell);
        const char *name = format("The cell in row %d, column %d", cell / 3, cell % 3);
        const char *wrong = format("%s does not show what it holds, in one fixed place.", name);
        const char *misplaced = format("%s is out of place: each row needs one line, with its "
                                       "cells from left to right.",
                                       name);
        for (size_t i = 0; i < count; i++) {
            Player held = screens[i].grid.cells[cell];
            if (reasons[i] == NULL &&
                (is_shown ? shown_at(&screens[i], places[cell]) : NOBODY) != held) {
                reasons[i] = wrong;
            } else if (reasons[i] == NULL && held != NOBODY && !in_order) {
                reasons[i] = misplaced;
            }
        }
    }
    bool shows_cells = true;
    for (size_t i = 0; i < count; i++) {
        shows_cells &= reasons[i] == NULL;
    }
    int twice = shows_cells && count > 1 ? repeated_cell(screens, count, places) : -1;
    const char *repeated = format("The cell in row %d, column %d is printed more than once. Each "
                                  "row needs one line, with its own three cells.",
                                  twice / 3, twice % 3);
    for (size_t i = 0; i < count; i++) {
        if (calls[i].printed_size == 0) {
            reasons[i] = "It printed nothing to stdout, where printf writes.";
        } else if (twice >= 0 && screens[i].grid.cells[twice] != NOBODY) {
            reasons[i] = repeated;
        } else if (shows_cells && !screens[i].ends_in_empty_line) {
            reasons[i] =
                "The empty line after the board is missing: the output must end in \"\\n\\n\".";
        }
    }
    return NULL;
}
