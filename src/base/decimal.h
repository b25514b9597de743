// Numbers as text, for loops in which printf() would take most of the time.
#pragma once

enum { MAX_DECIMAL_BYTES = 11 };

// Writes the number without a NUL, and returns its end.
static inline char *write_decimal(char *out, int number) {
    unsigned rest = number < 0 ? 0U - (unsigned)number : (unsigned)number;
    if (number < 0)
        *out++ = '-';
    char *end = out + 1;
    for (unsigned higher = rest / 10; higher; higher /= 10)
        end++;
    for (char *digit = end; digit > out; rest /= 10)
        *--digit = (char)('0' + rest % 10);
    return end;
}
