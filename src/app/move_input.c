#include "app/move_input.h"

#include "app/board_json.h"
#include "base/json_list.h"
#include "os/clock.h"
#include "rules/fen.h"

#include <string.h>

static const double MAX_STAMP = 0x1p53; // what JavaScript holds exactly

void move_input_reset(MoveInput *input, const Position *position) {
    // Counting from the clock keeps a stamp of an earlier run from matching.
    input->stamp = (input->stamp ? input->stamp : (int64_t)(clock_now_ms() * 1000)) + 1;
    move_draft_init(&input->draft, position);
    input->ambiguous.candidate_count = 0;
}

void move_input_follow(MoveInput *input, const Position *position) {
    const Position *start = &input->draft.start;
    if (!position_same(start, position) || !rules_equal(&start->rules, &position->rules))
        move_input_reset(input, position);
}

// Fails with the reason why an entry is no move.
static bool explain(const MoveInput *input, Notation notation, const MoveEntry *entry,
                    Error *error) {
    Buffer text = {0};
    wording_add_entry(&text, notation, &input->draft.start, entry);
    wording_add_row_hint(&text, notation, input->draft.start.rules.size, entry);
    error_set(error, "%s", buffer_text(&text));
    buffer_destroy(&text);
    return false;
}

static bool refuse_click(const MoveInput *input, Notation notation, Point point, Error *error) {
    const Position *position = &input->draft.position;
    PointText name = notation_point(notation, position->rules.size, point, position->side);
    if (position->phase == PHASE_BATTLE && position->turn.stage == STAGE_START &&
        position_colour_at(position, point) == position->side)
        return error_set(error, "The stone on %s cannot move.", name.text);
    Move attempt = move_draft_attempt(&input->draft, point);
    MoveEntry entry = move_entry_of_move(&input->draft.start, &attempt);
    if (entry.status == ENTRY_ILLEGAL)
        return explain(input, notation, &entry, error);
    return error_set(error, "%s cannot be chosen like that.", name.text);
}

static bool click(MoveInput *input, const ActionRequest *request, Notation notation, Move *move,
                  Error *error) {
    Point point = NO_POINT;
    int kind = CLICK_ANY, size = input->draft.start.rules.size;
    if (!point_from_json(json_object_get(request->fields, "point"), notation, size, &point,
                         error) ||
        !field_choice(request->fields, "kind", CLICK_NAMES, &kind, error))
        return false;
    if (!move_draft_click(&input->draft, (Click){(ClickKind)kind, point}))
        return refuse_click(input, notation, point, error);
    input->ambiguous.candidate_count = 0;
    input->stamp++;
    *move = move_draft_is_complete(&input->draft) ? input->draft.move : (Move){0};
    return true;
}

// Reads a candidate's index, the removals that a move still owes, or a move's text.
static bool read_entry(const MoveInput *input, const json_t *fields, Notation notation,
                       MoveEntry *entry, Error *error) {
    const MoveDraft *draft = &input->draft;
    const char *text = "";
    int index = -1, count = input->ambiguous.candidate_count;
    if (json_object_get(fields, "candidate") && !count)
        return error_set(error, "there are no candidates to choose from");
    if (!field_int(fields, "candidate", 0, count - 1, &index, error) ||
        !field_text(fields, "text", &text, error))
        return false;
    if (index >= 0)
        *entry = move_entry_of_move(&draft->start, &input->ambiguous.candidates[index]);
    else if (draft->position.turn.stage == STAGE_REMOVAL)
        *entry = move_entry_add_removals(&draft->start, notation, &draft->move, text);
    else
        *entry = move_entry_read(&draft->start, notation, text);
    return true;
}

static bool type(MoveInput *input, const ActionRequest *request, Notation notation, Move *move,
                 Error *error) {
    MoveEntry entry = {0};
    if (!read_entry(input, request->fields, notation, &entry, error))
        return false;
    if (entry.status != ENTRY_COMPLETE && entry.status != ENTRY_OWES &&
        entry.status != ENTRY_AMBIGUOUS)
        return explain(input, notation, &entry, error);

    Position start = input->draft.start;
    move_input_reset(input, &start);
    if (entry.status == ENTRY_OWES)
        move_draft_init_partial(&input->draft, &start, &entry.move);
    if (entry.status == ENTRY_AMBIGUOUS)
        input->ambiguous = entry;
    *move = entry.status == ENTRY_COMPLETE ? entry.move : (Move){0};
    return true;
}

bool move_input_enter(MoveInput *input, const ActionRequest *request, Notation notation, Move *move,
                      Error *error) {
    double stamp = (double)input->stamp;
    if (!field_number(request->fields, "stamp", MAX_STAMP, &stamp, error))
        return false;
    if ((int64_t)stamp != input->stamp)
        return error_set(error, "The board had changed, so that was not done.");
    return (strcmp(request->name, "click") == 0 ? click : type)(input, request, notation, move,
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

static json_t *candidates_json(const MoveInput *input, Notation notation) {
    json_t *array = json_array();
    for (int i = 0; i < input->ambiguous.candidate_count; i++)
        json_list_add(&array,
                      move_json(notation, &input->draft.start, &input->ambiguous.candidates[i]));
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

json_t *move_input_board_json(const MoveInput *input, const Game *game, Notation notation,
                              bool may_move) {
    const MoveDraft *draft = &input->draft;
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
        "candidates", candidates_json(input, notation),
        "more_candidates", input->ambiguous.candidate_count && input->ambiguous.more_candidates,
        "stamp", (json_int_t)input->stamp);
    // clang-format on
}
