#include "base/text.h"

#include "base/ascii.h"

#include <string.h>

static bool between(uint32_t character, uint32_t first, uint32_t last) {
    return character >= first && character <= last;
}

uint32_t text_next_character(const char **text) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)*text;
    if (bytes[0] == 0)
        return 0;
    ++*text;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (!between(bytes[0], 0xC2, 0xF4))
        return REPLACEMENT_CHARACTER;
    int length = 2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t character = bytes[0] & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return REPLACEMENT_CHARACTER;
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    if (!between(character, smallest[length], 0x10FFFF) || between(character, 0xD800, 0xDFFF))
        return REPLACEMENT_CHARACTER;
    *text += length - 1;
    return character;
}

void text_add_character(Buffer *out, uint32_t character) {
    static const unsigned char lead[] = {0, 0xC0, 0xE0, 0xF0};
    int tail = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    buffer_add_char(out, (char)(lead[tail] | character >> 6 * tail));
    while (tail-- > 0)
        buffer_add_char(out, (char)(0x80 | (character >> 6 * tail & 0x3F)));
}

bool text_is_utf8(const char *text) {
    while (*text) {
        const char *start = text;
        if (text_next_character(&text) == REPLACEMENT_CHARACTER && text == start + 1)
            return false;
    }
    return true;
}

bool text_is_space(uint32_t character) {
    return character == ' ' || between(character, '\t', '\r') || character == 0xA0 ||
           between(character, 0x2000, 0x200A) || character == 0x202F || character == 0x3000;
}

bool text_is_invisible(uint32_t character) {
    return between(character, 0x200B, 0x200F) || character == 0x2060 || character == 0xFEFF;
}

uint32_t text_fold_character(uint32_t character) {
    if (between(character, U'！', U'～'))
        return character - U'！' + '!';
    if (text_is_space(character))
        return ' ';
    if (between(character, 0x2010, 0x2015) || character == 0x2212) // dashes and the minus sign
        return '-';
    static const uint32_t from[] = U"、。【】“”‘’×∶";
    static const char to[] = ",.[]\"\"''x:";
    for (int i = 0; character >= 0x80 && from[i]; i++)
        if (character == from[i])
            return (uint32_t)to[i];
    return character;
}

static bool is_arrow(uint32_t character) {
    return character == U'→' || character == U'⇒' || character == U'⟶' || character == U'➔';
}

size_t text_folded_length(uint32_t character) {
    if (is_arrow(character))
        return strlen("->");
    uint32_t folded = text_fold_character(character);
    size_t length = 1U + (folded >= 0x80) + (folded >= 0x800) + (folded >= 0x10000);
    return text_is_invisible(character) ? 0 : length;
}

void text_add_folded(Buffer *out, const char *text) {
    buffer_add(out, "", 0);
    while (*text) {
        size_t plain = 0;
        while (between((unsigned char)text[plain], ' ', '~'))
            plain++;
        buffer_add(out, text, plain);
        text += plain;
        uint32_t character = text_next_character(&text);
        if (is_arrow(character))
            buffer_add_text(out, "->");
        else if (character && !text_is_invisible(character))
            text_add_character(out, text_fold_character(character));
    }
}

char *text_trim(char *text) {
    size_t start = 0;
    size_t end = 0;
    for (const char *next = text; *next;) {
        size_t offset = (size_t)(next - text);
        uint32_t character = text_next_character(&next);
        if (text_is_space(character) || text_is_invisible(character))
            continue;
        if (end == 0)
            start = offset;
        end = (size_t)(next - text);
    }
    text[end] = '\0';
    return text + start;
}

bool text_equal_any_case(const char *a, const char *b) {
    return strlen(a) == strlen(b) && text_starts_any_case(a, b);
}

bool text_starts_any_case(const char *text, const char *start) {
    for (; *start && ascii_tolower(*text) == ascii_tolower(*start); start++)
        text++;
    return !*start;
}

static int name_letter(char character) {
    return character == '_' ? '-' : ascii_tolower(character);
}

int text_compare_names(const char *a, const char *b) {
    for (; *a && name_letter(*a) == name_letter(*b); a++)
        b++;
    return name_letter(*a) - name_letter(*b);
}

int text_find_name(const char *const *names, const char *text) {
    for (int index = 0; names[index]; index++)
        if (text_compare_names(names[index], text) == 0)
            return index;
    return -1;
}

void text_add_names(Buffer *out, const char *const *names) {
    for (int i = 0; names[i]; i++)
        buffer_printf(out, i == 0 ? "%s" : names[i + 1] ? tr(", %s") : tr(" or %s"), names[i]);
}

// Moves past one character and returns the bytes to show for it.
static const char *next_printable(const char **text, size_t *length) {
    const char *start = *text;
    uint32_t character = text_next_character(text);
    *length = 1;
    if (between(character, '\t', '\r'))
        return " ";
    if (character < ' ' || between(character, 0x7F, 0x9F) || between(character, 0x2028, 0x202E) ||
        between(character, 0x2066, 0x2069) || character == REPLACEMENT_CHARACTER)
        return "?";
    *length = (size_t)(*text - start);
    return start;
}

void text_add_printable(Buffer *out, const char *text) {
    while (*text) {
        size_t length;
        const char *bytes = next_printable(&text, &length);
        buffer_add(out, bytes, length);
    }
}

Excerpt text_excerpt(const char *text) {
    return text_excerpt_of(text, strnlen(text, sizeof(Excerpt)));
}

Excerpt text_excerpt_of(const char *text, size_t count) {
    const char *end = text + count;
    while (end > text && end[-1] == ' ' && count < sizeof(Excerpt))
        end--;
    Excerpt excerpt = {{0}};
    for (size_t used = 0, length; text < end && *text; used += length) {
        const char *bytes = next_printable(&text, &length);
        if (used + length + sizeof "..." > sizeof excerpt.text) {
            memcpy(excerpt.text + used, "...", sizeof "...");
            break;
        }
        memcpy(excerpt.text + used, bytes, length);
    }
    return excerpt;
}

// wcwidth() would do, but only in a UTF-8 locale, which a library cannot count on.
static int character_width(uint32_t c) {
    bool tibetan_mark =
        between(c, 0xF71, 0xF7E) || between(c, 0xF80, 0xF84) || between(c, 0xF8D, 0xFBC);
    if (tibetan_mark || between(c, 0x300, 0x36F) || text_is_invisible(c))
        return 0;
    bool wide = between(c, 0x2E80, 0xA4CF) || between(c, 0xAC00, 0xD7A3) ||
                between(c, 0xF900, 0xFAFF) || between(c, 0xFE30, 0xFE6F) ||
                between(c, 0xFF01, 0xFF60) || between(c, 0x1F300, 0x1FAFF) ||
                between(c, 0x20000, 0x3FFFD);
    return wide ? 2 : 1;
}

int text_width(const char *text) {
    int width = 0;
    while (*text)
        width += character_width(text_next_character(&text));
    return width;
}
