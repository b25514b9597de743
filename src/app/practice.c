// A board that the server does not keep, for the lessons: each request brings all of its clicks.
#include "app/app.h"
#include "app/board_json.h"

enum { MAX_PRACTICE_CLICKS = 1000 };

static bool click(MoveInput *input, Game *game, json_t *point, Error *error) {
    ActionRequest request = {"click", json_pack("{sO}", "point", point)};
    Move move = {0};
    bool ok = move_input_enter(input, &request, (Notation){0}, &move, error) &&
              (move.kind == MOVE_NONE || game_play(game, &move, error));
    if (move.kind != MOVE_NONE)
        move_input_reset(input, &game->position);
    json_decref(request.fields);
    return ok;
}

static bool act_clicks(void *answer, const ActionRequest *request, Error *error) {
    const json_t *points = json_object_get(request->fields, "points");
    Rules rules = rules_default();
    Position start;
    if (!json_is_array(points) || json_array_size(points) > MAX_PRACTICE_CLICKS)
        return error_set(error, "'points' must be a list of at most %d", MAX_PRACTICE_CLICKS);
    if (!field_rules(request->fields, &rules, error) ||
        !field_position(request->fields, (Notation){0}, &rules, &start, error))
        return false;
    Game game;
    MoveInput input = {0};
    game_init(&game, &start);
    move_input_reset(&input, &start);
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(points); i++)
        ok = click(&input, &game, json_array_get(points, i), error);
    if (ok)
        *(json_t **)answer = json_pack(
            "{so}", "board",
            move_input_board_json(&input, &game, (Notation){0}, position_has_move(&game.position)));
    game_destroy(&game);
    return ok;
}

const Action PRACTICE_ACTIONS[] = {
    {"clicks", act_clicks, {"rules", "fen", "position", "points"}},
    {0},
};
