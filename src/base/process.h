// A child process on the other end of pipes. Nothing here waits past its deadline, a time from
// clock_now_ms(). Any thread may start one, and each is for one thread at a time.
#pragma once

#include "base/buffer.h"
#include "os/child.h"

enum {
    MAX_PROCESS_LINE_BYTES = 1 << 20,
    MAX_PROCESS_BUFFER_BYTES = 64 << 20 // unread output beyond this makes the child wait
};

typedef enum { PROCESS_OK, PROCESS_TIMEOUT, PROCESS_CLOSED, PROCESS_OVERFLOW } ProcessResult;

typedef struct {
    int id; // 0 when there is no child
    Child *child;
    Buffer output, errors;
    size_t taken; // how much of `output` process_read_line() has handed out
} Process;

// Ctrl-C on the terminal does not reach the child.
bool process_start(Process *process, const ProcessSetup *setup, Error *error);
// The same for a command line that base/words.h splits. No shell is involved.
bool process_start_command(Process *process, const char *command, Error *error);
// Kills the child and whatever it has started. Does nothing to a zeroed Process.
void process_destroy(Process *process);

// Keeps taking in the child's output meanwhile, so the two cannot wait for each other.
ProcessResult process_write(Process *process, const void *bytes, size_t count, double deadline_ms);
ProcessResult process_write_line(Process *process, const char *line, double deadline_ms);
void process_close_input(Process *process);

// `*line` has no line end and is valid until the next call on this process. A line that has already
// arrived is given even after the deadline.
ProcessResult process_read_line(Process *process, const char **line, double deadline_ms);

// Waits for the child to end, taking in its output. False if it is still running at the deadline.
bool process_wait(Process *process, int *status, double deadline_ms);
