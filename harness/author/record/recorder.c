/* What the macros of lab/include/cases.h do.
 *
 * In CASE(f(g(x))) both f and g are called from the CASE's own stack frame, g first. So each call
 * from that frame is captured, and the last one becomes the case when the CASE ends. */
#include "author/record/internal.h"

#include "lab/include/cases.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_RECORDED_MEGABYTES = 256, MOST_RUNS = 10000, MOST_ARGUMENTS = 1000 };

typedef struct {
    const char *file;
    int line;
} SourceLine;

static struct {
    const Lab *lab;
    const AssignmentSpec *spec;
    AssignmentCases *cases;
    size_t case_count; /* with those of the files that were recorded before */
    size_t byte_count;
    char board[MOST_BOARD_SIDE * MOST_BOARD_SIDE + 1]; /* "" for none */
    Text input;
    bool has_input;
    Text files; /* of ON_FILE */
    Text shared_files;
    size_t part; /* the function that runs count toward */
    size_t run_count;
    bool has_failed_run;

    const void *frame; /* of the CASE that is running, or NULL */
    const char *text;  /* its argument, as written */
    SourceLine place;
    Capture capture;   /* its last call so far. `call` is NULL before the first */
    const char *error; /* why that call cannot be a case, or NULL */
    uint64_t changed;  /* the variables that it changed */
    uint64_t changed_by[MAX_FUNCTIONS];
} recorder;

PRINTF_LIKE(2) static _Noreturn void refuse_at(SourceLine place, const char *format_text, ...) {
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

static Value value_of(Text text) {
    return (Value){text.size > 0 ? text.bytes : NULL, text.size};
}

/* Adds the input and the files to the arguments of the captured call. */
static Surroundings capture_surroundings(Capture *capture) {
    const CallSpec *call = capture->call;
    Surroundings surroundings = {.has_files = call->has_files,
                                 .drops_prompts = call->output.has_free_prompts,
                                 .stop = watch_stop_endless};
    if (call->has_input) {
        surroundings.input = recorder.has_input ? text_string(&recorder.input) : NULL;
        bool is_empty = !recorder.has_input || (call->is_run && recorder.input.size == 0);
        Value input = {recorder.input.bytes, recorder.input.size + 1};
        capture->arguments[passed_count(call)] = is_empty ? (Value){NULL, 0} : input;
    }
    if (call->is_run && surroundings.input == NULL) {
        surroundings.input = "";
    }
    if (call->has_files) {
        surroundings.shared_files = value_of(recorder.shared_files);
        surroundings.own_files = value_of(recorder.files);
        capture->arguments[call->parameter_count - 1] = surroundings.own_files;
    }
    return surroundings;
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

/* Whether the instructor has such a file, and so surely meant the call to find it. */
static bool is_on_disk(const char *name) {
    const Lab *lab = recorder.lab;
    Strings folders = command_of("%s %s/" SHARED_FILES_FOLDER " %s/inputs %s", lab->cases,
                                 lab->cases, lab->cases, lab->reference);
    bool is_found = exists(name) && !is_folder(name);
    FOR_EACH (const char *folder, folders) {
        const char *path = format("%s/%s", folder, name);
        is_found |= exists(path) && !is_folder(path);
    }
    return is_found;
}

/* NULL, or what the call did that its case would not ask of a student. */
static const char *unchecked_effect(const CallSpec *call, const Effects *effects) {
    const char *missing = effects->missing_file;
    if (missing != NULL && is_on_disk(missing)) {
        return format(
            "%s opens the file %s, which no case supplies. Give it with ON_FILE, or put it "
            "in %s/" SHARED_FILES_FOLDER "/ under a name that is no backup's.",
            call->is_run ? "main" : call->name, c_string(missing, strlen(missing)),
            recorder.lab->cases);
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

/* ---- Runs, input and files ---- */

static Value arguments_of_run(const char *const *words, int count) {
    Text *texts = &recorder.capture.argument_storage[0];
    texts->size = 0;
    if (count > MOST_ARGUMENTS) {
        refuse_at(recorder.place, "this is past the limit of %d arguments.", MOST_ARGUMENTS);
    }
    for (int i = 0; i < count && words[i] != NULL; i++) {
        texts_add(texts, (Value){words[i], strlen(words[i])});
    }
    return value_of(*texts);
}

void tttgrade_run(const char *const *after_first, int count, const char *file, int line) {
    tttgrade_begin_case("RUN", &recorder, file, line);
    if (!spec_has_runs(recorder.spec)) {
        refuse_at(recorder.place, "write RUN in calls.c or hidden.c, or in a file beside them.");
    }
    if (++recorder.run_count > MOST_RUNS) {
        refuse_at(recorder.place, "this is past the limit of %s runs. Sample the inputs.",
                  with_commas(MOST_RUNS));
    }
    Capture *capture = &recorder.capture;
    const CallSpec *call = &recorder.spec->calls[recorder.part];
    capture->call = call;
    capture->answer_count = 0;
    capture->arguments[0] = arguments_of_run(after_first + 1, count);
    int status;
    Effects effects = run_main(call, capture->arguments[0], capture_surroundings(capture), &status);
    recorder.has_failed_run |= status != 0;
    recorder.changed = 0;
    int expected = status != 0 && !call->has_exact_status ? ANY_FAILURE : status;
    capture_effects(&expected, effects);
    add_case(1, false);
}

bool last_run_prints(Value text, Value *printed) {
    Capture *capture = &recorder.capture;
    Surroundings surroundings = capture_surroundings(capture);
    bool agrees = capture->call->property != NULL ||
                  answer_matches(capture->call, &PRINTED_TEXT, text,
                                 capture->answers[printed_position(capture->call)]);
    *printed = capture->answers[printed_position(capture->call)];
    if (!agrees && surroundings.drops_prompts) {
        surroundings.drops_prompts = false;
        *printed = run_main(capture->call, capture->arguments[0], surroundings, &(int){0}).printed;
        agrees = answer_matches(capture->call, &PRINTED_TEXT, text, *printed);
    }
    return agrees;
}

void settle_statuses(AssignmentCases *cases) {
    const AssignmentSpec *spec = cases->assignment;
    for (size_t i = spec_main_index(spec); i < spec->function_count; i++) {
        const CallSpec *call = &spec->calls[i];
        FunctionCases *runs = &cases->functions[i];
        if (recorder.has_failed_run || call->has_exact_status || call->property != NULL) {
            continue;
        }
        ValueId any = pool_add(&runs->answers, (Value){&(int64_t){ANY_STATUS}, sizeof(int64_t)});
        FOR_EACH (const Case *run, *runs) {
            runs->ids.items[run->first_id + call->parameter_count] = any;
        }
    }
}

void tttgrade_part(const char *name, const char *file, int line) {
    int index = spec_function_index(recorder.spec, name != NULL ? name : "main");
    if (index < 0 || !recorder.spec->calls[index].is_run) {
        refuse_at(
            (SourceLine){file, line},
            "write the name in quotes in PART itself, as in PART(\"draws\"), and RUN after it.");
    }
    recorder.part = (size_t)index;
}

void tttgrade_on_input(const char *text, const char *file, int line) {
    recorder.has_input = text != NULL;
    recorder.input.size = 0;
    size_t size = text != NULL ? strnlen(text, MOST_VALUE_BYTES) : 0;
    if (size == MOST_VALUE_BYTES) {
        refuse_at((SourceLine){file, line}, "this input is past the limit of %s bytes.",
                  with_commas(MOST_VALUE_BYTES - 1));
    }
    text_add_bytes(&recorder.input, text != NULL ? text : "", size);
}

/* A name that comes again replaces its file, and NULL for the text takes that file away. */
void tttgrade_on_file(const char *name, const char *text, const char *file, int line) {
    SourceLine place = {file, line};
    while (name != NULL && starts_with(name, "./")) {
        name += strlen("./");
    }
    if (name != NULL && (name[0] == '\0' || strlen(name) > LONGEST_FILE_NAME)) {
        refuse_at(place, "a file's name has 1 to %d characters.", LONGEST_FILE_NAME);
    }
    text_string(&recorder.files); /* so that it is not released below */
    MemoryMark *mark = memory_mark();
    Value before = {copy_of(recorder.files.bytes, recorder.files.size), recorder.files.size};
    recorder.files.size = 0;
    const char *other;
    Value content;
    size_t count = 0;
    while (name != NULL && files_next(&before, &other, &content)) {
        if (!equal(other, name)) {
            texts_add(&recorder.files, (Value){other, strlen(other)});
            texts_add(&recorder.files, content);
            count++;
        }
    }
    if (name != NULL && text != NULL) {
        texts_add(&recorder.files, (Value){name, strlen(name)});
        texts_add(&recorder.files, (Value){text, strnlen(text, MOST_VALUE_BYTES)});
        count++;
    }
    memory_release(mark);
    if (count > MOST_SUPPLIED_FILES || recorder.files.size > MOST_VALUE_BYTES) {
        refuse_at(place,
                  "a case has at most %d files from ON_FILE, with %s bytes in all. End the earlier "
                  "ones with ON_FILE(NULL, NULL), or put a large one in the folder files/.",
                  MOST_SUPPLIED_FILES, with_commas(MOST_VALUE_BYTES));
    }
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
    if (recorder.lab == NULL) {
        const char *error = shared_files_read(lab->cases, &recorder.shared_files);
        if (error != NULL) {
            give_up("%s.", error);
        }
    }
    recorder.lab = lab;
    recorder.spec = spec;
    recorder.cases = cases_new(spec);
    recorder.board[0] = '\0';
    recorder.has_input = false;
    recorder.files.size = 0;
    recorder.part = spec_main_index(spec);
    recorder.capture.call = NULL;
    return recorder.cases;
}

uint64_t variables_changed_by(size_t function) {
    return recorder.changed_by[function];
}
