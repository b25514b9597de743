#include "base/buffer.h"

#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_BUFFER_BYTES = 64, FIRST_ARRAY_ITEMS = 4 };

// Makes room for `count` more bytes and the NUL.
static bool make_room(Buffer *buffer, size_t count) {
    if (buffer->failed)
        return false;
    if (count < buffer->capacity - buffer->length)
        return true;
    size_t capacity = FIRST_BUFFER_BYTES + buffer->capacity * 2 + count;
    char *data = count < SIZE_MAX / 4 ? realloc(buffer->data, capacity) : NULL;
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void buffer_destroy(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

void buffer_clear(Buffer *buffer) {
    buffer_truncate(buffer, 0);
    buffer->failed = false;
}

void buffer_truncate(Buffer *buffer, size_t length) {
    if (length < buffer->length) {
        buffer->length = length;
        buffer->data[length] = '\0';
    }
}

void buffer_drop_front(Buffer *buffer, size_t count) {
    if (count == 0)
        return;
    memmove(buffer->data, buffer->data + count, buffer->length - count);
    buffer_truncate(buffer, buffer->length - count);
}

void buffer_swap(Buffer *a, Buffer *b) {
    Buffer held = *a;
    *a = *b;
    *b = held;
}

void buffer_add(Buffer *buffer, const void *bytes, size_t count) {
    if (!make_room(buffer, count))
        return;
    if (count > 0)
        memcpy(buffer->data + buffer->length, bytes, count);
    buffer->length += count;
    buffer->data[buffer->length] = '\0';
}

void buffer_add_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char character) {
    buffer_add(buffer, &character, 1);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    int count = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    if (count < 0 || !make_room(buffer, (size_t)count)) {
        buffer->failed = true;
        return;
    }
    vsnprintf(buffer->data + buffer->length, (size_t)count + 1, format, arguments);
    buffer->length += (size_t)count;
}

bool buffer_check(const Buffer *buffer, Error *error) {
    return !buffer->failed || error_out_of_memory(error);
}

bool array_reserve(void *items_address, int *capacity, int count, size_t item_size, Error *error) {
    if (count <= *capacity)
        return true;
    int grown = *capacity > INT_MAX / 2 ? INT_MAX : *capacity * 2;
    if (grown < FIRST_ARRAY_ITEMS)
        grown = FIRST_ARRAY_ITEMS;
    if (grown < count)
        grown = count;
    void *items; // copied, since the caller's pointer has another type
    memcpy(&items, items_address, sizeof items);
    items = (size_t)grown < SIZE_MAX / item_size ? realloc(items, (size_t)grown * item_size) : NULL;
    if (!items)
        return error_out_of_memory(error);
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}
