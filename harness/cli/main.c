#include "grader/grader.h"

#include <fcntl.h>
#include <unistd.h>

static ExitStatus run_grade(const Options *options) {
    Submission submission = submission_read(options->submission);
    const Sources *sources = grader_find_sources(options, &submission);
    Grader grader = grader_begin(options);
    Result result = grader_grade(&grader, &submission, sources);
    return grader_report(options, &result);
}

int main(int argc, char *argv[]) {
    /* If stdin, stdout or stderr is closed, the next file opened must not become it. */
    int spare;
    do {
        spare = open("/dev/null", O_RDWR);
    } while (spare >= 0 && spare <= STDERR_FILENO);
    close(spare);

    Options options = options_read(argc, argv);
    switch (options.mode) {
    case MODE_WATCH: return (int)run_watch(&options);
    case MODE_REPLAY: return (int)run_replay(&options);
    case MODE_DOCTOR: return (int)run_doctor(&options);
    default: return (int)run_grade(&options);
    }
}
