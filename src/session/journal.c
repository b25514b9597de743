#include "session/journal.h"

#include "base/parse.h"
#include "record/saved_game.h"
#include "rules/rules_file.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_bool(YamlWriter *writer, const char *key, bool value) {
    yaml_write_key_text(writer, key, value ? "true" : "false");
}

static void write_settings(YamlWriter *writer, const SessionSettings *settings) {
    for (Colour side = WHITE; side <= BLACK; side++) {
        yaml_write_text(writer, colour_name(side));
        yaml_write_mapping(writer, LAYOUT_ONE_LINE);
        write_bool(writer, "engine", settings->players[side].engine);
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
    write_bool(writer, "ponder", settings->ponder);
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, settings->seed);
    yaml_write_key_text(writer, "seed", seed);
    yaml_write_key_text(writer, "notation", NOTATION_STYLE_NAMES[settings->notation.style]);
    yaml_write_key_text(writer, "view", NOTATION_VIEW_NAMES[settings->notation.view]);
}

bool journal_write(const Journal *journal, Buffer *out, Error *error) {
    YamlWriter *writer = yaml_writer_begin(out);
    yaml_write_mapping(writer, LAYOUT_BLOCK);
    yaml_write_key_int(writer, "format", SAVED_GAME_VERSION);
    write_settings(writer, &journal->settings);
    yaml_write_text(writer, "equipment");
    equipment_write(writer, &journal->equipment);
    yaml_write_text(writer, "rules");
    rules_write_mapping(&journal->log.rules, writer);
    write_bool(writer, "paused", journal->paused);
    write_bool(writer, "held", journal->held);
    saved_game_write_clocks(writer, journal->clock_ms);
    saved_game_write_steps(writer, &journal->log);
    yaml_write_end(writer);
    return yaml_writer_finish(writer, error);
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

static bool read_settings(const YamlNode *root, SessionSettings *settings, Error *error) {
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

static bool read_root(const YamlNode *root, Journal *journal, Error *error) {
    return saved_game_read_steps(root, &journal->log, error) &&
           read_settings(root, &journal->settings, error) &&
           equipment_read(yaml_node_find(root, "equipment"), &journal->equipment, error) &&
           yaml_node_bool(yaml_node_find(root, "paused"), &journal->paused, error) &&
           yaml_node_bool(yaml_node_find(root, "held"), &journal->held, error) &&
           saved_game_read_clocks(root, journal->clock_ms, error);
}

bool journal_read(Journal *journal, const char *path, Error *error) {
    *journal = (Journal){0};
    TextReader *source = text_reader_open(path, error);
    if (!source)
        return false;
    YamlNode *root = yaml_read_only(source, error);
    bool ok = root && read_root(root, journal, error);
    yaml_node_free(root);
    text_reader_close(source);
    if (!ok) {
        free(journal->log.steps);
        *journal = (Journal){0};
    }
    return ok;
}
