#include "jiuqi/play/console.h"

#include "base/encoding.h"
#include "base/text.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/play/line_editor.h"
#include "os/clock.h"
#include "os/keyboard.h"
#include "os/terminal.h"

#include <stdlib.h>
#include <string.h>

enum { TICK_MS = 4 };

struct Console {
    ConsoleHooks hooks;
    bool interactive;
    Buffer line;
    Decoder decoder;
    bool skipping; // the rest of a line that was too long
    double ticked_ms;

    LineEditor *editor; // NULL for plain reading
    Buffer prompt, next_prompt;
    bool editing; // the prompt is on the screen
    bool wiped;
    bool ended;
};

void console_make_room(Console *console) {
    if (console->editing && !console->wiped)
        fputs(console->editor ? "\r\033[K" : "\n", stdout);
    console->wiped = console->editing;
}

// Drawing a line that has wrapped again would leave its first part behind.
static bool fits_one_row(const Console *console) {
    int width = line_editor_width(console->editor);
    return width + text_width(buffer_text(&console->prompt)) + 1 < terminal_columns(stdout);
}

// Draws the prompt if it is new, was wiped, or has changed, as it does when a clock runs.
static void renew_prompt(Console *console) {
    buffer_clear(&console->next_prompt);
    console->hooks.prompt(&console->next_prompt, console->hooks.context);
    if (console->editing && console->editor && fits_one_row(console) &&
        strcmp(buffer_text(&console->prompt), buffer_text(&console->next_prompt)) != 0)
        console_make_room(console);
    if (console->editing && !console->wiped)
        return;
    buffer_clear(&console->prompt);
    buffer_add_text(&console->prompt, buffer_text(&console->next_prompt));
    if (!console->editor)
        fputs(buffer_text(&console->prompt), stdout);
    else if (console->editing)
        line_editor_redraw(console->editor);
    fflush(stdout);
    console->wiped = false;
}

// Waits for a byte of input, and ticks meanwhile.
static int next_byte(Console *console) {
    int byte = KEYBOARD_IDLE;
    while (byte == KEYBOARD_IDLE && !console->ended) {
        byte = keyboard_read(TICK_MS);
        if (byte != KEYBOARD_IDLE && clock_now_ms() < console->ticked_ms + TICK_MS)
            break;
        console->ticked_ms = clock_now_ms();
        console->ended = !console->hooks.tick(console->hooks.context);
        if (console->interactive && !console->ended)
            renew_prompt(console);
    }
    return console->ended ? KEYBOARD_END : byte;
}

static int give_byte(void *context) {
    Console *console = context;
    int byte = next_byte(console);
    console->ended |= byte == KEYBOARD_END;
    return byte;
}

static const char *give_prompt(void *context) {
    const Console *console = context;
    return buffer_text(&console->prompt);
}

Console *console_create(const ConsoleHooks *hooks, const char *encoding, Error *error) {
    Console *console = calloc(1, sizeof *console);
    if (!console) {
        error_out_of_memory(error);
        return NULL;
    }
    console->hooks = *hooks;
    console->interactive = terminal_is(stdin);
    if (encoding && !console->interactive && !decoder_open(&console->decoder, encoding, error)) {
        free(console);
        return NULL;
    }
    if (console->interactive && terminal_can_redraw(stdout))
        console->editor = line_editor_create(&(LineEditorHooks){give_byte, give_prompt, console});
    return console;
}

void console_destroy(Console *console) {
    if (!console)
        return;
    line_editor_destroy(console->editor);
    buffer_destroy(&console->line);
    buffer_destroy(&console->prompt);
    buffer_destroy(&console->next_prompt);
    decoder_destroy(&console->decoder);
    free(console);
}

bool console_is_interactive(const Console *console) {
    return console->interactive;
}

static bool read_edited(Console *console) {
    const char *text = line_editor_read(console->editor);
    if (!text || console->ended)
        return false;
    buffer_add_text(&console->line, text);
    return true;
}

// A line that is not valid in the encoding stays as it is, and is then not understood.
static void decode(Console *console) {
    Buffer *line = &console->line, decoded = {0};
    size_t count = line->length;
    if (encoding_of_mark(line->data, count)) // it prevails, and a script can only be UTF-8 then
        decoder_destroy(&console->decoder);
    if (decoder_add(&console->decoder, line->data, &count, &decoded) && count == line->length) {
        buffer_clear(line);
        buffer_add_text(line, buffer_text(&decoded));
    }
    buffer_destroy(&decoded);
    if (!text_is_utf8(buffer_text(line)))
        cli_warn("a line is not in the expected encoding; for a script in GBK, add "
                 "--from-encoding gbk");
}

static bool read_plain(Console *console) {
    Buffer *line = &console->line;
    int byte = 0;
    while (line->length <= MAX_CONSOLE_LINE_BYTES && (byte = next_byte(console)) != KEYBOARD_END) {
        bool line_end = byte == '\n' || byte == '\r';
        if (line_end && !console->skipping)
            break;
        if (!console->skipping)
            buffer_add_char(line, (char)(byte ? byte : '?'));
        console->skipping &= !line_end;
    }
    console->skipping = line->length > MAX_CONSOLE_LINE_BYTES;
    if (!console->skipping)
        decode(console);
    return !console->ended && (byte != KEYBOARD_END || line->length);
}

char *console_read(Console *console) {
    buffer_clear(&console->line);
    buffer_add(&console->line, "", 0);
    if (console->interactive)
        renew_prompt(console);
    console->editing = console->interactive;
    bool got_line = console->editor ? read_edited(console) : read_plain(console);
    if (!got_line)
        console_make_room(console);
    console->editing = console->wiped = false;
    return got_line && !console->line.failed ? console->line.data : NULL;
}
