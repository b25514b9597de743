// Small arithmetic that C leaves out.
#pragma once

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline int int_min(int a, int b) {
    return a < b ? a : b;
}

static inline int int_max(int a, int b) {
    return a > b ? a : b;
}

static inline int int_clamp(int value, int lowest, int highest) {
    return int_min(int_max(value, lowest), highest);
}
