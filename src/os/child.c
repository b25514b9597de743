#include "os/child.h"

#include "os/system.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

typedef struct {
    uv_pipe_t pipe;
    bool ended;
    bool forwarded; // to our standard error
    size_t count;
    char bytes[1 << 16];
} OutputPipe;

typedef struct {
    uv_write_t request;
    char bytes[];
} PendingWrite;

struct Child {
    uv_loop_t loop;
    uv_process_t process;
    uv_timer_t timer;
    uv_pipe_t input;
    OutputPipe outputs[CHILD_STREAMS];
    int pending_writes;
    bool input_closed, running;
    int status;
    void *job; // on Windows, holds the child and its descendants
};

#ifdef _WIN32

// A hidden console of its own keeps Ctrl-C away.
enum { SEPARATE = UV_PROCESS_WINDOWS_HIDE_CONSOLE };

static int connect_pipe(uv_pipe_t *ours, uv_stdio_container_t *theirs, bool child_reads) {
    theirs->flags = UV_CREATE_PIPE | (child_reads ? UV_READABLE_PIPE : UV_WRITABLE_PIPE);
    theirs->data.stream = (uv_stream_t *)ours;
    return 0;
}

// A job object kills every process in it when its handle is closed.
static void track_process_tree(Child *child) {
    child->job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(child->job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(child->job, child->process.process_handle);
}

static void kill_process_tree(Child *child) {
    if (child->job)
        CloseHandle(child->job);
}

#else

// A session of its own keeps Ctrl-C away.
enum { SEPARATE = UV_PROCESS_DETACHED };

// A true pipe, since a script cannot open /dev/stdout on the socket that libuv would make.
static int connect_pipe(uv_pipe_t *ours, uv_stdio_container_t *theirs, bool child_reads) {
    uv_file ends[2];
    int result = uv_pipe(ends, 0, 0);
    if (result < 0)
        return result;
    *theirs = (uv_stdio_container_t){UV_INHERIT_FD, .data.fd = ends[!child_reads]};
    return uv_pipe_open(ours, ends[child_reads]);
}

static void track_process_tree(Child *child) {
    (void)child;
    signal(SIGPIPE, SIG_IGN); // a child that stops reading must not end us
}

static void kill_process_tree(Child *child) {
    kill(-child->process.pid, SIGKILL);
}

#endif

static void on_exit_of_child(uv_process_t *process, int64_t status, int signal_number) {
    Child *child = process->loop->data;
    child->running = false;
    child->status = signal_number ? PROCESS_SIGNAL_BASE + signal_number : (int)status;
    uv_stop(&child->loop);
}

static int spawn(Child *child, const ProcessSetup *setup, uv_stdio_container_t streams[3]) {
    // One at a time, or on Windows a child would inherit the pipes of another.
    static pthread_mutex_t spawning = PTHREAD_MUTEX_INITIALIZER;
    uv_process_options_t options = {.exit_cb = on_exit_of_child,
                                    .file = setup->arguments[0],
                                    .args = (char **)setup->arguments,
                                    .cwd = setup->folder,
                                    .flags = SEPARATE,
                                    .stdio_count = 3,
                                    .stdio = streams};
    pthread_mutex_lock(&spawning);
    int result = uv_spawn(&child->loop, &child->process, &options);
    pthread_mutex_unlock(&spawning);
    return result;
}

static int connect_and_spawn(Child *child, const ProcessSetup *setup) {
    OutputPipe *output = &child->outputs[CHILD_OUTPUT], *errors = &child->outputs[CHILD_ERRORS];
    // On Windows a child that shares a stream with us also shares our console.
    errors->forwarded = !setup->capture_errors;
    errors->ended = errors->forwarded && !SYSTEM_IS_WINDOWS;
    uv_pipe_t *pipes[3] = {&child->input, &output->pipe, &errors->pipe};
    uv_stdio_container_t streams[3] = {[2] = {UV_INHERIT_FD, .data.fd = STDERR_FILENO}};
    int connected = 0, result = 0;
    while (result == 0 && connected < (errors->ended ? 2 : 3)) {
        uv_pipe_init(&child->loop, pipes[connected], false);
        result = connect_pipe(pipes[connected], &streams[connected], connected == 0);
        connected += result == 0;
    }
    result = result < 0 ? result : spawn(child, setup, streams);
    for (int i = 0; i < connected; i++)
        if (streams[i].flags == UV_INHERIT_FD)
            close(streams[i].data.fd);
    return result;
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

static void close_and_free(Child *child) {
    uv_walk(&child->loop, close_handle, NULL);
    do
        uv_run(&child->loop, UV_RUN_DEFAULT);
    while (uv_loop_close(&child->loop) == UV_EBUSY);
    free(child);
}

Child *child_start(const ProcessSetup *setup) {
    Child *child = calloc(1, sizeof *child);
    if (!child || !system_check_uv(uv_loop_init(&child->loop))) {
        free(child);
        return NULL;
    }
    child->loop.data = child;
    uv_timer_init(&child->loop, &child->timer);
    int result = connect_and_spawn(child, setup);
    if (result < 0) {
        close_and_free(child);
        system_check_uv(result);
        return NULL;
    }
    child->running = true;
    track_process_tree(child);
    return child;
}

void child_destroy(Child *child) {
    kill_process_tree(child);
    if (child->running)
        uv_process_kill(&child->process, SIGKILL);
    while (child->running)
        uv_run(&child->loop, UV_RUN_DEFAULT);
    close_and_free(child);
}

int child_id(const Child *child) {
    return child->process.pid;
}

bool child_has_ended(const Child *child, int *status) {
    if (!child->running)
        *status = child->status;
    return !child->running;
}

static void on_sent(uv_write_t *request, int result) {
    Child *child = request->handle->loop->data;
    child->pending_writes--;
    child->input_closed |= result < 0;
    free(request);
    uv_stop(&child->loop);
}

void child_send(Child *child, const void *bytes, size_t count) {
    PendingWrite *pending = child->input_closed ? NULL : malloc(sizeof *pending + count);
    if (pending) {
        uv_buf_t copy = uv_buf_init(memcpy(pending->bytes, bytes, count), (unsigned)count);
        if (uv_write(&pending->request, (uv_stream_t *)&child->input, &copy, 1, on_sent) == 0) {
            child->pending_writes++;
            return;
        }
    }
    free(pending);
    child->input_closed = true;
}

bool child_is_sending(const Child *child) {
    return child->pending_writes > 0;
}

bool child_takes_input(const Child *child) {
    return !child->input_closed;
}

void child_close_input(Child *child) {
    child->input_closed = true;
    close_handle((uv_handle_t *)&child->input, NULL);
}

static void allocate_buffer(uv_handle_t *pipe, size_t suggested_size, uv_buf_t *room) {
    (void)suggested_size;
    OutputPipe *output = (OutputPipe *)pipe;
    *room = uv_buf_init(output->bytes, sizeof output->bytes);
}

static void on_read(uv_stream_t *pipe, ssize_t count, const uv_buf_t *room) {
    OutputPipe *output = (OutputPipe *)pipe;
    if (count == 0)
        return;
    output->ended = count < 0;
    if (count > 0 && output->forwarded)
        fwrite(room->base, 1, (size_t)count, stderr);
    else if (count > 0)
        output->count = (size_t)count;
    uv_read_stop(pipe);
    uv_stop(pipe->loop);
}

static void on_timeout(uv_timer_t *timer) {
    uv_stop(timer->loop);
}

void child_await(Child *child, int wait_ms) {
    for (OutputPipe *output = child->outputs; output < child->outputs + CHILD_STREAMS; output++)
        if (!output->ended && !output->count)
            uv_read_start((uv_stream_t *)&output->pipe, allocate_buffer, on_read);
    uv_update_time(&child->loop);
    uv_timer_start(&child->timer, on_timeout, (uint64_t)wait_ms, 0);
    uv_run(&child->loop, UV_RUN_DEFAULT);
    uv_timer_stop(&child->timer);
}

size_t child_take(Child *child, ChildStream stream, const char **bytes) {
    OutputPipe *output = &child->outputs[stream];
    size_t count = output->count;
    *bytes = output->bytes;
    output->count = 0;
    return count;
}

bool child_stream_has_ended(const Child *child, ChildStream stream) {
    return child->outputs[stream].ended;
}
