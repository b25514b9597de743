#include "train/game_pool.h"

#include "base/numbers.h"
#include "base/pool.h"

#include <stdlib.h>

enum {
    QUICK_HASH_MB = 1,
    MAX_GAMES_AHEAD = 1024 // of the oldest that is still being played
};

typedef struct {
    PlayedGame game;
    bool wanted, finished;
} GameSlot;

typedef struct {
    GamePoolSetup setup;
    Search *searches[MAX_THREADS]; // by worker
    int64_t begun, taken;
    GameSlot slots[MAX_GAMES_AHEAD]; // a reorder buffer: a ring of the games between those two
} GamePool;

static GameSlot *slot_of(GamePool *games, int64_t number) {
    return &games->slots[number % MAX_GAMES_AHEAD];
}

static void slot_clear(GameSlot *slot) {
    record_destroy(&slot->game.record);
    buffer_destroy(&slot->game.bytes);
    *slot = (GameSlot){0};
}

static bool is_wanted(const GamePoolSetup *setup, int64_t number) {
    return number < setup->end && (!setup->wants || setup->wants(setup->context, number));
}

static void end_if_enough(GamePool *games) {
    if (games->setup.has_enough && games->setup.has_enough(games->setup.context))
        games->setup.end = games->taken;
}

static int64_t claim_game(void *context, int worker) {
    (void)worker;
    GamePool *games = context;
    if (games->begun >= games->setup.end || selfplay_is_halted(games->setup.settings))
        return POOL_DONE;
    if (games->begun - games->taken == MAX_GAMES_AHEAD)
        return POOL_WAIT;
    slot_of(games, games->begun)->wanted = is_wanted(&games->setup, games->begun);
    return games->begun++;
}

static bool play_game(void *context, int worker, int64_t number, Error *error) {
    GamePool *games = context;
    GameSlot *slot = slot_of(games, number);
    return !slot->wanted || games->setup.play(games->setup.context, games->searches[worker], number,
                                              &slot->game, error);
}

// Hands over every game that waits for no earlier one.
static bool finish_game(void *context, int worker, int64_t number, Error *error) {
    (void)worker;
    GamePool *games = context;
    const GamePoolSetup *setup = &games->setup;
    slot_of(games, number)->finished = !selfplay_is_halted(setup->settings);
    for (GameSlot *slot; (slot = slot_of(games, games->taken))->finished; slot_clear(slot)) {
        if (!is_wanted(setup, games->taken++) || !slot->wanted)
            continue;
        if (!setup->take(setup->context, &slot->game, error))
            return false;
        end_if_enough(games);
    }
    return true;
}

bool game_pool_run(const GamePoolSetup *setup, Error *error) {
    GamePool *games = calloc(1, sizeof *games);
    if (!games)
        return error_out_of_memory(error);
    games->setup = *setup;
    games->begun = games->taken = setup->first;
    end_if_enough(games);
    int threads = int_clamp(setup->threads ? setup->threads : thread_core_count(), 0, MAX_THREADS);
    bool ok = true;
    for (int i = 0; ok && i < int_max(threads, 1); i++) {
        SearchSetup search = {setup->hash_mb ? setup->hash_mb : QUICK_HASH_MB, 1, setup->weights};
        ok = (games->searches[i] = search_create(search, error)) != NULL;
    }
    Pool pool = {threads, .claim = claim_game, .run = play_game, .finish = finish_game,
                 .context = games};
    ok = ok && pool_run(&pool, error);
    for (int i = 0; i < MAX_THREADS; i++)
        search_destroy(games->searches[i]);
    for (int i = 0; i < MAX_GAMES_AHEAD; i++)
        slot_clear(&games->slots[i]);
    free(games);
    return ok;
}
