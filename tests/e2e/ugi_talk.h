// Plays the part of a graphical front end that speaks UGI to the real program. Strings last until
// the test ends.
#pragma once

#include "rules/game.h"
#include "support/run.h"

// Long enough for a wrong answer to show itself. No test needs the engine to be quick.
enum { LISTEN_MS = 150 };

// An engine that has said `ugiok`.
Process *gui_start(void);
// Sends commands, one a line, and returns all that is printed before their `readyok`.
const char *gui_say(Process *engine, const char *commands);
// The same for commands that must print nothing.
void gui_tell(Process *engine, const char *commands);
// What follows `response`.
const char *gui_query(Process *engine, const char *question);
// Sends `go` with these limits, and returns all that is printed up to and with `bestmove`.
const char *gui_go(Process *engine, const char *limits);
// The same in `position`. Fails the test unless the move and every line of play are legal.
const char *gui_search(Process *engine, const Position *position, const char *limits);

// The word after the last `key` in the output, as in word_after(output, "bestmove").
const char *word_after(const char *output, const char *key);
long long number_after(const char *output, const char *key);
