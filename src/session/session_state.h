// The inside of a Session, shared by the session_*.c files and by nothing else.
#pragma once

#include "base/file_write.h"
#include "session/session.h"

typedef enum { STEP_SET_UP, STEP_MOVE, STEP_DECLARE } StepKind;

typedef struct {
    StepKind kind;
    Rules rules; // in force when it was made
    union {
        Position position;
        Move move;
        Result result;
    };
    double clock_ms[2]; // just after it
} Step;

// All that is saved.
typedef struct {
    SessionSettings settings;
    Rules rules;
    Step *steps; // the first sets up the start
    int step_count;
    int step_capacity;
    int current;        // the last step in effect; those after it can be redone
    double clock_ms[2]; // as of `clocks_read_ms`
    bool paused;        // by request
    bool held;          // by an undo or a set-up that left the engine to move
} Journal;

typedef enum { JOB_NONE, JOB_MOVE, JOB_HINT, JOB_PONDER } SessionJob;

typedef struct {
    char *path; // NULL when off
    FileLock lock;
    bool claimed; // the file holds this game
    bool failed;
    Error failure;
    Buffer kept_as;
} Autosave;

struct Session {
    Journal journal;
    Game game; // as the steps in effect leave it
    double clocks_read_ms;

    Engine *engine;
    Thinker *thinker;
    SessionJob job;
    Move expected_reply; // to the engine's last move; MOVE_NONE if unknown

    Autosave autosave;
};

// session.c
// Initialises `game` as the journal's steps up to `last` leave it, checking each move.
bool journal_replay(const Journal *journal, int last, Game *game, Error *error);
Outcome journal_outcome(const Journal *journal, const Game *game);
// Takes over the journal's memory, even on failure.
bool session_adopt(Session *session, Journal *journal, Error *error);
// Charges the time that has passed to the side to move.
void session_read_clocks(Session *session);
bool session_add_move(Session *session, const Move *move, double extra_ms, Error *error);

// session_think.c
void session_end_job(Session *session);
// A person has moved: turns pondering into thinking if it guessed right, and else ends the job.
void session_follow_move(Session *session, const Move *move);

// session_file.c
void session_save(Session *session);
void autosave_destroy(Autosave *autosave);

// session_yaml.c
bool journal_write(const Journal *journal, Buffer *out, Error *error);
// On failure there is nothing to free.
bool journal_read(Journal *journal, const char *path, Error *error);
