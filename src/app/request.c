#include "app/request.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *http_query(const HttpRequest *request, const char *name, const char *fallback) {
    const char *value = json_string_value(json_object_get(request->query, name));
    return value ? value : fallback;
}

void http_allow(HttpReply *reply, const char *method) {
    size_t used = strlen(reply->allowed);
    snprintf(reply->allowed + used, sizeof reply->allowed - used, "%s%s%s", used ? ", " : "",
             method, strcmp(method, "GET") == 0 ? ", HEAD" : "");
}

void http_reply_json(HttpReply *reply, HttpStatus status, json_t *value) {
    char *text = value ? json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(6)) : NULL;
    reply->status = text ? status : HTTP_SERVER_ERROR;
    reply->type = "application/json";
    buffer_clear(&reply->body);
    buffer_add_text(&reply->body, text ? text : "{\"error\":\"out of memory\"}");
    free(text);
    json_decref(value);
}

void http_reply_error(HttpReply *reply, HttpStatus status, const char *format, ...) {
    Buffer raw = {0}, message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&raw, tr(format), arguments);
    va_end(arguments);
    // A message may quote bytes that are not UTF-8, which JSON cannot carry.
    text_add_printable(&message, buffer_text(&raw));
    http_reply_json(reply, status, json_pack("{ss}", "error", buffer_text(&message)));
    buffer_destroy(&message);
    buffer_destroy(&raw);
}
