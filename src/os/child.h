// A child process and its pipes, beneath base/process.h. Each has an event loop of its own, which
// runs only within child_await().
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *const *arguments; // the program first, looked for in PATH; ends with NULL
    const char *folder;           // the working directory; NULL for ours
    bool capture_errors;          // otherwise they go to our standard error
} ProcessSetup;

enum { PROCESS_SIGNAL_BASE = 128 }; // a status of 128 + N means "ended by signal N"

typedef enum { CHILD_OUTPUT, CHILD_ERRORS, CHILD_STREAMS } ChildStream;
typedef struct Child Child;

// Ctrl-C on the terminal does not reach the child. On failure gives NULL and sets errno.
Child *child_start(const ProcessSetup *setup);
// Kills the child and whatever it has started.
void child_destroy(Child *child);
int child_id(const Child *child);
bool child_has_ended(const Child *child, int *status);

// Starts to write a copy of the bytes.
void child_send(Child *child, const void *bytes, size_t count);
bool child_is_sending(const Child *child);
// False once the input is closed at either end.
bool child_takes_input(const Child *child);
void child_close_input(Child *child);

// Returns when output has come, a write is done, the child has ended or the time is up.
void child_await(Child *child, int wait_ms);
// What has come since the last call, valid until the next wait. No more is read until it is taken.
size_t child_take(Child *child, ChildStream stream, const char **bytes);
bool child_stream_has_ended(const Child *child, ChildStream stream);
