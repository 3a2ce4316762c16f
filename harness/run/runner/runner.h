/* Runs a request in a probe: sends it, keeps its limits, and checks the reply. */
#pragma once

#include "run/runner/request.h"

#include <sys/un.h>

/* The most requests that should run at once, for a grading to stay within its memory. */
enum { MOST_REQUESTS_AT_ONCE = 5 };

ProbeResult probe_run(const ProbeSetup *setup, const ProbeRequest *request);

/* Where that probe listens. A process uses one workspace: the first that it names. */
struct sockaddr_un server_address(const char *workspace, Checker checker, bool tracks_origins);
