#include "base/process.h"

#include "base/words.h"
#include "os/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_BYTES = 1 << 16, LONGEST_POLL_MS = 60000, EXIT_POLL_MS = 1 };
enum { READ_END, WRITE_END };

static void close_descriptor(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static bool is_replaced(const char *variable, const char *const *changes) {
    for (; *changes; changes++)
        if (strncmp(variable, *changes, strcspn(*changes, "=") + 1) == 0)
            return true;
    return false;
}

// Our environment with the changes, as a list to free(). The strings are borrowed.
static const char **changed_environment(const char *const *changes) {
    size_t count = 0;
    for (char **variable = environ; *variable; variable++)
        count++;
    for (const char *const *change = changes; *change; change++)
        count++;
    const char **list = (const char **)calloc(count + 1, sizeof(char *)), **end = list;
    if (!list)
        return NULL;
    for (char **variable = environ; *variable; variable++)
        if (!is_replaced(*variable, changes))
            *end++ = *variable;
    for (; *changes; changes++)
        *end++ = *changes;
    return list;
}

// `streams` become the child's standard streams, unless -1. Returns an errno value.
static int spawn(pid_t *id, const ProcessSetup *setup, const int streams[3]) {
    const char *const no_changes[] = {NULL};
    const char **environment =
        changed_environment(setup->environment ? setup->environment : no_changes);
    if (!environment)
        return ENOMEM;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int failure = setup->folder ? posix_spawn_file_actions_addchdir_np(&actions, setup->folder) : 0;
    for (int stream = 0; stream < 3 && !failure; stream++)
        if (streams[stream] >= 0)
            failure = posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);

    // A signal that we ignore or block would otherwise stay so in the child.
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);
    if (!failure)
        failure = posix_spawnp(id, setup->arguments[0], &actions, &attributes,
                               (char *const *)setup->arguments, (char *const *)environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    free((void *)environment);
    return failure;
}

bool process_start(Process *process, const ProcessSetup *setup, Error *error) {
    // O_CLOEXEC from the outset keeps these pipes out of a child that another thread is starting.
    int input[2] = {-1, -1}, output[2] = {-1, -1}, errors[2] = {-1, -1};
    bool piped = pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0 &&
                 (!setup->capture_errors || pipe2(errors, O_CLOEXEC) == 0) &&
                 fcntl(input[WRITE_END], F_SETFL, O_NONBLOCK) == 0;
    pid_t id = 0;
    int streams[3] = {input[READ_END], output[WRITE_END], errors[WRITE_END]};
    int failure = piped ? spawn(&id, setup, streams) : errno;
    for (int stream = 0; stream < 3; stream++)
        close_descriptor(&streams[stream]);
    if (failure) {
        close_descriptor(&input[WRITE_END]);
        close_descriptor(&output[READ_END]);
        close_descriptor(&errors[READ_END]);
        *process = (Process){0};
        return error_set(error, "cannot start %s: %s", setup->arguments[0], strerror(failure));
    }
    *process = (Process){.id = id,
                         .input = input[WRITE_END],
                         .output.descriptor = output[READ_END],
                         .errors.descriptor = errors[READ_END]};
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
    // The child is reaped only here, so its id cannot have passed to another process.
    kill(-process->id, SIGKILL);
    kill(process->id, SIGKILL);
    while (waitpid(process->id, NULL, 0) < 0 && errno == EINTR)
        continue;
    close_descriptor(&process->input);
    close_descriptor(&process->output.descriptor);
    close_descriptor(&process->errors.descriptor);
    buffer_destroy(&process->output.bytes);
    buffer_destroy(&process->errors.bytes);
    *process = (Process){0};
}

static int descriptor_to_poll(const ProcessStream *stream) {
    return stream->bytes.length < MAX_PROCESS_BUFFER_BYTES ? stream->descriptor : -1;
}

static void take_in(ProcessStream *stream) {
    char bytes[READ_BYTES];
    ssize_t count = read(stream->descriptor, bytes, sizeof bytes);
    if (count > 0)
        buffer_add(&stream->bytes, bytes, (size_t)count);
    if (count == 0 || (count < 0 && errno != EINTR) || stream->bytes.failed)
        close_descriptor(&stream->descriptor);
}

// Waits for output or, if asked, for room in the input pipe. Returns whether output came.
static bool pump(Process *process, bool want_room, double deadline_ms) {
    buffer_drop_front(&process->output.bytes, process->taken);
    process->taken = 0;
    struct pollfd polls[] = {{descriptor_to_poll(&process->output), POLLIN, 0},
                             {descriptor_to_poll(&process->errors), POLLIN, 0},
                             {want_room ? process->input : -1, POLLOUT, 0}};
    double wait_ms = fmin(fmax(ceil(deadline_ms - clock_now_ms()), 0), LONGEST_POLL_MS);
    if (poll(polls, 3, (int)wait_ms) <= 0)
        return false;
    if (polls[0].revents)
        take_in(&process->output);
    if (polls[1].revents)
        take_in(&process->errors);
    return polls[0].revents || polls[1].revents;
}

// write(), but a closed pipe raises no signal, whatever the program has done about SIGPIPE.
static ssize_t write_without_signal(int descriptor, const void *bytes, size_t count) {
    sigset_t pipe_signal, before;
    sigemptyset(&pipe_signal);
    sigaddset(&pipe_signal, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &pipe_signal, &before);
    ssize_t written = write(descriptor, bytes, count);
    int cause = errno;
    if (written != (ssize_t)count)
        sigtimedwait(&pipe_signal, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return written;
}

ProcessResult process_write(Process *process, const void *bytes, size_t count, double deadline_ms) {
    for (size_t done = 0; done < count;) {
        ssize_t written =
            write_without_signal(process->input, (const char *)bytes + done, count - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EAGAIN && errno != EINTR)
            return PROCESS_CLOSED;
        else if (clock_now_ms() >= deadline_ms)
            return PROCESS_TIMEOUT;
        else
            pump(process, true, deadline_ms);
    }
    return PROCESS_OK;
}

ProcessResult process_write_line(Process *process, const char *line, double deadline_ms) {
    ProcessResult result = process_write(process, line, strlen(line), deadline_ms);
    return result == PROCESS_OK ? process_write(process, "\n", 1, deadline_ms) : result;
}

void process_close_input(Process *process) {
    close_descriptor(&process->input);
}

// PROCESS_TIMEOUT if no whole line has arrived yet.
static ProcessResult take_line(Process *process, const char **line) {
    size_t unread = process->output.bytes.length - process->taken;
    bool closed = process->output.descriptor < 0;
    if (!unread)
        return closed ? PROCESS_CLOSED : PROCESS_TIMEOUT;
    char *start = process->output.bytes.data + process->taken, *end = memchr(start, '\n', unread);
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
        pump(process, false, deadline_ms);
        result = take_line(process, line);
    }
    return result;
}

const char *process_unread(const Process *process) {
    return buffer_text(&process->output.bytes) + process->taken;
}

static bool has_ended(const Process *process, int *status) {
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOHANG | WNOWAIT) < 0 || !info.si_pid)
        return false;
    *status = info.si_status + (info.si_code == CLD_EXITED ? 0 : PROCESS_SIGNAL_BASE);
    return true;
}

bool process_wait(Process *process, int *status, double deadline_ms) {
    while (!has_ended(process, status)) {
        if (clock_now_ms() >= deadline_ms)
            return false;
        pump(process, false, clock_now_ms() + EXIT_POLL_MS);
    }
    while (pump(process, false, 0) && clock_now_ms() < deadline_ms)
        continue;
    return true;
}

void process_signal(Process *process, int signal_number) {
    if (process->id)
        kill(process->id, signal_number);
}
