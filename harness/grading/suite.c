/* Compiles a submission, and runs the Criterion suite on it with Criterion's own output. */
#include "grading/commands.h"

#include "grading/grader.h"
#include "judge/judge.h"
#include "run/run.h"

#include <stdio.h>

ExitStatus run_suite(const Options *options) {
    Submission submission = submission_read(options->submission);
    const Sources *sources = grader_find_sources(options, &submission);
    Grader grader = grader_begin(options);
    servers_start();
    size_t count;
    const Prepared *prepared = grader_prepare_all(&grader, &submission, sources, &count);

    const JudgeInput **inputs = allocate(count * sizeof(JudgeInput *));
    bool is_full_check = true;
    for (size_t i = 0; i < count; i++) {
        inputs[i] = prepared[i].input;
        if (inputs[i]->cases->shortfall != NULL && !inputs[i]->rubric.is_partial) {
            fprintf(stderr, "tttgrade: %s\n", inputs[i]->cases->shortfall);
            is_full_check = false;
        }
        debug_close(&prepared[i].analysis->debug);
    }
    bool passed = suite_show(inputs, count, options->suite_arguments);
    if (!is_full_check) {
        return EXIT_GRADER_FAULT;
    }
    return passed ? EXIT_FULL_MARKS : EXIT_POINTS_LOST;
}
