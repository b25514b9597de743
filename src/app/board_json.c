#include "app/board_json.h"

#include "app/action.h"
#include "base/json_list.h"
#include "base/text.h"
#include "engine/highlights.h"
#include "record/record.h"
#include "rules/fen.h"
#include "rules/rules_file.h"

#include <stdlib.h>
#include <string.h>

json_t *buffer_json(Buffer *buffer) {
    json_t *text = buffer->failed ? NULL : json_string(buffer_text(buffer));
    buffer_destroy(buffer);
    return text;
}

json_t *printable_json(const char *text) {
    if (!text)
        return json_null();
    Buffer printable = {0};
    text_add_printable(&printable, text);
    return buffer_json(&printable);
}

json_t *point_json(Notation notation, int size, Point point) {
    return json_string(point_text(symmetry_point(notation.view, size, point)).text);
}

json_t *points_json(Notation notation, int size, Bitboard points) {
    json_t *array = json_array();
    FOR_EACH_POINT (point, points)
        json_list_add(&array, point_json(notation, size, point));
    return array;
}

bool point_from_json(const json_t *value, Notation notation, int size, Point *point, Error *error) {
    const char *cursor = json_is_string(value) ? json_string_value(value) : "";
    Point shown = point_scan(&cursor);
    if (*cursor || !point_on_board(shown, size))
        return error_set(error, "a point must be a string from a1 to %s",
                         point_text(point_at(size - 1, size - 1)).text);
    *point = symmetry_point(symmetry_inverse(notation.view), size, shown);
    return true;
}

json_t *move_text_json(Notation notation, const Position *before, const Move *move) {
    Buffer text = {0};
    notation_add_move(&text, notation, before, move);
    return buffer_json(&text);
}

json_t *move_json(Notation notation, const Position *before, const Move *move) {
    if (move->kind == MOVE_NONE)
        return json_null();
    int size = before->rules.size;
    json_t *path = json_array(), *jumped = json_array(), *removed = json_array();
    for (int i = 0; i < move->path_length; i++)
        json_list_add(&path, point_json(notation, size, move->path[i]));
    for (int hop = 0; hop < move_hop_count(move); hop++)
        json_list_add(&jumped, point_json(notation, size, move_jumped(move, hop)));
    for (int i = 0; i < move->removal_count; i++)
        json_list_add(&removed, point_json(notation, size, move->removals[i]));
    FilledLines lines;
    filled_lines_find(&lines, before, before->side, move);
    return json_pack("{so ss so so so so}", "text", move_text_json(notation, before, move), "side",
                     colour_name(before->side), "path", path, "jumped", jumped, "removed", removed,
                     "line", points_json(notation, size, lines.points));
}

json_t *dalian_lead_json(Notation notation, const Position *position) {
    DalianLead lead;
    dalian_lead_find(&lead, position);
    if (lead.state == LEAD_NONE)
        return json_null();
    Buffer text = {0};
    wording_add_dalians(&text, notation, position);
    return json_pack("{ss ss so so}", "side", colour_name(lead.side), "state",
                     lead_state_name(lead.state), "points",
                     points_json(notation, position->rules.size, lead.points), "text",
                     buffer_json(&text));
}

json_t *outcome_json(const Rules *rules, Outcome outcome) {
    if (outcome.result == RESULT_NONE)
        return json_null();
    Buffer text = {0};
    wording_add_outcome(&text, rules, outcome);
    return json_pack("{ss ss so}", "result", result_name(outcome.result), "ending",
                     ending_name(outcome.ending), "text", buffer_json(&text));
}

json_t *rules_json(const Rules *rules) {
    return json_pack("{ss si si si ss si si si si}", "name", rules_name(rules).text, "size",
                     rules->size, "fly_at", rules->fly_at, "lose_below", rules->lose_below,
                     "single_jump_ban", BAN_NAMES[rules->single_jump_ban], "repetition_draw",
                     rules->repetition_draw, "quiet_draw", rules->quiet_draw, "line_capture",
                     rules->line_capture, "dalians_to_win", rules->dalians_to_win);
}

// JSON is YAML, so the reader of rule set files does the checking.
bool field_rules(const json_t *object, Rules *rules, Error *error) {
    const json_t *field = json_object_get(object, "rules");
    if (!field)
        return true;
    char *text = json_dumps(field, JSON_ENCODE_ANY);
    if (!text)
        return error_out_of_memory(error);
    bool ok = rules_parse_yaml(rules, "rules", text, error);
    free(text);
    return ok;
}

static bool add_stones(const json_t *fields, Notation notation, Colour colour, Position *position,
                       Error *error) {
    const json_t *list = json_object_get(fields, colour_name(colour));
    if (!json_is_array(list))
        return error_set(error, "'%s' must be a list of points", colour_name(colour));
    for (size_t i = 0; i < json_array_size(list); i++) {
        Point point = NO_POINT;
        if (!point_from_json(json_array_get(list, i), notation, position->rules.size, &point,
                             error))
            return false;
        if (position_colour_at(position, point) != NO_COLOUR)
            return error_set(error, "%s is listed twice",
                             json_string_value(json_array_get(list, i)));
        position_set_point(position, point, colour);
    }
    return true;
}

bool field_position(const json_t *object, Notation notation, const Rules *rules, Position *position,
                    Error *error) {
    static const char *const KEYS[] = {"white", "black", "side", "phase", NULL};
    const char *fen = NULL;
    json_t *fields = NULL;
    if (!field_text(object, "fen", &fen, error) ||
        !field_object(object, "position", KEYS, &fields, error))
        return false;
    if (fen && fields)
        return error_set(error, "give 'fen' or 'position', not both");
    position_init(position, rules);
    if (!fields)
        return !fen || fen_parse(position, rules, fen, error);

    Colour side = WHITE;
    int phase = PHASE_BATTLE;
    if (!add_stones(fields, notation, WHITE, position, error) ||
        !add_stones(fields, notation, BLACK, position, error) ||
        !field_side(fields, "side", &side, error) ||
        !field_choice(fields, "phase", PHASE_NAMES, &phase, error))
        return false;
    position_set_turn(position, side, (Phase)phase);
    // The FEN reader knows which layouts can arise. Its "bad FEN" would puzzle whoever gave none.
    Error cause;
    if (fen_parse(position, rules, fen_text(position).text, &cause))
        return true;
    return error_set(error, "no layout leads here: %s", cause.message + strlen(tr("bad FEN: ")));
}
