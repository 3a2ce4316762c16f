/* The check of ttt_display. No layout is prescribed, so it finds the place that shows each cell
 * best over all boards, and then holds every board to those places. */
#pragma once

#include "checks.h"

#include "base/text.h"

#include <ctype.h>
#include <sys/param.h>

enum { SHOWN_CELLS = 9 };

/* A printed x or o. Every other character counts as a blank. */
typedef struct {
    int line;
    int column;
    char player; /* 'x' or 'o' */
} Mark;

/* What one call printed. */
typedef struct {
    const char *board; /* nine of 'x', 'o' and '.' */
    Mark *marks;       /* in reading order */
    size_t mark_count;
    bool ends_in_empty_line;
} Screen;

typedef struct {
    Screen *items;
    size_t count;
} Screens;

/* The size of the colour code that starts there, such as ESC [ 3 1 m, or 0 if none does. */
static size_t colour_code_size(const char *text, size_t size) {
    if (size < 2 || text[0] != '\033' || text[1] != '[') {
        return 0;
    }
    size_t last = 2;
    while (last < size && !isalpha((unsigned char)text[last])) {
        last++;
    }
    return MIN(last + 1, size);
}

static Screen read_screen(const CheckedCall *call) {
    Screen screen = {.board = call->board};
    int line = 0;
    int column = 0;
    int newlines_at_end = 0;
    size_t at = 0;
    while (at < call->printed_size) {
        size_t code_size = colour_code_size(call->printed + at, call->printed_size - at);
        if (code_size > 0) { /* a colour takes no room */
            at += code_size;
            continue;
        }
        char byte = call->printed[at];
        uint32_t character;
        size_t size = utf8_decode(call->printed + at, call->printed_size - at, &character);
        at += MAX(size, 1);

        if (byte == '\n') {
            line++;
            column = 0;
            newlines_at_end++;
            continue;
        }
        char letter = (char)tolower((unsigned char)byte);
        if (letter == 'x' || letter == 'o') {
            APPEND(screen.marks, screen.mark_count, (Mark){line, column, letter});
        }
        if (byte != ' ' && byte != '\r') {
            newlines_at_end = 0;
        }
        column++;
    }
    screen.ends_in_empty_line = newlines_at_end >= 2;
    return screen;
}

/* The mark that the screen has in that place, or '.'. */
static char shown_at(const Screen *screen, Mark place) {
    for (size_t i = 0; i < screen->mark_count && screen->marks[i].line <= place.line; i++) {
        if (screen->marks[i].line == place.line && screen->marks[i].column == place.column) {
            return screen->marks[i].player;
        }
    }
    return '.';
}

/* Whether that place for the cell keeps to reading order, given the places of the cells before. */
static bool is_in_order(Mark place, int cell, const Mark *places) {
    if (cell == 0) {
        return true;
    }
    Mark before = places[cell - 1];
    if (cell % 3 == 0) {
        return place.line > before.line;
    }
    return place.line == before.line && place.column > before.column;
}

/* The first screen on whose board the cell is taken, or else the last. */
static const Screen *first_with(Screens screens, int cell) {
    size_t index = 0;
    while (index + 1 < screens.count && screens.items[index].board[cell] == '.') {
        index++;
    }
    return &screens.items[index];
}

/* On how many screens that place shows what the cell holds. */
static size_t times_shown(Screens screens, int cell, Mark place) {
    size_t times = 0;
    for (size_t i = 0; i < screens.count; i++) {
        times += shown_at(&screens.items[i], place) == screens.items[i].board[cell];
    }
    return times;
}

/* Sets places[cell] to the best of the marks on the first screen that should show the cell. Of
 * equally good ones it prefers one in reading order. Returns false if that screen has no mark. */
static bool find_place(Screens screens, int cell, Mark *places) {
    const Screen *screen = first_with(screens, cell);
    size_t best_score = 0;
    for (size_t i = 0; i < screen->mark_count; i++) {
        Mark mark = screen->marks[i];
        size_t score = 1 + 2 * times_shown(screens, cell, mark) + is_in_order(mark, cell, places);
        if (score > best_score) {
            best_score = score;
            places[cell] = mark;
        }
    }
    return best_score > 0;
}

/* Finds the cell's place, and gives a reason to each screen that does not show the cell there. */
static void check_cell(Screens screens, int cell, Mark *places, const char **reasons) {
    bool has_place = find_place(screens, cell, places);
    const char *name = format("The cell in row %d, column %d", cell / 3, cell % 3);
    const char *not_shown = format("%s does not show what it holds, in one fixed place.", name);
    const char *misplaced = format(
        "%s is out of place: each row needs one line, with its cells from left to right.", name);

    for (size_t i = 0; i < screens.count; i++) {
        if (reasons[i] != NULL) {
            continue;
        }
        char held = screens.items[i].board[cell];
        char shown = '.';
        if (has_place) {
            shown = shown_at(&screens.items[i], places[cell]);
        }
        if (shown != held) {
            reasons[i] = not_shown;
        } else if (held != '.' && !is_in_order(places[cell], cell, places)) {
            reasons[i] = misplaced;
        }
    }
}

/* The lines and columns that hold all the places which show a cell on every screen. A cell may be
 * drawn large, but its area must keep to reading order too. */
typedef struct {
    int top;
    int bottom;
    int left;
    int right;
} Area;

static Area area_of(Screens screens, int cell, Mark place) {
    Area area = {place.line, place.line, place.column, place.column};
    const Screen *screen = first_with(screens, cell);
    for (size_t i = 0; i < screen->mark_count; i++) {
        Mark mark = screen->marks[i];
        if (times_shown(screens, cell, mark) == screens.count) {
            area.top = MIN(area.top, mark.line);
            area.bottom = MAX(area.bottom, mark.line);
            area.left = MIN(area.left, mark.column);
            area.right = MAX(area.right, mark.column);
        }
    }
    return area;
}

/* A cell that is shown a second time among the others, or -1. */
static int repeated_cell(Screens screens, const Mark *places) {
    Area areas[SHOWN_CELLS];
    for (int cell = 0; cell < SHOWN_CELLS; cell++) {
        areas[cell] = area_of(screens, cell, places[cell]);
        for (int earlier = 0; earlier < cell; earlier++) {
            Area other = areas[earlier];
            bool is_before = other.bottom < areas[cell].top;
            if (earlier / 3 == cell / 3) {
                is_before = other.right < areas[cell].left;
            }
            if (!is_before) {
                bool is_shown_once = other.top == other.bottom && other.left == other.right;
                return is_shown_once ? cell : earlier;
            }
        }
    }
    return -1;
}

static const char *check_display(const CheckedCall *calls, size_t count, const char **reasons) {
    Screens screens = {allocate(count * sizeof(Screen)), count};
    for (size_t i = 0; i < count; i++) {
        screens.items[i] = read_screen(&calls[i]);
    }
    Mark places[SHOWN_CELLS] = {0};
    for (int cell = 0; cell < SHOWN_CELLS; cell++) {
        check_cell(screens, cell, places, reasons);
    }

    bool shows_all_cells = true;
    for (size_t i = 0; i < count; i++) {
        shows_all_cells &= reasons[i] == NULL;
    }
    int twice = -1;
    if (shows_all_cells && count > 1) {
        twice = repeated_cell(screens, places);
    }
    const char *repeated = format("The cell in row %d, column %d is printed more than once. Each "
                                  "row needs one line, with its own three cells.",
                                  twice / 3, twice % 3);
    for (size_t i = 0; i < count; i++) {
        if (calls[i].printed_size == 0) {
            reasons[i] = "It printed nothing to stdout, where printf writes.";
        } else if (twice >= 0 && calls[i].board[twice] != '.') {
            reasons[i] = repeated;
        } else if (shows_all_cells && !screens.items[i].ends_in_empty_line) {
            reasons[i] =
                "The empty line after the board is missing: the output must end in \"\\n\\n\".";
        }
    }
    return NULL;
}
