#include "submission/compile/compiler.h"

#include "base/base.h"
#include "run/run.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    WALL_SECONDS = 300,
    STACK_MEGABYTES = 48,
    /* The limit on data is the one that binds. This one is for kernels that ignore it, and has room
     * for clang's libraries. */
    ADDRESS_MEGABYTES = 1024,
    OUTPUT_BYTES_KEPT = 4096,
    OUTPUT_BYTES_READ = MEGABYTE,
};

static double seconds_used;

Strings compiler_flags(const char *kind) {
    return strings_split(read_or_fault(runtime_path(format("%s.flags", kind))).bytes, " \n");
}

const char *compiler_path(void) {
    return find_program(compiler_flags("compiler").items[0]);
}

double compiler_seconds_used(void) {
    return seconds_used;
}

/* `sharing` is how many compilers share the memory. */
static Compiling start(const char *folder, const Strings *arguments, size_t sharing) {
    const char *compiler = compiler_path();
    if (compiler == NULL) {
        fault("the compiler, %s, is not installed", compiler_flags("compiler").items[0]);
    }
    Launch tool = {{.folder = folder, .output = memory_file("", 0)},
                   .cpu_seconds = COMPILER_SECONDS,
                   .wall_seconds = WALL_SECONDS,
                   .memory = (size_t)ADDRESS_MEGABYTES * MEGABYTE,
                   .file_size = (size_t)COMPILED_MEGABYTES * MEGABYTE,
                   .data = (size_t)COMPILER_MEGABYTES * MEGABYTE / sharing,
                   .stack = (size_t)STACK_MEGABYTES * MEGABYTE / sharing};
    strings_add(&tool.command.arguments, compiler);
    strings_add_all(&tool.command.arguments, *arguments);
    strings_add(&tool.command.environment, format("PATH=%s:/usr/bin:/bin", folder_of(compiler)));
    strings_add(&tool.command.environment, "TMPDIR=.");
    return (Compiling){launch(&tool), tool.command.output};
}

Compiling compiler_start(const char *folder, const Strings *arguments) {
    return start(folder, arguments, 2);
}

Compiled compiler_run(const char *folder, const Strings *arguments, const Submission *files) {
    return compiler_finish(start(folder, arguments, 1), files);
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* A student's #error can say that the disk is full too, so the disk itself is asked. */
static void fault_if_disk_is_full(void) {
    struct statvfs disk;
    if (statvfs(workspace_path("."), &disk) != 0 ||
        disk.f_bavail * disk.f_frsize < 64UL * MEGABYTE ||
        (disk.f_files > 0 && disk.f_favail < 16)) {
        fault("the disk that holds %s is full", folder_of(workspace_path("")));
    }
}

/* Reads the start of what the compiler printed, and closes the file. */
static char *take_output(int descriptor) {
    struct stat status;
    Text output;
    if (fstat(descriptor, &status) != 0 ||
        (status.st_size > OUTPUT_BYTES_READ && ftruncate(descriptor, OUTPUT_BYTES_READ) != 0) ||
        !read_descriptor(descriptor, &output)) {
        fault("cannot read what the compiler said: %s", strerror(errno));
    }
    close(descriptor);
    return output.bytes;
}

Compiled compiler_finish(Compiling compiling, const Submission *files) {
    int status;
    struct rusage usage;
    if (wait4(compiling.process, &status, 0, &usage) < 0) {
        fault("lost track of the compiler: %s", strerror(errno));
    }
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        fault("the compiler did not finish in %d seconds", WALL_SECONDS);
    }
    double seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    seconds_used += seconds;

    char *output = take_output(compiling.output);
    Compiled compiled = {.worked = status == 0,
                         .ran_out_of_time = status != 0 && seconds + 1 > (int)COMPILER_SECONDS,
                         .output = copy_of(output, strnlen(output, OUTPUT_BYTES_KEPT))};
    diagnostics_read(&compiled, output, files);
    if (!compiled.worked && strstr(compiled.output, strerror(ENOSPC)) != NULL) {
        fault_if_disk_is_full();
    }
    return compiled;
}

bool may_need_more_memory(const Compiled *compiled) {
    return !compiled->worked && compiled->first_error == NULL && !compiled->ran_out_of_time;
}

void compiler_check(void) {
    static const char SOURCE[] = "#include <stdio.h>\nint nothing;\n";
    workspace_write("check/empty.c", SOURCE, strlen(SOURCE));
    Strings arguments = compiler_flags("student");
    strings_add_all(&arguments, strings_split("-shared -nostdlib empty.c -o empty.so", " "));
    Compiled check = compiler_run("check", &arguments, &(Submission){0});
    if (!check.worked) {
        fault("the compiler does not work here. If it has changed since the grader was built, "
              "build the grader again.\n%s",
              check.output);
    }
}
