// The legal moves on demand: a depth-first walk over choices that can pause after any move.
// Removals are not walked as choices, which would give each set in every order, but counted through
// as combinations.
#include "api/handles.h"
#include "patterns/pattern.h"
#include "rules/movegen.h"

#include <stdlib.h>

enum { MOVE_BATCH_BYTES = 8192 };

// A point of the walk at which there is more than one way on.
typedef struct {
    Position position;
    Move so_far;
    ChoiceList choices;
    int taken;
} WalkFork;

// The move that comes next: a motion, and which of the enemy's stones it removes.
typedef struct {
    MoveText motion;
    size_t motion_length;
    PointText victims[POINT_LIMIT]; // in the order of move text
    int victim_count;
    int picks[MAX_REMOVALS]; // rising indices into `victims`
    int pick_count;
} WalkMove;

struct jiuqi_moves {
    WalkFork forks[MAX_PATH_POINTS];
    int fork_count;
    WalkMove move;
    char batch[MOVE_BATCH_BYTES];
};

static void add_fork(jiuqi_moves *moves, const Position *position, const Move *so_far) {
    WalkFork *fork = &moves->forks[moves->fork_count++];
    fork->position = *position;
    fork->so_far = *so_far;
    fork->taken = 0;
    choices_generate(position, &fork->choices);
}

jiuqi_moves *jiuqi_moves_new(const jiuqi_board *board, jiuqi_error **error) {
    jiuqi_moves *moves = malloc(sizeof *moves); // zeroing it would cost more than most walks
    if (!moves) {
        api_refuse(error, JIUQI_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    moves->fork_count = moves->move.pick_count = 0;
    if (position_has_move(&board->game.position))
        add_fork(moves, &board->game.position, &(Move){0});
    return moves;
}

void jiuqi_moves_free(jiuqi_moves *moves) {
    free(moves);
}

static void first_removals(WalkMove *move, const Position *at_rest) {
    move->pick_count = at_rest->turn.owed;
    if (!move->pick_count)
        return;
    Point points[POINT_LIMIT];
    move->victim_count =
        points_in_text_order(&at_rest->stones[colour_other(at_rest->side)], points);
    for (int i = 0; i < move->victim_count; i++)
        move->victims[i] = point_text(points[i]);
    for (int i = 0; i < move->pick_count; i++)
        move->picks[i] = i;
}

// Steps to the next combination, in lexicographic order. False after the last.
static bool next_removals(WalkMove *move) {
    for (int i = move->pick_count - 1; i >= 0; i--) {
        if (move->picks[i] + move->pick_count - i < move->victim_count) {
            for (int pick = move->picks[i] + 1; i < move->pick_count; i++)
                move->picks[i] = pick++;
            return true;
        }
    }
    return false;
}

// Walks on to the next placement, step, flight or chain, and takes its first removals.
static bool next_motion(jiuqi_moves *moves) {
    while (moves->fork_count) {
        WalkFork *fork = &moves->forks[moves->fork_count - 1];
        if (fork->taken == fork->choices.count) {
            moves->fork_count--;
            continue;
        }
        Position after = fork->position;
        Move motion = fork->so_far;
        move_take_choice(&motion, &after, fork->choices.items[fork->taken++]);
        if (after.turn.stage == STAGE_START || after.turn.stage == STAGE_REMOVAL) {
            moves->move.motion = move_text(&motion);
            moves->move.motion_length = strlen(moves->move.motion.text);
            first_removals(&moves->move, &after);
            return true;
        }
        add_fork(moves, &after, &motion);
    }
    return false;
}

// Returns the end of the text, which has no NUL.
static char *write_move(char *end, const WalkMove *move) {
    memcpy(end, move->motion.text, move->motion_length);
    end += move->motion_length;
    for (int i = 0; i < move->pick_count; i++) {
        *end++ = '/';
        for (const char *letter = move->victims[move->picks[i]].text; *letter; letter++)
            *end++ = *letter;
    }
    return end;
}

const char *jiuqi_moves_next(jiuqi_moves *moves, int most) {
    char *end = moves->batch;
    const char *last_start = moves->batch + MOVE_BATCH_BYTES - MOVE_TEXT_SIZE;
    for (int count = 0; (!count || count < most) && end < last_start; count++) {
        if (!next_removals(&moves->move) && !next_motion(moves))
            break;
        end = write_move(end, &moves->move);
        *end++ = ' ';
    }
    if (end == moves->batch)
        return NULL;
    end[-1] = '\0';
    return moves->batch;
}
