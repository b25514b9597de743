#include "app/move_input.h"

#include "app/board_json.h"
#include "base/json_list.h"
#include "os/clock.h"
#include "rules/fen.h"

#include <string.h>

static const double MAX_STAMP = 0x1p53; // what JavaScript holds exactly

void move_input_reset(MoveInput *hand, const Position *position) {
    hand->stamp = (hand->stamp ? hand->stamp : (int64_t)(clock_now_ms() * 1000)) + 1;
    move_draft_init(&hand->draft, position);
    hand->asked.candidate_count = 0;
}

void move_input_follow(MoveInput *hand, const Position *position) {
    const Position *start = &hand->draft.start;
    if (!position_same(start, position) || !rules_equal(&start->rules, &position->rules))
        move_input_reset(hand, position);
}

static bool explain(const MoveInput *hand, Notation notation, const MoveEntry *entry,
                    Error *error) {
    Buffer text = {0};
    wording_add_entry(&text, notation, &hand->draft.start, entry);
    wording_add_row_hint(&text, notation, hand->draft.start.rules.size, entry);
    error_set(error, "%s", buffer_text(&text));
    buffer_destroy(&text);
    return false;
}

static bool refuse_click(const MoveInput *hand, Notation notation, Point point, Error *error) {
    const Position *position = &hand->draft.position;
    PointText name = notation_point(notation, position->rules.size, point, position->side);
    if (position->phase == PHASE_BATTLE && position->turn.stage == STAGE_START &&
        position_colour_at(position, point) == position->side)
        return error_set(error, "The stone on %s cannot move.", name.text);
    Move attempt = move_draft_attempt(&hand->draft, point);
    MoveEntry entry = move_entry_of_move(&hand->draft.start, &attempt);
    if (entry.status == ENTRY_ILLEGAL)
        return explain(hand, notation, &entry, error);
    return error_set(error, "%s cannot be chosen like that.", name.text);
}

static bool click(MoveInput *hand, const ActionRequest *request, Notation notation, Move *move,
                  Error *error) {
    Point point = NO_POINT;
    int kind = CLICK_ANY, size = hand->draft.start.rules.size;
    if (!point_from_json(json_object_get(request->fields, "point"), notation, size, &point,
                         error) ||
        !field_choice(request->fields, "kind", CLICK_NAMES, &kind, error))
        return false;
    if (!move_draft_click(&hand->draft, (Click){(ClickKind)kind, point}))
        return refuse_click(hand, notation, point, error);
    hand->asked.candidate_count = 0;
    hand->stamp++;
    *move = move_draft_is_complete(&hand->draft) ? hand->draft.move : (Move){0};
    return true;
}

static bool read_entry(const MoveInput *hand, const json_t *fields, Notation notation,
                       MoveEntry *entry, Error *error) {
    const MoveDraft *draft = &hand->draft;
    const char *text = "";
    int index = -1, count = hand->asked.candidate_count;
    if (json_object_get(fields, "candidate") && !count)
        return error_set(error, "there are no candidates to choose from");
    if (!field_int(fields, "candidate", 0, count - 1, &index, error) ||
        !field_text(fields, "text", &text, error))
        return false;
    if (index >= 0)
        *entry = move_entry_of_move(&draft->start, &hand->asked.candidates[index]);
    else if (draft->position.turn.stage == STAGE_REMOVAL)
        *entry = move_entry_add_removals(&draft->start, notation, &draft->move, text);
    else
        *entry = move_entry_read(&draft->start, notation, text);
    return true;
}

static bool type(MoveInput *hand, const ActionRequest *request, Notation notation, Move *move,
                 Error *error) {
    MoveEntry entry = {0};
    if (!read_entry(hand, request->fields, notation, &entry, error))
        return false;
    if (entry.status != ENTRY_COMPLETE && entry.status != ENTRY_OWES &&
        entry.status != ENTRY_AMBIGUOUS)
        return explain(hand, notation, &entry, error);

    Position start = hand->draft.start;
    move_input_reset(hand, &start);
    if (entry.status == ENTRY_OWES)
        move_draft_init_partial(&hand->draft, &start, &entry.move);
    if (entry.status == ENTRY_AMBIGUOUS)
        hand->asked = entry;
    *move = entry.status == ENTRY_COMPLETE ? entry.move : (Move){0};
    return true;
}

bool move_input_enter(MoveInput *hand, const ActionRequest *request, Notation notation, Move *move,
                      Error *error) {
    double stamp = (double)hand->stamp;
    if (!field_number(request->fields, "stamp", MAX_STAMP, &stamp, error))
        return false;
    if ((int64_t)stamp != hand->stamp)
        return error_set(error, "The board had changed, so that was not played.");
    return (strcmp(request->name, "click") == 0 ? click : type)(hand, request, notation, move,
                                                                error);
}

static json_t *choices_json(const MoveDraft *draft, Notation notation) {
    ClickList clicks;
    move_draft_list_clicks(draft, &clicks);
    json_t *array = json_array();
    for (int i = 0; i < clicks.count; i++) {
        json_t *point = point_json(notation, draft->start.rules.size, clicks.items[i].point);
        json_list_add(&array, json_pack("{so ss}", "point", point, "kind",
                                        CLICK_NAMES[clicks.items[i].kind]));
    }
    return array;
}

static json_t *candidates_json(const MoveInput *hand, Notation notation) {
    json_t *array = json_array();
    for (int i = 0; i < hand->asked.candidate_count; i++)
        json_list_add(&array, move_json(notation, &hand->draft.start, &hand->asked.candidates[i]));
    return array;
}

static json_t *flyers_json(const Position *position) {
    json_t *array = json_array();
    for (Colour side = WHITE; side <= BLACK; side++)
        if (position_flies(position, side))
            json_list_add(&array, json_string(colour_name(side)));
    return array;
}

static json_t *captured_json(const Game *game) {
    int captured[2] = {0, 0};
    for (int i = 0; i < game->ply_count; i++) {
        const Ply *ply = &game->plies[i];
        captured[ply->before.side] += move_hop_count(&ply->move) + ply->move.removal_count;
    }
    return json_pack("{si si}", "white", captured[WHITE], "black", captured[BLACK]);
}

json_t *move_input_board_json(const MoveInput *hand, const Game *game, Notation notation,
                              bool may_move) {
    const MoveDraft *draft = &hand->draft;
    const Position *position = &game->position, *shown = &draft->position;
    const Ply *last = game->ply_count ? &game->plies[game->ply_count - 1] : NULL;
    Move so_far = draft->selected == NO_POINT ? draft->move : move_placement(draft->selected);
    int size = position->rules.size;
    // clang-format off
    return json_pack("{ss si si ss ss so so so so so so so so si so so sb sI}",
        "fen", fen_text(position).text,
        "size", size,
        "ply", game->ply_count,
        "side", colour_name(position->side),
        "phase", PHASE_NAMES[position->phase],
        "white", points_json(notation, size, shown->stones[WHITE]),
        "black", points_json(notation, size, shown->stones[BLACK]),
        "centre", points_json(notation, size, position_centres(position)),
        "flying", flyers_json(position),
        "captured", captured_json(game),
        "last", last ? move_json(notation, &last->before, &last->move) : json_null(),
        "draft", move_json(notation, position, &so_far),
        "dalians", dalian_lead_json(notation, position),
        "owed", shown->turn.owed,
        "choices", may_move ? choices_json(draft, notation) : json_array(),
        "candidates", candidates_json(hand, notation),
        "more_candidates", hand->asked.candidate_count && hand->asked.more_candidates,
        "stamp", (json_int_t)hand->stamp);
    // clang-format on
}
