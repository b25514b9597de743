#include "os/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_COLUMNS = 80 };

bool terminal_is(FILE *stream) {
    return isatty(fileno(stream));
}

bool terminal_can_redraw(FILE *stream) {
    const char *kind = getenv("TERM");
    return terminal_is(stream) && !(kind && strcmp(kind, "dumb") == 0);
}

bool terminal_wants_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    return terminal_can_redraw(stream) && !(refusal && *refusal);
}

int terminal_columns(FILE *stream) {
    struct winsize size;
    bool known = ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? size.ws_col : USUAL_COLUMNS;
}

bool terminal_reader_left(FILE *stream) {
    struct pollfd end = {.fd = fileno(stream)};
    return poll(&end, 1, 0) > 0 && (end.revents & (POLLERR | POLLHUP));
}

void terminal_hold_closed_streams(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}
