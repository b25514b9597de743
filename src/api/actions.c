// The choices of rules/choice.h under the fixed numbering of jiuqi.h.
#include "api/handles.h"
#include "rules/legality.h"
#include "rules/movegen.h"

enum { GRID_SIZE = 14, GRID_POINTS = GRID_SIZE * GRID_SIZE };

_Static_assert((int)MAX_BOARD_SIZE <= GRID_SIZE, "every point needs a number");
_Static_assert(EAST == 0 && WEST == 1 && NORTH == 2 && SOUTH == 3, "jiuqi.h promises this order");

static int point_number(Point point) {
    return point_row(point) * GRID_SIZE + point_column(point);
}

static int action_kind(const Position *position, Choice choice) {
    Point from = choice_from(choice), to = choice_to(choice);
    FOR_EACH_DIRECTION (heading) {
        if (to - from == direction_offset(heading))
            return JIUQI_ACTION_STEP + (int)heading;
        if (to - from == 2 * direction_offset(heading))
            return JIUQI_ACTION_HOP + (int)heading;
    }
    static const int KINDS[] = {[STAGE_START] = JIUQI_ACTION_FLY_TO,
                                [STAGE_CHAIN] = JIUQI_ACTION_STOP,
                                [STAGE_FLIGHT] = JIUQI_ACTION_FLY_FROM,
                                [STAGE_REMOVAL] = JIUQI_ACTION_REMOVE};
    return position->phase == PHASE_LAYOUT ? JIUQI_ACTION_PLACE : KINDS[position->turn.stage];
}

// Each kind of action has one number for each point of the full board.
static int action_number(const Position *position, Choice choice) {
    return action_kind(position, choice) * GRID_POINTS + point_number(choice_from(choice));
}

// A move that has begun is played to its end, even if the other side has by then lost.
static void list_choices(const jiuqi_board *board, ChoiceList *list) {
    list->count = 0;
    if (board->half_made || position_has_move(&board->game.position))
        choices_generate(api_board_now(board), list);
}

int jiuqi_board_action_mask(const jiuqi_board *board, uint8_t *mask) {
    ChoiceList list;
    list_choices(board, &list);
    memset(mask, 0, JIUQI_ACTION_COUNT);
    for (int i = 0; i < list.count; i++)
        mask[action_number(api_board_now(board), list.items[i])] = 1;
    return list.count;
}

static Choice find_choice(const jiuqi_board *board, int action) {
    ChoiceList list;
    list_choices(board, &list);
    for (int i = 0; i < list.count; i++)
        if (action_number(api_board_now(board), list.items[i]) == action)
            return list.items[i];
    return NO_CHOICE;
}

static void refuse_action(int action, jiuqi_error **error) {
    static const char *const KINDS[JIUQI_ACTION_COUNT / GRID_POINTS] = {
        "place on",      "step east from", "step west from", "step north from", "step south from",
        "hop east from", "hop west from",  "hop north from", "hop south from",  "stop on",
        "fly to",        "fly from",       "remove"};
    if (action < 0 || action >= JIUQI_ACTION_COUNT) {
        api_refuse(error, JIUQI_ERROR_ILLEGAL_MOVE, "an action is a number from 0 to %d, not %d",
                   JIUQI_ACTION_COUNT - 1, action);
        return;
    }
    Point point = point_at(action % GRID_SIZE, action % GRID_POINTS / GRID_SIZE);
    api_refuse(error, JIUQI_ERROR_ILLEGAL_MOVE, "action %d (%s %s) is not legal now", action,
               KINDS[action / GRID_POINTS], point_text(point).text);
}

const char *jiuqi_board_push_action(jiuqi_board *board, int action, jiuqi_error **error) {
    Choice choice = find_choice(board, action);
    if (choice == NO_CHOICE) {
        refuse_action(action, error);
        return NULL;
    }
    Position position = *api_board_now(board);
    Move move = board->move_so_far;
    move_take_choice(&move, &position, choice);
    bool complete = position.turn.stage == STAGE_START;
    Error cause;
    if (complete && !game_play(&board->game, &move, &cause)) {
        api_fail_move(error, &cause);
        return NULL;
    }
    board->half_made = !complete;
    board->midway = position;
    board->move_so_far = move;
    return complete ? api_board_return_move(board, &move) : "";
}

int jiuqi_board_action_of(const jiuqi_board *board, const char *move, int index) {
    Position position = board->game.position;
    Move parsed;
    Choice choices[MAX_MOVE_CHOICES];
    if (!move_parse(&parsed, move, NULL) || !move_is_legal(&position, &parsed) || index < 0 ||
        index >= move_to_choices(&position, &parsed, choices))
        return -1;
    for (int i = 0; i < index; i++)
        choice_make(&position, choices[i]);
    return action_number(&position, choices[index]);
}

void jiuqi_board_cancel_actions(jiuqi_board *board) {
    board->half_made = false;
}

const char *jiuqi_board_stage(const jiuqi_board *board) {
    static const char *const NAMES[] = {[STAGE_START] = "start",
                                        [STAGE_CHAIN] = "chain",
                                        [STAGE_FLIGHT] = "flight",
                                        [STAGE_REMOVAL] = "removal"};
    return NAMES[api_board_now(board)->turn.stage];
}

int jiuqi_board_focus(const jiuqi_board *board) {
    const Turn *turn = &api_board_now(board)->turn;
    return turn->stage == STAGE_CHAIN || turn->stage == STAGE_FLIGHT ? point_number(turn->focus)
                                                                     : -1;
}

int jiuqi_board_removals_due(const jiuqi_board *board) {
    return api_board_now(board)->turn.owed;
}
