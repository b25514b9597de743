// JSON arrays and texts built piece by piece, with one check for memory at the end.
#pragma once

#include "base/buffer.h"

#include <jansson.h>

// Appends and takes over `item`. Once anything has failed, `*list` is NULL.
static inline void json_list_add(json_t **list, json_t *item) {
    if (json_array_append_new(*list, item) != 0) {
        json_decref(*list);
        *list = NULL;
    }
}

// A json_dump_callback_t for a Buffer.
static inline int json_text_add(const char *piece, size_t length, void *buffer) {
    buffer_add(buffer, piece, length);
    return 0;
}
