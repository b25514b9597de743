// Lines of the dialogue, and its prompt.
#include "base/text.h"
#include "base/words.h"
#include "jiuqi/play/clock_text.h"
#include "jiuqi/play/play.h"

static void say_line(Play *play, Style style, const char *format, va_list arguments) {
    Buffer text = {0}, safe = {0};
    buffer_vprintf(&text, tr(format), arguments);
    text_add_printable(&safe, buffer_text(&text));
    console_make_room(play->console);
    if (style == STYLE_PLAIN)
        puts(buffer_text(&safe));
    else
        printf("%s%s%s\n", cli_style(stdout, style), buffer_text(&safe),
               cli_style(stdout, STYLE_PLAIN));
    buffer_destroy(&text);
    buffer_destroy(&safe);
}

void say(Play *play, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_line(play, STYLE_PLAIN, format, arguments);
    va_end(arguments);
}

void say_styled(Play *play, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_line(play, style, format, arguments);
    va_end(arguments);
}

void complain(Play *play, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_line(play, STYLE_RED, format, arguments);
    va_end(arguments);
}

void say_resume_command(Play *play, Style style, const char *lead, const char *path) {
    Buffer word = {0};
    words_add_quoted(&word, path);
    if (play->save_on_leaving && strcmp(path, session_autosave_status(play->session).path) == 0) {
        buffer_add_text(&word, " --save ");
        words_add_quoted(&word, play->save_on_leaving);
    }
    buffer_add_text(&word, play->no_board ? " --no-board" : "");
    say_styled(play, style, "%sjiuqi play --resume --autosave %s", lead, buffer_text(&word));
    buffer_destroy(&word);
}

void say_notices(Play *play) {
    for (Colour side = WHITE; side <= BLACK; side++) {
        bool out_of_time = session_clock_ms(play->session, side) < 0;
        if (out_of_time && !play->told_out_of_time[side])
            say_styled(play, STYLE_YELLOW,
                       "%s is out of time by this clock. Play goes on until a result is given.",
                       wording_side(side));
        play->told_out_of_time[side] = out_of_time;
    }
    AutosaveStatus autosave = session_autosave_status(play->session);
    if (autosave.failure && !play->told_unsaved) {
        console_make_room(play->console);
        fflush(stdout);
        cli_warn("the game is not being saved: %s", autosave.failure);
    }
    if (autosave.kept_as && !play->told_kept)
        say_resume_command(play, STYLE_YELLOW, tr("The earlier game is kept. To go on with it: "),
                           autosave.kept_as);
    play->told_unsaved = autosave.failure != NULL;
    play->told_kept = autosave.kept_as != NULL;
}

static const char *activity(const Play *play, SessionStatus status) {
    if (play->asking && play->entry.status == ENTRY_OWES)
        return tr(" removes");
    if (play->asking)
        return tr(" chooses");
    if (status.thinking)
        return tr(" is thinking");
    return status.paused ? tr(", paused") : "";
}

void add_prompt(Buffer *out, const Play *play) {
    SessionStatus status = session_status(play->session);
    Colour side = play_position(play)->side;
    if (play->offering_resume) {
        buffer_add_text(out, tr("Go on with it? [Y/n] "));
    } else if (status.outcome.result != RESULT_NONE) {
        buffer_add_text(out, tr("Game over> "));
    } else {
        if (session_settings(play->session)->base_ms > 0)
            buffer_printf(out, "[%s] ", clock_text(session_clock_ms(play->session, side)).text);
        buffer_printf(out, "%s%s> ", wording_side(side), activity(play, status));
    }
}
