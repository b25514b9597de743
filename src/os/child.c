#include "os/child.h"

#include "os/failure.h"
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
    bool passed_on; // to our standard error
    size_t count;
    char bytes[1 << 16];
} Inflow;

typedef struct {
    uv_write_t request;
    char bytes[];
} Sending;

struct Child {
    uv_loop_t loop;
    uv_process_t process;
    uv_timer_t timer;
    uv_pipe_t input;
    Inflow inflows[CHILD_STREAMS];
    int sendings;
    bool deaf, running;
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

static void adopt_family(Child *child) {
    child->job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(child->job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(child->job, child->process.process_handle);
}

static void kill_family(Child *child) {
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

static void adopt_family(Child *child) {
    (void)child;
    signal(SIGPIPE, SIG_IGN); // a child that stops reading must not end us
}

static void kill_family(Child *child) {
    kill(-child->process.pid, SIGKILL);
}

#endif

static void free_list(char **list) {
    for (char **item = list; item && *item; item++)
        free(*item);
    free((void *)list);
}

static bool is_changed(const char *name, const char *const *changes) {
    size_t length = strlen(name);
    for (; *changes; changes++)
        if (strncmp(*changes, name, length) == 0 && (*changes)[length] == '=')
            return true;
    return false;
}

// Our environment with the changes, for free_list().
static char **changed_environment(const char *const *changes) {
    uv_env_item_t *ours;
    int count, change_count = 0;
    if (uv_os_environ(&ours, &count) < 0)
        return NULL;
    while (changes[change_count])
        change_count++;
    char **list = (char **)calloc((size_t)count + (size_t)change_count + 1, sizeof(char *));
    char **end = list;
    bool whole = list != NULL;
    for (int i = 0; whole && i < change_count; i++)
        whole = (*end++ = strdup(changes[i])) != NULL;
    for (int i = 0; whole && i < count; i++) {
        if (is_changed(ours[i].name, changes))
            continue;
        size_t size = strlen(ours[i].name) + strlen(ours[i].value) + 2;
        whole = (*end = malloc(size)) != NULL;
        if (whole)
            snprintf(*end++, size, "%s=%s", ours[i].name, ours[i].value);
    }
    uv_os_free_environ(ours, count);
    if (!whole)
        free_list(list);
    return whole ? list : NULL;
}

static void on_end(uv_process_t *process, int64_t status, int signal_number) {
    Child *child = process->loop->data;
    child->running = false;
    child->status = signal_number ? PROCESS_SIGNAL_BASE + signal_number : (int)status;
    uv_stop(&child->loop);
}

static int spawn(Child *child, const ProcessSetup *setup, uv_stdio_container_t streams[3]) {
    // One at a time, or on Windows a child would inherit the pipes of another.
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    uv_process_options_t options = {.exit_cb = on_end,
                                    .file = setup->arguments[0],
                                    .args = (char **)setup->arguments,
                                    .cwd = setup->folder,
                                    .flags = SEPARATE,
                                    .stdio_count = 3,
                                    .stdio = streams};
    if (setup->environment && !(options.env = changed_environment(setup->environment)))
        return UV_ENOMEM;
    pthread_mutex_lock(&turn);
    int result = uv_spawn(&child->loop, &child->process, &options);
    pthread_mutex_unlock(&turn);
    free_list(options.env);
    return result;
}

static int connect_and_spawn(Child *child, const ProcessSetup *setup) {
    Inflow *output = &child->inflows[CHILD_OUTPUT], *errors = &child->inflows[CHILD_ERRORS];
    // On Windows a child that shares a stream with us also shares our console.
    errors->passed_on = !setup->capture_errors;
    errors->ended = errors->passed_on && !SYSTEM_IS_WINDOWS;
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
    if (!child || !failure_check(uv_loop_init(&child->loop))) {
        free(child);
        return NULL;
    }
    child->loop.data = child;
    uv_timer_init(&child->loop, &child->timer);
    int result = connect_and_spawn(child, setup);
    if (result < 0) {
        close_and_free(child);
        failure_check(result);
        return NULL;
    }
    child->running = true;
    adopt_family(child);
    return child;
}

void child_destroy(Child *child) {
    kill_family(child);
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
    child->sendings--;
    child->deaf |= result < 0;
    free(request);
    uv_stop(&child->loop);
}

void child_send(Child *child, const void *bytes, size_t count) {
    Sending *sending = child->deaf ? NULL : malloc(sizeof *sending + count);
    if (sending) {
        uv_buf_t copy = uv_buf_init(memcpy(sending->bytes, bytes, count), (unsigned)count);
        if (uv_write(&sending->request, (uv_stream_t *)&child->input, &copy, 1, on_sent) == 0) {
            child->sendings++;
            return;
        }
    }
    free(sending);
    child->deaf = true;
}

bool child_is_sending(const Child *child) {
    return child->sendings > 0;
}

bool child_takes_input(const Child *child) {
    return !child->deaf;
}

void child_close_input(Child *child) {
    child->deaf = true;
    close_handle((uv_handle_t *)&child->input, NULL);
}

static void give_room(uv_handle_t *pipe, size_t wish, uv_buf_t *room) {
    (void)wish;
    Inflow *inflow = (Inflow *)pipe;
    *room = uv_buf_init(inflow->bytes, sizeof inflow->bytes);
}

static void on_read(uv_stream_t *pipe, ssize_t count, const uv_buf_t *room) {
    Inflow *inflow = (Inflow *)pipe;
    if (count == 0)
        return;
    inflow->ended = count < 0;
    if (count > 0 && inflow->passed_on)
        fwrite(room->base, 1, (size_t)count, stderr);
    else if (count > 0)
        inflow->count = (size_t)count;
    uv_read_stop(pipe);
    uv_stop(pipe->loop);
}

static void on_time(uv_timer_t *timer) {
    uv_stop(timer->loop);
}

void child_await(Child *child, int wait_ms) {
    for (Inflow *inflow = child->inflows; inflow < child->inflows + CHILD_STREAMS; inflow++)
        if (!inflow->ended && !inflow->count)
            uv_read_start((uv_stream_t *)&inflow->pipe, give_room, on_read);
    uv_update_time(&child->loop);
    uv_timer_start(&child->timer, on_time, (uint64_t)wait_ms, 0);
    uv_run(&child->loop, UV_RUN_DEFAULT);
    uv_timer_stop(&child->timer);
}

size_t child_take(Child *child, ChildStream stream, const char **bytes) {
    Inflow *inflow = &child->inflows[stream];
    size_t count = inflow->count;
    *bytes = inflow->bytes;
    inflow->count = 0;
    return count;
}

bool child_stream_has_ended(const Child *child, ChildStream stream) {
    return child->inflows[stream].ended;
}
