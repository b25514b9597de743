// A small HTTP server that only this machine's own pages and programs can use. It runs on the
// caller's thread, one request at a time.
#pragma once

#include "base/buffer.h"

#include <jansson.h>

enum {
    MAX_REQUEST_BYTES = 32 << 20, // of a body
    MAX_HEADER_BYTES = 128 << 10, // of the request line and headers; browsers share cookies by host
    MAX_CONNECTIONS = 32,
    IDLE_CONNECTION_SECONDS = 30
};

typedef enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_METHOD_NOT_ALLOWED = 405,
    HTTP_TOO_LARGE = 413,
    HTTP_HEADERS_TOO_LARGE = 431,
    HTTP_SERVER_ERROR = 500
} HttpStatus;

typedef struct {
    const char *method; // HEAD is given as GET
    const char *path;
    const Buffer *body;
    struct MHD_Connection *connection;
} HttpRequest;

typedef struct {
    HttpStatus status;
    const char *type;
    Buffer body;
    char allowed[32]; // the methods that the path takes, which a 405 names
} HttpReply;

typedef void HttpHandler(const HttpRequest *request, HttpReply *reply, void *context);

// Must stay where it is from http_start() until http_stop().
typedef struct {
    struct MHD_Daemon *daemon;
    HttpHandler *handle;
    void *context;
    int port;
} HttpServer;

// Listens on 127.0.0.1. Port 0 picks a free one.
bool http_start(HttpServer *server, int port, HttpHandler *handle, void *context, Error *error);
void http_stop(HttpServer *server);

// Answers the requests that have come, waiting up to `wait_ms` for one.
void http_poll(HttpServer *server, int wait_ms);

// A value from the query string, or `fallback`.
const char *http_query(const HttpRequest *request, const char *name, const char *fallback);

// Adds to `reply->allowed`.
void http_allow(HttpReply *reply, const char *method);

// Releases `value`. NULL, as from a failed json_pack(), gives a server error.
void http_reply_json(HttpReply *reply, HttpStatus status, json_t *value);
// {"error": message}
void http_reply_error(HttpReply *reply, HttpStatus status, const char *format, ...) PRINTF_LIKE(3);
