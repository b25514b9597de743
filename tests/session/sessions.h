// Sessions for tests.
#pragma once

#include "session/session_file.h"

typedef struct {
    Engine *engine;
    Session *session;
} TestSession;

// Two people, without clocks.
SessionSettings two_people(void);

// `fen` may be NULL. The engine has no book.
TestSession test_session_start(const SessionSettings *settings, const char *fen, const char *moves);
void test_session_end(TestSession *test);

void test_session_play(const TestSession *test, const char *move);
// Updates the session until something happens.
SessionEvent test_session_await(const TestSession *test);
