// Sessions for tests.
#pragma once

#include "session/session_file.h"

typedef struct {
    Engine *engine;
    Session *session;
} Sitting;

// Two people, without clocks.
SessionSettings two_people(void);

// `fen` may be NULL. The engine has no book.
Sitting sitting_start(const SessionSettings *settings, const char *fen, const char *moves);
void sitting_end(Sitting *sitting);

void sitting_play(const Sitting *sitting, const char *move);
// Updates the session until something happens.
SessionEvent sitting_await(const Sitting *sitting);
