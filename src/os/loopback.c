#include "os/loopback.h"

#include "os/system.h"

#include <errno.h>
#include <string.h>
#include <uv.h>

LoopbackAddress loopback_address(int port) {
    struct sockaddr_in address;
    LoopbackAddress copy;
    _Static_assert(sizeof copy == sizeof address, "an address must fit");
    uv_ip4_addr("127.0.0.1", port, &address);
    memcpy(&copy, &address, sizeof copy);
    return copy;
}

// Windows has forgotten the cause by the time the socket is closed.
const char *loopback_failure(void) {
    return SYSTEM_IS_WINDOWS ? "the port is in use or reserved" : system_errno_text(errno);
}
