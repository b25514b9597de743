// A child process on the other end of pipes. Nothing here waits past its deadline, a time from
// clock_now_ms(). Any thread may start one, and each is for one thread at a time.
#pragma once

#include "base/buffer.h"

enum {
    MAX_PROCESS_LINE_BYTES = 1 << 20,
    MAX_PROCESS_BUFFER_BYTES = 64 << 20, // unread output beyond this makes the child wait
    PROCESS_SIGNAL_BASE = 128            // a status of 128 + N means "ended by signal N"
};

typedef enum { PROCESS_OK, PROCESS_TIMEOUT, PROCESS_CLOSED, PROCESS_OVERFLOW } ProcessResult;

typedef struct {
    const char *const *arguments;   // the program first, looked for in PATH; ends with NULL
    const char *const *environment; // "NAME=VALUE" changes, ending with NULL; may be NULL
    const char *folder;             // the working directory; NULL for ours
    bool capture_errors;            // otherwise the child shares our standard error
} ProcessSetup;

typedef struct {
    int descriptor; // -1 once closed
    Buffer bytes;
} ProcessStream;

typedef struct {
    int id;    // 0 when there is no child
    int input; // -1 once closed
    ProcessStream output, errors;
    size_t taken; // how much of `output` process_read_line() has handed out
} Process;

// The child leads a process group of its own, so Ctrl-C on the terminal does not reach it.
bool process_start(Process *process, const ProcessSetup *setup, Error *error);
// The same for a command line that base/words.h splits. No shell is involved.
bool process_start_command(Process *process, const char *command, Error *error);
// Kills what is left of the child's group and frees the rest. Does nothing to a zeroed Process.
void process_destroy(Process *process);

// Keeps taking in the child's output meanwhile, so the two cannot wait for each other.
ProcessResult process_write(Process *process, const void *bytes, size_t count, double deadline_ms);
ProcessResult process_write_line(Process *process, const char *line, double deadline_ms);
void process_close_input(Process *process);

// `*line` has no line end and is valid until the next call on this process. A line that has already
// arrived is given even after the deadline.
ProcessResult process_read_line(Process *process, const char **line, double deadline_ms);
// The output that has arrived and has not been read as lines.
const char *process_unread(const Process *process);

// Waits for the child to end, taking in its output. False if it is still running at the deadline.
bool process_wait(Process *process, int *status, double deadline_ms);
void process_signal(Process *process, int signal_number);
