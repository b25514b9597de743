// JSON in tests. What is returned lasts until the test's process ends.
#pragma once

#include "support/run.h"

#include <jansson.h>

// The first object that a run printed. The run must have succeeded.
json_t *run_json(Run run);

// The first key of `expected` whose value `object` does not have, with what it has; or NULL.
const char *json_mismatch(const json_t *object, const char *expected);

// `expected` is some of the object's keys, with ' for ".
#define ASSERT_JSON(object, expected)                                                              \
    do {                                                                                           \
        const char *mismatch_ = json_mismatch(object, expected);                                   \
        cr_assert_null(mismatch_, "%s", mismatch_);                                                \
    } while (0)
