#include "session/settings.h"

#include "base/parse.h"
#include "record/saved_game.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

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

void session_settings_write(YamlWriter *writer, const SessionSettings *settings) {
    for (Colour side = WHITE; side <= BLACK; side++) {
        yaml_write_text(writer, colour_name(side));
        yaml_write_mapping(writer, LAYOUT_ONE_LINE);
        yaml_write_key_text(writer, "engine", settings->players[side].engine ? "true" : "false");
        yaml_write_key_int(writer, "level", settings->players[side].level);
        yaml_write_key_text(writer, "name", settings->players[side].name);
        yaml_write_end(writer);
    }
    yaml_write_key_int(writer, "base_ms", llround(settings->base_ms));
    yaml_write_key_int(writer, "increment_ms", llround(settings->increment_ms));
    yaml_write_key_int(writer, "relay_ms", llround(settings->relay_ms));
    yaml_write_key_int(writer, "movetime_ms", llround(settings->movetime_ms));
    yaml_write_key_int(writer, "depth", settings->depth);
    yaml_write_key_int(writer, "nodes", settings->nodes);
    yaml_write_key_text(writer, "ponder", settings->ponder ? "true" : "false");
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, settings->seed);
    yaml_write_key_text(writer, "seed", seed);
    yaml_write_key_text(writer, "notation", NOTATION_STYLE_NAMES[settings->notation.style]);
    yaml_write_key_text(writer, "view", NOTATION_VIEW_NAMES[settings->notation.view]);
}

static bool read_player(const YamlNode *node, Player *player, Error *error) {
    static const char *const KEYS[] = {"engine", "level", "name", NULL};
    if (!node)
        return true;
    if (!yaml_node_check_keys(node, KEYS, error))
        return false;
    const YamlNode *name = yaml_node_find(node, "name");
    if (name && strlen(name->text) >= sizeof player->name)
        return yaml_node_error(name, error, "a name may have at most %d bytes", MAX_NAME_BYTES - 1);
    snprintf(player->name, sizeof player->name, "%s", name ? name->text : "");
    return yaml_node_bool(yaml_node_find(node, "engine"), &player->engine, error) &&
           yaml_node_int(yaml_node_find(node, "level"), LEVEL_BEGINNER, LEVEL_FULL, &player->level,
                         error);
}

bool session_settings_read(const YamlNode *root, SessionSettings *settings, Error *error) {
    *settings = session_default_settings();
    const YamlNode *seed = yaml_node_find(root, "seed");
    if (seed && !parse_uint64(seed->text, &settings->seed))
        return yaml_node_error(seed, error, "seed must be a whole number");
    int style = 0, view = 0;
    bool ok =
        read_player(yaml_node_find(root, "white"), &settings->players[WHITE], error) &&
        read_player(yaml_node_find(root, "black"), &settings->players[BLACK], error) &&
        saved_game_read_ms(root, "base_ms", 0, &settings->base_ms, error) &&
        saved_game_read_ms(root, "increment_ms", 0, &settings->increment_ms, error) &&
        saved_game_read_ms(root, "relay_ms", 0, &settings->relay_ms, error) &&
        saved_game_read_ms(root, "movetime_ms", 0, &settings->movetime_ms, error) &&
        yaml_node_int(yaml_node_find(root, "depth"), 0, INT32_MAX, &settings->depth, error) &&
        yaml_node_int64(yaml_node_find(root, "nodes"), 0, INT64_MAX, &settings->nodes, error) &&
        yaml_node_bool(yaml_node_find(root, "ponder"), &settings->ponder, error) &&
        yaml_node_choice(yaml_node_find(root, "notation"), NOTATION_STYLE_NAMES, &style, error) &&
        yaml_node_choice(yaml_node_find(root, "view"), NOTATION_VIEW_NAMES, &view, error);
    settings->notation = (Notation){(NotationStyle)style, (Symmetry)view};
    return ok;
}
