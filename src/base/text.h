// UTF-8 strings: taking them apart, tidying what users type, and showing it safely.
#pragma once

#include "base/buffer.h"

#include <stdint.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

// Returns the character at `*text` and moves past it. A byte that is not UTF-8 gives
// REPLACEMENT_CHARACTER; the NUL gives 0 and does not move.
uint32_t text_next_character(const char **text);
void text_add_character(Buffer *out, uint32_t character);
bool text_is_utf8(const char *text);

// Where the character that holds the byte at `offset` starts: the place to cut text short.
static inline size_t text_character_start(const char *text, size_t offset) {
    while (offset > 0 && (text[offset] & 0xC0) == 0x80)
        offset--;
    return offset;
}

// Whether a character is one of the kinds of space, and whether it takes no room at all.
bool text_is_space(uint32_t character);
bool text_is_invisible(uint32_t character);

// Adds `text` with full-width forms, Chinese punctuation and unusual dashes turned into ASCII, each
// arrow into "->", each kind of space into ' ', and invisible characters left out.
void text_add_folded(Buffer *out, const char *text);
// How many bytes that makes of one character.
size_t text_folded_length(uint32_t character);

// Folds one character; arrows and invisible characters stay as they are.
uint32_t text_fold_character(uint32_t character);

// Cuts spaces of every kind from both ends, in place, and returns the new start.
char *text_trim(char *text);

// Comparisons that ignore the case of ASCII letters.
bool text_equal_any_case(const char *a, const char *b);
bool text_starts_any_case(const char *text, const char *start);
// Orders like strcmp(), but in any case and taking '_' and '-' alike.
int text_compare_names(const char *a, const char *b);
// The index of the name in a NULL-terminated list that compares equal to `text`, or -1.
int text_find_name(const char *const *names, const char *text);
// Adds a NULL-terminated list as "a, b or c".
void text_add_names(Buffer *out, const char *const *names);

// Adds `text` so that it stays one harmless line on a terminal: line ends and tabs become spaces;
// other control characters, direction overrides and broken UTF-8 become '?'.
void text_add_printable(Buffer *out, const char *text);

// The start of a user's text, printable and short enough to quote in a message:
//     error_set(error, "unknown key '%s'", text_excerpt(key).text);
typedef struct {
    char text[64];
} Excerpt;
Excerpt text_excerpt(const char *text);
// The same for the first `count` bytes, without spaces at their end.
Excerpt text_excerpt_of(const char *text, size_t count);

// Columns on a terminal: two for a Chinese character, none for a combining mark.
int text_width(const char *text);
