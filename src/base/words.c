#include "base/words.h"

#include "base/ascii.h"
#include "os/system.h"

#include <stdlib.h>
#include <string.h>

static const char SPACES[] = " \t\r\n";

static bool is_escape(const char *text, int quote) {
    if (SYSTEM_IS_WINDOWS || text[0] != '\\' || !text[1] || quote == '\'')
        return false;
    return !quote || strchr("\"\\$`", text[1]);
}

// Copies one word and moves both cursors past it. False if a quote is left open.
static bool copy_word(const char **from, char **to) {
    const char *next = *from;
    int quote = 0;
    for (; *next && (quote || !strchr(SPACES, *next)); next++) {
        if (is_escape(next, quote))
            *(*to)++ = *++next;
        else if (*next == quote)
            quote = 0;
        else if (!quote && (*next == '\'' || *next == '"'))
            quote = (unsigned char)*next;
        else
            *(*to)++ = *next;
    }
    *(*to)++ = '\0';
    *from = next;
    return !quote;
}

bool words_split(Words *words, const char *line, Error *error) {
    size_t length = strlen(line);
    *words = (Words){.items = (const char **)calloc(length / 2 + 2, sizeof(char *)),
                     .storage = malloc(length + 1)};
    if (!words->items || !words->storage) {
        words_destroy(words);
        return error_out_of_memory(error);
    }
    char *end = words->storage;
    for (line += strspn(line, SPACES); *line; line += strspn(line, SPACES)) {
        words->items[words->count++] = end;
        if (!copy_word(&line, &end)) {
            words_destroy(words);
            return error_set(error, "a quote in the command is not closed");
        }
    }
    return true;
}

static bool is_plain(const char *word) {
    const char *signs = SYSTEM_IS_WINDOWS ? "+-./:_\\" : "%+,-./:=@_";
    for (const unsigned char *next = (const unsigned char *)word; *next; next++)
        if (!ascii_isalnum(*next) && *next < 0x80 && !strchr(signs, *next))
            return false;
    return *word != '\0';
}

// On Windows, backslashes must be doubled before a quote, the closing one included.
static bool leads_to_quote(const char *text) {
    size_t backslashes = strspn(text, "\\");
    return backslashes > 0 && (text[backslashes] == '"' || !text[backslashes]);
}

void words_add_quoted(Buffer *out, const char *word) {
    if (is_plain(word)) {
        buffer_add_text(out, word);
        return;
    }
    char quote = SYSTEM_IS_WINDOWS ? '"' : '\'';
    buffer_add_char(out, quote);
    for (const char *next = word; *next; next++) {
        if (SYSTEM_IS_WINDOWS && leads_to_quote(next))
            buffer_add_char(out, '\\');
        if (*next == quote)
            buffer_add_text(out, SYSTEM_IS_WINDOWS ? "\\\"" : "'\\''");
        else
            buffer_add_char(out, *next);
    }
    buffer_add_char(out, quote);
}

void words_destroy(Words *words) {
    free((void *)words->items);
    free(words->storage);
    *words = (Words){0};
}
