#include "base/parse.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DECIMAL_CHARACTERS = 400, MAX_EXPONENT = 9999 };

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

// strtod() expects the locale's decimal mark, so it is given none: 12.5e3 becomes 125e2.
bool parse_double(const char *text, double lowest, double highest, double *value) {
    if (!made_of(text, "+-0123456789.eE") || strlen(text) > MAX_DECIMAL_CHARACTERS)
        return false;
    int whole = (int)strcspn(text, ".eE"), exponent = 0;
    const char *fraction = text + whole + (text[whole] == '.');
    int places = (int)strspn(fraction, "0123456789");
    const char *rest = fraction + places;
    if (*rest &&
        (!strchr("eE", *rest) || !parse_int(rest + 1, -MAX_EXPONENT, MAX_EXPONENT, &exponent)))
        return false;
    char plain[MAX_DECIMAL_CHARACTERS + sizeof "e-2147483648"], *end;
    snprintf(plain, sizeof plain, "%.*s%.*se%d", whole, text, places, fraction, exponent - places);
    errno = 0;
    double number = strtod(plain, &end);
    if (*end || errno || number < lowest || number > highest)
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

bool parse_shard(const char *text, Shard *shard) {
    char first[16] = "";
    size_t length = strcspn(text, "/");
    if (length >= sizeof first || !text[length])
        return false;
    memcpy(first, text, length);
    int number, count;
    if (!parse_int(text + length + 1, 1, MAX_SHARDS, &count) ||
        !parse_int(first, 1, count, &number))
        return false;
    *shard = (Shard){number - 1, count};
    return true;
}
