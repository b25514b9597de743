// The values of options, which cross the interface as text.
#include "api/handles.h"
#include "base/parse.h"
#include "base/text.h"

bool api_refuse_value(const char *name, const char *wanted, const char *value, Error *error) {
    return error_set(error, "%s must be %s, not '%s'", name, wanted, text_excerpt(value).text);
}

bool api_read_number(const char *name, const char *value, int lowest, int highest, int *number,
                     Error *error) {
    return parse_int(value, lowest, highest, number) ||
           error_set(error, "%s must be a number from %d to %d, not '%s'", name, lowest, highest,
                     text_excerpt(value).text);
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
