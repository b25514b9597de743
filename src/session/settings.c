#include "session/settings.h"

#include <math.h>

// A side makes some 200 moves, and relaying them may use up a third of its time.
static const double USUAL_RELAY_MS = 2000, RELAY_SHARE_OF_CLOCK = 1.0 / 600;

SessionSettings session_default_settings(void) {
    return (SessionSettings){
        .players = {{.level = LEVEL_FULL}, {.engine = true, .level = LEVEL_FULL}}};
}

double session_usual_relay_ms(const SessionSettings *settings) {
    if (session_is_self_play(settings))
        return 0;
    return fmin(USUAL_RELAY_MS, floor(settings->base_ms * RELAY_SHARE_OF_CLOCK));
}
