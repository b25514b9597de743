#include "notation/text_scan.h"

#include "base/ascii.h"

enum { MAX_NUMBER_DIGITS = 9 };

bool scan_one_of(const char **cursor, const char *words) {
    const unsigned char *text = (const unsigned char *)skip_any(*cursor, " ");
    // Readers try many lists on every move, and this turns most of them away.
    if (!strchr(words, ascii_tolower(*text)))
        return false;
    for (const char *word = words; *word; word += *word == '|') {
        size_t length = 0;
        for (; *word && *word != '|' && *word == (char)ascii_tolower(text[length]); word++)
            length++;
        if ((!*word || *word == '|') &&
            !(ascii_isalpha(text[length - 1]) && ascii_isalpha(text[length]))) {
            *cursor = (const char *)text + length;
            return true;
        }
        while (*word && *word != '|')
            word++;
    }
    return false;
}

bool scan_word(const char **cursor, const char *word) {
    const char *next = *cursor;
    while (*next == ' ')
        next++;
    for (; *word; word++, next++)
        if (ascii_tolower(*next) != ascii_tolower(*word))
            return false;
    *cursor = next;
    return true;
}

int scan_number(const char **cursor) {
    const char *next = skip_any(*cursor, " ");
    int number = 0;
    int digits = 0;
    for (; ascii_isdigit(*next); next++) {
        if (++digits > MAX_NUMBER_DIGITS)
            return -1;
        number = number * 10 + (*next - '0');
    }
    if (digits == 0)
        return -1;
    *cursor = next;
    return number;
}

// 0 if there is none.
static int scan_chinese_digit(const char **cursor) {
    static const char *const DIGITS[] = {"一", "二", "三", "四", "五", "六", "七", "八", "九"};
    for (int digit = 1; digit <= 9; digit++)
        if (scan_word(cursor, DIGITS[digit - 1]))
            return digit;
    return 0;
}

int scan_chinese_number(const char **cursor) {
    int number = 0;
    int digit = scan_chinese_digit(cursor);
    if (digit && scan_word(cursor, "百")) {
        number = 100 * digit;
        scan_one_of(cursor, "零|〇");
        digit = scan_chinese_digit(cursor);
    }
    if (scan_word(cursor, "十")) {
        number += 10 * (digit ? digit : 1);
        digit = scan_chinese_digit(cursor);
    }
    return number + digit > 0 ? number + digit : -1;
}
