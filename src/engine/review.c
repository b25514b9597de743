#include "engine/review.h"

#include "base/numbers.h"
#include "rules/symmetry.h"

#include <math.h>
#include <stdlib.h>

// The least loss in chance of winning that earns each grade.
static const double LEAST_LOSS[] = {
    [GRADE_DUBIOUS] = 0.06, [GRADE_MISTAKE] = 0.12, [GRADE_BLUNDER] = 0.25};

// Stones move in battle, so after this many plies without a miss a point is a new matter.
enum { BATTLE_MEMORY_PLIES = 4 };

// A quick search is often wrong about a mistake, and a false accusation misleads. So a mistake must
// stand up to a larger search, and one that is no plain blunder then to a larger one still.
static const struct {
    unsigned times; // the search before
    int deeper;
    bool doubts_blunders;
} LOOKS[] = {{8, 3, true}, {3, 1, false}};

static bool best_line(Review *review, Engine *engine, const SearchRequest *request,
                      SearchLine *line, Error *error) {
    SearchReport report = engine_analyze(engine, request);
    if (!report.line_count)
        return error_set(error, "there is no legal move to review");
    review->nodes += report.nodes;
    *line = report.lines[0];
    return true;
}

// Scores the best move and the one played, and gives the loss between them.
static bool search_both(Review *review, Engine *engine, SearchRequest request, const Move *played,
                        MoveReview *move, Error *error) {
    const Position *position = &request.game->position;
    request.limits.multipv = 1;
    if (!best_line(review, engine, &request, &move->best, error))
        return false;
    move->played = move->best;
    move->loss = 0;
    if (move_equal(played, move->best.moves))
        return true;
    // Scores compare fairly only at one depth, and a single move would get much deeper.
    request.limits.depth = move->best.depth > 0 ? move->best.depth : 1;
    request.limits.only_moves = played;
    request.limits.only_move_count = 1;
    if (!best_line(review, engine, &request, &move->played, error))
        return false;
    if (move->played.score > move->best.score ||
        moves_mirror(played, move->best.moves, position_mirrors(position), position->rules.size))
        move->best = move->played;
    move->loss = fmax(0, move->best.win_chance - move->played.win_chance);
    return true;
}

// The earlier mistake whose point `move` misses too, or else `move` itself.
static MoveReview *first_miss_of(const Review *review, MoveReview *move) {
    const Move *wanted = move->best.moves;
    bool layout = wanted->kind == MOVE_PLACE;
    for (MoveReview *first = review->moves; first < move; first++) {
        const Move *missed = first->best.moves;
        if (first->grade != GRADE_GOOD && move_to(missed) == move_to(wanted) &&
            (missed->kind == MOVE_PLACE) == layout &&
            (layout || move->ply - first->last_miss <= BATTLE_MEMORY_PLIES))
            return first;
    }
    return move;
}

// Searches once, and again at greater size before calling a move a mistake.
static bool search_move(Review *review, Engine *engine, SearchRequest request, const Move *played,
                        MoveReview *move, Error *error) {
    if (!search_both(review, engine, request, played, move, error))
        return false;
    for (int look = 0; look < COUNT_OF(LOOKS); look++) {
        if (move->loss < LEAST_LOSS[GRADE_MISTAKE] || first_miss_of(review, move) != move ||
            (move->loss >= LEAST_LOSS[GRADE_BLUNDER] && !LOOKS[look].doubts_blunders))
            break;
        SearchLimits *limits = &request.limits;
        limits->nodes *= LOOKS[look].times;
        limits->movetime_ms *= LOOKS[look].times;
        limits->depth += limits->depth ? LOOKS[look].deeper : 0;
        if (!search_both(review, engine, request, played, move, error))
            return false;
    }
    return true;
}

// Inserts the move among the player's worst, if it is one of them.
static void note_turning_point(PlayerReview *player, const MoveReview *move) {
    int place = player->turning_point_count;
    player->turning_point_count = int_min(place + 1, MAX_TURNING_POINTS);
    for (; place > 0 && player->turning_points[place - 1]->loss < move->loss; place--)
        if (place < MAX_TURNING_POINTS)
            player->turning_points[place] = player->turning_points[place - 1];
    if (place < MAX_TURNING_POINTS)
        player->turning_points[place] = move;
}

// Grades a move, or counts it as a repeat of an earlier miss.
static void judge(Review *review, MoveReview *move) {
    PlayerReview *player = &review->players[move->side];
    player->moves++;
    if (move->loss < LEAST_LOSS[GRADE_DUBIOUS]) {
        player->lost += move->loss;
        return;
    }
    MoveReview *first = first_miss_of(review, move);
    const MoveReview **worst = &first->worst[move->side];
    if (!*worst || move->loss > (*worst)->loss)
        *worst = move;
    first->misses[move->side]++;
    first->last_miss = move->ply;
    if (first != move) {
        move->repeats = first->ply;
        return;
    }
    while (move->grade < GRADE_BLUNDER && move->loss >= LEAST_LOSS[move->grade + 1])
        move->grade++;
    player->graded[move->grade]++;
}

// Each player answers for a missed point once, with its own worst miss.
static void charge_misses(Review *review) {
    for (const MoveReview *move = review->moves; move < review->moves + review->count; move++) {
        for (Colour side = WHITE; side <= BLACK; side++) {
            if (move->worst[side]) {
                review->players[side].lost += move->worst[side]->loss;
                note_turning_point(&review->players[side], move->worst[side]);
            }
        }
    }
}

bool review_game(Review *review, Engine *engine, const ReviewRequest *request, Error *error) {
    const Game *game = request->game;
    int first = int_max(request->first_ply, 1);
    int last = request->last_ply ? int_min(request->last_ply, game->ply_count) : game->ply_count;
    int total = int_max(last - first + 1, 0);
    *review = (Review){request->limits, .moves = calloc((size_t)total + 1, sizeof(MoveReview))};
    if (!review->moves)
        return error_out_of_memory(error);
    engine_new_game(engine);
    for (; review->count < total; review->count++) {
        if (request->progress)
            request->progress(request->context, review->count, total);
        // A view of the game's first plies, which shares their memory.
        Game before = *game;
        game_rewind(&before, first + review->count - 1);
        MoveReview *move = &review->moves[review->count];
        *move = (MoveReview){before.ply_count + 1, .side = before.position.side};
        SearchRequest search = {&before, request->limits, .signals = request->signals};
        if (!search_move(review, engine, search, &game->plies[before.ply_count].move, move, error))
            return false;
        if (request->signals && atomic_load(&request->signals->stop))
            break;
        judge(review, move);
    }
    charge_misses(review);
    return true;
}

void review_destroy(Review *review) {
    free(review->moves);
    *review = (Review){0};
}

const char *grade_mark(Grade grade) {
    static const char *const MARKS[] = {"", "?!", "?", "??"};
    return MARKS[grade];
}
