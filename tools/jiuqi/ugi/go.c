// Reads the arguments of `go`.
#include "jiuqi/ugi/ugi.h"

#include "base/parse.h"
#include "base/text.h"
#include "rules/legality.h"
#include "rules/perft.h"

#include <string.h>

typedef enum { P1TIME, P2TIME, P1INC, P2INC, MOVESTOGO, MOVETIME, DEPTH, NODES, PERFT, KEYS } Key;

// A referee's clock may have run below zero.
static const struct {
    const char *name;
    int64_t lowest, highest;
} NUMBERS[KEYS] = {
    [P1TIME] = {"p1time", -INT64_MAX, INT64_MAX},
    [P2TIME] = {"p2time", -INT64_MAX, INT64_MAX},
    [P1INC] = {"p1inc", 0, INT64_MAX},
    [P2INC] = {"p2inc", 0, INT64_MAX},
    [MOVESTOGO] = {"movestogo", 0, INT32_MAX},
    [MOVETIME] = {"movetime", 0, INT64_MAX},
    [DEPTH] = {"depth", 0, INT32_MAX},
    [NODES] = {"nodes", 0, INT64_MAX},
    [PERFT] = {"perft", 0, MAX_PERFT_DEPTH},
};

typedef struct {
    int64_t values[KEYS];
    bool given[KEYS];
    bool infinite, ponder, lists_moves;
    int move_count;
    Move moves[MAX_ONLY_MOVES];
} GoArguments;

static bool read_number(GoArguments *go, Key key, const char *word, Error *error) {
    go->given[key] = true;
    if (parse_int64(word, NUMBERS[key].lowest, NUMBERS[key].highest, &go->values[key]))
        return true;
    if (key == PERFT)
        return error_set(error, "perft needs a depth from 0 to %d", MAX_PERFT_DEPTH);
    return error_set(error, "%s needs a whole number%s, not '%s'", NUMBERS[key].name,
                     NUMBERS[key].lowest ? "" : " that is not negative", text_excerpt(word).text);
}

static bool read_move(GoArguments *go, const Position *position, const char *word, Error *error) {
    if (go->move_count == MAX_ONLY_MOVES)
        return error_set(error, "searchmoves takes at most %d moves", MAX_ONLY_MOVES);
    Move *move = &go->moves[go->move_count++];
    Position after = *position;
    return (move_parse(move, word, error) && position_play(&after, move, error)) ||
           error_prefix(error, "searchmoves: ");
}

static bool read_word(GoArguments *go, const Position *position, const char *word, char **rest,
                      Error *error) {
    for (Key key = 0; key < KEYS; key++)
        if (strcmp(word, NUMBERS[key].name) == 0)
            return read_number(go, key, ugi_next_word(rest), error);
    if (strcmp(word, "infinite") == 0)
        go->infinite = true;
    else if (strcmp(word, "ponder") == 0)
        go->ponder = true;
    else if (strcmp(word, "searchmoves") == 0)
        go->lists_moves = true;
    else if (go->lists_moves)
        return read_move(go, position, word, error);
    else
        return error_set(error, "go does not take '%s'", text_excerpt(word).text);
    return true;
}

// To the search 0 is no limit, but here it asks for the least.
static int64_t limit_of(const GoArguments *go, Key key) {
    return go->given[key] && !go->values[key] ? 1 : go->values[key];
}

static SearchLimits limits_of(const Ugi *ugi, const GoArguments *go) {
    Colour side = ugi->game.position.side;
    SearchLimits limits = {.depth = (int)limit_of(go, DEPTH),
                           .nodes = (uint64_t)limit_of(go, NODES),
                           .overhead_ms = ugi->overhead_ms,
                           .multipv = ugi->multipv,
                           .only_moves = ugi->go.only_moves,
                           .only_move_count = go->move_count};
    if (go->infinite)
        return limits;
    limits.movetime_ms = (double)limit_of(go, MOVETIME);
    limits.clock = (SearchClock){.running = go->given[P1TIME + side],
                                 .remaining_ms = (double)go->values[P1TIME + side],
                                 .increment_ms = (double)go->values[P1INC + side],
                                 .moves_to_go = (int)go->values[MOVESTOGO]};
    return limits;
}

bool ugi_go(Ugi *ugi, char *arguments, Error *error) {
    const Position *position = &ugi->game.position;
    GoArguments go = {0};
    for (const char *word; *(word = ugi_next_word(&arguments));)
        if (!read_word(&go, position, word, &arguments, error))
            return false;
    if (go.given[P1TIME + colour_other(position->side)] && !go.given[P1TIME + position->side])
        return error_set(error, "%s is missing", NUMBERS[P1TIME + position->side].name);

    ugi_finish_job(ugi);
    GoCommand *command = &ugi->go;
    if (!game_copy(&command->game, &ugi->game, error))
        return false;
    memcpy(command->only_moves, go.moves, (size_t)go.move_count * sizeof(Move));
    command->limits = limits_of(ugi, &go);
    command->infinite = go.infinite;
    command->perft_depth = go.given[PERFT] ? (int)go.values[PERFT] : -1;
    atomic_store(&ugi->job.signals.pondering, go.ponder);
    return job_start(&ugi->job, ugi_think, ugi, error);
}
