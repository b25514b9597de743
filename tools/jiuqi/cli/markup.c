#include "jiuqi/cli/markup.h"

#include "base/text.h"

void markup_add_escaped(Buffer *out, const char *text) {
    Buffer safe = {0};
    text_add_printable(&safe, text);
    for (const char *rest = buffer_text(&safe); *rest;) {
        uint32_t character = text_next_character(&rest);
        if (character == '<' || character == '>' || character == '&')
            buffer_printf(out, "&#%u;", character);
        else if (character != 0xFFFE && character != 0xFFFF) // which XML forbids
            text_add_character(out, character);
    }
    buffer_destroy(&safe);
}

void markup_begin_svg(Buffer *out, int width, int height, const char *background) {
    buffer_printf(out,
                  "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d "
                  "%d' font-family='sans-serif' text-anchor='middle'>\n"
                  "<rect width='100%%' height='100%%' fill='%s'/>\n",
                  width, height, width, height, background);
}
