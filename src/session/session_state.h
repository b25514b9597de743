// The inside of a Session, shared by the session*.c files and by nothing else. The functions
// here are in session.c, which calls none of the others.
#pragma once

#include "session/autosave.h"
#include "session/session.h"

typedef enum { JOB_NONE, JOB_MOVE, JOB_HINT, JOB_PONDER } SessionJob;

struct Session {
    Journal journal;
    Game game; // as the steps in effect leave it
    double clocks_read_ms;
    bool filling; // see session_fill_layout()

    Engine *engine;
    Equipment chosen; // by the command line, which overrules a saved game's
    BackgroundSearch *thinker;
    SessionJob job;
    Move expected_reply; // to the engine's last move; MOVE_NONE if unknown

    Autosave autosave;
};

// Takes over the journal's memory, even on failure.
bool session_adopt(Session *session, Journal *journal, Error *error);
// Charges the time that has passed to the side to move.
void session_read_clocks(Session *session);
bool session_add_move(Session *session, const Move *move, double extra_ms, Error *error);
void session_end_job(Session *session);
void session_save(Session *session);
// As another game than the one in the autosave, which is kept.
void session_save_anew(Session *session);
