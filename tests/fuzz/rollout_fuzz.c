// The games that a rollout saved. Whatever is counted must give sound scores.
#include "fuzz.h"

#include "record/reader.h"
#include "research/rollout.h"
#include "research/stats.h"
#include "train/selfplay_file.h"

// As the seeds name it.
static const char RUN[] =
    "rollout --seed 0 --nodes 30 --layout-nodes 5 --shard 1/1, position and moves 94cfee2f";

static void check_results(const Rollout *rollout) {
    RankedMove order[MAX_ROLLOUT_MOVES];
    ranking_list(&rollout->ranking, order);
    for (int i = 0; i < rollout->ranking.count; i++) {
        ScoreEstimate estimate = order[i].estimate;
        REQUIRE(0 <= estimate.low && estimate.low <= estimate.score &&
                estimate.score <= estimate.high && estimate.high <= 1);
    }
    json_t *results = rollout_json(rollout);
    REQUIRE(results);
    json_decref(results);
    Buffer verdict = {0};
    rollout_add_verdict(&verdict, rollout);
    buffer_destroy(&verdict);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    int64_t games;
    const char *path = fuzz_file(data, size);
    selfplay_file_resume(path, RUN, &games, &error); // --merge reads also what this refuses
    RecordReader *reader = record_reader_open(path, NULL, &error);
    if (!reader)
        return 0;
    Rollout rollout = {0};
    Stats stats;
    REQUIRE(stats_init(&stats, USUAL_OPENING_PLIES, NULL));
    for (Record record; record_reader_next(reader, &record); record_destroy(&record)) {
        rollout_add_saved_game(&rollout, &record, &error);
        REQUIRE(stats_add(&stats, &record, NULL));
    }
    if (rollout.ranking.games)
        check_results(&rollout);
    stats_destroy(&stats);
    rollout_destroy(&rollout);
    record_reader_close(reader);
    return 0;
}
