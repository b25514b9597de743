// Words and numbers in text that has been through text_add_folded().
#pragma once

#include <stdbool.h>
#include <string.h>

static inline const char *skip_any(const char *cursor, const char *characters) {
    return cursor + strspn(cursor, characters);
}

// Unlike strchr(), false for the NUL.
static inline bool is_one_of(char character, const char *characters) {
    return character && strchr(characters, character);
}

// A bound on looking ahead keeps the time linear, however many items share a line.
enum { LOOKAHEAD_BYTES = 1024 };

static inline const char *find_nearby(const char *cursor, char character) {
    return memchr(cursor, character, strnlen(cursor, LOOKAHEAD_BYTES));
}

// These pass over spaces first, and move `*cursor` only if they find what they look for.
// `word` matches in any case.
bool scan_word(const char **cursor, const char *word);
// The first of `words`, in lower case and split by '|', that is next. An English one must be whole.
bool scan_one_of(const char **cursor, const char *words);
// -1 if there is none.
int scan_number(const char **cursor);
// One below a thousand, such as "一百零三"; or -1.
int scan_chinese_number(const char **cursor);
