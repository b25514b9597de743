#include "os/keyboard.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

int keyboard_read(int timeout_ms) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, timeout_ms) <= 0)
        return KEYBOARD_IDLE;
    unsigned char byte;
    ssize_t count = read(STDIN_FILENO, &byte, 1);
    if (count < 0 && (errno == EINTR || errno == EAGAIN))
        return KEYBOARD_IDLE;
    return count == 1 ? byte : KEYBOARD_END;
}
