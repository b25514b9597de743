// A Game as a handle.
#include "api/handles.h"
#include "rules/legality.h"
#include "rules/movegen.h"

#include <stdlib.h>

bool api_start_position(Position *start, const jiuqi_rules *rules, const char *fen,
                        jiuqi_error **error) {
    Rules chosen = rules ? rules->rules : rules_default();
    position_init(start, &chosen);
    Error cause;
    return !fen || fen_parse(start, &chosen, fen, &cause) || api_fail(error, &cause);
}

jiuqi_board *api_board_new(const Position *start, jiuqi_error **error) {
    jiuqi_board *board = api_allocate(sizeof *board, error);
    if (board)
        game_init(&board->game, start);
    return board;
}

jiuqi_board *api_board_give_up(jiuqi_board *board, const Error *cause, jiuqi_error **error) {
    jiuqi_board_free(board);
    return api_fail_null(error, cause);
}

jiuqi_board *jiuqi_board_new(const jiuqi_rules *rules, const char *fen, jiuqi_error **error) {
    Position start;
    return api_start_position(&start, rules, fen, error) ? api_board_new(&start, error) : NULL;
}

jiuqi_board *jiuqi_board_copy(const jiuqi_board *board, jiuqi_error **error) {
    jiuqi_board *copy = api_allocate(sizeof *copy, error);
    if (!copy)
        return NULL;
    *copy = *board;
    copy->game = (Game){0};
    ActionList *actions = &copy->actions;
    *actions = (ActionList){.count = board->actions.count};
    Error cause;
    if (!game_copy(&copy->game, &board->game, &cause) ||
        !ARRAY_RESERVE(actions->items, actions->capacity, actions->count, &cause))
        return api_board_give_up(copy, &cause, error);
    if (actions->count)
        memcpy(actions->items, board->actions.items, (size_t)actions->count * sizeof(ActionNumber));
    return copy;
}

void jiuqi_board_free(jiuqi_board *board) {
    if (!board)
        return;
    game_destroy(&board->game);
    free(board->actions.items);
    free(board);
}

jiuqi_rules *jiuqi_board_rules(const jiuqi_board *board, jiuqi_error **error) {
    return api_rules_new(&board->game.position.rules, error);
}

bool api_board_check_whole(const jiuqi_board *board, jiuqi_error **error) {
    return !board->half_made || api_refuse(error, JIUQI_ERROR_STATE,
                                           "a move is half made: finish or cancel its actions");
}

bool api_board_check_has_move(const jiuqi_board *board, jiuqi_error **error) {
    return position_has_move(&board->game.position) ||
           api_refuse(error, JIUQI_ERROR_STATE, "the game is over, so there is no move to play");
}

bool api_board_play(jiuqi_board *board, const Move *move, Error *error) {
    ActionList *actions = &board->actions;
    Position before = board->game.position;
    if (!ARRAY_RESERVE(actions->items, actions->capacity, actions->count + MAX_MOVE_CHOICES,
                       error) ||
        !game_play(&board->game, move, error))
        return false;
    actions->count += actions_of_move(&before, move, actions->items + actions->count);
    return true;
}

bool jiuqi_board_push(jiuqi_board *board, const char *move, jiuqi_error **error) {
    if (!api_board_check_whole(board, error))
        return false;
    Move parsed;
    Error cause;
    return (move_parse(&parsed, move, &cause) && api_board_play(board, &parsed, &cause)) ||
           api_fail_move(error, &cause);
}

const char *jiuqi_board_pop(jiuqi_board *board, jiuqi_error **error) {
    if (!api_board_check_whole(board, error))
        return NULL;
    int last = board->game.ply_count - 1;
    const char *move = jiuqi_board_move(board, last);
    if (!move) {
        api_refuse(error, JIUQI_ERROR_STATE, "there is no move to take back");
        return NULL;
    }
    const Ply *ply = &board->game.plies[last];
    Choice choices[MAX_MOVE_CHOICES];
    board->actions.count -= move_to_choices(&ply->before, &ply->move, choices);
    game_rewind(&board->game, last);
    return move;
}

// Tells apart the stages of a move, which a position's hash leaves out. 0 between moves.
static uint64_t turn_code(const Turn *turn) {
    return (uint64_t)(turn->stage | (unsigned)turn->focus << 8 | (unsigned)turn->owed << 16 |
                      (unsigned)turn->must_hop << 24);
}

static bool positions_equal(const Position *a, const Position *b) {
    return position_same(a, b) && a->quiet == b->quiet && rules_equal(&a->rules, &b->rules) &&
           turn_code(&a->turn) == turn_code(&b->turn);
}

bool jiuqi_board_equal(const jiuqi_board *a, const jiuqi_board *b) {
    return positions_equal(&a->game.position, &b->game.position) &&
           positions_equal(api_board_now(a), api_board_now(b));
}

uint64_t jiuqi_board_zobrist_key(const jiuqi_board *board) {
    const Position *position = api_board_now(board);
    uint64_t turn = turn_code(&position->turn);
    return ((uint64_t)position->hash.lock << 32 | position->hash.key) ^ RANDOM_SCRAMBLE(turn);
}

bool jiuqi_board_is_legal(const jiuqi_board *board, const char *move) {
    Move parsed;
    return move_parse(&parsed, move, NULL) && move_is_legal(&board->game.position, &parsed);
}

const char *jiuqi_board_random_move(jiuqi_board *board, uint64_t seed, jiuqi_error **error) {
    if (!api_board_check_has_move(board, error))
        return NULL;
    Random random = random_stream(seed, 0);
    Move move = move_random(&board->game.position, &random);
    return api_board_return_move(board, &move);
}

int jiuqi_board_plies(const jiuqi_board *board) {
    return board->game.ply_count;
}

const char *jiuqi_board_move(jiuqi_board *board, int ply) {
    if (ply < 0 || ply >= board->game.ply_count)
        return NULL;
    return api_board_return_move(board, &board->game.plies[ply].move);
}

const char *jiuqi_board_fen(jiuqi_board *board, int ply) {
    const Game *game = &board->game;
    if (ply < -1 || ply > game->ply_count)
        return NULL;
    board->returned.fen = fen_text(ply < 0 ? &game->position : game_position_at(game, ply));
    return board->returned.fen.text;
}

int jiuqi_board_size(const jiuqi_board *board) {
    return board->game.position.rules.size;
}

int jiuqi_board_turn(const jiuqi_board *board) {
    return api_side(board->game.position.side);
}

const char *jiuqi_board_phase(const jiuqi_board *board) {
    return PHASE_NAMES[board->game.position.phase];
}

int jiuqi_board_result(const jiuqi_board *board) {
    return (int)game_outcome(&board->game).result;
}

const char *jiuqi_board_ending(const jiuqi_board *board) {
    Ending ending = game_outcome(&board->game).ending;
    return ending == ENDING_NONE ? NULL : ending_name(ending);
}

void jiuqi_board_stones(const jiuqi_board *board, int8_t *stones) {
    static const int8_t VALUES[] = {[WHITE] = 1, [BLACK] = -1, [NO_COLOUR] = 0};
    const Position *position = api_board_now(board);
    for (int row = 0; row < position->rules.size; row++)
        for (int column = 0; column < position->rules.size; column++)
            *stones++ = VALUES[position_colour_at(position, point_at(column, row))];
}
