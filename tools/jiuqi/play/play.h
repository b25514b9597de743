// The state of `jiuqi play`, and what its files offer one another. command.c has the main loop.
#pragma once

#include "app/wording.h"
#include "base/fingerprint.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/setup.h"
#include "jiuqi/play/console.h"
#include "session/session_file.h"

typedef struct {
    Session *session;
    Console *console;
    bool no_board;
    bool offering_resume; // the question before the game
    bool quit;

    bool asking; // `entry` is a move that waits for a choice or for removals
    MoveEntry entry;

    const Setup *setup;          // the options that name files to read
    Buffer saved_as;             // the last record written, which `save` may write again
    Fingerprint saved;           // of what was written there
    const char *save_on_leaving; // the path of --save, or NULL
    Buffer kept_games;           // the text for that file

    // What the operator has been told already.
    bool told_out_of_time[2];
    bool told_unsaved;
    bool told_kept;
} Play;

static inline const Position *play_position(const Play *play) {
    return &session_game(play->session)->position;
}

static inline Notation play_notation(const Play *play) {
    return session_settings(play->session)->notation;
}

static inline bool play_is_self_play(const Play *play) {
    return session_is_self_play(session_settings(play->session));
}

// say.c: one line each, made safe for a terminal.
void say(Play *play, const char *format, ...) PRINTF_LIKE(2);
void say_styled(Play *play, Style style, const char *format, ...) PRINTF_LIKE(3);
void complain(Play *play, const char *format, ...) PRINTF_LIKE(2);
// Once each: a clock that has run out, a failed autosave, an earlier game put aside.
void say_notices(Play *play);
// After `lead`, the command that goes on with this autosave, ready to paste into a shell.
void say_resume_command(Play *play, Style style, const char *lead, const char *path);
void add_prompt(Buffer *out, const Play *play);

// panel.c
void show_board(Play *play);

// announce.c
// The board, the last move and the result, if any.
void show_game(Play *play);
void announce_entered_move(Play *play);
void announce_event(Play *play, const SessionEvent *event);

// dialogue.c
void take_move(Play *play, const char *line);

// commands/dispatch.c
// Does what a line says, be it a command or a move.
void take_line(Play *play, char *line);

// commands/settings.c
// Takes white, w, 白 or 白方, and the same for Black. Anything else is NO_COLOUR.
Colour side_named(const char *word);
// For --engine and the command of that name: "white", "black", "both", "none" and NULL.
extern const char *const ENGINE_SIDE_NAMES[];
void set_engine_side(SessionSettings *settings, int side_index);

// commands/save.c
// Whether a record may be written there.
bool check_record_path(const Play *play, const char *path, Error *error);
// For --save: the first keeps the game, if it has begun, and the second writes all that were kept.
bool keep_game(Play *play, Error *error);
bool save_kept_games(Play *play, Error *error);
