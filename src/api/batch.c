// Many games stepped together. A Game keeps every position, some 100 KB in all, so these keep only
// their actions, and hashes for the repetition rule.
#include "api/handles.h"

#include <stdlib.h>

typedef struct {
    Position position;
    int plies;
    int occurrences; // of the position in which this move began
    Choice next;     // found legal, and waiting until all the others are
    ActionList actions;
    int ended_actions; // how many of them, still in memory, make the game that has just ended; or 0
    Zobrist *seen;     // the positions since the last capture
    int seen_count;
    int seen_capacity;
} BatchGame;

struct jiuqi_batch {
    Position start;
    int count;
    BatchGame games[];
};

static void note_position(BatchGame *game) {
    if (!game->position.quiet)
        game->seen_count = 0;
    Zobrist hash = game->position.hash;
    game->seen[game->seen_count++] = hash;
    int occurrences = 0;
    for (int i = 0; i < game->seen_count; i++)
        occurrences += zobrist_equal(game->seen[i], hash);
    game->occurrences = occurrences;
}

static void begin(BatchGame *game, const Position *start) {
    game->position = *start;
    game->plies = game->actions.count = game->seen_count = 0;
    note_position(game);
}

static bool reserve_action(BatchGame *game, Error *error) {
    ActionList *actions = &game->actions;
    return ARRAY_RESERVE(actions->items, actions->capacity, actions->count + 1, error) &&
           ARRAY_RESERVE(game->seen, game->seen_capacity, game->seen_count + 1, error);
}

jiuqi_batch *jiuqi_batch_new(const jiuqi_rules *rules, const char *fen, int count,
                             jiuqi_error **error) {
    Position start;
    if (!api_start_position(&start, rules, fen, error))
        return NULL;
    if (count < 1 || count > JIUQI_BATCH_LIMIT) {
        api_refuse(error, JIUQI_ERROR_INPUT, "a batch has from 1 to %d games", JIUQI_BATCH_LIMIT);
        return NULL;
    }
    if (position_outcome(&start, 1).result != RESULT_NONE) {
        api_refuse(error, JIUQI_ERROR_INPUT, "a batch cannot start where the game is over");
        return NULL;
    }
    jiuqi_batch *batch = api_allocate(sizeof *batch + (size_t)count * sizeof(BatchGame), error);
    if (!batch)
        return NULL;
    batch->start = start;
    batch->count = count;
    for (int i = 0; i < count; i++) {
        Error cause;
        if (!reserve_action(&batch->games[i], &cause)) {
            jiuqi_batch_free(batch);
            return api_fail_null(error, &cause);
        }
        begin(&batch->games[i], &start);
    }
    return batch;
}

void jiuqi_batch_free(jiuqi_batch *batch) {
    for (int i = 0; batch && i < batch->count; i++) {
        free(batch->games[i].actions.items);
        free(batch->games[i].seen);
    }
    free(batch);
}

static void observe_game(const jiuqi_batch *batch, size_t index, uint8_t *observations,
                         uint8_t *masks, int8_t *turns) {
    const BatchGame *game = &batch->games[index];
    if (observations)
        planes_write_observation(&game->position, game->occurrences,
                                 observations + index * JIUQI_OBSERVATION_SIZE);
    if (masks)
        planes_write_mask(&game->position, masks + index * JIUQI_ACTION_COUNT);
    if (turns)
        turns[index] = (int8_t)api_side(game->position.side);
}

void jiuqi_batch_observe(const jiuqi_batch *batch, uint8_t *observations, uint8_t *masks,
                         int8_t *turns) {
    for (size_t i = 0; i < (size_t)batch->count; i++)
        observe_game(batch, i, observations, masks, turns);
}

// Each action is read once, so a caller's thread that overwrites it cannot slip a bad one in.
static bool accept_action(BatchGame *game, int64_t action, Error *error) {
    game->next = action_choice(&game->position, action);
    return game->next != NO_CHOICE ? reserve_action(game, error) : action_refuse(action, error);
}

static Result take_action(BatchGame *game, const Position *start) {
    game->actions.items[game->actions.count++] = action_number(&game->position, game->next);
    game->ended_actions = 0;
    choice_make(&game->position, game->next);
    if (game->position.turn.stage != STAGE_START)
        return RESULT_NONE;
    note_position(game);
    Result result = position_outcome(&game->position, game->occurrences).result;
    if (++game->plies == MAX_GAME_PLIES && result == RESULT_NONE)
        result = RESULT_DRAW;
    if (result != RESULT_NONE) {
        game->ended_actions = game->actions.count;
        begin(game, start);
    }
    return result;
}

bool jiuqi_batch_step(jiuqi_batch *batch, const int64_t *actions, uint8_t *observations,
                      uint8_t *masks, int8_t *turns, int8_t *results, jiuqi_error **error) {
    for (int i = 0; i < batch->count; i++) {
        Error cause;
        if (!accept_action(&batch->games[i], actions[i], &cause)) {
            error_prefix(&cause, "game %d: ", i);
            return api_fail_move(error, &cause);
        }
    }
    for (int i = 0; i < batch->count; i++) {
        Result result = take_action(&batch->games[i], &batch->start);
        if (results)
            results[i] = (int8_t)result;
        observe_game(batch, (size_t)i, observations, masks, turns);
    }
    return true;
}

jiuqi_board *jiuqi_batch_board(const jiuqi_batch *batch, int index, bool ended,
                               jiuqi_error **error) {
    if (index < 0 || index >= batch->count) {
        api_refuse(error, JIUQI_ERROR_INPUT, "the batch has no game %d", index);
        return NULL;
    }
    const BatchGame *game = &batch->games[index];
    if (ended && !game->ended_actions) {
        api_refuse(error, JIUQI_ERROR_STATE, "the last step did not end game %d", index);
        return NULL;
    }
    jiuqi_board *board = api_board_new(&batch->start, error);
    int count = ended ? game->ended_actions : game->actions.count;
    Error cause;
    for (int i = 0; board && i < count; i++)
        if (!api_board_act(board, game->actions.items[i], &cause))
            return api_board_give_up(board, &cause, error);
    return board;
}
