#include "os/windows_console.h"

#ifdef _WIN32

#include "os/thread.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

enum { READ_END, WRITE_END };
enum { PIPE_BYTES = 1 << 16, LINE_UNITS = 4096, CTRL_Z = 0x1A, STANDARD_STREAMS = 3 };
enum { GATHERED_BYTES = 1024 };

typedef struct {
    Thread thread;
    int console; // a copy of the original descriptor
    int pipe[2];
} ConsoleRelay;

static ConsoleRelay input, output;
static bool relayed[STANDARD_STREAMS];
static uv_loop_t loop; // never runs, as writing to the console does not wait
static uv_tty_t screen;

bool windows_console_serves(int descriptor) {
    return (descriptor >= 0 && descriptor < STANDARD_STREAMS && relayed[descriptor]) ||
           GetConsoleMode(uv_get_osfhandle(descriptor), &(DWORD){0});
}

int windows_console_columns(void) {
    int columns, rows;
    return screen.loop && uv_tty_get_winsize(&screen, &columns, &rows) == 0 ? columns : 0;
}

static bool start(ConsoleRelay *relay, void (*run)(void *unused)) {
    return _pipe(relay->pipe, PIPE_BYTES, _O_BINARY | _O_NOINHERIT) == 0 &&
           thread_launch(&relay->thread, run, NULL) == 0;
}

static void redirect(int descriptor, int pipe_end) {
    relayed[descriptor] = dup2(pipe_end, descriptor) == 0;
    SetHandleInformation(uv_get_osfhandle(descriptor), HANDLE_FLAG_INHERIT, 0);
}

// libuv joins characters that arrive in parts, and obeys escape sequences where Windows does not.
static void show_output(void *unused) {
    (void)unused;
    char bytes[PIPE_BYTES];
    for (int count; (count = read(output.pipe[READ_END], bytes, sizeof bytes)) > 0;) {
        uv_try_write((uv_stream_t *)&screen, &(uv_buf_t){.base = bytes, .len = (ULONG)count}, 1);
        // printf() writes a byte at a time, and the console is slow to take each, so let them
        // gather.
        if (count < GATHERED_BYTES)
            uv_sleep(1);
    }
}

static void finish_output(void) {
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (relayed[descriptor])
            dup2(output.console, descriptor);
    thread_join(&output.thread);
}

void windows_console_relay_output(void) {
    bool out = windows_console_serves(STDOUT_FILENO), err = windows_console_serves(STDERR_FILENO);
    if (!out && !err)
        return;
    output.console = dup(out ? STDOUT_FILENO : STDERR_FILENO);
    if (uv_loop_init(&loop) < 0 || uv_tty_init(&loop, &screen, output.console, false) < 0 ||
        !start(&output, show_output))
        return;
    if (out) {
        redirect(STDOUT_FILENO, output.pipe[WRITE_END]);
        setvbuf(stdout, NULL, _IONBF, 0); // this C library cannot buffer by lines
    }
    if (err)
        redirect(STDERR_FILENO, output.pipe[WRITE_END]);
    close(output.pipe[WRITE_END]);
    atexit(finish_output);
}

// The console itself edits the line, keeps a history and runs the input method.
static void pass_input(void *unused) {
    (void)unused;
    wchar_t line[LINE_UNITS];
    char bytes[3 * LINE_UNITS];
    DWORD count = 0;
    while (ReadConsoleW(uv_get_osfhandle(input.console), line, LINE_UNITS, &count, NULL) ||
           GetLastError() == ERROR_OPERATION_ABORTED) {
        if (count == 0) // Ctrl-C
            continue;
        if (line[0] == CTRL_Z)
            break;
        if (count >= 2 && line[count - 2] == '\r' && line[count - 1] == '\n')
            line[--count - 1] = '\n';
        int size =
            WideCharToMultiByte(CP_UTF8, 0, line, (int)count, bytes, sizeof bytes, NULL, NULL);
        if (write(input.pipe[WRITE_END], bytes, (unsigned)size) != size)
            break;
        count = 0;
    }
    close(input.pipe[WRITE_END]);
}

void windows_console_relay_input(void) {
    if (relayed[STDIN_FILENO] || !windows_console_serves(STDIN_FILENO))
        return;
    input.console = dup(STDIN_FILENO);
    if (start(&input, pass_input))
        redirect(STDIN_FILENO, input.pipe[READ_END]);
}

#endif
