// Answers that may gain fields cross the interface as JSON text.
#include "api/handles.h"

int api_add_json_piece(const char *piece, size_t length, void *text) {
    buffer_add(text, piece, length);
    return 0;
}

const char *api_json_text(Buffer *text, json_t *value, jiuqi_error **error) {
    const size_t flags = JSON_REAL_PRECISION(6); // as the program prints them
    buffer_clear(text);
    bool ok =
        value && json_dump_callback(value, api_add_json_piece, text, flags) == 0 && !text->failed;
    json_decref(value);
    if (ok)
        return text->data;
    api_refuse(error, JIUQI_ERROR_MEMORY, "out of memory");
    return NULL;
}
