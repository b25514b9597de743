// The autosave's format. docs/play.md describes it.
#include "base/parse.h"
#include "base/text.h"
#include "record/record.h"
#include "rules/fen.h"
#include "rules/legality.h"
#include "rules/rules_file.h"
#include "session/session_file.h"
#include "session/session_state.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const CLOCK_KEYS[] = {"white_ms", "black_ms"};

static void write_bool(YamlWriter *writer, const char *key, bool value) {
    yaml_write_key_text(writer, key, value ? "true" : "false");
}

static void write_clocks(YamlWriter *writer, const double clock_ms[2]) {
    for (Colour side = WHITE; side <= BLACK; side++)
        yaml_write_key_int(writer, CLOCK_KEYS[side], llround(clock_ms[side]));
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

static void write_step(YamlWriter *writer, const Step *step, bool new_rules) {
    yaml_write_mapping(writer, LAYOUT_ONE_LINE);
    if (step->kind == STEP_SET_UP)
        yaml_write_key_text(writer, "fen", fen_text(&step->position).text);
    else if (step->kind == STEP_MOVE)
        yaml_write_key_text(writer, "move", move_text(&step->move).text);
    else
        yaml_write_key_text(writer, "result", result_name(step->result));
    write_clocks(writer, step->clock_ms);
    if (new_rules) {
        yaml_write_text(writer, "rules");
        rules_write_mapping(&step->rules, writer);
    }
    yaml_write_end(writer);
}

bool journal_write(const Journal *journal, Buffer *out, Error *error) {
    YamlWriter *writer = yaml_writer_begin(out);
    yaml_write_mapping(writer, LAYOUT_BLOCK);
    yaml_write_key_int(writer, "format", SESSION_FORMAT);
    write_settings(writer, &journal->settings);
    yaml_write_text(writer, "rules");
    rules_write_mapping(&journal->rules, writer);
    write_bool(writer, "paused", journal->paused);
    write_bool(writer, "held", journal->held);
    write_clocks(writer, journal->clock_ms);
    yaml_write_key_int(writer, "current", journal->current);
    yaml_write_key_int(writer, "last", journal->step_count - 1);
    yaml_write_text(writer, "steps");
    yaml_write_list(writer, LAYOUT_BLOCK);
    for (const Step *step = journal->steps; step < journal->steps + journal->step_count; step++)
        write_step(writer, step,
                   step == journal->steps || !rules_equal(&step->rules, &step[-1].rules));
    yaml_write_end(writer);
    yaml_write_end(writer);
    return yaml_writer_finish(writer, error);
}

static bool read_ms(const YamlNode *mapping, const char *key, double lowest, double *value,
                    Error *error) {
    int64_t ms = 0;
    bool ok = yaml_node_int64(yaml_node_find(mapping, key), (int64_t)lowest, (int64_t)MAX_CLOCK_MS,
                              &ms, error);
    *value = (double)ms;
    return ok;
}

static bool read_clocks(const YamlNode *mapping, double clock_ms[2], Error *error) {
    return read_ms(mapping, CLOCK_KEYS[WHITE], -MAX_CLOCK_MS, &clock_ms[WHITE], error) &&
           read_ms(mapping, CLOCK_KEYS[BLACK], -MAX_CLOCK_MS, &clock_ms[BLACK], error);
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
        read_ms(root, "base_ms", 0, &settings->base_ms, error) &&
        read_ms(root, "increment_ms", 0, &settings->increment_ms, error) &&
        read_ms(root, "relay_ms", 0, &settings->relay_ms, error) &&
        read_ms(root, "movetime_ms", 0, &settings->movetime_ms, error) &&
        yaml_node_int(yaml_node_find(root, "depth"), 0, INT32_MAX, &settings->depth, error) &&
        yaml_node_int64(yaml_node_find(root, "nodes"), 0, INT64_MAX, &settings->nodes, error) &&
        yaml_node_bool(yaml_node_find(root, "ponder"), &settings->ponder, error) &&
        yaml_node_choice(yaml_node_find(root, "notation"), NOTATION_STYLE_NAMES, &style, error) &&
        yaml_node_choice(yaml_node_find(root, "view"), NOTATION_VIEW_NAMES, &view, error);
    settings->notation = (Notation){(NotationStyle)style, (Symmetry)view};
    return ok;
}

// Reads what a step does, and does it to `position`.
static bool read_action(const YamlNode *node, bool first, Step *step, Position *position,
                        Error *error) {
    const YamlNode *fen = yaml_node_find(node, "fen"), *move = yaml_node_find(node, "move");
    const YamlNode *result = yaml_node_find(node, "result");
    if (!!fen + !!move + !!result != 1 || (first && !fen))
        return error_set(error, "a step has one of fen, move and result, and the first has fen");
    position->rules = step->rules;
    step->kind = fen ? STEP_SET_UP : move ? STEP_MOVE : STEP_DECLARE;
    if (move)
        return move_parse(&step->move, move->text, error) &&
               position_play(position, &step->move, error);
    if (result)
        return (result_parse(result->text, &step->result) && step->result != RESULT_NONE) ||
               error_set(error, "result must be white, black or draw");
    if (!fen_parse(position, &step->rules, fen->text, error))
        return false;
    step->position = *position;
    return true;
}

static bool read_steps(const YamlNode *list, Journal *journal, Error *error) {
    static const char *const KEYS[] = {"fen",      "move",  "result", "white_ms",
                                       "black_ms", "rules", NULL};
    if (list->count < 1 || list->count > MAX_SESSION_STEPS + 1)
        return yaml_node_error(list, error, "steps must list 1 to %d steps", MAX_SESSION_STEPS + 1);
    if (!ARRAY_RESERVE(journal->steps, journal->step_capacity, list->count, error))
        return false;
    Step step = {.rules = journal->rules};
    Position position = {0};
    for (const YamlNode *node = list->first; node; node = node->next) {
        if (!yaml_node_check_keys(node, KEYS, error) || !read_clocks(node, step.clock_ms, error))
            return false;
        const YamlNode *rules = yaml_node_find(node, "rules");
        if (rules && !rules_from_yaml(&step.rules, rules, error))
            return false;
        if (step.rules.size != journal->rules.size)
            return yaml_node_error(node, error, "the size of the board cannot change");
        Error cause;
        if (!read_action(node, node == list->first, &step, &position, &cause))
            return yaml_node_error(node, error, "%s", cause.message);
        journal->steps[journal->step_count++] = step;
    }
    return true;
}

static bool read_root(const YamlNode *root, Journal *journal, Error *error) {
    static const char *const KEYS[] = {
        "format",      "white", "black",  "base_ms", "increment_ms", "relay_ms",
        "movetime_ms", "depth", "nodes",  "ponder",  "seed",         "notation",
        "view",        "rules", "paused", "held",    "white_ms",     "black_ms",
        "current",     "last",  "steps",  NULL};
    if (root->kind == NODE_MAPPING && !yaml_node_check_format(root, SESSION_FORMAT, error))
        return false;
    const YamlNode *steps = root->kind == NODE_MAPPING ? yaml_node_find(root, "steps") : NULL;
    const YamlNode *rules = steps ? yaml_node_find(root, "rules") : NULL;
    if (!rules)
        return yaml_node_error(root, error, "this is not the autosave of a game");
    if (!yaml_node_check_keys(root, KEYS, error) ||
        !read_settings(root, &journal->settings, error) ||
        !rules_from_yaml(&journal->rules, rules, error) ||
        !yaml_node_expect(steps, NODE_LIST, error) || !read_steps(steps, journal, error))
        return false;
    int last = journal->current = journal->step_count - 1;
    if (!yaml_node_int(yaml_node_find(root, "last"), last, last, &last, NULL))
        return yaml_node_error(steps, error, "some steps are missing: the file was cut or edited");
    return yaml_node_int(yaml_node_find(root, "current"), 0, last, &journal->current, error) &&
           yaml_node_bool(yaml_node_find(root, "paused"), &journal->paused, error) &&
           yaml_node_bool(yaml_node_find(root, "held"), &journal->held, error) &&
           read_clocks(root, journal->clock_ms, error);
}

bool journal_read(Journal *journal, const char *path, Error *error) {
    *journal = (Journal){.rules = rules_default()};
    TextReader *source = text_reader_open(path, error);
    if (!source)
        return false;
    YamlNode *root = yaml_read_only(source, error);
    bool ok = root && read_root(root, journal, error);
    yaml_node_free(root);
    text_reader_close(source);
    if (!ok) {
        free(journal->steps);
        *journal = (Journal){0};
    }
    return ok;
}
