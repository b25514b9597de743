#include "app/play_settings.h"

#include "app/action.h"

#include <stdio.h>
#include <string.h>

static json_t *player_json(const Player *player) {
    return json_pack("{sb si ss}", "engine", player->engine, "level", player->level, "name",
                     player->name);
}

json_t *settings_json(const SessionSettings *settings) {
    // clang-format off
    return json_pack("{so so sI sI sI sI sb ss ss}",
        "white", player_json(&settings->players[WHITE]),
        "black", player_json(&settings->players[BLACK]),
        "base_ms", (json_int_t)settings->base_ms,
        "increment_ms", (json_int_t)settings->increment_ms,
        "relay_ms", (json_int_t)settings->relay_ms,
        "movetime_ms", (json_int_t)settings->movetime_ms,
        "ponder", settings->ponder,
        "notation", NOTATION_STYLE_NAMES[settings->notation.style],
        "view", NOTATION_VIEW_NAMES[settings->notation.view]);
    // clang-format on
}

static bool read_player(const json_t *settings, Colour side, Player *player, Error *error) {
    static const char *const KEYS[] = {"engine", "level", "name", NULL};
    json_t *fields = NULL;
    const char *name = NULL;
    if (!field_object(settings, colour_name(side), KEYS, &fields, error) ||
        !field_flag(fields, "engine", &player->engine, error) ||
        !field_int(fields, "level", LEVEL_BEGINNER, LEVEL_FULL, &player->level, error) ||
        !field_text(fields, "name", &name, error))
        return false;
    if (name && strlen(name) >= sizeof player->name)
        return error_set(error, "a name must be shorter than %d bytes", MAX_NAME_BYTES);
    if (name)
        snprintf(player->name, sizeof player->name, "%s", name);
    return true;
}

bool field_time(const json_t *object, const char *key, const char *label, double *ms,
                Error *error) {
    return field_number(object, key, MAX_CLOCK_MS, ms, NULL) ||
           error_set(error, "%s must be from 0 to %.0f hours", label, MAX_CLOCK_MS / (3600 * 1000));
}

// Unless it is given, the move overhead follows a change of the clock or of the players.
static bool read_times(const json_t *fields, SessionSettings *settings, double earlier_usual_ms,
                       Error *error) {
    if (!field_time(fields, "base_ms", tr("each side's time"), &settings->base_ms, error))
        return false;
    if (session_usual_relay_ms(settings) != earlier_usual_ms)
        settings->relay_ms = session_usual_relay_ms(settings);
    return field_time(fields, "increment_ms", tr("the time added for each move"),
                      &settings->increment_ms, error) &&
           field_time(fields, "relay_ms", tr("the time for passing on a move"), &settings->relay_ms,
                      error) &&
           field_time(fields, "movetime_ms", tr("the engine's time for a move"),
                      &settings->movetime_ms, error);
}

bool field_settings(const json_t *object, SessionSettings *settings, Error *error) {
    static const char *const KEYS[] = {"white",    "black",       "base_ms", "increment_ms",
                                       "relay_ms", "movetime_ms", "ponder",  "notation",
                                       "view",     NULL};
    json_t *fields = NULL;
    int style = (int)settings->notation.style, view = (int)settings->notation.view;
    double usual_relay_ms = session_usual_relay_ms(settings);
    bool ok = field_object(object, "settings", KEYS, &fields, error) &&
              read_player(fields, WHITE, &settings->players[WHITE], error) &&
              read_player(fields, BLACK, &settings->players[BLACK], error) &&
              read_times(fields, settings, usual_relay_ms, error) &&
              field_flag(fields, "ponder", &settings->ponder, error) &&
              field_choice(fields, "notation", NOTATION_STYLE_NAMES, &style, error) &&
              field_choice(fields, "view", NOTATION_VIEW_NAMES, &view, error);
    settings->notation = (Notation){(NotationStyle)style, (Symmetry)view};
    return ok;
}
