// The inside of a Session, shared by the session*.c files and by nothing else. The functions
// here are in session.c, which calls none of the others.
#pragma once

#include "session/autosave.h"
#include "session/session.h"

typedef enum { FOR_NOTHING, FOR_MOVE, FOR_HINT, FOR_PONDER } SearchPurpose;

struct Session {
    SavedSession saved;
    Game game; // as the steps in effect leave it
    double clocks_read_ms;
    bool filling; // see session_fill_layout()

    Engine *engine;
    EngineConfig overrides; // by the command line, which overrules a saved game's
    BackgroundSearch *search;
    SearchPurpose purpose; // of the search under way
    Move expected_reply;   // the ponder move; MOVE_NONE if unknown

    Autosave autosave;
};

// Makes `saved` the session's game. Takes over its memory, even on failure.
bool session_adopt(Session *session, SavedSession *saved, Error *error);
// Charges the time that has passed to the side to move.
void session_read_clocks(Session *session);
// Fails unless a person may move.
bool session_check_turn(const Session *session, Error *error);
// Plays and saves a move. The mover gains the increment, and is charged `extra_ms`.
bool session_add_move(Session *session, const Move *move, double extra_ms, Error *error);
void session_stop_search(Session *session);
void session_save(Session *session);
// Saves this as a new game, so that the one in the autosave is kept.
void session_save_anew(Session *session);
