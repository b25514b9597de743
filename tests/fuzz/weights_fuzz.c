// Weights files. A whole one is megabytes under a checksum, which no mutation would get past, so
// the input is tried twice: as a file, and as a list of changes to the built-in one, sealed again.
#include "fuzz.h"

#include "base/file.h"
#include "base/file_write.h"
#include "eval/weights.h"
#include "rules/movegen.h"

#include <stddef.h>
#include <string.h>

static const char SCRATCH_FILE[] = "fuzzed.weights";

enum { NUMBER_COUNT = sizeof(Weights) / 2, PLIES_BETWEEN_SEARCHES = 7, MAX_PLIES = 90 };

// Sets a run of 16-bit numbers to one value. It counts from the heads, which are small but can
// overflow.
typedef struct {
    uint32_t first;
    uint16_t count, value;
} Change;

static void apply(Weights *weights, Change change) {
    size_t first = (offsetof(Weights, heads) / 2 + change.first) % NUMBER_COUNT;
    for (size_t i = first; i < first + change.count && i < NUMBER_COUNT; i++)
        memcpy((char *)weights + 2 * i, &change.value, 2);
}

// A small board passes through every phase in a few plies.
static void search_every_phase(void) {
    Rules rules = rules_default();
    rules.size = 8;
    rules.fly_at = 26;
    Position start;
    position_init(&start, &rules);
    Game game;
    game_init(&game, &start);
    Random random = {1};
    while (game.ply_count < MAX_PLIES && game_outcome(&game).result == RESULT_NONE) {
        Move move = move_random(&game.position, &random);
        REQUIRE(game_play(&game, &move, NULL));
        if (game.ply_count % PLIES_BETWEEN_SEARCHES == 0)
            fuzz_search(&game);
    }
    game_destroy(&game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static WeightsSet weights;
    Error error;
    REQUIRE(!weights_parse(&weights, data, size, &error));

    REQUIRE(weights_load(&weights, NULL, &error));
    for (Change change; size >= sizeof change; data += sizeof change, size -= sizeof change) {
        memcpy(&change, data, sizeof change);
        apply(&weights.boards[BOARDS_SMALL], change);
    }
    Buffer file = {0};
    REQUIRE(weights_write(&weights, &file, &error));
    REQUIRE(file_replace(SCRATCH_FILE, file.data, file.length, &error));
    buffer_destroy(&file);
    REQUIRE(engine_set_weights(fuzz_engine(), SCRATCH_FILE, &error));
    search_every_phase();
    REQUIRE(file_remove(SCRATCH_FILE, &error));
    return 0;
}
