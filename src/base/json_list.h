// JSON arrays built item by item, with one check for memory at the end.
#pragma once

#include <jansson.h>

// Appends and takes over `item`. Once anything has failed, `*list` is NULL.
static inline void json_list_add(json_t **list, json_t *item) {
    if (json_array_append_new(*list, item) != 0) {
        json_decref(*list);
        *list = NULL;
    }
}
