#include "record/saved_game.h"

#include "rules/fen.h"
#include "rules/legality.h"
#include "rules/rules_file.h"

#include <math.h>
#include <stdlib.h>

static const char *const CLOCK_KEYS[] = {"white_ms", "black_ms"};

void saved_game_write_clocks(YamlWriter *writer, const double clock_ms[2]) {
    for (Colour side = WHITE; side <= BLACK; side++)
        yaml_write_key_int(writer, CLOCK_KEYS[side], llround(clock_ms[side]));
}

static void write_step(YamlWriter *writer, const Step *step, bool new_rules) {
    yaml_write_mapping(writer, LAYOUT_ONE_LINE);
    if (step->kind == STEP_SET_UP)
        yaml_write_key_text(writer, "fen", fen_text(&step->position).text);
    else if (step->kind == STEP_MOVE)
        yaml_write_key_text(writer, "move", move_text(&step->move).text);
    else
        yaml_write_key_text(writer, "result", result_name(step->result));
    saved_game_write_clocks(writer, step->clock_ms);
    if (new_rules) {
        yaml_write_text(writer, "rules");
        rules_write_every_key(&step->rules, writer);
    }
    yaml_write_end(writer);
}

void saved_game_write_steps(YamlWriter *writer, const GameLog *log) {
    yaml_write_key_int(writer, "current", log->current);
    yaml_write_key_int(writer, "last", log->step_count - 1);
    yaml_write_text(writer, "steps");
    yaml_write_list(writer, LAYOUT_BLOCK);
    for (const Step *step = log->steps; step < log->steps + log->step_count; step++)
        write_step(writer, step, step == log->steps || !rules_equal(&step->rules, &step[-1].rules));
    yaml_write_end(writer);
}

bool saved_game_read_ms(const YamlNode *mapping, const char *key, double lowest, double *value,
                        Error *error) {
    int64_t ms = 0;
    bool ok = yaml_node_int64(yaml_node_find(mapping, key), (int64_t)lowest, (int64_t)MAX_CLOCK_MS,
                              &ms, error);
    *value = (double)ms;
    return ok;
}

bool saved_game_read_clocks(const YamlNode *mapping, double clock_ms[2], Error *error) {
    return saved_game_read_ms(mapping, CLOCK_KEYS[WHITE], -MAX_CLOCK_MS, &clock_ms[WHITE], error) &&
           saved_game_read_ms(mapping, CLOCK_KEYS[BLACK], -MAX_CLOCK_MS, &clock_ms[BLACK], error);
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

static bool read_steps(const YamlNode *list, GameLog *log, Error *error) {
    static const char *const KEYS[] = {"fen",      "move",  "result", "white_ms",
                                       "black_ms", "rules", NULL};
    if (list->count < 1 || list->count > MAX_SESSION_STEPS + 1)
        return yaml_node_error(list, error, "steps must list 1 to %d steps", MAX_SESSION_STEPS + 1);
    if (!ARRAY_RESERVE(log->steps, log->step_capacity, list->count, error))
        return false;
    Step step = {.rules = log->rules};
    Position position = {0};
    for (const YamlNode *node = list->first; node; node = node->next) {
        if (!yaml_node_check_keys(node, KEYS, error) ||
            !saved_game_read_clocks(node, step.clock_ms, error))
            return false;
        const YamlNode *rules = yaml_node_find(node, "rules");
        if (rules && !rules_from_yaml(&step.rules, rules, error))
            return false;
        if (step.rules.size != log->rules.size)
            return yaml_node_error(node, error, "the size of the board cannot change");
        Error cause;
        if (!read_action(node, node == list->first, &step, &position, &cause))
            return yaml_node_error(node, error, "%s", cause.message);
        log->steps[log->step_count++] = step;
    }
    return true;
}

bool saved_game_is_document(const YamlNode *root) {
    return root->kind == NODE_MAPPING && yaml_node_find(root, "steps") &&
           yaml_node_find(root, "rules") && !yaml_node_find(root, "moves");
}

bool saved_game_read_steps(const YamlNode *root, GameLog *log, Error *error) {
    static const char *const KEYS[] = {
        "format",    "white", "black",    "base_ms",  "increment_ms", "relay_ms", "movetime_ms",
        "depth",     "nodes", "ponder",   "seed",     "notation",     "view",     "rules",
        "paused",    "held",  "white_ms", "black_ms", "current",      "last",     "steps",
        "equipment", NULL};
    *log = (GameLog){.rules = rules_default()};
    if (root->kind == NODE_MAPPING && !yaml_node_check_format(root, SAVED_GAME_VERSION, error))
        return false;
    if (!saved_game_is_document(root))
        return yaml_node_error(root, error, "this is not the autosave of a game");
    const YamlNode *steps = yaml_node_find(root, "steps");
    if (!yaml_node_check_keys(root, KEYS, error) ||
        !rules_from_yaml(&log->rules, yaml_node_find(root, "rules"), error) ||
        !yaml_node_expect(steps, NODE_LIST, error) || !read_steps(steps, log, error))
        return false;
    int last = log->current = log->step_count - 1;
    if (!yaml_node_int(yaml_node_find(root, "last"), last, last, &last, NULL))
        return yaml_node_error(steps, error, "some steps are missing: the file was cut or edited");
    return yaml_node_int(yaml_node_find(root, "current"), 0, last, &log->current, error);
}

static bool read_name(const YamlNode *player, const char **name, Error *error) {
    if (!player)
        return true;
    bool is_engine = false;
    if (!yaml_node_expect(player, NODE_MAPPING, error) ||
        !yaml_node_bool(yaml_node_find(player, "engine"), &is_engine, error))
        return false;
    const YamlNode *given = yaml_node_find(player, "name");
    *name = game_log_player_name(given ? given->text : "", is_engine);
    return true;
}

bool saved_game_read_records(const YamlNode *root, RecordList *list, Error *error) {
    GameLog log;
    const char *names[2] = {"", ""};
    *list = (RecordList){0};
    bool ok = saved_game_read_steps(root, &log, error) &&
              read_name(yaml_node_find(root, "white"), &names[WHITE], error) &&
              read_name(yaml_node_find(root, "black"), &names[BLACK], error) &&
              game_log_records(&log, names, list, error);
    for (int i = 0; i < list->count; i++)
        list->items[i].line_number = root->line;
    free(log.steps);
    return ok;
}
