#include "jiuqi/serve/http.h"

#include "base/parse.h"
#include "base/text.h"
#include "os/loopback.h"

#include <microhttpd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The library holds the headers, a copy of the cookies and an entry for each of them in a
// connection's memory, and gives no usable answer once that is full.
enum { CONNECTION_BYTES = 16 * MAX_HEADER_BYTES };

static const char *const HEADERS[][2] = {
    // Trusted types make every way of turning a string into markup throw.
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
     "require-trusted-types-for 'script'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

// A foreign site can point its own name at 127.0.0.1, but the browser then sends that name. Any
// port will do, so that a forwarded one works.
static bool host_is_local(const char *host) {
    static const char *const NAMES[] = {"127.0.0.1", "localhost", NULL};
    for (int i = 0; host && NAMES[i]; i++) {
        if (!text_starts_any_case(host, NAMES[i]))
            continue;
        const char *rest = host + strlen(NAMES[i]);
        int port;
        return !*rest || (*rest == ':' && parse_int(rest + 1, 1, UINT16_MAX, &port));
    }
    return false;
}

// A browser names the origin of every request that can change something; other programs need not.
static bool origin_is_own(const char *origin, const char *host) {
    static const char SCHEME[] = "http://";
    return !origin || (text_starts_any_case(origin, SCHEME) &&
                       text_equal_any_case(origin + strlen(SCHEME), host));
}

// Judges a request by its headers, before its body is read.
static bool admit(struct MHD_Connection *connection, HttpReply *refusal) {
    const char *host = header(connection, "Host"), *length = header(connection, "Content-Length");
    int bytes;
    if (MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size >
        MAX_HEADER_BYTES)
        http_reply_error(refusal, HTTP_HEADERS_TOO_LARGE,
                         "a request's headers may hold at most %d KB; clear the browser's cookies "
                         "for this host",
                         MAX_HEADER_BYTES >> 10);
    else if (!host_is_local(host))
        http_reply_error(refusal, HTTP_FORBIDDEN, "the Host must be 127.0.0.1 or localhost");
    else if (!origin_is_own(header(connection, "Origin"), host))
        http_reply_error(refusal, HTTP_FORBIDDEN, "requests from another Origin are refused");
    else if (length && !parse_int(length, 0, MAX_REQUEST_BYTES, &bytes))
        http_reply_error(refusal, HTTP_TOO_LARGE, "a request may hold at most %d MB",
                         MAX_REQUEST_BYTES >> 20);
    else
        return true;
    return false;
}

static enum MHD_Result send_reply(struct MHD_Connection *connection, HttpReply *reply) {
    if (reply->body.failed)
        http_reply_json(reply, HTTP_SERVER_ERROR, NULL);
    struct MHD_Response *response = MHD_create_response_from_buffer(
        reply->body.length, reply->body.data, MHD_RESPMEM_MUST_COPY);
    buffer_destroy(&reply->body);
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "Content-Type", reply->type);
    if (reply->status == HTTP_METHOD_NOT_ALLOWED)
        MHD_add_response_header(response, "Allow", reply->allowed);
    for (size_t i = 0; i < sizeof HEADERS / sizeof *HEADERS; i++)
        MHD_add_response_header(response, HEADERS[i][0], HEADERS[i][1]);
    enum MHD_Result result = MHD_queue_response(connection, reply->status, response);
    MHD_destroy_response(response);
    return result;
}

// Bytes that are not UTF-8 are kept, for whoever reads the value to refuse or to clean.
static enum MHD_Result add_to_query(void *query, enum MHD_ValueKind kind, const char *name,
                                    const char *value) {
    (void)kind;
    if (value)
        json_object_set_new(query, name, json_string_nocheck(value));
    return MHD_YES;
}

// Called with the headers, with each piece of the body, and once more at its end.
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *piece, size_t *piece_size, void **state) {
    (void)version;
    const HttpServer *server = context;
    HttpReply reply = {.status = HTTP_OK, .type = "text/plain"};
    Buffer *body = *state;
    if (!body) {
        if (!admit(connection, &reply))
            return send_reply(connection, &reply);
        *state = calloc(1, sizeof(Buffer));
        return *state ? MHD_YES : MHD_NO;
    }
    if (*piece_size) {
        // A chunked body states no length, and no reply can be sent midway: hang up.
        if (body->length + *piece_size > MAX_REQUEST_BYTES)
            return MHD_NO;
        buffer_add(body, piece, *piece_size);
        *piece_size = 0;
        return body->failed ? MHD_NO : MHD_YES;
    }
    json_t *query = json_object();
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add_to_query, query);
    HttpRequest request = {strcmp(method, "HEAD") == 0 ? "GET" : method, path, body, query};
    app_handle(server->app, &request, &reply);
    json_decref(query);
    return send_reply(connection, &reply);
}

static void on_request_end(void *context, struct MHD_Connection *connection, void **state,
                           enum MHD_RequestTerminationCode reason) {
    (void)context, (void)connection, (void)reason;
    if (*state)
        buffer_destroy(*state);
    free(*state);
    *state = NULL;
}

bool http_start(HttpServer *server, int port, Error *error) {
    LoopbackAddress address = loopback_address(port);
    // clang-format off
    server->daemon = MHD_start_daemon(MHD_USE_AUTO, (uint16_t)port, NULL, NULL, on_request, server,
        MHD_OPTION_SOCK_ADDR, &address,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, NULL,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_CONNECTION_SECONDS,
        MHD_OPTION_END);
    // clang-format on
    if (!server->daemon)
        return error_set(error, "cannot listen on 127.0.0.1:%d: %s (--port 0 picks a free port)",
                         port, tr(loopback_failure()));
    server->port = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return true;
}

void http_stop(HttpServer *server) {
    MHD_stop_daemon(server->daemon);
}

void http_poll(HttpServer *server, int wait_ms) {
    MHD_run_wait(server->daemon, wait_ms);
}
