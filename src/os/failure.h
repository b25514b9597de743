// For the rest of src/os: libuv's results in the C library's terms.
#pragma once

#include <stdbool.h>

// Whether a call to libuv succeeded. If not, sets errno.
bool failure_check(long long result);
