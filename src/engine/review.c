#include "engine/review.h"

#include <math.h>

// The least loss in chance of winning that earns each grade.
static const double LEAST_LOSS[] = {
    [GRADE_DUBIOUS] = 0.06, [GRADE_MISTAKE] = 0.12, [GRADE_BLUNDER] = 0.25};

static bool best_line(Engine *engine, const SearchRequest *request, SearchLine *line,
                      Error *error) {
    SearchReport report = engine_analyze(engine, request);
    if (!report.line_count)
        return error_set(error, "there is no legal move to review");
    *line = report.lines[0];
    return true;
}

static bool search_both(Engine *engine, SearchRequest request, const Move *played,
                        MoveReview *review, Error *error) {
    request.limits.multipv = 1;
    if (!best_line(engine, &request, &review->best, error))
        return false;
    review->played = review->best;
    if (move_equal(played, &review->best.moves[0]))
        return true;
    // Scores compare fairly only at one depth, and a single move would get much deeper.
    request.limits.depth = review->best.depth > 0 ? review->best.depth : 1;
    request.limits.only_moves = played;
    request.limits.only_move_count = 1;
    if (!best_line(engine, &request, &review->played, error))
        return false;
    if (review->played.score > review->best.score)
        review->best = review->played;
    return true;
}

bool review_move(Engine *engine, const Game *game, int ply, const SearchLimits *limits,
                 SearchSignals *signals, MoveReview *review, Error *error) {
    // A view of the game's first plies, which shares their memory.
    Game before = *game;
    game_rewind(&before, ply);
    *review = (MoveReview){.side = before.position.side};
    SearchRequest request = {.game = &before, .limits = *limits, .signals = signals};
    if (!search_both(engine, request, &game->plies[ply].move, review, error))
        return false;
    review->loss = fmax(0, review->best.win_chance - review->played.win_chance);
    while (review->grade < GRADE_BLUNDER && review->loss >= LEAST_LOSS[review->grade + 1])
        review->grade++;
    return true;
}

const char *grade_mark(Grade grade) {
    static const char *const MARKS[] = {"", "?!", "?", "??"};
    return MARKS[grade];
}
