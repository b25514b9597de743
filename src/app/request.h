// A request from the page and the reply to it, in HTTP's terms, whatever carries them.
#pragma once

#include "base/buffer.h"

#include <jansson.h>

typedef enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_METHOD_NOT_ALLOWED = 405,
    HTTP_CONFLICT = 409,
    HTTP_TOO_LARGE = 413,
    HTTP_HEADERS_TOO_LARGE = 431,
    HTTP_SERVER_ERROR = 500
} HttpStatus;

typedef struct {
    const char *method; // HEAD is given as GET
    const char *path;
    const Buffer *body;
    const json_t *query; // an object of texts, or NULL
} HttpRequest;

typedef struct {
    HttpStatus status;
    const char *type;
    Buffer body;
    char allowed[32]; // the methods that the path takes, which a 405 names
} HttpReply;

// A value from the query string, or `fallback`.
const char *http_query(const HttpRequest *request, const char *name, const char *fallback);

// Adds to `reply->allowed`.
void http_allow(HttpReply *reply, const char *method);

// Releases `value`. NULL, as from a failed json_pack(), gives a server error.
void http_reply_json(HttpReply *reply, HttpStatus status, json_t *value);
// {"error": message}
void http_reply_error(HttpReply *reply, HttpStatus status, const char *format, ...) PRINTF_LIKE(3);
