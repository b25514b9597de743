// Files of self-play battles. No mutation would get past a block's checksum, so the input is tried
// twice: as a file, and sealed again as one block.
#include "fuzz.h"

#include "train/battle_file.h"
#include "train/corpus.h"

static bool learn(const ScoredGame *battle, bool first_in_block, void *context, Error *error) {
    return corpus_add(context, battle, first_in_block, error);
}

static void read_file(const void *bytes, size_t count) {
    Error error;
    Corpus corpus = {0};
    const char *path = fuzz_file(bytes, count);
    battle_file_read(path, learn, &corpus, &error);
    corpus_destroy(&corpus);
    int64_t blocks;
    battle_file_resume(path, "selfplay", &blocks, &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { LEAST_BLOCK_BYTES = 32 };
    read_file(data, size);
    if (size < LEAST_BLOCK_BYTES)
        return 0;
    Buffer block = {0};
    buffer_add(&block, data, size - size % 2);
    REQUIRE(battle_block_finish(&block, NULL));
    read_file(block.data, block.length);
    buffer_destroy(&block);
    return 0;
}
