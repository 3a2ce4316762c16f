/* Cleans up after this program however it ends, SIGKILL included. A second process waits on a pipe
 * that only this program holds open, and goes to work when the pipe closes. */
#pragma once

/* Starts the cleanup process. It will call `clean_up`, with this process's memory as it is now, and
 * then undo hide_from_sandbox. It keeps this process's open files and locks until it is done.
 *
 * If make started this program, the program also gets SIGTERM should make be killed. */
void cleanup_start(void (*clean_up)(void));

/* Has the cleanup done now, and waits for it. exit() calls this, so only a program that ends in
 * another way has to. It is safe in a signal handler, and does nothing in a fork. */
void cleanup_finish(void);

/* A fork calls one of these. The cleanup then waits for the fork, and for any program that it
 * becomes, or it does not. */
void cleanup_waits_for_me(void);
void cleanup_ignores_me(void);
