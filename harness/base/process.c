/* spawn forks, sets the fork up one step at a time, and then runs the program. If a step fails, the
 * fork reports it through a pipe that a successful exec closes. */
#include "base/base.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t fork_or_fault(void) {
    fflush(NULL);
    pid_t child = fork();
    if (child < 0 && errno == EAGAIN) {
        fault("cannot start a process: this user or container has reached its limit on processes "
              "(see `ulimit -u`)");
    }
    if (child < 0) {
        fault("cannot start a process: %s", strerror(errno));
    }
    return child;
}

int wait_for(pid_t child) {
    int status;
    if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) != child) {
        fault("lost track of a process: %s", strerror(errno));
    }
    return status;
}

int above_control_descriptor(int descriptor) {
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, CONTROL_DESCRIPTOR + 1);
    if (moved < 0) {
        fault("cannot open one more file: %s", strerror(errno));
    }
    close(descriptor);
    return moved;
}

int null_device(void) {
    static int descriptor;
    if (descriptor == 0) {
        descriptor = above_control_descriptor(open("/dev/null", O_RDWR | O_CLOEXEC));
    }
    return descriptor;
}

static void close_all_on_exec(void) {
    Strings open_now;
    list_folder("/proc/self/fd", &open_now);
    FOR_EACH (const char *name, open_now) {
        long descriptor;
        if (parse_number(name, STDERR_FILENO + 1, INT32_MAX, &descriptor)) {
            fcntl((int)descriptor, F_SETFD, FD_CLOEXEC);
        }
    }
}

static bool set_descriptors(const Command *command) {
    if (!command->inherits_descriptors) {
        close_all_on_exec();
    }
    const int wanted[] = {command->input, command->output, command->errors, command->control};
    for (int number = 0; number <= CONTROL_DESCRIPTOR; number++) {
        if (wanted[number] != 0 &&
            (dup2(wanted[number], number) < 0 || fcntl(number, F_SETFD, 0) != 0)) {
            return false;
        }
    }
    return true;
}

/* The process's own environment is left as it is, since `prepare` may read it. */
static Strings environment_of(const Command *command) {
    Strings all = {0};
    Strings names = {0};
    FOR_EACH (const char *setting, command->environment) {
        strings_add(&all, setting);
        strings_add(&names, copy_of(setting, strcspn(setting, "=")));
    }
    for (char **own = environ; *own != NULL && !command->inherits_no_environment; own++) {
        if (!strings_contain(&names, copy_of(*own, strcspn(*own, "=")))) {
            strings_add(&all, *own);
        }
    }
    strings_add(&all, NULL);
    return all;
}

/* Returns only if a step fails, with that step's name. */
static const char *become(const Command *command) {
    pid_t group = command->group == NEW_PROCESS_GROUP ? getpid() : command->group;
    if (group != 0 && setpgid(0, group) != 0) {
        return "joining its process group";
    }
    if (command->folder != NULL && chdir(command->folder) != 0) {
        return format("entering %s", command->folder);
    }
    if (!set_descriptors(command)) {
        return "opening its files";
    }
    Strings environment = environment_of(command);
    Strings arguments = {0};
    strings_add_all(&arguments, command->arguments);
    strings_add(&arguments, NULL);
    if (command->name != NULL) {
        arguments.items[0] = command->name;
    }

    /* Nothing is allocated after this, since it may set a limit on memory. */
    const char *failed_step = command->prepare != NULL ? command->prepare(command->context) : NULL;
    if (failed_step != NULL) {
        return failed_step;
    }
    execvpe(command->arguments.items[0], (char *const *)arguments.items,
            (char *const *)environment.items);
    return "exec";
}

pid_t spawn(Command command) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        fault("cannot make a pipe: %s", strerror(errno));
    }
    int complaints = above_control_descriptor(ends[1]);
    pid_t child = fork_or_fault();
    if (child == 0) {
        const char *step = become(&command);
        dprintf(complaints, "%s: %s", step, strerror(errno));
        _exit(EXIT_GRADER_FAULT);
    }
    close(complaints);
    Text failure;
    read_descriptor(ends[0], &failure);
    close(ends[0]);
    if (failure.size > 0) {
        wait_for(child);
        fault("cannot start %s (%s)", command.arguments.items[0], failure.bytes);
    }
    return child;
}
