// A game in progress: players, clocks, undo and redo, an engine that thinks in the background, and
// a file that survives a crash. The terminal game and the page are front ends to this.
//
// Use a session from one thread at a time, and call session_update() every few milliseconds. No
// function waits for a search. One that fails changes nothing.
#pragma once

#include "engine/background_search.h"
#include "session/settings.h"

typedef struct Session Session;

// The engine must outlive the session, and nothing else may search with it or change its settings.
// The session holds a game by the default rules and settings until it is given another.
Session *session_create(Engine *engine, Error *error);
void session_destroy(Session *session);

// Starts afresh from a position and the moves already played in it.
bool session_new_game(Session *session, const SessionSettings *settings, const Game *opening,
                      Error *error);

// ---- Looking

// From the start, or from the last position that was set up. Valid until the session changes.
const Game *session_game(const Session *session);
const SessionSettings *session_settings(const Session *session);
// Whether the game began from that position and with those moves.
bool session_began_with(const Session *session, const Game *opening);

// As it stands at this moment. Running out ends no game, as that is for a referee to say, so the
// time may be negative.
double session_clock_ms(const Session *session, Colour colour);

typedef struct {
    Outcome outcome; // a result with ENDING_NONE was declared: a resignation or a ruling
    bool paused;     // the clocks stand still and the engine waits
    bool thinking;   // the engine is to move
    bool hinting;
    bool pondering;
    bool filling;      // see session_fill_layout()
    bool accepts_move; // a person is to move, or the game is paused
    int undo_steps;    // how many can be taken back
    int redo_steps;
} SessionStatus;

SessionStatus session_status(const Session *session);

// The search for the engine's move or for a hint, so far. Without lines if there is none.
Snapshot session_snapshot(Session *session);

// ---- Letting the engine work

typedef enum { EVENT_NONE, EVENT_ENGINE_MOVED, EVENT_HINT, EVENT_FAILED } SessionEventKind;

typedef struct {
    SessionEventKind kind;
    Move move;
    SearchLine line; // for the side that the move is for; of length 0 if nothing was searched
    bool from_book;
    Error error; // for EVENT_FAILED, which pauses the game
} SessionEvent;

// Starts the engine when it should think or ponder, and plays its move when it has one.
SessionEvent session_update(Session *session);

// Ends the search for a move or a hint at once. The next update brings what it found.
void session_move_now(Session *session);
// Asks for a move for the person to move, which a later update brings.
bool session_hint(Session *session, Error *error);
// Has the engine place all the remaining stones of both sides, quickly and on nobody's time. A
// pause or an undo ends that.
bool session_fill_layout(Session *session, Error *error);

// ---- Steps, each of which can be undone

// A person's move or, while paused, one for either side. It ends a pause.
bool session_play(Session *session, const Move *move, Error *error);
// Goes on from another position, under the rules in force. It must be one that fen_parse() takes.
// If the engine is then to move, the game pauses.
bool session_set_up(Session *session, const Position *position, Error *error);
// Ends the game by resignation, agreement or a referee's ruling.
bool session_declare(Session *session, Result result, Error *error);

// Both set the clocks to what they were at that point, and return how many steps they went. A count
// of 0 goes as far as a person's turn, which is usually a move and the engine's reply. Where the
// engine is left to move after an undo, or with steps still to redo, the game pauses.
int session_undo(Session *session, int count);
int session_redo(Session *session, int count);

// ---- Changes that undo leaves alone

void session_pause(Session *session, bool paused);
// Takes effect at once. A new `base_ms` moves both clocks by the difference, so time used stays
// used, and going back to the old one restores them.
void session_configure(Session *session, const SessionSettings *settings);
// Corrects one clock. In a game without clocks, it starts both with this time.
void session_set_clock(Session *session, Colour colour, double remaining_ms);
// For all moves from now on. The board's size cannot change.
bool session_set_rules(Session *session, const Rules *rules, Error *error);
