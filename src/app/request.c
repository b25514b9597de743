#include "app/request.h"

#include "app/board_json.h"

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
    Error error;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&error, format, arguments);
    va_end(arguments);
    http_reply_json(reply, status, json_pack("{so}", "error", printable_json(error.message)));
}
