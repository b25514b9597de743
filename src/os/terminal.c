#include "os/terminal.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { USUAL_COLUMNS = 80 };

#ifdef _WIN32

#include "os/windows_console.h"

#include <uv.h>
#include <winternl.h>

bool terminal_is(FILE *stream) {
    return windows_console_serves(fileno(stream));
}

static int reported_columns(FILE *stream) {
    return terminal_is(stream) ? windows_console_columns() : 0;
}

bool terminal_reader_left(FILE *stream) {
    enum { PIPE_IS_CLOSING = 4 };
    IO_STATUS_BLOCK status;
    FILE_PIPE_LOCAL_INFORMATION pipe;
    HANDLE end = uv_get_osfhandle(fileno(stream));
    return GetFileType(end) == FILE_TYPE_PIPE &&
           NtQueryInformationFile(end, &status, &pipe, sizeof pipe, FilePipeLocalInformation) ==
               0 &&
           pipe.NamedPipeState == PIPE_IS_CLOSING;
}

void terminal_prepare(void) {
    uv_disable_stdio_inheritance();
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (descriptor != STDIN_FILENO || !terminal_is(stdin)) // typed input ends at Ctrl-Z
            _setmode(descriptor, _O_BINARY);
    windows_console_relay_output();
    setvbuf(stderr, NULL, _IONBF, 0);
}

#else

#include <poll.h>
#include <sys/ioctl.h>

bool terminal_is(FILE *stream) {
    return isatty(fileno(stream));
}

static int reported_columns(FILE *stream) {
    struct winsize size;
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool terminal_reader_left(FILE *stream) {
    struct pollfd end = {.fd = fileno(stream)};
    return poll(&end, 1, 0) > 0 && (end.revents & (POLLERR | POLLHUP));
}

void terminal_prepare(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

#endif

bool terminal_can_redraw(FILE *stream) {
    const char *kind = getenv("TERM");
    return terminal_is(stream) && !(kind && strcmp(kind, "dumb") == 0);
}

bool terminal_wants_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    return terminal_can_redraw(stream) && !(refusal && *refusal);
}

int terminal_columns(FILE *stream) {
    int columns = reported_columns(stream);
    return columns > 0 ? columns : USUAL_COLUMNS;
}
