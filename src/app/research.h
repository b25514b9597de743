// A review or a rollout in the study. One runs at a time, in the background, whatever is on the
// board meanwhile. What it finds becomes one edit to the game that it began in.
#pragma once

#include "engine/engine_setup.h"
#include "engine/job.h"
#include "engine/review.h"
#include "research/rollout.h"
#include "study/study.h"

// Starts zeroed, but for `setup`.
typedef struct {
    EngineSetup setup; // of which the weights and the threads count
    Job job;
    bool is_review;
    int game;
    // How the last one ended:
    Error failure;         // its message is empty if there was none
    uint64_t text_version; // of the study, once the results were added

    Game reviewed;
    ReviewRequest request;
    Review review;

    Rollout rollout;
    Buffer way;          // to its position
    Monitor monitor;     // guards the next
    json_t *standings;   // so far
    double standings_ms; // when they were worked out
} Research;

// Of the open game's main line. Moves that had a larger search keep their verdicts.
bool research_review(Research *research, const Study *study, const SearchLimits *limits,
                     Error *error);
// From the position on the board. Without `moves` it takes the search's best few.
bool research_roll_out(Research *research, const Study *study, const char *moves, int games,
                       Error *error);

// Ends it, if it has not ended, and writes what it has found into the study.
void research_conclude(Research *research, Study *study);

// Removes one of the open game's rollouts.
bool research_forget_rollout(Study *study, int index, Error *error);

// {"running", "ended", "failure", "review", "rollouts"}, as docs/routes.md has them.
json_t *research_json(Research *research, const Study *study);
