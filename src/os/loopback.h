// This machine's own network address, for a server that only it may reach.
#pragma once

// Holds a sockaddr_in.
typedef struct {
    _Alignas(8) char bytes[16];
} LoopbackAddress;

LoopbackAddress loopback_address(int port);
// Why listening has just failed.
const char *loopback_failure(void);
