// The players, time control and search limits of a session.
#pragma once

#include "base/yaml_reader.h"
#include "base/yaml_writer.h"
#include "engine/level.h"
#include "notation/notation.h"
#include "record/game_log.h"

enum { MAX_NAME_BYTES = 128 };

typedef struct {
    bool engine; // else a person enters the moves, their own or another program's
    int level;
    char name[MAX_NAME_BYTES]; // may be empty
} Player;

typedef struct {
    Player players[2];
    double base_ms; // each side's time at the start; 0 plays without clocks
    double increment_ms;
    double relay_ms; // move overhead: the operator's time to pass on each of the engine's moves

    // Limits on each of the engine's moves; 0 is none. Without any, or a clock, it takes a second.
    double movetime_ms;
    int depth;
    int64_t nodes;

    bool ponder;
    uint64_t seed;
    Notation notation; // kept for the front end, so that it survives a crash too
} SessionSettings;

static inline bool session_is_self_play(const SessionSettings *settings) {
    return settings->players[WHITE].engine && settings->players[BLACK].engine;
}

static inline const char *session_player_name(const SessionSettings *settings, Colour side) {
    return game_log_player_name(settings->players[side].name, settings->players[side].engine);
}

// A person has White against the engine at full strength, without clocks.
SessionSettings session_default_settings(void);
// A safe `relay_ms` for an operator with this clock. Self-play needs none.
double session_usual_relay_ms(const SessionSettings *settings);

// As keys of the autosave's top mapping.
void session_settings_write(YamlWriter *writer, const SessionSettings *settings);
bool session_settings_read(const YamlNode *root, SessionSettings *settings, Error *error);
