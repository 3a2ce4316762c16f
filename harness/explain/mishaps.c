/* Explains a call that went wrong other than in its answer, in the student's own terms: no
 * addresses, and no frames but theirs. */
#include "explain/explain.h"

#include "sandbox/job.h"
#include "trial/servers.h"

#include <signal.h>
#include <string.h>

typedef struct {
    Place place;
    const DebugFunction *function;
    const char *within; /* the graded function that this line calls, if it happened in there */
} Spot;

/* The innermost line in the function's own code, or else in any of the student's. */
static Spot spot_of(const Story *story, const DebugInfo *debug, const Trace *trace) {
    Spot innermost = {0};
    const char *within = NULL;
    for (size_t i = 0; i < TRACE_DEPTH && trace->offsets[i]; i++) {
        Spot spot = {debug_place(debug, trace->offsets[i]),
                     debug_function_at(debug, trace->offsets[i]), within};
        if (spot.place.file && strings_contain(&story->facts->own_code, spot.function->name)) {
            return spot;
        }
        innermost = innermost.function || !spot.place.file ? innermost : spot;
        within = spot.function ? spot.function->name : within;
    }
    return innermost;
}

static const char *buffer_name(const Function *function, int number) {
    for (const Parameter *parameter = function->parameters; parameter->name; parameter++) {
        if (is_buffer(parameter->type) && --number == 0) {
            return parameter->name;
        }
    }
    return NULL;
}

static const char *out_of_bounds(const Story *story, const Mishap *mishap) {
    const char *verb = mishap->is_write ? "writes" : "reads";
    const char *name = mishap->buffer ? buffer_name(story->function, mishap->buffer) : NULL;
    name = name                                         ? name
           : mishap->name[0] && !mishap->origin_is_heap ? printable_lines(mishap->name)
                                                        : NULL;
    const char *what = name ? name : mishap->origin_is_heap ? "a block from malloc" : "an array";
    if (!mishap->is_write && story->layout.graded_into &&
        story->layout.graded_into->role == ROLE_OUTPUT && name == story->layout.graded_into->name) {
        return format("It reads past the end of %s. That array holds junk with no '\\0' until the "
                      "function writes one, so strcat, strlen and %%s cannot use it yet.",
                      name);
    }
    if (mishap->size == 0) {
        return format("It %s outside %s.", verb, what);
    }
    const char *side = mishap->offset < 0 ? "before the start" : "past the end";
    return format("It %s %s of %s, which is %lld byte%s long.%s", verb, side, what,
                  (long long)mishap->size, mishap->size == 1 ? "" : "s",
                  mishap->size == 1 && !mishap->is_write
                      ? " One char is not a string: no '\\0' follows it."
                  : !name && mishap->size == sizeof(void *)
                      ? " That is the size of a pointer, not of what it points to."
                      : "");
}

static const char *undefined_behaviour(const Mishap *mishap) {
    const char *detail = printable_lines(mishap->detail);
    if (strstr(mishap->name, "bounds")) {
        return format("It uses an index that is outside the array. An array of n has the indexes 0 "
                      "to n - 1. (%s.)",
                      detail);
    }
    if (strstr(mishap->name, "overflow") && !strstr(mishap->name, "pointer")) {
        return format("Its arithmetic gives a number too large for its type. (%s.)", detail);
    }
    return format("It does something that C leaves undefined: %s.",
                  strstr(detail, "0x") ? printable_lines(mishap->name) : detail);
}

static const char *signal_words(int number) {
    switch (number) {
    case SIGFPE: return "It divides by zero, with / or %.";
    case SIGABRT: return "It was aborted: by abort, by an assert that failed, or by the C library.";
    default: return format("It was ended by a signal: %s.", strsignal(number));
    }
}

/* Sets the summary, and returns the sentence. */
static const char *mishap_words(Story *story, const Mishap *mishap) {
    static const struct {
        const char *summary, *sentence;
    } WORDS[] = {
        [MISHAP_SIGNAL] = {"crashed", NULL},
        [MISHAP_STACK_FULL] =
            {"crashed: the stack is full",
             "It ran out of stack: a recursion never ends, or a local array is huge."},
        [MISHAP_NULL] = {"uses a NULL pointer", "It reads or writes through a NULL pointer."},
        [MISHAP_WILD_POINTER] = {"uses a bad pointer",
                                 "It reads or writes memory that is not its own, through a bad "
                                 "pointer or index, or writes to a string in quotes."},
        [MISHAP_ABSENT_FUNCTION] =
            {"calls a function that is not there",
             "It calls a function that is not defined, or that does not compile."},
        [MISHAP_OUT_OF_BOUNDS] = {"goes outside an array", NULL},
        [MISHAP_USE_AFTER_FREE] = {"uses memory after free",
                                   "It uses a block of memory that has already been freed."},
        [MISHAP_USE_AFTER_RETURN] =
            {"uses a variable that is gone",
             "It uses a local variable after the end of the function or block that declared it."},
        [MISHAP_BAD_FREE] =
            {"frees what it must not",
             "It frees something twice, or something that did not come from malloc."},
        [MISHAP_OVERLAP] = {"copies an array onto itself",
                            "It copies between two places that overlap. Only memmove may do that."},
        [MISHAP_UNDEFINED] = {"undefined behaviour", NULL},
        [MISHAP_UNINITIALISED] =
            {"uses an uninitialised value",
             "It uses a value that was never set, so a right answer would only be luck."},
        [MISHAP_LEAK] = {"leaks memory", "It leaks memory: a block is allocated, and never freed."},
    };
    story->summary = WORDS[mishap->kind].summary;
    switch (mishap->kind) {
    case MISHAP_SIGNAL: return signal_words(mishap->signal_number);
    case MISHAP_OUT_OF_BOUNDS: return out_of_bounds(story, mishap);
    case MISHAP_UNDEFINED:
        story->summary =
            strstr(mishap->name, "bounds") ? WORDS[MISHAP_OUT_OF_BOUNDS].summary : story->summary;
        return undefined_behaviour(mishap);
    default: return WORDS[mishap->kind].sentence;
    }
}

/* Runs the one failing case again, under a Memcheck that tracks where values come from. */
static Mishap with_origin(const Story *story) {
    const Finding *finding = story->finding;
    server_start_tracking_origins();
    Trial trial = {story->index,
                   PASS_MEMCHECK,
                   finding->stand_ins,
                   story->slip,
                   story->cases.inputs + finding->shown * story->layout.input_size,
                   1,
                   .seconds_per_call = 10,
                   .seconds_in_all = 10,
                   .tracks_origins = true};
    Run run = trial_run(&story->docket->stand, &trial);
    return run.reply.mishap.kind == MISHAP_UNINITIALISED ? run.reply.mishap : finding->mishap;
}

/* The local variable that an optimising compile suspects, or else the only one declared bare. */
static const Variable *unset_variable(const Story *story, const DebugFunction *function) {
    Compiled deep = build_deep_warnings(story->survey->build);
    const Variable *bare = NULL;
    size_t bare_count = 0;
    for (size_t v = 0; v < function->variable_count; v++) {
        const Variable *variable = &function->variables[v];
        const Outline *outline = variable->place.file ? &variable->place.file->outline : NULL;
        const Definition *body = outline ? outline_find(outline, function->name) : NULL;
        for (size_t i = 0; body && i < deep.count; i++) {
            const Diagnostic *warning = &deep.diagnostics[i];
            size_t at = outline_offset(outline, warning->place.line, INT32_MAX);
            if (warning->place.file == variable->place.file && at >= body->start &&
                at <= body->end && says(warning, "uninitialized") &&
                says(warning, format("'%s", variable->name))) {
                return variable;
            }
        }
        int line = variable->place.line;
        if (body && !strchr(outline_words(outline, outline_offset(outline, line, 1),
                                          outline_offset(outline, line, INT32_MAX)),
                            '=')) {
            bare = variable;
            bare_count++;
        }
    }
    return bare_count == 1 ? bare : NULL;
}

static void say_origin(Story *story, const Mishap *mishap, Spot origin) {
    const char *sentence =
        mishap->kind == MISHAP_UNINITIALISED
            ? "The value comes from the block allocated here, which holds junk until it is filled:"
        : mishap->kind == MISHAP_OUT_OF_BOUNDS ? "The block was allocated here:"
                                               : "The block was freed here:";
    if (mishap->kind == MISHAP_UNINITIALISED && !mishap->origin_is_heap) {
        const Variable *variable = unset_variable(story, origin.function);
        origin.place = variable ? variable->place : origin.function->place;
        sentence = variable ? format("The value comes from %s, a local variable of %s. In C it "
                                     "holds junk until it is given a value:",
                                     variable->name, origin.function->name)
                            : format("The value comes from a local variable of %s. In C they hold "
                                     "junk until they are given a value:",
                                     origin.function->name);
    }
    story_say(story, sentence);
    story_quote(story, origin.place, 0);
    story->place = mishap->at.offsets[0] ? story->place : origin.place;
}

static void say_place(Story *story, Spot spot) {
    if (spot.within) {
        story_say(story, format("This happens in %s, called from here:", spot.within));
    } else if (spot.function && !equal(spot.function->name, story->function->name)) {
        story_say(story, format("This happens in %s:", spot.function->name));
    }
    story_quote(story, spot.place, 0);
    story->place = spot.place.file ? spot.place : story->place;
}

static void explain_mishap(Story *story, const DebugInfo *debug) {
    const Finding *finding = story->finding;
    bool is_uninitialised = finding->mishap.kind == MISHAP_UNINITIALISED;
    Mishap mishap =
        is_uninitialised && finding->shown != NO_CASE ? with_origin(story) : finding->mishap;
    story->raw = mishap.raw[0] ? printable_lines(mishap.raw) : NULL;
    story_say(story, mishap_words(story, &mishap));
    Spot spot = spot_of(story, debug, &mishap.at), origin = spot_of(story, debug, &mishap.origin);
    if (mishap.kind == MISHAP_STACK_FULL && spot.function) { /* the call, not wherever it ran out */
        mishap.at.offsets[0] = mishap.at.offsets[1] ? mishap.at.offsets[1] : mishap.at.offsets[0];
        spot = spot_of(story, debug, &mishap.at);
    }
    if (is_uninitialised && spot.function == NULL) {
        story_say(story, "The value is part of its answer.");
    }
    say_place(story, spot);
    if (origin.function) {
        say_origin(story, &mishap, origin);
    }
}

static bool reads_input(const Facts *facts) {
    for (size_t i = 0; i < facts->library_calls.count; i++) {
        const char *name = facts->library_calls.items[i];
        if (equal(name, "stdin") || equal(name, "getchar") || equal(name, "scanf") ||
            ends_with(name, "_scanf")) {
            return true;
        }
    }
    return false;
}

static void explain_ending(Story *story, const DebugInfo *debug) {
    const Finding *finding = story->finding;
    const Rubric *rubric = &story->docket->rubric;
    story->summary = "crashed";
    switch (finding->ending) {
    case ENDING_MISHAP: explain_mishap(story, debug); break;
    case ENDING_KILLED: story_say(story, signal_words(finding->status)); break;
    case ENDING_EXITED:
        story->summary = "ends the whole program";
        story_say(
            story,
            format(
                "It calls exit(%d), which ends the whole program. A function must return instead.",
                finding->status));
        say_place(story, spot_of(story, debug, &finding->mishap.at));
        break;
    case ENDING_HUNG:
        story->summary = "never returns";
        story_say(story, format("It did not return within %g seconds. Look for a loop whose "
                                "condition never becomes false.",
                                rubric->seconds_per_call));
        break;
    case ENDING_TOO_SLOW:
        story->summary = "too slow";
        story_say(story, format("It took more than %g seconds of CPU time for its %s cases.",
                                rubric->seconds_per_function, with_commas(story->cases.count)));
        break;
    case ENDING_GARBLED:
        story_say(story, "It overwrote the memory in which its answers are recorded.");
        break;
    case ENDING_NOT_LOADED:
        story_say(story,
                  strstr(finding->mishap.detail, "undefined symbol")
                      ? format("The program cannot be loaded: %s.",
                               printable_lines(strstr(finding->mishap.detail, "undefined symbol")))
                      : format("The program cannot be loaded. Its global arrays must fit in %d MB.",
                               MEMORY_LIMIT >> 20));
        break;
    default: break;
    }
    if (finding->ending == ENDING_OUT_OF_MEMORY || finding->ran_out_of_memory) {
        story_say(story, format("It asks for more than the limit of %d MB of memory.",
                                MEMORY_LIMIT >> 20));
    }
}

void explain_stop(Story *story) {
    const Finding *finding = story->finding;
    const Build *build = story->survey->build;
    DebugInfo sanitized = {0};
    if (finding->pass == PASS_SANITIZERS) {
        sanitized = debug_open(
            job_path(format("%s/%s", build->folder, pass_library(finding->pass))), &build->files);
    }
    if (finding->shown != NO_CASE) {
        story_draw(story, finding->shown, NULL);
    }
    explain_ending(story, finding->pass == PASS_SANITIZERS ? &sanitized : &story->survey->debug);
    debug_close(&sanitized);

    if (finding->stage == STAGE_LOADING) {
        story_say(story, "This happens as the program starts, before the function is called.");
    }
    if (reads_input(story->facts)) {
        story_say(story, "It reads from the keyboard, but nobody types during grading. All that it "
                         "needs is in its parameters.");
    }
    if (story->slip && !finding->slip_is_accepted) {
        story_say(story, story->slip->explanation);
    } else if (finding->verdict == VERDICT_MEMORY && finding->mishap.kind != MISHAP_UNINITIALISED) {
        bool is_right = finding->failed == 0;
        story_say(story,
                  is_right
                      ? "Every answer was right, but that cannot be relied on until this is fixed."
                      : "Fix this first: it may be why the answers are not all right.");
    }
    story->behaviour = hash_bytes(HASH_START, story->summary, strlen(story->summary));
}
