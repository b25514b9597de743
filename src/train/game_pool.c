#include "train/game_pool.h"

#include "base/numbers.h"
#include "base/parse.h"
#include "base/team.h"
#include "os/thread.h"

#include <stdlib.h>
#include <string.h>

enum {
    QUICK_HASH_MB = 1,
    MAX_SHARDS = 1000000,
    MAX_GAMES_AHEAD = 1024 // of the oldest that is still being played
};

typedef struct {
    enum { SLOT_OPEN, SLOT_PLAYED, SLOT_SKIPPED } state;
    Record record;
    Buffer bytes;
} GameSlot;

static void slot_clear(GameSlot *slot) {
    record_destroy(&slot->record);
    buffer_destroy(&slot->bytes);
    *slot = (GameSlot){0};
}

typedef struct {
    GamePool *pool;
    Monitor monitor;
    int64_t begun, taken;
    GameSlot waiting[MAX_GAMES_AHEAD];
    bool failed;
    Error error;
} GameQueue;

static bool is_wanted(const GamePool *pool, int64_t number) {
    return number < pool->end && (!pool->wants || pool->wants(pool, number));
}

// Call with the lock held.
static void hand_over_waiting(GameQueue *queue) {
    GamePool *pool = queue->pool;
    while (!queue->failed && queue->waiting[queue->taken % MAX_GAMES_AHEAD].state != SLOT_OPEN) {
        GameSlot *slot = &queue->waiting[queue->taken % MAX_GAMES_AHEAD];
        if (slot->state == SLOT_PLAYED && is_wanted(pool, queue->taken))
            queue->failed =
                pool->take ? !pool->take(pool, queue->taken, &slot->record, &queue->error)
                           : !pool->take_bytes(pool, queue->taken, &slot->bytes, &queue->error);
        slot_clear(slot);
        queue->taken++;
    }
}

// Call with the lock held, which is let go for the length of the game.
static bool play_next(GameQueue *queue, Search *search, Error *error) {
    const GamePool *pool = queue->pool;
    int64_t number = queue->begun++;
    GameSlot slot = {.state = SLOT_SKIPPED};
    bool ok = true;
    if (is_wanted(pool, number)) {
        monitor_unlock(&queue->monitor);
        ok = pool->play ? pool->play(pool, search, number, &slot.record, error)
                        : pool->play_bytes(pool, search, number, &slot.bytes, error);
        slot.state = ok && !selfplay_is_halted(pool->settings) ? SLOT_PLAYED : SLOT_OPEN;
        monitor_lock(&queue->monitor);
    }
    queue->waiting[number % MAX_GAMES_AHEAD] = slot;
    hand_over_waiting(queue);
    monitor_wake_all(&queue->monitor);
    return ok;
}

static void play_games(void *context, int thread) {
    (void)thread;
    GameQueue *queue = context;
    const GamePool *pool = queue->pool;
    Error error;
    Search *search = search_create(&error);
    bool ok = search &&
              search_set_hash(search, pool->hash_mb ? pool->hash_mb : QUICK_HASH_MB, &error) &&
              (!pool->weights || search_set_weights(search, pool->weights, &error));
    monitor_lock(&queue->monitor);
    while (ok && !queue->failed && !selfplay_is_halted(pool->settings) &&
           queue->begun < pool->end) {
        if (queue->begun - queue->taken == MAX_GAMES_AHEAD)
            monitor_wait(&queue->monitor);
        else
            ok = play_next(queue, search, &error);
    }
    if (!ok && !queue->failed) {
        queue->failed = true;
        queue->error = error;
    }
    monitor_wake_all(&queue->monitor);
    monitor_unlock(&queue->monitor);
    search_destroy(search);
}

bool game_pool_run(GamePool *pool, Error *error) {
    GameQueue *queue = calloc(1, sizeof *queue);
    if (!queue)
        return error_out_of_memory(error);
    queue->pool = pool;
    queue->begun = queue->taken = pool->first;
    monitor_init(&queue->monitor);
    team_run(int_min(pool->threads ? pool->threads : thread_core_count(), MAX_TEAM), play_games,
             queue);
    monitor_destroy(&queue->monitor);
    for (int i = 0; i < MAX_GAMES_AHEAD; i++)
        slot_clear(&queue->waiting[i]);
    bool ok = !queue->failed || error_copy(error, &queue->error);
    free(queue);
    return ok;
}

bool shard_parse(RunShard *shard, const char *text) {
    char first[16] = "";
    size_t length = strcspn(text, "/");
    if (length >= sizeof first || !text[length])
        return false;
    memcpy(first, text, length);
    int number, count;
    if (!parse_int(text + length + 1, 1, MAX_SHARDS, &count) ||
        !parse_int(first, 1, count, &number))
        return false;
    *shard = (RunShard){number - 1, count};
    return true;
}
