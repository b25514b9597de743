// Memory that grows: text or bytes in a Buffer, and arrays of anything.
#pragma once

#include "base/error.h"

#include <stdarg.h>
#include <stddef.h>

// Starts as `Buffer buffer = {0};`. Once memory has run out, additions do nothing and `failed`
// stays set, so a run of them needs only one buffer_check() at its end.
typedef struct {
    char *data; // NULL until something is added; then always followed by a NUL
    size_t length;
    size_t capacity;
    bool failed;
} Buffer;

void buffer_destroy(Buffer *buffer);
// Empties the buffer and forgets a failure, but keeps the memory.
void buffer_clear(Buffer *buffer);
void buffer_truncate(Buffer *buffer, size_t length);
void buffer_drop_front(Buffer *buffer, size_t count);
void buffer_swap(Buffer *a, Buffer *b);

void buffer_add(Buffer *buffer, const void *bytes, size_t count);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char character);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments);

// The contents as a string; never NULL.
static inline const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

// False, with "out of memory", if an addition has failed.
bool buffer_check(const Buffer *buffer, Error *error);

// Makes room for `count` elements in a malloc'ed (or NULL) array whose capacity is an int:
//     if (!ARRAY_RESERVE(list->items, list->capacity, list->count + 1, error)) return false;
#define ARRAY_RESERVE(items, capacity, count, error)                                               \
    array_reserve(&(items), &(capacity), count, sizeof(__typeof__(*(items))), error)

bool array_reserve(void *items_address, int *capacity, int count, size_t item_size, Error *error);
