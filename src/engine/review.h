// Judges the moves of a game by how much of the mover's chance of winning each gave away.
#pragma once

#include "base/buffer.h"
#include "engine/engine.h"
#include "record/record.h"

#include <jansson.h>

typedef enum { GRADE_GOOD, GRADE_DUBIOUS, GRADE_MISTAKE, GRADE_BLUNDER } Grade;

// Plies count from 1. Scores and chances are the mover's.
typedef struct MoveReview {
    int ply;
    Colour side;
    SearchLine best;
    SearchLine played; // the same line if the move was the best
    double loss;       // in chance of winning, from 0 to 1

    // A point that is missed again and again is one mistake. Only the first miss has a grade.
    Grade grade;
    int repeats;                       // for a later miss, the ply of the first; else 0
    int last_miss;                     // for the first: the ply of the last,
    int misses[2];                     // and by colour their number
    const struct MoveReview *worst[2]; // and the costliest, or NULL
} MoveReview;

enum { MAX_TURNING_POINTS = 3 };

typedef struct {
    int moves;
    int graded[GRADE_BLUNDER + 1];
    double lost; // the sum of the losses, with the misses of one point counted as the worst alone
    const MoveReview *turning_points[MAX_TURNING_POINTS]; // its costliest misses, worst first,
    int turning_point_count;                              // with no two of one point
} PlayerReview;

typedef struct {
    SearchLimits limits;
    uint64_t nodes; // of all its searches
    MoveReview *moves;
    int count;
    PlayerReview players[2];
} Review;

typedef struct {
    const Game *game;
    int first_ply, last_ply; // 0 for the game's first and last
    SearchLimits limits;     // for each search; a second look at a mistake is larger
    SearchSignals *signals;  // may be NULL
    void (*progress)(void *context, int done, int total); // before each move; may be NULL
    void *context;
} ReviewRequest;

// Initialises `review`, even on failure. If the signals stop it, it holds the moves before that.
bool review_game(Review *review, Engine *engine, const ReviewRequest *request, Error *error);
void review_destroy(Review *review);

// "", "?!", "?" or "??".
const char *grade_mark(Grade grade);

// For a point's first miss, those of both sides; else 0.
static inline int review_miss_count(const MoveReview *review) {
    return review->misses[WHITE] + review->misses[BLACK];
}

// review_marks.c

// Gives each graded move its mark, a note and the better line, in place of an earlier review's.
// What people wrote stays. Tags the record with the size of the search and the summaries.
bool review_annotate(const Review *review, Record *record, Error *error);

// review_report.c

// Adds a few sentences on one player's moves.
void review_add_summary(Buffer *out, const Review *review, Colour side);
// Adds the limits and the nodes searched, as "--movetime 100; 150000 nodes a move".
void review_add_size(Buffer *out, const Review *review);

// The `played`, `search` and `summary` of docs/json.md, or NULL without memory.
json_t *review_move_json(const MoveReview *review, const Game *game);
json_t *review_search_json(const Review *review);
json_t *review_summary_json(const Review *review);
