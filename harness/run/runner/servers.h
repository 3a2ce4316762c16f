/* Starts the probes, one for each checker. Each listens on a socket in the workspace. */
#pragma once

#include "lab/lab.h"
#include "run/sandbox/filters.h"

/* Whether the programs for that checker are here, which is no proof that they run. */
bool server_is_installed(Checker checker);

/* Copies what the probes need into the workspace. Call it before anything is launched. */
void servers_prepare(void);

/* Lets the probes load that lab. Call it before they start. */
void servers_add_lab(const AssignmentSpec *assignment);

/* Writes a filter into the workspace, for run/probe/confine.c. */
void write_filter(const char *file, Filter filter);

/* Starts those that are installed, once. It does not wait for them to be ready. */
void servers_start(void);

/* Starts, once, a Memcheck that is slower and knows where each uninitialised value came from. */
void server_start_tracking_origins(void);
