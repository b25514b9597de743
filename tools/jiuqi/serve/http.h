// A small HTTP server that only this machine's own pages and programs can use. It runs on the
// caller's thread, one request at a time.
#pragma once

#include "app/app.h"

enum {
    MAX_REQUEST_BYTES = 32 << 20, // of a body
    MAX_HEADER_BYTES = 128 << 10, // of the request line and headers; browsers share cookies by host
    MAX_CONNECTIONS = 32,
    IDLE_CONNECTION_SECONDS = 30
};

// Must stay where it is from http_start() until http_stop().
typedef struct {
    struct MHD_Daemon *daemon;
    App *app; // answers the requests; set it before http_start()
    int port;
} HttpServer;

// Listens on 127.0.0.1. Port 0 picks a free one.
bool http_start(HttpServer *server, int port, Error *error);
void http_stop(HttpServer *server);

// Answers the requests that have come, waiting up to `wait_ms` for one.
void http_poll(HttpServer *server, int wait_ms);
