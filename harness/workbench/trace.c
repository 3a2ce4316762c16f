/* Steps through the student's code line by line. After each step it compares the variables with
 * those before it, and the stack frame with those that are open, to see calls and returns.
 *
 * A step takes about a millisecond. So a long run is followed for a while, then skipped at full
 * speed to the end of its outermost loop, and then followed a little more. */
#include "workbench/internal.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_STEPS = 1200,
    STEPS_AFTER_SKIPPING = 200,
    STEPS_IF_ENDLESS = 300,
    SECONDS_TO_START = 20,
    SECONDS_FOR_A_STEP = 3,
};

/* A call of one of the student's functions that has not returned. */
typedef struct {
    const char *function;
    const CFunction *compiled; /* or NULL */
    uint64_t address;          /* of its stack frame, which is lower for a deeper call */
    TracedVariables variables;
    Place line;       /* the one that is running */
    size_t line_step; /* that line's index in the path */
    int last_line;    /* the furthest down that it has been */
    WatchedCondition condition;
    size_t array_count; /* how many arrays were known before it */
} OpenCall;

typedef struct {
    const TraceRequest *request;
    Gdb gdb;
    ExecutionPath path;
    LIST(OpenCall) calls; /* the outermost first */
    KnownArrays arrays;
    int steps_left;
    bool may_skip;
} Tracer;

static void add_step(Tracer *tracer, StepKind kind, Place place, const char *text) {
    int depth = tracer->calls.count > 0 ? (int)tracer->calls.count - 1 : 0;
    LIST_ADD(tracer->path, (PathStep){kind, depth, place, text});
}

static void add_remark(Tracer *tracer, const char *text) {
    add_step(tracer, STEP_REMARK, (Place){0}, text);
}

static OpenCall *innermost(const Tracer *tracer) {
    return &tracer->calls.items[tracer->calls.count - 1];
}

/* Its file is NULL outside the student's code. */
static Place place_of(const Tracer *tracer, const char *stop) {
    return (Place){source_file_at(tracer->request->files->files, gdb_field(stop, "file")),
                   (int)strtol(gdb_field(stop, "line"), NULL, 10)};
}

static uint64_t frame_address(Tracer *tracer) {
    return gdb_number(&tracer->gdb, 0, "(unsigned long)$fp");
}

static TracedVariables read_variables(Tracer *tracer, const OpenCall *call) {
    return variables_read(&tracer->gdb, call->compiled, &tracer->request->globals, &tracer->arrays);
}

static void begin_line(Tracer *tracer, Place place) {
    OpenCall *call = innermost(tracer);
    for (int head = head_passed_unseen(call->line.line, place); head != 0;
         head = head_passed_unseen(head, place)) {
        add_step(tracer, STEP_LINE, (Place){place.file, head}, "");
    }
    call->line = place;
    call->line_step = tracer->path.count;
    if (place.line > call->last_line) {
        call->last_line = place.line;
    }
    add_step(tracer, STEP_LINE, place, "");
    if (call->condition.function == NULL && call->compiled != NULL) {
        call->condition = condition_watch(&tracer->gdb, call->compiled, place, call->address);
    }
}

/* Those of the innermost call, which has come to that place from the line `last`. */
static TracedVariables read_with_new_ones_unset(Tracer *tracer, const OpenCall *call, Place last,
                                                Place place) {
    TracedVariables now = read_variables(tracer, call);
    if (call->compiled != NULL &&
        variables_fill_new(&tracer->gdb, call->compiled, last, call->variables, place, now)) {
        return read_variables(tracer, call);
    }
    return now;
}

/* Puts what has changed beside the running line, which is shown again if other lines came between.
 */
static void note_changes(Tracer *tracer, Place next) {
    OpenCall *call = innermost(tracer);
    TracedVariables now = read_with_new_ones_unset(tracer, call, call->line, next);
    const char *changes = variables_changed(call->line, call->variables, now);
    call->variables = now;
    WatchedCondition *condition = &call->condition;
    if (condition->function != NULL &&
        (next.line < condition->first_line || next.line > condition->last_line)) {
        const char *truth = condition_truth(&tracer->gdb, tracer->request->debug, condition);
        condition_end(&tracer->gdb, condition);
        if (truth != NULL) {
            changes = *changes ? format("%s (%s)", truth, changes) : truth;
        }
    }
    size_t end = tracer->path.count;
    while (end > call->line_step + 1 && tracer->path.items[end - 1].kind == STEP_CALL) {
        end--; /* a call that was passed over */
    }
    if (end == call->line_step + 1) {
        tracer->path.items[call->line_step].text = changes;
    } else if (*changes) {
        add_step(tracer, STEP_RESUMED, call->line, changes);
    }
}

/* Learns the size of the arrays that a function which has just started was given. */
static void add_argument_arrays(Tracer *tracer, TracedVariables variables) {
    size_t position = 0;
    bool has_pointer = false;
    for (size_t i = 0; i < variables.count && position < MOST_PARAMETERS; i++) {
        const TracedVariable *variable = &variables.items[i];
        if (!variable->is_argument) {
            continue;
        }
        has_pointer |= variable->address != 0;
        if (tracer->calls.count == 0 && variable->address != 0) {
            KnownArray array = {variable->address, tracer->request->argument_sizes[position]};
            LIST_ADD(tracer->arrays, array);
        }
        position++;
    }
    if (tracer->calls.count > 0 && has_pointer) {
        arrays_add_callers(&tracer->gdb, &tracer->arrays);
    }
}

static void enter_call(Tracer *tracer, const char *stop, uint64_t address) {
    OpenCall call = {printable_line(gdb_field(stop, "func")), .address = address,
                     .array_count = tracer->arrays.count};
    Place place = place_of(tracer, stop);
    FOR_EACH (const CFunction *function, tracer->request->debug->functions) {
        if (equal(function->name, call.function) && function->place.file == place.file) {
            call.compiled = function;
        }
    }
    call.variables = read_with_new_ones_unset(tracer, &call, (Place){place.file, 0},
                                              (Place){place.file, INT_MAX});
    add_argument_arrays(tracer, call.variables);
    if (tracer->arrays.count > call.array_count) {
        call.variables = read_variables(tracer, &call);
    }
    const char *heading = format("%s(%s)", call.function, arguments_text(call.variables));
    if (tracer->calls.count > 0 && innermost(tracer)->line.file != place.file) {
        heading = format("%s, in %s", heading, place.file->name);
    }
    LIST_ADD(tracer->calls, call);
    add_step(tracer, STEP_CALL, place, heading);
    begin_line(tracer, place);
}

static void leave_call(Tracer *tracer) {
    condition_end(&tracer->gdb, &innermost(tracer)->condition);
    tracer->arrays.count = innermost(tracer)->array_count;
    tracer->calls.count--;
}

/* Whether the line can do nothing but end its function: it is the closing brace, or a return that
 * calls nothing. gdb's `finish` then loses no step, and tells the value that is returned. */
static bool only_returns(const OpenCall *call) {
    const Outline *outline = &call->line.file->outline;
    size_t token = outline_tokens_on(outline, call->line.line).first;
    if (outline_token_is(outline, token, "return")) {
        for (token++; token < outline->token_count && !outline_token_is(outline, token, ";");
             token++) {
            if (outline_token_is_word(outline, token) &&
                outline_token_is(outline, token + 1, "(")) {
                return false;
            }
        }
        return true;
    }
    const Definition *definition = outline_find(outline, call->function);
    return definition && outline_token_from(outline, definition->end) == token + 1;
}

/* Says so if the program has ended, crashed or not stopped. */
static bool is_over(Tracer *tracer, const char *stop) {
    const char *reason = gdb_field(stop, "reason");
    if (stop == NULL) {
        add_remark(tracer, format("... still running after %d seconds: the path stops here ...",
                                  SECONDS_FOR_A_STEP));
    } else if (equal(reason, "signal-received")) {
        add_remark(tracer, "The program crashes here.");
    } else if (starts_with(reason, "exited")) {
        add_remark(tracer, "The program ends here.");
    } else {
        return false;
    }
    return true;
}

static bool is_one_line_long(const OpenCall *call) {
    const Outline *outline = &call->line.file->outline;
    const Definition *definition = outline_find(outline, call->function);
    if (definition == NULL) {
        return false;
    }
    size_t length = definition->end - definition->head_end;
    return memchr(outline->text + definition->head_end, '\n', length) == NULL;
}

/* Whether the call has run only a line of its head that works out the rows of an `int m[n][n]`.
 * Until then gdb shows that array in a wrong shape. */
static bool has_only_sized_rows(const Tracer *tracer) {
    const OpenCall *call = innermost(tracer);
    const Outline *outline = &call->line.file->outline;
    const Definition *definition = outline_find(outline, call->function);
    if (definition == NULL || call->line_step != tracer->path.count - 1 ||
        tracer->path.items[call->line_step - 1].kind != STEP_CALL) {
        return false;
    }
    bool has_rows = false;
    size_t token = outline_token_from(outline, definition->start);
    for (; token + 1 < outline->token_count && !outline_token_is(outline, token, "{"); token++) {
        has_rows |= outline_token_is_any(outline, token, "] )") &&
                    outline_token_is(outline, token + 1, "[");
    }
    return has_rows && token + 1 < outline->token_count &&
           call->line.line < outline->tokens[token + 1].line;
}

/* Records a step that has ended at that place in the student's code. */
static void arrive(Tracer *tracer, const char *stop, Place place) {
    uint64_t address = frame_address(tracer);
    bool has_returned = false;
    while (tracer->calls.count > 0 && address > innermost(tracer)->address) {
        leave_call(tracer);
        has_returned = true;
    }
    /* In f(g(), h()), one step can lead from the end of g to the start of h. */
    if (tracer->calls.count > 0 && address == innermost(tracer)->address) {
        const char *function = printable_line(gdb_field(stop, "func"));
        bool starts_again = !has_returned && is_one_line_long(innermost(tracer));
        if (starts_again || !equal(function, innermost(tracer)->function)) {
            leave_call(tracer);
        } else if (!has_returned && has_only_sized_rows(tracer)) {
            tracer->path.count -= 2; /* its heading and that line */
            leave_call(tracer);
        }
    }
    if (tracer->calls.count == 0 || address < innermost(tracer)->address) {
        enter_call(tracer, stop, address);
        return;
    }
    bool is_within_line = has_returned && place.line == innermost(tracer)->line.line;
    if (!is_within_line) {
        note_changes(tracer, place);
        begin_line(tracer, place);
    }
}

/* Each of the next three moves the program on, and returns false if it can go no further. */

static bool step_into(Tracer *tracer) {
    const char *stop = gdb_resume(&tracer->gdb, "-exec-step", SECONDS_FOR_A_STEP);
    /* A function in a system header has lines too, but they are not the student's. */
    while (*gdb_field(stop, "file") && place_of(tracer, stop).file == NULL &&
           equal(gdb_field(stop, "reason"), "end-stepping-range") &&
           frame_address(tracer) < innermost(tracer)->address) {
        stop = gdb_resume(&tracer->gdb, "-exec-finish", SECONDS_FOR_A_STEP);
    }
    if (is_over(tracer, stop)) {
        return false;
    }
    Place place = place_of(tracer, stop);
    if (place.file == NULL) {
        tracer->calls.count = 0;
    } else {
        arrive(tracer, stop, place);
    }
    return true;
}

static bool step_out(Tracer *tracer) {
    const char *stop = gdb_resume(&tracer->gdb, "-exec-finish", SECONDS_FOR_A_STEP);
    if (is_over(tracer, stop)) {
        return false;
    }
    const char *value = gdb_field(stop, "return-value");
    PathStep *last = &tracer->path.items[tracer->path.count - 1];
    if (*value && last->kind == STEP_CALL) { /* it was passed over */
        last->text = format("%s returns %s", last->text, plain_value(value));
    } else if (*value) {
        add_remark(tracer,
                   format("%s returns %s", innermost(tracer)->function, plain_value(value)));
    }
    leave_call(tracer);
    /* The caller may have nothing left to do on its line, and already be at the next. */
    Place place = place_of(tracer, stop);
    if (tracer->calls.count > 0 && place.file && place.line != innermost(tracer)->line.line) {
        arrive(tracer, stop, place);
    }
    return true;
}

/* Runs until the outermost call gets further down than it has been, or returns. */
static bool skip_ahead(Tracer *tracer) {
    if (!tracer->may_skip) {
        add_remark(tracer, "... and so on: the path stops here ...");
        return false;
    }
    tracer->may_skip = false;
    tracer->steps_left = STEPS_AFTER_SKIPPING;
    const char *command = format("-exec-until --thread 1 --frame %zu %d", tracer->calls.count - 1,
                                 tracer->calls.items[0].last_line + 1);
    while (tracer->calls.count > 1) {
        leave_call(tracer);
    }
    condition_end(&tracer->gdb, &innermost(tracer)->condition);
    add_remark(tracer, "... the path is too long to follow, so a part is left out ...");
    const char *stop = gdb_resume(&tracer->gdb, command, SECONDS_FOR_A_STEP);
    if (stop == NULL || !equal(gdb_field(stop, "reason"), "location-reached")) {
        return false;
    }
    Place place = place_of(tracer, stop);
    if (place.file == NULL) {
        tracer->calls.count = 0;
        return true;
    }
    TracedVariables now = read_variables(tracer, innermost(tracer));
    const char *changes =
        variables_changed((Place){place.file, 0}, tracer->calls.items[0].variables, now);
    if (*changes) {
        add_remark(tracer, format("by now, %s", changes));
    }
    tracer->calls.items[0].variables = now;
    begin_line(tracer, place);
    return true;
}

/* Follows a call from outside the student's code to its end. */
static bool follow_call(Tracer *tracer, const char *stop) {
    enter_call(tracer, stop, frame_address(tracer));
    bool goes_on = true;
    while (goes_on && tracer->calls.count > 0) {
        tracer->steps_left--;
        if (strings_contain(&tracer->request->passed_over, innermost(tracer)->function)) {
            while (tracer->path.items[tracer->path.count - 1].kind != STEP_CALL) {
                tracer->path.count--; /* its first line */
            }
            goes_on = step_out(tracer);
        } else if (tracer->steps_left < 0) {
            goes_on = skip_ahead(tracer);
        } else if (only_returns(innermost(tracer))) {
            goes_on = step_out(tracer);
        } else {
            goes_on = step_into(tracer);
        }
    }
    return goes_on;
}

static const char *start_program(Tracer *tracer) {
    static const char *const SETTINGS[] = {
        "print repeats unlimited", "print elements 200",         "print symbol off",
        "charset ASCII",           "print frame-arguments none",
    };
    const TraceRequest *request = tracer->request;
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        gdb_ask(&tracer->gdb, format("-gdb-set %s", SETTINGS[i]));
    }
    Strings arguments = {request->program.command.items + 1, request->program.command.count - 1};
    gdb_ask(&tracer->gdb, format("-exec-arguments %s </dev/null >/dev/null 2>&1",
                                 strings_joined(&arguments, " ")));
    gdb_ask(&tracer->gdb, "-break-insert -t " BEFORE_LAST_CALL);
    const char *stop = gdb_resume(&tracer->gdb, "-exec-run", SECONDS_TO_START);
    if (!equal(gdb_field(stop, "reason"), "breakpoint-hit")) {
        return NULL;
    }
    FOR_EACH (const char *function, request->functions) {
        gdb_ask(&tracer->gdb, format("-break-insert -f %s", function));
    }
    return gdb_resume(&tracer->gdb, "-exec-continue", SECONDS_FOR_A_STEP);
}

ExecutionPath trace_path(const TraceRequest *request) {
    Tracer tracer = {request, gdb_start(&request->program),
                     .steps_left = request->never_returns ? STEPS_IF_ENDLESS : FIRST_STEPS,
                     .may_skip = !request->never_returns};
    const char *stop = start_program(&tracer);
    while (equal(gdb_field(stop, "reason"), "breakpoint-hit")) {
        /* The breakpoints are off within a call, so that a recursion does not count as another. */
        gdb_ask(&tracer.gdb, "-break-disable");
        if (place_of(&tracer, stop).file != NULL && !follow_call(&tracer, stop)) {
            break;
        }
        gdb_ask(&tracer.gdb, "-break-enable");
        stop = gdb_resume(&tracer.gdb, "-exec-continue", SECONDS_FOR_A_STEP);
    }
    gdb_end(&tracer.gdb);
    return tracer.path;
}
