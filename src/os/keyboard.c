#include "os/keyboard.h"

#include <errno.h>
#include <unistd.h>

#ifdef _WIN32

#include "os/clock.h"
#include "os/windows_console.h"

#include <windows.h>

FILE *keyboard_stream(void) {
    windows_console_relay_input();
    return stdin;
}

// Only a pipe can keep a reader waiting, now that the console is behind one.
static bool would_wait(void) {
    DWORD count;
    HANDLE input = (HANDLE)_get_osfhandle(STDIN_FILENO);
    return PeekNamedPipe(input, NULL, 0, NULL, &count, NULL) && count == 0;
}

static bool await_input(int timeout_ms) {
    windows_console_relay_input();
    if (!would_wait())
        return true;
    clock_sleep_ms(timeout_ms);
    return !would_wait();
}

#else

#include <stdbool.h>
#include <sys/select.h>

FILE *keyboard_stream(void) {
    return stdin;
}

// On macOS, poll() does not work on devices such as /dev/tty.
static bool await_input(int timeout_ms) {
    fd_set input;
    FD_ZERO(&input);
    FD_SET(STDIN_FILENO, &input);
    struct timeval timeout = {.tv_sec = timeout_ms / 1000, .tv_usec = timeout_ms % 1000 * 1000};
    return select(STDIN_FILENO + 1, &input, NULL, NULL, &timeout) > 0;
}

#endif

int keyboard_read(int timeout_ms) {
    if (!await_input(timeout_ms))
        return KEYBOARD_IDLE;
    unsigned char byte;
    ssize_t count = read(STDIN_FILENO, &byte, 1);
    if (count < 0 && (errno == EINTR || errno == EAGAIN))
        return KEYBOARD_IDLE;
    return count == 1 ? byte : KEYBOARD_END;
}
