// Assertions that Criterion lacks.
#pragma once

#include <criterion/criterion.h>
#include <string.h>

#define ASSERT_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const char *whole_ = (text), *part_ = (part);                                              \
        cr_assert(strstr(whole_, part_) != NULL, "no '%s' in: %.2000s", part_, whole_);            \
    } while (0)

#define ASSERT_LACKS(text, part)                                                                   \
    do {                                                                                           \
        const char *whole_ = (text), *part_ = (part);                                              \
        cr_assert(strstr(whole_, part_) == NULL, "'%s' in: %.2000s", part_, whole_);               \
    } while (0)

// cr_assert() reports to the runner even when it passes, which is too slow for an inner loop.
#define ASSERT_QUIETLY(condition, ...)                                                             \
    do {                                                                                           \
        if (!(condition))                                                                          \
            cr_assert_fail(__VA_ARGS__);                                                           \
    } while (0)

static inline int count_occurrences(const char *text, const char *part) {
    int count = 0;
    for (text = strstr(text, part); text; text = strstr(text + strlen(part), part))
        count++;
    return count;
}
