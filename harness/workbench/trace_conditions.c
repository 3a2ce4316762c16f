/* Tells whether the condition of an if or a loop was true, without evaluating it again: it was if
 * its body ran. So it may have calls, macros and side effects. A step shows that by where it stops.
 * Where the body is on the line of the head, a breakpoint counts its runs without stopping. */
#include "workbench/internal.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

/* The tokens of a head, from its keyword to its closing bracket. */
typedef struct {
    size_t keyword;
    size_t close;
} Head;

/* Returns false unless one of those keywords starts a head there. */
static bool head_at(const Outline *outline, size_t index, const char *keywords, Head *head) {
    if (!outline_token_is_any(outline, index, keywords) ||
        !outline_token_is(outline, index + 1, "(")) {
        return false;
    }
    *head = (Head){index, outline_partner(outline, index + 1)};
    return head->close < outline->token_count;
}

/* Returns false unless the line has a part of just one head, and no statement before that. */
static bool find_head(Place place, Head *head) {
    const Outline *outline = &place.file->outline;
    size_t count = 0;
    for (size_t i = 0; i < outline->token_count && outline->tokens[i].line <= place.line; i++) {
        Head found;
        if (head_at(outline, i, "if while for", &found) &&
            outline->tokens[found.close].line >= place.line) {
            *head = found;
            count++;
        }
    }
    if (count != 1) {
        return false;
    }
    int line = outline->tokens[head->keyword].line;
    for (size_t i = head->keyword; i > 0 && outline->tokens[i - 1].line == line; i--) {
        if (!outline_token_is_any(outline, i - 1, "} else")) {
            return false;
        }
    }
    return true;
}

/* The first statement of the body at least, in bytes of the file. */
static Span body_of(const Outline *outline, Head head) {
    size_t first = head.close + 1;
    if (outline_token_is(outline, head.keyword - 1, "}")) {
        size_t open = outline_partner(outline, head.keyword - 1);
        first = outline_token_is(outline, open - 1, "do") ? open : first;
    }
    size_t last = first;
    while (last < outline->token_count && !outline_token_is_any(outline, last, "; {")) {
        last = outline_token_is(outline, last, "(") ? outline_partner(outline, last) + 1 : last + 1;
    }
    last = outline_token_is(outline, last, "{") ? outline_partner(outline, last) : last;
    if (last >= outline->token_count) {
        return (Span){0};
    }
    return (Span){outline->tokens[first].at, outline->tokens[last].at - outline->tokens[first].at};
}

static bool is_in(Span body, const SourceFile *file, const CodeLine *row) {
    if (row == NULL || row->place.file != file || row->column == 0) {
        return false;
    }
    size_t at = outline_offset(&file->outline, row->place.line, row->column);
    return at >= body.at && at < body.at + body.size;
}

/* The body's first code, down to that line. NULL if it has none there. */
static const CodeLine *first_code(const CFunction *function, Span body, int last_line) {
    FOR_EACH (const CodeLine *row, function->lines) {
        if (row->address >= function->address && row->address < function->end &&
            row->place.line <= last_line && is_in(body, function->place.file, row)) {
            return row;
        }
    }
    return NULL;
}

/* Where gdb has stopped in the function, as an address in the library. */
static uint64_t stopped_at(Gdb *gdb, const CFunction *function) {
    const char *here = gdb_ask(gdb, "-data-disassemble -s $pc -e $pc+1 -- 0");
    return function->address + strtoull(gdb_field(here, "offset"), NULL, 10);
}

WatchedCondition condition_watch(Gdb *gdb, const CFunction *function, Place place, uint64_t frame) {
    const Outline *outline = &place.file->outline;
    Head head;
    if (!find_head(place, &head)) {
        return (WatchedCondition){0};
    }
    WatchedCondition condition = {function, outline->tokens[head.keyword].line,
                                  outline->tokens[head.close].line, .body = body_of(outline, head)};
    const CodeLine *beside_head = first_code(function, condition.body, condition.last_line);
    /* A body may do nothing, and one step makes all the rounds of a loop that is on one line. */
    bool is_one_step = beside_head != NULL && beside_head->place.line >= condition.first_line;
    if (first_code(function, condition.body, INT_MAX) == NULL ||
        (is_one_step && !outline_token_is(outline, head.keyword, "if"))) {
        return (WatchedCondition){0};
    }
    if (is_one_step) {
        int64_t distance = (int64_t)(beside_head->address - stopped_at(gdb, function));
        const char *command = format(
            "-break-insert -i %d -c \"(unsigned long)$fp == %" PRIu64 "\" *%" PRIu64, INT_MAX,
            frame, gdb_number(gdb, 0, format("(unsigned long)$pc + %" PRId64, distance)));
        condition.breakpoint = gdb_field(gdb_ask(gdb, command), "number");
    }
    return condition;
}

const char *condition_truth(Gdb *gdb, const DebugInfo *debug, const WatchedCondition *condition) {
    const CFunction *function = condition->function;
    if (condition->breakpoint == NULL) {
        const CodeLine *row = debug_line(debug, stopped_at(gdb, function));
        return is_in(condition->body, function->place.file, row) ? "true" : "false";
    }
    const char *command = format("-break-info %s", condition->breakpoint);
    const char *times = gdb_field(gdb_ask(gdb, command), "times");
    if (equal(times, "0")) {
        return "false";
    }
    return equal(times, "1") ? "true" : NULL;
}

void condition_end(Gdb *gdb, WatchedCondition *condition) {
    if (condition->breakpoint != NULL && *condition->breakpoint != '\0') {
        gdb_ask(gdb, format("-break-delete %s", condition->breakpoint));
    }
    *condition = (WatchedCondition){0};
}

int head_passed_unseen(int last_line, Place now) {
    const Outline *outline = &now.file->outline;
    size_t start = outline_offset(outline, now.line, 1);
    for (size_t i = 0; i < outline->token_count && outline->tokens[i].line < now.line; i++) {
        Head head;
        if (outline->tokens[i].line > last_line && head_at(outline, i, "while for", &head)) {
            Span body = body_of(outline, head);
            if (outline->tokens[head.close].line < now.line && start <= body.at + body.size) {
                return outline->tokens[i].line;
            }
        }
    }
    return 0;
}
