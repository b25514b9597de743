#define ERROR_DEFINITIONS
#include "base/error.h"

#include <stdio.h>

bool error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_vset(error, format, arguments);
    va_end(arguments);
    return false;
}

bool error_vset(Error *error, const char *format, va_list arguments) {
    if (!error)
        return false;
    Error fresh; // the arguments may point into the old message
    vsnprintf(fresh.message, sizeof fresh.message, tr(format), arguments);
    fresh.kind = ERROR_KIND_INPUT;
    *error = fresh;
    return false;
}

bool error_set_kind(Error *error, ErrorKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_vset(error, format, arguments);
    va_end(arguments);
    if (error)
        error->kind = kind;
    return false;
}

bool error_prefix(Error *error, const char *format, ...) {
    if (!error)
        return false;
    char place[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, tr(format), arguments);
    va_end(arguments);
    return error_set_kind(error, error->kind, "%s%s", place, error->message);
}
