/* RUN and PART. The reference's main runs in a fork, so that each run starts fresh. */
#include "author/record/internal.h"

#include "lab/include/cases.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 1000 };

static struct {
    const AssignmentSpec *spec;
    size_t part; /* the function that runs count toward */
    size_t count;
    Capture *last;
    bool has_failure;
    bool has_telling_run; /* which a program that does nothing would fail */
} runs;

static struct {
    const char *lab;
    AnyFunction *main;
    uintptr_t load_address;
    bool returns_status;
} program;

/* What the fork hands back. */
static struct {
    Effects effects;
    int status;
} * ending;

void runs_start(const Lab *lab, const char *library) {
    const char *path = work_file(lab, "runs.so");
    copy_file(library, path);
    struct link_map *copy = dlopen(path, RTLD_NOW);
    if (copy == NULL) {
        fault("%s", dlerror());
    }
    DebugInfo reference = debug_read(work_file(lab, "reference.so"), (SourceFiles){0});
    program.lab = lab->name;
    program.main = (AnyFunction *)dlsym(copy, "main");
    program.load_address = copy->l_addr;
    program.returns_status = is_c_integer(debug_global_function(&reference, "main")->result);
    ending = shared_memory(sizeof *ending);
}

static void finish(int status) {
    ending->effects = effects_after_call();
    ending->status = status;
    _exit(0);
}

/* The effects last until the next run. */
static Effects run_main(const CallSpec *call, Value arguments, Surroundings surroundings,
                        int *status) {
    if (watch_fork_again(program.load_address)) {
        effects_move_to(program.load_address);
        effects_before_call(call, surroundings);
        program_run((ProgramRun){program.main, program_arguments(program.lab, arguments),
                                 &program.returns_status, finish});
    }
    *status = ending->status;
    return ending->effects;
}

void runs_begin(const AssignmentSpec *spec) {
    runs.spec = spec;
    runs.part = spec_main_index(spec);
}

void tttgrade_part(const char *name, const char *file, int line) {
    int index = spec_function_index(runs.spec, name != NULL ? name : "main");
    if (index < 0 || !runs.spec->calls[index].is_run) {
        refuse_at(
            (SourceLine){file, line},
            "write the name in quotes in PART itself, as in PART(\"draws\"), and RUN after it.");
    }
    runs.part = (size_t)index;
}

static void capture_words(Capture *capture, const char *const *words, int count) {
    Text *texts = &capture->argument_storage[0];
    texts->size = 0;
    for (int i = 0; i < count && words[i] != NULL; i++) {
        texts_add(texts, (Value){words[i], strlen(words[i])});
    }
    capture->arguments[0] = value_of(*texts);
}

static bool is_telling(const CallSpec *call, int status, Effects effects) {
    return call->property != NULL || effects.files.size > 0 ||
           (status != 0 && call->output.match == NULL) ||
           output_difference(call, effects.printed, (Value){"", 0}).differs;
}

void tttgrade_run(const char *const *after_first, int count, const char *file, int line) {
    SourceLine place = {file, line};
    if (!spec_has_runs(runs.spec)) {
        refuse_at(place, "write RUN in calls.c or hidden.c, or in a file beside them.");
    }
    if (++runs.count > MOST_RUNS) {
        refuse_at(place, "this is past the limit of %s runs. Sample the inputs.",
                  with_commas(MOST_RUNS));
    }
    if (count > MOST_ARGUMENTS) {
        refuse_at(place, "this is past the limit of %s arguments.", with_commas(MOST_ARGUMENTS));
    }
    const CallSpec *call = &runs.spec->calls[runs.part];
    Capture *capture = begin_run_case(call, place);
    capture_words(capture, after_first + 1, count);
    if (capture->arguments[0].size > MOST_VALUE_BYTES) {
        refuse_at(place, "these arguments are past the limit of %s bytes.",
                  with_commas(MOST_VALUE_BYTES));
    }
    int status;
    Effects effects = run_main(call, capture->arguments[0], capture_surroundings(capture), &status);
    end_run_case(status != 0 && !call->has_exact_status ? ANY_FAILURE : status, effects);
    runs.last = capture;
    runs.has_failure |= status != 0;
    runs.has_telling_run = runs.has_telling_run || is_telling(call, status, effects);
}

bool last_run_prints(Value text, Value *printed) {
    Capture *capture = runs.last;
    const CallSpec *call = capture->call;
    if (call->property != NULL) {
        return true;
    }
    *printed = capture->answers[printed_position(call)];
    bool agrees = answer_matches(call, &PRINTED_TEXT, text, *printed);
    Surroundings surroundings = capture_surroundings(capture);
    if (!agrees && surroundings.drops_prompts) {
        surroundings.drops_prompts = false;
        *printed = run_main(call, capture->arguments[0], surroundings, &(int){0}).printed;
        agrees = answer_matches(call, &PRINTED_TEXT, text, *printed);
    }
    return agrees;
}

void settle_statuses(AssignmentCases *cases) {
    const AssignmentSpec *spec = cases->assignment;
    for (size_t i = spec_main_index(spec); i < spec->function_count; i++) {
        const CallSpec *call = &spec->calls[i];
        FunctionCases *part = &cases->functions[i];
        if (runs.has_failure || call->has_exact_status || call->property != NULL) {
            continue;
        }
        ValueId any = pool_add(&part->answers, (Value){&(int64_t){ANY_STATUS}, sizeof(int64_t)});
        FOR_EACH (const Case *run, *part) {
            part->ids.items[run->first_id + call->parameter_count] = any;
        }
    }
}

/* One part may ask for silence, if another does not. */
void require_telling_runs(const Lab *lab) {
    if (runs.count == 0 || runs.has_telling_run) {
        return;
    }
    const char *cause = "prints nothing and changes no file";
    if (runs.spec->calls[runs.part].output.has_free_prompts) {
        cause = "prints nothing but what `prompts = free` in assignment.ini takes for prompts";
    }
    give_up("%s: in every run, the reference %s. So a program that prints nothing would pass.",
            lab->cases, cause);
}
