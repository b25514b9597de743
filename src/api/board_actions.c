// A board played one action at a time.
#include "api/handles.h"
#include "rules/legality.h"

// A move that has begun is played to its end, even if the other side has by then lost.
static bool may_act(const jiuqi_board *board) {
    return board->half_made || position_has_move(&board->game.position);
}

int jiuqi_board_action_mask(const jiuqi_board *board, uint8_t *mask) {
    if (may_act(board))
        planes_write_mask(api_board_now(board), mask);
    else
        memset(mask, 0, JIUQI_ACTION_COUNT);
    int count = 0;
    for (int action = 0; action < JIUQI_ACTION_COUNT; action++)
        count += mask[action];
    return count;
}

void jiuqi_board_observation(const jiuqi_board *board, uint8_t *observation) {
    planes_write_observation(api_board_now(board), game_occurrences(&board->game), observation);
}

bool api_board_act(jiuqi_board *board, int action, Error *error) {
    Position position = *api_board_now(board);
    Choice choice = may_act(board) ? action_choice(&position, action) : NO_CHOICE;
    if (choice == NO_CHOICE)
        return action_refuse(action, error);
    Move move = board->move_so_far;
    move_take_choice(&move, &position, choice);
    bool complete = position.turn.stage == STAGE_START;
    ActionList *actions = &board->actions;
    if (!ARRAY_RESERVE(actions->items, actions->capacity, actions->count + 1, error) ||
        (complete && !game_play(&board->game, &move, error)))
        return false;
    actions->items[actions->count++] = (ActionNumber)action;
    board->half_made = complete ? 0 : board->half_made + 1;
    board->midway = position;
    board->move_so_far = move;
    return true;
}

const char *jiuqi_board_push_action(jiuqi_board *board, int action, jiuqi_error **error) {
    Error cause;
    if (!api_board_act(board, action, &cause)) {
        api_fail_move(error, &cause);
        return NULL;
    }
    return board->half_made ? "" : api_board_return_move(board, &board->move_so_far);
}

bool jiuqi_board_pop_action(jiuqi_board *board, int *action, jiuqi_error **error) {
    ActionList *actions = &board->actions;
    if (!actions->count)
        return api_refuse(error, JIUQI_ERROR_STATE, "there is no action to take back");
    int last = actions->count - 1;
    *action = actions->items[last];
    if (board->half_made)
        jiuqi_board_cancel_actions(board);
    else
        jiuqi_board_pop(board, NULL);
    // The move's other actions are still in the list's memory, and cannot fail a second time.
    while (actions->count < last)
        api_board_act(board, actions->items[actions->count], NULL);
    return true;
}

int jiuqi_board_action(const jiuqi_board *board, int index) {
    return index >= 0 && index < board->actions.count ? board->actions.items[index] : -1;
}

int jiuqi_board_action_of(const jiuqi_board *board, const char *move, int index) {
    const Position *position = &board->game.position;
    Move parsed;
    ActionNumber actions[MAX_MOVE_CHOICES];
    if (!move_parse(&parsed, move, NULL) || !move_is_legal(position, &parsed) || index < 0 ||
        index >= actions_of_move(position, &parsed, actions))
        return -1;
    return actions[index];
}

void jiuqi_board_cancel_actions(jiuqi_board *board) {
    board->actions.count -= board->half_made;
    board->half_made = 0;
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
    return turn->stage == STAGE_CHAIN || turn->stage == STAGE_FLIGHT ? grid_number(turn->focus)
                                                                     : -1;
}

int jiuqi_board_removals_due(const jiuqi_board *board) {
    return api_board_now(board)->turn.owed;
}
