#include "base/yaml_tidy.h"

#include "base/ascii.h"
#include "base/numbers.h"
#include "base/text.h"

#include <string.h>

// A tab is as wide as "- ", so that the keys of a list item line up.
enum { TAB_COLUMNS = 2, MAX_TIDY_INDENT = 1024 };

// Moves past spaces of any kind, and returns their width.
static int skip_spaces(const char **text) {
    for (int width = 0;;) {
        const char *next = *text;
        uint32_t character = text_next_character(&next);
        if (!text_is_space(character))
            return width;
        width += character == '\t' ? TAB_COLUMNS - width % TAB_COLUMNS : 1 + (character == U'　');
        *text = next;
    }
}

// If the text starts with a word and a colon, returns what follows them; else NULL.
static const char *scan_key(const char *text, size_t *length) {
    *length = 0;
    if (!ascii_isalpha(*text))
        return NULL;
    while (ascii_isalnum(text[*length]) || text[*length] == '_' || text[*length] == '-')
        ++*length;
    text += *length;
    skip_spaces(&text);
    uint32_t colon = text_next_character(&text);
    return colon == ':' || colon == U'：' ? text : NULL;
}

// A plain value cannot hold ": ", so a deeper `key: value` after one can only be a stray indent.
static bool is_stray_key(const YamlTidier *tidier, const char *text) {
    size_t length;
    const char *value = scan_key(text, &length);
    return tidier->value == VALUE_PLAIN && value && value[-1] == ':' && (!*value || *value == ' ');
}

// Adds the dashes of list items, and returns the column after them.
static int add_dashes(const char **text, int column, YamlTidier *tidier, Buffer *out) {
    for (const char *item = *text; column < MAX_TIDY_INDENT;) {
        uint32_t dash = text_next_character(&item);
        if (dash != '-' && dash != U'－')
            break;
        bool tab = *item == '\t';
        int gap = skip_spaces(&item);
        if (gap == 0 && *item)
            break;
        gap = tab ? 1 : gap;
        buffer_printf(out, "-%*s", gap, "");
        tidier->value_column = column;
        column += 1 + gap;
        *text = item;
    }
    return column;
}

// Writes a line that starts a key or a list item, in its proper spelling.
static void add_entry(YamlTidier *tidier, const char *text, int indent, Buffer *out) {
    buffer_printf(out, "%*s", indent, "");
    int column = add_dashes(&text, indent, tidier, out);
    size_t length;
    const char *value = scan_key(text, &length);
    if (value) {
        buffer_add(out, text, length);
        buffer_add_text(out, ": ");
        tidier->value_column = column;
        text = value;
        skip_spaces(&text);
    } else if (column == indent) {
        tidier->value_column = indent - 1; // a value on a line of its own, or a key in quotes
    }
    buffer_add_text(out, text);
    if (!*text || *text == '#')
        tidier->value = VALUE_NONE;
    else
        tidier->value = value && !strchr("\"'|>[{!&", *text) ? VALUE_PLAIN : VALUE_OTHER;
}

void yaml_tidy_line(YamlTidier *tidier, const char *line, Buffer *out) {
    const char *text = line = strncmp(line, "```", 3) == 0 ? "" : line;
    int indent = skip_spaces(&text);
    bool continues = tidier->value != VALUE_NONE && indent > tidier->value_column;
    bool stray = continues && is_stray_key(tidier, text);
    if (indent > MAX_TIDY_INDENT || (continues && !stray && *line == ' ')) {
        buffer_add_text(out, line);
    } else if (stray) {
        add_entry(tidier, text, tidier->value_column, out);
    } else if (continues || !*text || *text == '#') {
        buffer_printf(out, "%*s%s", *text ? indent : 0, "", text);
    } else {
        tidier->margin = tidier->started ? tidier->margin : indent;
        tidier->started = true;
        add_entry(tidier, text, int_max(indent, tidier->margin), out);
    }
    buffer_add_char(out, '\n');
}
