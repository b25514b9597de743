#include "jiuqi/play/console.h"

#include "base/encoding.h"
#include "base/text.h"
#include "os/clock.h"
#include "os/keyboard.h"
#include "os/terminal.h"

#include <histedit.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { TICK_MS = 4, HISTORY_LINES = 500 };

struct Console {
    ConsoleHooks hooks;
    bool interactive;
    Buffer line;
    bool skipping; // the rest of a line that was too long
    double ticked_ms;

    EditLine *editor; // NULL for plain reading
    History *history;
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
    const LineInfoW *typed = el_wline(console->editor);
    int width = wcswidth(typed->buffer, (size_t)(typed->lastchar - typed->buffer));
    return width + text_width(buffer_text(&console->prompt)) + 1 < terminal_columns(stdout);
}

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
        el_set(console->editor, EL_REFRESH);
    fflush(stdout);
    console->wiped = false;
}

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

static Console *console_of(EditLine *editor) {
    void *console = NULL;
    el_get(editor, EL_CLIENTDATA, &console);
    return console;
}

static const char *give_prompt(EditLine *editor) {
    return buffer_text(&console_of(editor)->prompt);
}

static int give_character(EditLine *editor, wchar_t *character) {
    Console *console = console_of(editor);
    mbstate_t state = {0};
    for (int byte; (byte = next_byte(console)) != KEYBOARD_END;) {
        size_t taken = mbrtowc(character, &(char){(char)byte}, 1, &state);
        if (taken == (size_t)-1)
            *character = L'?';
        if (taken != (size_t)-2) // not the middle of a character
            return 1;
    }
    console->ended = true;
    return 0;
}

// Without an editor the console reads plainly.
static void start_editor(Console *console) {
    // All that we print is UTF-8, also where the user's own locale is not installed.
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        setlocale(LC_CTYPE, "");
    console->history = history_init();
    console->editor = console->history ? el_init("jiuqi", stdin, stdout, stderr) : NULL;
    if (!console->editor)
        return;
    history(console->history, &(HistEvent){0}, H_SETSIZE, HISTORY_LINES);
    el_set(console->editor, EL_CLIENTDATA, console);
    el_set(console->editor, EL_EDITOR, "emacs");
    el_set(console->editor, EL_SIGNAL, 1);
    el_set(console->editor, EL_HIST, history, console->history);
    el_set(console->editor, EL_PROMPT, give_prompt);
    el_set(console->editor, EL_GETCFN, give_character);
    el_set(console->editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(console->editor, EL_BIND, "\033[3~", "ed-delete-next-char", NULL);
}

Console *console_create(const ConsoleHooks *hooks, Error *error) {
    Console *console = calloc(1, sizeof *console);
    if (!console) {
        error_set(error, "out of memory");
        return NULL;
    }
    console->hooks = *hooks;
    console->interactive = terminal_is(stdin);
    if (console->interactive && terminal_can_redraw(stdout))
        start_editor(console);
    return console;
}

void console_destroy(Console *console) {
    if (!console)
        return;
    if (console->editor)
        el_end(console->editor);
    if (console->history)
        history_end(console->history);
    buffer_destroy(&console->line);
    buffer_destroy(&console->prompt);
    buffer_destroy(&console->next_prompt);
    free(console);
}

bool console_is_interactive(const Console *console) {
    return console->interactive;
}

static bool read_edited(Console *console) {
    int count = 0;
    const char *text = el_gets(console->editor, &count);
    if (!text || count <= 0 || console->ended)
        return false;
    buffer_add(&console->line, text, strcspn(text, "\r\n"));
    if (console->line.length)
        history(console->history, &(HistEvent){0}, H_ENTER, console->line.data);
    return true;
}

// A script may have been saved on a Chinese Windows.
static void decode_gbk(Buffer *line) {
    Decoder decoder = {0};
    Buffer decoded = {0};
    size_t count = line->length;
    if (decoder_add(&decoder, ENCODING_GB18030, line->data, &count, true, &decoded, NULL)) {
        buffer_clear(line);
        buffer_add_text(line, buffer_text(&decoded));
    }
    buffer_destroy(&decoded);
    decoder_destroy(&decoder);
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
    if (!console->skipping && !text_is_utf8(buffer_text(line)))
        decode_gbk(line);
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
