/* The one way to start another program, and to wait for it. */
#pragma once

#include "base/text.h"

#include <sys/types.h>

enum { CONTROL_DESCRIPTOR = 3, NEW_PROCESS_GROUP = -1 };

/* What is left 0 is inherited. The program inherits no descriptor above 2. */
typedef struct {
    Strings arguments;   /* the first names the program, as it would for a shell */
    const char *name;    /* its argv[0], if that is not the first argument */
    Strings environment; /* as NAME=value, in addition to what it inherits */
    bool inherits_no_environment;
    const char *folder;
    int input, output, errors;
    int control; /* becomes CONTROL_DESCRIPTOR */
    pid_t group; /* the process group to join, or NEW_PROCESS_GROUP */

    /* The last steps before the exec. Returns NULL, or the name of the step that set errno. */
    const char *(*prepare)(const void *context);
    const void *context;
} Command;

/* Returns once the program is running. Failing to start it is a fault. */
pid_t spawn(Command command);

/* fork(), after flushing the output streams. Failing is a fault that names the likely cause. */
pid_t fork_or_fault(void);

/* Returns the wait status of a child. */
int wait_for(pid_t child);

/* A descriptor of /dev/null, for a Command. */
int null_device(void);

/* The same file under a number that none of a Command's descriptors will take. Closes the old one.
 */
int above_control_descriptor(int descriptor);
