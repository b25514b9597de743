// Lines of the dialogue, and its prompt.
#include "base/text.h"
#include "base/words.h"
#include "jiuqi/play/clock_text.h"
#include "jiuqi/play/table.h"

static void say_line(PlayTable *table, Style style, const char *format, va_list arguments) {
    Buffer text = {0}, safe = {0};
    buffer_vprintf(&text, format, arguments);
    text_add_printable(&safe, buffer_text(&text));
    console_make_room(table->console);
    if (style == STYLE_PLAIN)
        puts(buffer_text(&safe));
    else
        printf("%s%s%s\n", cli_style(stdout, style), buffer_text(&safe),
               cli_style(stdout, STYLE_PLAIN));
    buffer_destroy(&text);
    buffer_destroy(&safe);
}

void say(PlayTable *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_line(table, STYLE_PLAIN, format, arguments);
    va_end(arguments);
}

void say_styled(PlayTable *table, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_line(table, style, format, arguments);
    va_end(arguments);
}

bool complain(PlayTable *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_line(table, STYLE_RED, format, arguments);
    va_end(arguments);
    return false;
}

void add_move_text(Buffer *out, const PlayTable *table, const Position *before, const Move *move) {
    notation_add_move(out, table_notation(table), before, move);
}

void say_resume_command(PlayTable *table, Style style, const char *lead, const char *path) {
    Buffer word = {0};
    words_add_quoted(&word, path);
    say_styled(table, style, "%sjiuqi play --resume --autosave %s", lead, buffer_text(&word));
    buffer_destroy(&word);
}

void say_news(PlayTable *table) {
    for (Colour side = WHITE; side <= BLACK; side++) {
        bool out_of_time = session_clock_ms(table->session, side) < 0;
        if (out_of_time && !table->told_out_of_time[side])
            say_styled(table, STYLE_YELLOW,
                       SAY("%s is out of time by this clock. Play goes on until a result is given.",
                           "按本机计时，%s已超时。对局继续，以裁判的判定为准。"),
                       wording_side(table->language, side));
        table->told_out_of_time[side] = out_of_time;
    }
    AutosaveStatus autosave = session_autosave_status(table->session);
    if (autosave.failure && !table->told_unsaved) {
        console_make_room(table->console);
        fflush(stdout);
        cli_warn(SAY("the game is not being saved: %s", "自动保存失败：%s"), autosave.failure);
    }
    if (autosave.kept_as && !table->told_kept)
        say_resume_command(
            table, STYLE_YELLOW,
            SAY("The earlier game is kept. To go on with it: ", "之前的对局已另存，要继续可用："),
            autosave.kept_as);
    table->told_unsaved = autosave.failure != NULL;
    table->told_kept = autosave.kept_as != NULL;
}

static const char *activity(const PlayTable *table, SessionStatus status) {
    if (table->asking && table->entry.status == ENTRY_OWES)
        return SAY(" removes", "吃子");
    if (table->asking)
        return SAY(" chooses", "选择");
    if (status.thinking)
        return SAY(" is thinking", "思考中");
    return status.paused ? SAY(", paused", "（已暂停）") : "";
}

void add_prompt(Buffer *out, const PlayTable *table) {
    SessionStatus status = session_status(table->session);
    Colour side = table_position(table)->side;
    if (table->offering_resume) {
        buffer_add_text(out, SAY("Go on with it? [Y/n] ", "继续这一局吗？[Y/n] "));
    } else if (status.outcome.result != RESULT_NONE) {
        buffer_add_text(out, SAY("Game over> ", "对局结束> "));
    } else {
        if (session_settings(table->session)->base_ms > 0)
            buffer_printf(out, "[%s] ", clock_text(session_clock_ms(table->session, side)).text);
        buffer_printf(out, "%s%s> ", wording_side(table->language, side), activity(table, status));
    }
}
