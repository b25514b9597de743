// Errors as handles.
#include "api/handles.h"

#include <stdlib.h>

struct jiuqi_error {
    int code;
    Error cause;
};

// For when not even an error can be allocated.
static const jiuqi_error NO_MEMORY = {JIUQI_ERROR_MEMORY, {"out of memory", ERROR_KIND_MEMORY}};

const char *jiuqi_version(void) {
    return JIUQI_VERSION;
}

int jiuqi_error_code(const jiuqi_error *error) {
    return error->code;
}

const char *jiuqi_error_message(const jiuqi_error *error) {
    return error->cause.message;
}

void jiuqi_error_free(jiuqi_error *error) {
    if (error != &NO_MEMORY)
        free(error);
}

static bool hand_over(jiuqi_error **error, int input_code, const Error *cause) {
    if (!error)
        return false;
    int code = cause->kind == ERROR_KIND_FILE     ? JIUQI_ERROR_FILE
               : cause->kind == ERROR_KIND_MEMORY ? JIUQI_ERROR_MEMORY
                                                  : input_code;
    jiuqi_error *made = malloc(sizeof *made);
    if (made)
        *made = (jiuqi_error){code, *cause};
    *error = made ? made : (jiuqi_error *)&NO_MEMORY;
    return false;
}

bool api_fail(jiuqi_error **error, const Error *cause) {
    return hand_over(error, JIUQI_ERROR_INPUT, cause);
}

bool api_fail_move(jiuqi_error **error, const Error *cause) {
    return hand_over(error, JIUQI_ERROR_ILLEGAL_MOVE, cause);
}

bool api_refuse(jiuqi_error **error, int code, const char *format, ...) {
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&cause, format, arguments);
    va_end(arguments);
    return hand_over(error, code, &cause);
}

void *api_allocate(size_t size, jiuqi_error **error) {
    void *memory = calloc(1, size);
    if (!memory)
        api_fail(error, &NO_MEMORY.cause);
    return memory;
}
