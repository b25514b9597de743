// <ctype.h> for ASCII alone. The C library's answers follow the locale, which belongs to whatever
// program has loaded the library. These take any char, signed or not.
#pragma once

#include <stdbool.h>

static inline bool ascii_isdigit(int character) {
    return character >= '0' && character <= '9';
}

static inline bool ascii_islower(int character) {
    return character >= 'a' && character <= 'z';
}

static inline bool ascii_isupper(int character) {
    return character >= 'A' && character <= 'Z';
}

static inline int ascii_tolower(int character) {
    return ascii_isupper(character) ? character - 'A' + 'a' : character;
}

static inline int ascii_toupper(int character) {
    return ascii_islower(character) ? character - 'a' + 'A' : character;
}

static inline bool ascii_isalpha(int character) {
    return ascii_islower(character) || ascii_isupper(character);
}

static inline bool ascii_isalnum(int character) {
    return ascii_isalpha(character) || ascii_isdigit(character);
}
