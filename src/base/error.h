// The library never prints or exits: a function that can fail returns false (or NULL) and fills in
// an Error for its caller to show.
#pragma once

#include "base/language.h"

#include <stdarg.h>
#include <stdbool.h>

#ifdef __MINGW32__ // where plain `printf` means Microsoft's, which has no %zu
#define PRINTF_LIKE(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#else
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#endif

// For a caller that acts on the cause. Most failures are bad input.
typedef enum { ERROR_KIND_INPUT, ERROR_KIND_FILE, ERROR_KIND_MEMORY } ErrorKind;

typedef struct {
    char message[1024];
    ErrorKind kind;
} Error;

// All return false, so that `return error_set(...)` reports a failure in one line. `error` may be
// NULL when the caller does not want the cause. The format is translated.
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
bool error_vset(Error *error, const char *format, va_list arguments);
bool error_set_kind(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3);

// Keeps the kind, and puts the place before the cause: error_prefix(error, "%s:%d: ", path, line).
bool error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);

// The static analyzer sees one file at a time, so it has to be told that these return false.
#if defined(__clang_analyzer__) && !defined(ERROR_DEFINITIONS)
static inline bool error_reported(bool result) {
    (void)result;
    return false;
}
#define error_set(...) error_reported(error_set(__VA_ARGS__))
#define error_set_kind(...) error_reported(error_set_kind(__VA_ARGS__))
#define error_prefix(...) error_reported(error_prefix(__VA_ARGS__))
#endif

static inline bool error_out_of_memory(Error *error) {
    return error_set_kind(error, ERROR_KIND_MEMORY, "out of memory");
}

// Passes on a failure that was kept for later.
static inline bool error_copy(Error *error, const Error *cause) {
    return error_set_kind(error, cause->kind, "%s", cause->message);
}
