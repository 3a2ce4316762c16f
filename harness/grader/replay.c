/* Runs one function on one board, with the student's own helpers, and shows what it did. */
#include "grader/grader.h"

#include "base/files.h"
#include "judge/attempt.h"
#include "sandbox/job.h"
#include "sandbox/launch.h"
#include "trial/servers.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const Assignment *selected_function(const Options *options, size_t *function) {
    const Assignment *assignment = NULL;
    int count = 0;
    for (size_t i = 0; i < assignment_count(); i++) {
        if (options->selected[i]) {
            count += __builtin_popcount(options->selected[i]);
            assignment = assignment_at(i);
            *function = (size_t)__builtin_ctz(options->selected[i]);
        }
    }
    if (count != 1) {
        refuse("name one function to run, as in: make debug ONLY=ASSIGNMENT/FUNCTION BOARD=...");
    }
    return assignment;
}

/* In the assignment's notation, or as the number that the function is given. */
static GridId read_board(const Assignment *assignment, const Function *function, const char *text) {
    GridId board = NO_GRID;
    if (board_read(assignment, text, &board) ||
        (*text == '\0' && function->boards == BOARDS_NONE)) {
        return board;
    }
    for (const Parameter *parameter = function->parameters; parameter->name; parameter++) {
        uint8_t wanted[MAX_VALUE_SIZE], value[MAX_VALUE_SIZE];
        const Type *type = parameter->type;
        for (board = 0;
             type->from_grid && !is_buffer(type) && type->read(text, wanted) && board < GRID_COUNT;
             board++) {
            Grid grid = grid_of(board);
            type->from_grid(&grid, value);
            if (memcmp(value, wanted, type->size) == 0) {
                return board;
            }
        }
    }
    Grid example = {{FIRST_PLAYER, SECOND_PLAYER}};
    refuse("%s Write nine cells in reading order, with %c for a free one, as in BOARD=%s",
           *text ? format("\"%s\" is not a board of %s.", text, assignment->name)
                 : "say which board to run.",
           assignment->letters[NOBODY], grid_write(&example, assignment->letters));
}

/* The function's cases on that board, each once. */
static Cases cases_on(const Cases *all, const Layout *layout, GridId board) {
    Cases some = {0, NULL, allocate(all->count * layout->input_size),
                  allocate(all->count * layout->graded_size)};
    for (size_t i = 0; i < all->count; i++) {
        const uint8_t *input = all->inputs + i * layout->input_size;
        bool is_new = all->boards[i] == board;
        for (size_t seen = 0; is_new && seen < some.count; seen++) {
            is_new =
                memcmp(some.inputs + seen * layout->input_size, input, layout->input_size) != 0;
        }
        if (is_new) {
            memcpy(some.inputs + some.count * layout->input_size, input, layout->input_size);
            memcpy(some.expected + some.count * layout->graded_size,
                   all->expected + i * layout->graded_size, layout->graded_size);
            APPEND(some.boards, some.count, board);
        }
    }
    return some;
}

/* Outside the sandbox, where a debugger can work: this is for one's own code. */
static ExitStatus debug_in_gdb(const Story *story, size_t index) {
    const char *gdb = find_program("gdb");
    if (gdb == NULL) {
        fault("gdb is not installed. On Debian or Ubuntu: sudo apt-get install gdb");
    }
    Trial trial = {story->index, PASS_NATIVE,
                   .inputs = story->cases.inputs + index * story->layout.input_size, .count = 1};
    int exchange = trial_exchange(&story->docket->stand, &trial);
    /* Setting a breakpoint in a library that is not loaded yet sounds like an error. */
    const char *script = format(
        "set breakpoint pending on\nset confirm off\nset logging file /dev/null\nset logging "
        "redirect on\n"
        "set logging enabled on\nfile ./probe\ntbreak %s\nset logging enabled off\nrun --direct\n",
        story->function->name);
    job_write("start.gdb", script, strlen(script));
    printf("Stopping in %s. Type next, step, print NAME or quit.\n", call_text(story, index));
    pid_t child = job_fork();
    if (child == 0) {
        if (chdir(job_path(".")) == 0 && dup2(exchange, CONTROL_DESCRIPTOR) >= 0 &&
            fcntl(CONTROL_DESCRIPTOR, F_SETFD, 0) == 0) {
            execl(gdb, "gdb", "-q", "-iex", "set auto-load off", "-x", "start.gdb", NULL);
        }
        _exit(EXIT_GRADER_FAULT);
    }
    signal(SIGINT, SIG_IGN); /* Ctrl-C is gdb's now */
    int status;
    return waitpid(child, &status, 0) == child && status == 0 ? EXIT_FULL_MARKS : EXIT_GRADER_FAULT;
}

static void list_calls(Story *story, const Attempt *attempt) {
    for (size_t i = 0; story->cases.count > 1 && i < attempt->finding.returned; i++) {
        const char *answer = answer_text(story, attempt->answers + i * story->layout.answer_size);
        text_add(&story->details, "%s %s  gives %s\n", attempt->wrong[i] ? "WRONG" : "right",
                 call_text(story, i), answer ? answer : "nothing");
    }
}

static Attempt attempt_on_board(const Docket *docket, size_t function) {
    Attempt attempt = attempt_answers(docket, function, 0, NULL);
    const Slip *const *slips = docket_function(docket, function)->slips;
    for (int i = 0; slips[i] && docket->rubric.is_lenient && !attempt.is_right; i++) {
        Attempt lenient =
            slips[i]->is_lenient ? attempt_answers(docket, function, 0, slips[i]) : attempt;
        attempt = lenient.is_right ? lenient : attempt;
    }
    /* One board cannot show what a layout is, so what it prints is shown and not judged. */
    if (docket_function(docket, function)->prints && attempt.finding.verdict == VERDICT_WRONG) {
        attempt.finding.verdict = VERDICT_PASS;
    }
    attempt_memory(&attempt);
    return attempt;
}

static ExitStatus show_run(Story *story, const Attempt *attempt) {
    const Finding *finding = &attempt->finding;
    size_t shown = finding->shown == NO_CASE ? 0 : finding->shown;
    list_calls(story, attempt);
    if (finding->verdict == VERDICT_PASS || finding->verdict == VERDICT_WRONG) {
        story_draw(story, shown, attempt->answers + shown * story->layout.answer_size);
        story_say(story, finding->verdict == VERDICT_PASS
                             ? story->function->property ? "It returned, with no memory error."
                                                         : "Right on this board."
                         : *finding->reason ? finding->reason
                                            : "Wrong on this board.");
        say_changed_input(story, attempt->answers, shown);
    } else {
        explain_stop(story);
    }
    story_run_alone(story, shown);
    return finding->verdict == VERDICT_PASS ? EXIT_FULL_MARKS : EXIT_POINTS_LOST;
}

ExitStatus run_replay(const Options *options) {
    size_t index = 0;
    const Assignment *assignment = selected_function(options, &index);
    const Function *function = &assignment->functions[index];
    GridId board = read_board(assignment, function, options->board);
    Submission submission = submission_read(options->submission);
    Sources sources = grader_find_sources(options, &submission)[assignment_index(assignment)];

    Grader grader = grader_begin(options);
    servers_start();
    Layout layout = layout_of(function);
    Cases cases = cases_on(&grader_cases(&grader, assignment)->cases[index], &layout, board);
    if (cases.count == 0) {
        refuse("%s is not graded on that board%s", function->name,
               function->boards == BOARDS_UNFINISHED ? ": the game is over, or no game can reach it"
               : function->boards == BOARDS_NONE     ? ": it takes none"
                                                     : ": no game can reach it");
    }
    grader.cases[assignment_index(assignment)]->cases[index] = cases;
    Prepared prepared = grader_prepare(&grader, &submission, assignment, sources);
    Story story = story_begin(prepared.survey, prepared.docket, index);

    ExitStatus status = EXIT_POINTS_LOST;
    if (story.facts->obstacle != VERDICT_PASS) {
        explain_obstacle(&story);
    } else {
        Attempt attempt = attempt_on_board(prepared.docket, index);
        prepared.docket->findings[index] = attempt.finding;
        memcpy(docket_answers(prepared.docket, index), attempt.answers,
               attempt.finding.returned * layout.answer_size);
        if (options->uses_gdb) {
            return debug_in_gdb(&story,
                                attempt.finding.shown == NO_CASE ? 0 : attempt.finding.shown);
        }
        status = show_run(&story, &attempt);
    }
    const char *text = text_string(&story.details);
    fputs(terminal_style().has_unicode ? text : in_ascii(text), stdout);
    if (story.raw && options->is_verbose) {
        puts(story.raw);
    }
    debug_close(&prepared.survey->debug);
    return status == EXIT_POINTS_LOST && options->minimum == 0 ? EXIT_FULL_MARKS : status;
}
