// Ctrl-C as a flag to poll, so that a command can stop with nothing half-written.
#pragma once

#include <stdbool.h>

// Only a program calls this. In the shared library the flag stays clear, and no signal is taken.
// From now on Ctrl-C, SIGTERM and SIGHUP (on Windows: Ctrl-Break, and closing the window) set the
// flag, and end a wait for input with an error.
// Pressing Ctrl-C again a few seconds later ends a process that does not respond.
void interrupt_catch(void);

// Safe to call from any thread, and cheap.
bool interrupt_requested(void);
void interrupt_clear(void);

// Makes a write to a closed pipe or past a file size limit fail rather than kill the process.
void interrupt_ignore_write_signals(void);
