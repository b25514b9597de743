// The library never prints or exits: a function that can fail returns false (or NULL) and fills in
// an Error for its caller to show.
#pragma once

#include <stdarg.h>
#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct {
    char message[1024];
} Error;

// Both return false, so that `return error_set(...)` reports a failure in one line. `error` may be
// NULL when the caller does not want the cause.
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
bool error_vset(Error *error, const char *format, va_list arguments);

// Puts the place in front of the cause: error_prefix(error, "%s:%d: ", path, line).
bool error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);

// The static analyzer sees one file at a time, so it has to be told that these return false.
#if defined(__clang_analyzer__) && !defined(ERROR_DEFINITIONS)
static inline bool error_reported(bool result) {
    (void)result;
    return false;
}
#define error_set(...) error_reported(error_set(__VA_ARGS__))
#define error_prefix(...) error_reported(error_prefix(__VA_ARGS__))
#endif
