/* Turns a CASE into a case. runs.c and supplies.c have the macros of lab/include/cases.h for
 * programs.
 *
 * In CASE(f(g(x))) both f and g are called from the CASE's own stack frame, g first. So each call
 * from that frame is captured, and the last one becomes the case when the CASE ends. */
#include "author/record/internal.h"

#include "lab/include/cases.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_RECORDED_MEGABYTES = 256 };

static struct {
    const AssignmentSpec *spec;
    AssignmentCases *cases;
    size_t case_count; /* with those of the files that were recorded before */
    size_t byte_count;
    char board[MOST_BOARD_SIDE * MOST_BOARD_SIDE + 1]; /* "" for none */

    const void *frame; /* of the CASE that is running, or NULL */
    const char *text;  /* its argument, as written */
    SourceLine place;
    Capture capture;   /* its last call so far. `call` is NULL before the first */
    const char *error; /* why that call cannot be a case, or NULL */
    uint64_t changed;  /* the variables that it changed */
    uint64_t changed_by[MAX_FUNCTIONS];
} recorder;

void refuse_at(SourceLine place, const char *format_text, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format_text);
    vsnprintf(message, sizeof message, format_text, arguments);
    va_end(arguments);
    watch_give_up(format("%s:%d: %s", place.file, place.line, message));
}

/* The length of the name in `name(...)`, or 0 if the CASE's text starts otherwise. */
static size_t leading_name_length(void) {
    const char *end = recorder.text;
    while (isalnum((unsigned char)*end) || *end == '_') {
        end++;
    }
    return end[strspn(end, " ")] == '(' ? (size_t)(end - recorder.text) : 0;
}

static bool text_starts_with(const CallSpec *call) {
    return starts_with(recorder.text, call->name) && leading_name_length() == strlen(call->name);
}

static const char *why_not_a_case(const CallSpec *call) {
    if (call->problem != NULL) {
        return format("%s cannot be a case as it stands.\n%s", call->name, call->problem);
    }
    if (call->property != NULL) {
        return NULL;
    }
    if (call->result.type != NULL && call->result.type->kind == TYPE_BYTES) {
        return format("%s has an ADAPTER in checks.c, so it needs a PROPERTY there too.",
                      call->name);
    }
    if (call->answer_count == 0 && call->driver_source == NULL) {
        return format("%s returns nothing and writes no buffer, so any solution would pass. If it "
                      "prints its answer, add `prints = yes` under [%s] in assignment.ini. "
                      "Otherwise test it through a driver in drivers.c.",
                      call->name, call->name);
    }
    return NULL;
}

void tttgrade_begin_case(const char *text, const void *frame, const char *file, int line) {
    SourceLine place = {file, line};
    if (recorder.frame != NULL) {
        refuse_at(place, "this CASE is inside the one on line %d. Make them one after the other.",
                  recorder.place.line);
    }
    recorder.frame = frame;
    recorder.text = text;
    recorder.place = place;
    recorder.capture.call = NULL;
    watch_case(file, line);
}

int tttgrade_before_call(unsigned index, void *const *arguments, const void *frame) {
    if (recorder.frame == NULL || frame != recorder.frame) {
        return false;
    }
    const CallSpec *call = &recorder.spec->calls[index];
    recorder.capture.call = call;
    recorder.error = why_not_a_case(call);
    if (recorder.error == NULL) {
        recorder.error = capture_arguments(&recorder.capture, call, arguments);
    }
    /* If this is surely the outermost call, say so before a short buffer makes it crash. */
    if (recorder.error != NULL && text_starts_with(call)) {
        refuse_at(recorder.place, "%s", recorder.error);
    }
    if (recorder.error != NULL) {
        return false;
    }
    effects_before_call(call, capture_surroundings(&recorder.capture));
    return true;
}

/* NULL, or what the call did that its case would not ask of a student. */
static const char *unchecked_effect(const CallSpec *call, const Effects *effects) {
    const char *unsupplied = why_unsupplied(call, effects->missing_file);
    if (unsupplied != NULL) {
        return unsupplied;
    }
    if (effects->read_input) {
        return format("%s reads standard input, which no case supplies. Put ON_INPUT(text) before "
                      "this one.",
                      call->name);
    }
    if (effects->printed.size > 0 && !call->prints && !call->may_print) {
        return format("%s prints. If what it prints is an answer, add `prints = yes` under [%s] in "
                      "assignment.ini. If it is not, add `prints = no`.",
                      call->name, call->name);
    }
    return NULL;
}

static void capture_effects(const void *result, Effects effects) {
    const CallSpec *call = recorder.capture.call;
    recorder.error = unchecked_effect(call, &effects);
    if (recorder.error == NULL && call->property == NULL) {
        recorder.error = capture_answers(&recorder.capture, result, &effects);
    }
}

void tttgrade_after_call(const void *result) {
    Effects effects = effects_after_call();
    recorder.changed = effects.changed_variables;
    capture_effects(result, effects);
}

/* Refuses a CASE whose outermost call is not one of the assignment's. */
static void require_own_call(void) {
    const CallSpec *call = recorder.capture.call;
    size_t length = leading_name_length();
    if (call != NULL && (length == 0 || text_starts_with(call))) {
        return;
    }
    /* A name that the text never mentions was called through a pointer, or by a macro. */
    if (call != NULL && strstr(recorder.text + length, call->name) == NULL) {
        return;
    }
    int index = spec_call_index(recorder.spec, copy_of(recorder.text, length));
    if (index >= 0 && recorder.spec->calls[index].problem != NULL) {
        refuse_at(recorder.place, "%s", why_not_a_case(&recorder.spec->calls[index]));
    }
    refuse_at(recorder.place,
              "a case is one call of a function of %s.h or of a driver, and %s is not. To make "
              "several calls as one case, write a DRIVER in drivers.c.",
              recorder.spec->name, recorder.text);
}

static void count_toward_limits(long long times) {
    const Capture *capture = &recorder.capture;
    if (times > MOST_CASES || recorder.case_count + (size_t)times > MOST_CASES) {
        refuse_at(recorder.place, "this is past the limit of %s cases. Sample the inputs.",
                  with_commas(MOST_CASES));
    }
    recorder.case_count += (size_t)times;
    for (size_t i = 0; i < capture->call->parameter_count; i++) {
        if (capture->call->parameters[i].passing != BY_VALUE) {
            recorder.byte_count += capture->arguments[i].size;
        }
    }
    for (size_t i = 0; i < capture->answer_count; i++) {
        recorder.byte_count += capture->answers[i].size;
    }
    if (recorder.byte_count > (size_t)MOST_RECORDED_MEGABYTES << 20) {
        refuse_at(recorder.place,
                  "the cases so far hold more than the limit of %d MB. Use fewer or smaller ones.",
                  MOST_RECORDED_MEGABYTES);
    }
}

static void add_case(long long times, bool is_repeat) {
    if (recorder.error != NULL) {
        refuse_at(recorder.place, "%s", recorder.error);
    }
    const Capture *capture = &recorder.capture;
    if (is_repeat && capture->call->property == NULL) {
        refuse_at(
            recorder.place,
            "REPEAT is for a function with a PROPERTY in checks.c, and %s has none. Use CASE.",
            capture->call->name);
    }
    if (times < 1) {
        refuse_at(recorder.place, "REPEAT makes a call at least once, not %lld times.", times);
    }
    count_toward_limits(times);
    recorder.changed_by[capture->call->function] |= recorder.changed;

    const char *board = recorder.board[0] != '\0' ? recorder.board : NULL;
    uint32_t row = cases_add_row(recorder.cases, recorder.place.file, (size_t)recorder.place.line,
                                 board, NULL);
    size_t call = (size_t)(capture->call - recorder.spec->calls);
    for (long long i = 0; i < times; i++) {
        cases_add(recorder.cases, call, row, capture->arguments, capture->answers,
                  capture->answer_count);
    }
    recorder.frame = NULL;
    watch_case(NULL, 0);
}

void tttgrade_end_case(long long times, int is_repeat) {
    require_own_call();
    add_case(times, is_repeat);
}

Capture *begin_run_case(const CallSpec *call, SourceLine place) {
    tttgrade_begin_case("RUN", &recorder, place.file, place.line);
    recorder.capture.call = call;
    recorder.capture.answer_count = 0;
    recorder.changed = 0;
    return &recorder.capture;
}

void end_run_case(int status, Effects effects) {
    capture_effects(&status, effects);
    add_case(1, false);
}

/* ---- Boards and other results ---- */

void tttgrade_on_board(const char *cells, const char *file, int line) {
    if (cells == NULL) {
        recorder.board[0] = '\0';
        return;
    }
    const AssignmentSpec *spec = recorder.spec;
    SourceLine place = {file, line};
    size_t length = strlen(cells);
    if (length != spec->board_rows * spec->board_columns) {
        refuse_at(place,
                  "this board has %zu cells, but a %zux%zu board has %zu. For another size, put a "
                  "line such as `board = 6x7` under [assignment] in assignment.ini.",
                  length, spec->board_rows, spec->board_columns,
                  spec->board_rows * spec->board_columns);
    }
    for (size_t i = 0; i < length; i++) {
        if (!isgraph((unsigned char)cells[i])) {
            refuse_at(place, "the board %s holds %s. Use a visible mark, or '.' for a free cell.",
                      c_string(cells, length), c_character(cells[i]));
        }
        if (spec->board_marks != NULL && strchr(spec->board_marks, cells[i]) == NULL) {
            refuse_at(place, "the board %s holds %s, which BOARD_LETTERS in checks.c lacks.",
                      c_string(cells, length), c_character(cells[i]));
        }
    }
    memcpy(recorder.board, cells, length + 1);
}

void tttgrade_also_accept(long long value, const char *file, int line) {
    SourceLine place = {file, line};
    const CallSpec *call = recorder.capture.call;
    if (call == NULL || recorder.frame != NULL) {
        refuse_at(place, "ALSO_ACCEPT goes after the CASE that it is for.");
    }
    const TypeSpec *type = call->result.type;
    if (call->property != NULL || !is_integer_value(&call->result)) {
        refuse_at(place,
                  "ALSO_ACCEPT is for a result that is an integer, a character or an enum, and has "
                  "no PROPERTY. Judge %s by a PROPERTY in checks.c.",
                  call->name);
    }
    int64_t number = integer_as(type, value);
    if (number != value && type->kind != TYPE_TRUTH && type->kind != TYPE_SIGN) {
        refuse_at(place, "%s returns %s, which cannot be %lld.", call->name, type->name, value);
    }

    /* The last case's ids are the last of its function's, so one more can follow them. */
    FunctionCases *cases = &recorder.cases->functions[call->function];
    Case *last = &cases->items[cases->count - 1];
    if (last->answer_count == UINT16_MAX) {
        refuse_at(place, "this is past the limit of %s right answers. Use a PROPERTY in checks.c.",
                  with_commas(UINT16_MAX));
    }
    ValueId id = pool_add(&cases->answers, (Value){&number, sizeof number});
    LIST_ADD(cases->ids, id);
    last->answer_count++;
}

AssignmentCases *record_cases(const Lab *lab, const AssignmentSpec *spec) {
    supplies_begin(lab);
    runs_begin(spec);
    recorder.spec = spec;
    recorder.cases = cases_new(spec);
    recorder.board[0] = '\0';
    recorder.capture.call = NULL;
    return recorder.cases;
}

uint64_t variables_changed_by(size_t function) {
    return recorder.changed_by[function];
}
