// Hears how far a long job on a book has got.
#pragma once

#include <stdint.h>

typedef struct {
    void (*hear)(const char *stage, int64_t done, int64_t total, void *context);
    void *context;
} BookListener;

// Call for every item, of which one in many is passed on. `listener` may be NULL.
static inline void book_listener_tell(const BookListener *listener, const char *stage, int64_t done,
                                      int64_t total) {
    if (listener && done % 1024 == 0)
        listener->hear(stage, done, total, listener->context);
}
