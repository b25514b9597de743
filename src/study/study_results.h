// The results of a game's reviews and rollouts. They are JSON in one of the game's tags, so they
// are saved, undone and downloaded with the game.
//
// Each result names the moves that it describes, and counts only while the game has them. A rollout
// has its `way`. The review has a verdict for each move from the first, [move, ms, lost], and adds
// [better, from, to] for a move that it marked. `ms` is the size of the search; see
// study_review_ms().
#pragma once

#include "engine/review.h"

#define STUDY_RESULTS_TAG "jiuqi-results"

enum { STUDY_RESULTS_FORMAT = 2, MAX_KEPT_ROLLOUTS = 200 };

// {"format", "review": {"search", "moves"} or null, "rollouts"} in the newest format, without the
// rollouts whose moves are gone. NULL if the tag is damaged or from a newer release.
json_t *study_results_read(const Record *record, Error *error);
bool study_results_write(Record *record, const json_t *results, Error *error);
// Call it before an edit that takes moves out of the main line.
void study_results_before_main_line_change(Record *record);

// The size of a review's searches in milliseconds, where 1,000 nodes count as one.
int study_review_ms(const SearchLimits *limits);
// Where a review of that size begins, counted from 1: at the first move that had a smaller search
// or none, or else at the first that had the same. 0 if all had a larger one.
int study_review_first_ply(const json_t *results, const Record *record, int ms);
// Puts a review of `game` in place of earlier verdicts, and marks the record. It leaves out the
// moves that the main line no longer has, and fails if that is all of them.
bool study_review_add(json_t *results, Record *record, const Review *review, const Game *game,
                      Error *error);
// The state's `review`. Its counts and turning points are the main line's marks, whoever made them.
json_t *study_review_json(const json_t *results, const Record *record);
