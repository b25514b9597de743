#include "base/process.h"

#include "base/words.h"
#include "os/clock.h"
#include "os/system.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum { LONGEST_WAIT_MS = 60000 };

bool process_start(Process *process, const ProcessSetup *setup, Error *error) {
    *process = (Process){.child = child_start(setup)};
    if (!process->child)
        return error_set(error, "cannot start %s: %s", setup->arguments[0],
                         tr(system_errno_text(errno)));
    process->id = child_id(process->child);
    return true;
}

bool process_start_command(Process *process, const char *command, Error *error) {
    *process = (Process){0};
    Words words;
    if (!words_split(&words, command, error))
        return false;
    bool started = words.count
                       ? process_start(process, &(ProcessSetup){.arguments = words.items}, error)
                       : error_set(error, "the command is empty");
    words_destroy(&words);
    return started;
}

void process_destroy(Process *process) {
    if (!process->id)
        return;
    child_destroy(process->child);
    buffer_destroy(&process->output);
    buffer_destroy(&process->errors);
    *process = (Process){0};
}

static bool collect(Child *child, ChildStream stream, Buffer *kept) {
    const char *bytes;
    size_t count = kept->length < MAX_PROCESS_BUFFER_BYTES ? child_take(child, stream, &bytes) : 0;
    if (count > 0)
        buffer_add(kept, bytes, count);
    return count > 0;
}

// Waits for the child to do anything. Returns whether output came.
static bool pump(Process *process, double deadline_ms) {
    buffer_drop_front(&process->output, process->taken);
    process->taken = 0;
    double wait_ms = fmin(fmax(ceil(deadline_ms - clock_now_ms()), 0), LONGEST_WAIT_MS);
    child_await(process->child, (int)wait_ms);
    bool output_came = collect(process->child, CHILD_OUTPUT, &process->output);
    return collect(process->child, CHILD_ERRORS, &process->errors) || output_came;
}

ProcessResult process_write(Process *process, const void *bytes, size_t count, double deadline_ms) {
    if (count == 0)
        return PROCESS_OK;
    child_send(process->child, bytes, count);
    for (bool late = false; child_is_sending(process->child) && !late;) {
        late = clock_now_ms() >= deadline_ms;
        pump(process, deadline_ms);
    }
    return !child_takes_input(process->child) ? PROCESS_CLOSED
           : child_is_sending(process->child) ? PROCESS_TIMEOUT
                                              : PROCESS_OK;
}

ProcessResult process_write_line(Process *process, const char *line, double deadline_ms) {
    ProcessResult result = process_write(process, line, strlen(line), deadline_ms);
    return result == PROCESS_OK ? process_write(process, "\n", 1, deadline_ms) : result;
}

void process_close_input(Process *process) {
    child_close_input(process->child);
}

// PROCESS_TIMEOUT if no whole line has arrived yet.
static ProcessResult take_line(Process *process, const char **line) {
    size_t unread = process->output.length - process->taken;
    bool closed = child_stream_has_ended(process->child, CHILD_OUTPUT) || process->output.failed;
    if (!unread)
        return closed ? PROCESS_CLOSED : PROCESS_TIMEOUT;
    char *start = process->output.data + process->taken, *end = memchr(start, '\n', unread);
    size_t length = end ? (size_t)(end - start) : unread;
    if (length > MAX_PROCESS_LINE_BYTES)
        return PROCESS_OVERFLOW;
    if (!end && !closed)
        return PROCESS_TIMEOUT;
    process->taken += length + (end != NULL);
    start[length - (length && start[length - 1] == '\r')] = '\0';
    *line = start;
    return PROCESS_OK;
}

ProcessResult process_read_line(Process *process, const char **line, double deadline_ms) {
    ProcessResult result = take_line(process, line);
    for (bool late = false; result == PROCESS_TIMEOUT && !late;) {
        late = clock_now_ms() >= deadline_ms;
        pump(process, deadline_ms);
        result = take_line(process, line);
    }
    return result;
}

bool process_wait(Process *process, int *status, double deadline_ms) {
    for (bool late = false; !child_has_ended(process->child, status);) {
        if (late)
            return false;
        late = clock_now_ms() >= deadline_ms;
        pump(process, deadline_ms);
    }
    while (pump(process, 0) && clock_now_ms() < deadline_ms)
        continue;
    return true;
}
