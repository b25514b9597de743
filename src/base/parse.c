#include "base/parse.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// The C library would also take leading spaces, hexadecimal and "nan".
static bool made_of(const char *text, const char *characters) {
    return *text && !text[strspn(text, characters)];
}

bool parse_int(const char *text, int lowest, int highest, int *value) {
    int64_t wide;
    if (!parse_int64(text, lowest, highest, &wide))
        return false;
    *value = (int)wide;
    return true;
}

bool parse_int64(const char *text, int64_t lowest, int64_t highest, int64_t *value) {
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    if (!made_of(text, "+-0123456789") || *end || errno || number < lowest || number > highest)
        return false;
    *value = number;
    return true;
}

bool parse_double(const char *text, double lowest, double highest, double *value) {
    char *end;
    errno = 0;
    double number = strtod(text, &end);
    if (!made_of(text, "+-0123456789.eE") || *end || errno || number < lowest || number > highest)
        return false;
    *value = number;
    return true;
}

bool parse_uint64(const char *text, uint64_t *value) {
    errno = 0;
    unsigned long long number = strtoull(text, NULL, 10);
    if (!made_of(text, "0123456789") || errno)
        return false;
    *value = number;
    return true;
}
