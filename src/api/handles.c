// What every handle needs: errors, memory, JSON answers and the values of options.
#include "api/handles.h"

#include "base/json_list.h"
#include "base/parse.h"
#include "base/text.h"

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

// Gives the caller a copy of `cause`, under `input_code` unless a file or memory is at fault.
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

void *api_fail_null(jiuqi_error **error, const Error *cause) {
    api_fail(error, cause);
    return NULL;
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
    return memory ? memory : api_fail_null(error, &NO_MEMORY.cause);
}

const char *api_json_text(Buffer *text, json_t *value, jiuqi_error **error) {
    const size_t flags = JSON_REAL_PRECISION(6); // as the program prints them
    buffer_clear(text);
    bool ok = value && json_dump_callback(value, json_text_add, text, flags) == 0 && !text->failed;
    json_decref(value);
    return ok ? text->data : api_fail_null(error, &NO_MEMORY.cause);
}

bool api_refuse_value(const char *name, const char *wanted, const char *value, Error *error) {
    return error_set(error, "%s must be %s, not '%s'", name, wanted, text_excerpt(value).text);
}

bool api_read_number(const char *name, const char *value, int lowest, int highest, int *number,
                     Error *error) {
    return parse_int(value, lowest, highest, number) ||
           error_set(error, "%s must be a number from %d to %d, not '%s'", name, lowest, highest,
                     text_excerpt(value).text);
}

bool api_read_choice(const char *name, const char *value, const char *const *choices, int *index,
                     Error *error) {
    int found = text_find_name(choices, value);
    if (found >= 0) {
        *index = found;
        return true;
    }
    Buffer wanted = {0};
    text_add_names(&wanted, choices);
    api_refuse_value(name, buffer_text(&wanted), value, error);
    buffer_destroy(&wanted);
    return false;
}

bool api_replace_text(Buffer *text, const char *value, Error *error) {
    Buffer fresh = {0};
    buffer_add_text(&fresh, value);
    if (!buffer_check(&fresh, error))
        return false;
    buffer_destroy(text);
    *text = fresh;
    return true;
}

bool api_read_truth(const char *name, const char *value, bool *truth, Error *error) {
    static const char *const TRUTHS[] = {"false", "true", NULL};
    int index = text_find_name(TRUTHS, value);
    if (index < 0)
        return api_refuse_value(name, "true or false", value, error);
    *truth = index;
    return true;
}

bool api_read_seed(const char *name, const char *value, uint64_t *seed, Error *error) {
    return parse_uint64(value, seed) ||
           api_refuse_value(name, "a number from 0 to 2^64 - 1", value, error);
}
