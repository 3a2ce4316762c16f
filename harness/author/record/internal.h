/* What the files of record-cases share. */
#pragma once

#include "author/internal.h"
#include "run/run.h"

/* ---- library.c ---- */

/* What hidden.c's make_cases is called in the library. */
#define MAKE_HIDDEN_CASES "tttgrade_make_hidden_cases"

/* Returns the library's path. */
const char *calls_library_build(const Lab *lab, const AssignmentSpec *spec);

/* ---- watch.c ---- */

/* Forks, and returns in the child. The parent keeps the limits while the child is between
 * watch_start and watch_stop, and then ends as the child did. */
void watch_fork(const Lab *lab, const char *library, double seconds_per_case);

/* `load_address` is where the library lies. */
void watch_start(uintptr_t load_address);
void watch_stop(void);

/* give_up, while the code is being watched. */
_Noreturn void watch_give_up(const char *message);

/* A CASE begins at that place, or with NULL for `file` it has ended. */
void watch_case(const char *file, int line);

/* Forks, and returns true in the child, which the limits then hold for. Its library lies at that
 * address. In the parent this returns once the child has ended, unless it was stopped. */
bool watch_fork_again(uintptr_t load_address);

/* Stops a loop that would never end. */
_Noreturn void watch_stop_endless(RuntimeErrorKind kind);

/* ---- effects.c ---- */

/* The reference is compiled with these, into that object in the lab's work folder. */
#define COVERAGE_FLAGS "-fsanitize-coverage=trace-pc -ffunction-sections"
#define COVERED_OBJECT "record-reference.o"

/* Zeroed memory that forks share. */
void *shared_memory(size_t size);

/* From here on, what the instructor's code prints is kept from the terminal. */
void effects_start(const char *library, uintptr_t load_address);
void effects_stop(void);

/* In a fork: the lines that run are now those of the copy of the library that lies there. */
void effects_move_to(uintptr_t load_address);

/* Watches the variables that the lab's headers declare, and returns their names. */
Strings watch_header_variables(const Lab *lab, void *library);

typedef struct {
    Value printed; /* it lasts until the next call, and is cut just past the limit */
    bool read_input;
    const char *missing_file;   /* the last that it looked for in vain, or NULL */
    Value files;                /* that it has changed, likewise */
    uint64_t changed_variables; /* bit i stands for the name at that index */
} Effects;

/* `surroundings` are used if the call has any. */
void effects_before_call(const CallSpec *call, Surroundings surroundings);
Effects effects_after_call(void);

/* A line of text for each file of the reference that has lines which no case reaches. */
const char *coverage_notes(const Lab *lab, const char *library);

/* ---- capture.c ---- */

/* One call. Its storage is used again for the next. */
typedef struct {
    const CallSpec *call;
    void *buffers[MOST_PARAMETERS]; /* what calls.c passed for each pointer parameter */
    size_t buffer_sizes[MOST_PARAMETERS];
    Value arguments[MOST_PARAMETERS];
    Value answers[MOST_ANSWERS];
    size_t answer_count;
    Text argument_storage[MOST_PARAMETERS];
    Text answer_storage[MOST_ANSWERS];
} Capture;

/* Before the call. `arguments` holds each pointer argument itself, and the address of each other.
 * This fills the `out` buffers with junk. Returns NULL, or why the call cannot be a case. */
const char *capture_arguments(Capture *capture, const CallSpec *call, void *const *arguments);

/* After the call. `result` is the address of the result. Returns the same. */
const char *capture_answers(Capture *capture, const void *result, const Effects *effects);

/* ---- recorder.c ---- */

/* Starts a new set of cases, to which the macros add. A mistake in a case ends the program with its
 * file and line. */
AssignmentCases *record_cases(const Lab *lab, const AssignmentSpec *spec);

typedef struct {
    const char *file;
    int line;
} SourceLine;

PRINTF_LIKE(2) _Noreturn void refuse_at(SourceLine place, const char *format_text, ...);

/* These go round a run, which the caller makes. It fills in the capture's arguments. */
Capture *begin_run_case(const CallSpec *call, SourceLine place);
void end_run_case(int status, Effects effects);

/* The variables that the cases of that function have changed, numbered as in Effects. */
uint64_t variables_changed_by(size_t function);

/* What the generated wrappers call around each function and driver. See library.c. `frame` is that
 * of the wrapper's caller. The first returns whether the second is wanted. */
int tttgrade_before_call(unsigned call, void *const *arguments, const void *frame);
void tttgrade_after_call(const void *result);

/* ---- supplies.c ---- */

/* Ends all ON_INPUT and ON_FILE. */
void supplies_begin(const Lab *lab);

/* Texts as a case stores them: NULL if there are none. */
Value value_of(Text text);

/* Adds the input and the files to the arguments of the captured call. */
Surroundings capture_surroundings(Capture *capture);

/* NULL, or a sentence if the call was surely meant to find that file, which may be NULL. */
const char *why_unsupplied(const CallSpec *call, const char *missing);

/* ---- runs.c ---- */

enum { MOST_RUNS = 10000 };

/* Loads a second copy of the library, whose variables no CASE ever changes. */
void runs_start(const Lab *lab, const char *library);

/* The runs that follow are main's. */
void runs_begin(const AssignmentSpec *spec);

/* Whether the last run printed that, with or without its prompts. If not, sets what it printed. */
bool last_run_prints(Value text, Value *printed);

/* Once all are recorded: if the reference never fails, no run's status is compared. */
void settle_statuses(AssignmentCases *cases);

/* Likewise: ends the program if the runs ask for nothing. */
void require_telling_runs(const Lab *lab);

/* ---- inputs.c ---- */

/* Records a run for each .in file of inputs/, and holds each .out file to the reference. */
void record_input_files(const Lab *lab, const AssignmentSpec *spec);

/* ---- soundness.c ---- */

typedef struct {
    AssignmentCases *visible;
    AssignmentCases *hidden; /* NULL without a hidden.c */
    Strings variables;       /* that were watched */
    const char *notes;       /* on lines that no case reaches */
} Recording;

/* Before anything runs: no call may lead to a function that would get at the real disk. */
void require_no_real_disk(const Lab *lab, const AssignmentSpec *spec);

/* Each function must have a case, unless it is `skipped`, and the cases must see all it does. */
void require_sound_cases(const Lab *lab, const Recording *recording, FunctionSet skipped);

/* A function with no markers is handed out solved, so `given` must list it if no rubric does. */
void require_listed_as_given(const Lab *lab, const AssignmentSpec *spec);

/* "file:line" where one of the files first has that word, or `otherwise`. With a `function`, only
 * its definition is searched. */
const char *place_of_word(Strings paths, const char *function, const char *word,
                          const char *otherwise);
