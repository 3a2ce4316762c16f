/* tttgrade: reads the command line, and runs the one command that it asks for. */
#include "cli/cli.h"

#include "workbench/workbench.h"

#include <fcntl.h>
#include <unistd.h>

/* If stdin, stdout or stderr is closed, the next file that is opened must not become it. */
static void open_standard_descriptors(void) {
    int spare;
    do {
        spare = open("/dev/null", O_RDWR);
    } while (spare >= 0 && spare <= STDERR_FILENO);
    close(spare);
}

int main(int argc, char *argv[]) {
    open_standard_descriptors();
    labs_load();
    GraderOptions options = options_read(argc, argv);
    if (options.outputs.count == 1 && output_is_shown(&options.outputs.items[0], write_text)) {
        report_use_terminal_width();
    }
    switch (options.mode) {
    case MODE_BATCH: return (int)run_batch(&options);
    case MODE_WATCH: return (int)run_watch(&options);
    case MODE_REPLAY: return (int)run_replay(&options);
    case MODE_RUN: return run_main(&options);
    case MODE_CHECK: return (int)run_check(&options);
    case MODE_EXAMPLE_TEST: return (int)run_example_test(&options);
    case MODE_SUITE: return (int)run_suite(&options);
    case MODE_ORIGINAL: return (int)run_original(&options);
    case MODE_DOCTOR: return (int)run_doctor(&options);
    default: return (int)run_grade(&options);
    }
}
