#include "research/distinct_games.h"

#include "os/interrupt.h"

typedef struct {
    DistinctGame held; // whose copies are being joined
    bool has_game;
    DistinctVisitor *visit;
    void *context;
} CopyJoin;

static bool release(CopyJoin *join, Error *error) {
    return !join->has_game || join->visit(&join->held, join->context, error);
}

static bool take_copy(BookGame *next, uint64_t rank, void *context, Error *error) {
    CopyJoin *join = context;
    DistinctGame *held = &join->held;
    int grade = (int)(rank & 0xff);
    if (join->has_game && next->digest == held->game.digest) {
        bool disputed = book_game_disputes(&held->game, next);
        held->copies++;
        held->disputes += disputed;
        if (!disputed)
            held->grade = int_min(held->grade, grade);
        book_game_join(&held->game, next, false);
        return true;
    }
    if (!release(join, error))
        return false;
    book_game_swap(&held->game, next);
    *held = (DistinctGame){held->game, (int64_t)(rank >> 8), .grade = grade};
    join->has_game = true;
    return !interrupt_requested() || error_set(error, "interrupted");
}

bool distinct_games_visit(Copies *copies, const Rules *rules, DistinctVisitor *visit, void *context,
                          Error *error) {
    CopyJoin join = {.visit = visit, .context = context};
    bool ok = copies_visit(copies, rules, take_copy, &join, error) && release(&join, error);
    book_game_destroy(&join.held.game);
    return ok;
}
