#include "book/rating.h"

#include "base/numbers.h"
#include "eval/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Chances are of winning, from 0 to 1, on the plain curve that all weights are trained to.
enum { LEAST_GAMES = 5 };               // to play a move for its results
static const double LEAST_SHARE = 0.45; // of the points in those games
enum { LEAST_LAYOUT_DEPTH = 2 };        // to play a move for its score
enum { LEAST_BATTLE_DEPTH = 8 };        // depth wins battles, but matters little in the layout
static const double FULL_VARIETY_LOSS = 0.04; // of merit, accepted at the greatest variety
// The same where there are only scores. Early scores lie close together, and a few hundredths of a
// stone given away on each book move already show in matches.
static const double FULL_VARIETY_SCORE_LOSS = 0.004;
static const double GAMES_LIKE_NO_SCORE = 10; // results are drawn to even by this many games,
static const double GAMES_LIKE_A_SCORE = 50;  // or to the score by this many
static const double CAUTION = 1;              // standard errors taken off

enum { REFUTATION_MARGIN = 50 }; // by which later positions must show a placement to be worse

// A score outside these is known to be bad.
typedef struct {
    double least_chance;   // below this, a fresh search may find a way out
    double most_shortfall; // below the best that the search saw
} ScoreBounds;
static const ScoreBounds USUAL_BOUNDS = {0.25, 0.06};
// In the layout White starts near 25%, and good play on both sides takes 8 points off Black's lead.
static const ScoreBounds LENIENT_BOUNDS = {0.10, 0.15};

static int known_results(const BookMove *move) {
    return move->wins + move->draws + move->losses;
}

static double points_of(const BookMove *move) {
    return move->wins + move->draws / 2.0;
}

double book_move_share(const BookMove *move) {
    return known_results(move) ? points_of(move) / known_results(move) : -1;
}

const char *book_move_source(const BookMove *move) {
    if (move->mark != MARK_NONE)
        return "mark";
    if (move->repertoire != REPERTOIRE_NONE)
        return "repertoire";
    if (move->depth > 0)
        return "search";
    return move->games > 0 ? "games" : "variation";
}

bool rating_forbids(const BookMove *move) {
    return move->mark == MARK_MISTAKE || move->mark == MARK_BLUNDER;
}

// A lower confidence bound on the chance of winning: the results, shrunk towards the score's
// chance, less a standard error.
static double merit_of(const BookMove *move) {
    double weight = move->depth > 0 ? GAMES_LIKE_A_SCORE : GAMES_LIKE_NO_SCORE;
    double expected = move->depth > 0 ? score_plain_chance(move->score) : 0.5;
    double games = weight + known_results(move);
    return (weight * expected + points_of(move)) / games - CAUTION * 0.5 / sqrt(games);
}

static int best_search_score(const BookEntry *entry) {
    int best = -SCORE_INFINITE;
    for (int i = 0; i < entry->count; i++)
        if (entry->moves[i].depth > 0)
            best = int_max(best, entry->moves[i].search_score);
    return best;
}

// A layout score that records its nodes is played only instead of a smaller search, which would
// find no better move. So it has the lenient bounds, unless the move's games went worse.
static ScoreBounds bounds_for(const BookMove *move, Phase phase) {
    bool games_went_worse = known_results(move) >= LEAST_GAMES &&
                            book_move_share(move) < score_plain_chance(move->score);
    return phase == PHASE_LAYOUT && move->nodes && !games_went_worse ? LENIENT_BOUNDS
                                                                     : USUAL_BOUNDS;
}

// The book holds only the few moves that looked best. When one has turned out far worse than the
// position looked, a move that the book lacks is likely to be better.
static bool is_known_bad(const BookMove *move, ScoreBounds bounds, int best_seen) {
    double chance = score_plain_chance(move->score);
    return move->depth > 0 && (chance < bounds.least_chance ||
                               chance < score_plain_chance(best_seen) - bounds.most_shortfall);
}

// Whether enough games went well enough. One without a known result counts as a draw.
static Ground ground_in_games(const BookMove *move) {
    double points = points_of(move) + (move->games - known_results(move)) / 2.0;
    bool proven = move->games >= LEAST_GAMES && points >= LEAST_SHARE * move->games;
    return proven ? GROUND_GAMES : GROUND_NONE;
}

// Why the move may be played unsearched. People's marks and repertoire prevail over scores and
// results.
static Ground ground_of(const BookMove *move, Phase phase, int best_seen) {
    if (move->mark == MARK_GOOD || move->mark == MARK_BRILLIANT)
        return GROUND_MARK;
    if (rating_forbids(move))
        return GROUND_NONE;
    if (move->repertoire != REPERTOIRE_NONE)
        return GROUND_REPERTOIRE;
    ScoreBounds bounds = bounds_for(move, phase);
    if (is_known_bad(move, bounds, best_seen))
        return GROUND_NONE;
    bool deep = move->depth >= (phase == PHASE_LAYOUT ? LEAST_LAYOUT_DEPTH : LEAST_BATTLE_DEPTH);
    if (deep && merit_of(move) >= bounds.least_chance)
        return GROUND_SCORE;
    return ground_in_games(move);
}

Ground rating_ground_against(const BookMove *move, const SearchSize *size) {
    bool large_enough = !move->nodes || (size->nodes && move->nodes >= size->nodes) ||
                        (size->depth && move->depth >= size->depth);
    return move->ground != GROUND_SCORE || large_enough ? move->ground : ground_in_games(move);
}

// Merit counts only between moves of one tier.
typedef enum {
    TIER_BLUNDER,
    TIER_MISTAKE,
    TIER_SHOWN,
    TIER_SOUND,
    TIER_SIDE_LINE,
    TIER_MAIN_LINE,
    TIER_GOOD,
    TIER_BRILLIANT
} Tier;

static Tier tier_of(const BookMove *move) {
    if (rating_forbids(move))
        return move->mark == MARK_BLUNDER ? TIER_BLUNDER : TIER_MISTAKE;
    if (move->ground == GROUND_MARK)
        return move->mark == MARK_BRILLIANT ? TIER_BRILLIANT : TIER_GOOD;
    if (move->ground == GROUND_REPERTOIRE)
        return move->repertoire == REPERTOIRE_MAIN ? TIER_MAIN_LINE : TIER_SIDE_LINE;
    return move->ground == GROUND_NONE ? TIER_SHOWN : TIER_SOUND;
}

static int best_first(const void *left, const void *right) {
    const BookMove *a = left, *b = right;
    if (tier_of(a) != tier_of(b))
        return tier_of(a) > tier_of(b) ? -1 : 1;
    double lead = merit_of(a) - merit_of(b);
    if (lead != 0)
        return lead > 0 ? -1 : 1;
    if (a->games != b->games)
        return b->games - a->games;
    return strcmp(move_text(&a->move).text, move_text(&b->move).text);
}

// Whether backed-up scores show the move to be a trap, which a larger search would see no better,
// since trial battles look one placement ahead. The lead that the book's own search saw does not
// count: a larger one may well correct that.
static bool refutes(const BookMove *best, const BookMove *move) {
    int lead_seen = int_max(best->search_score - move->search_score, 0);
    return best->ground == GROUND_SCORE && move->depth > 0 &&
           best->score - move->score - lead_seen > REFUTATION_MARGIN;
}

void rating_rank(BookEntry *entry, Phase phase) {
    int best_seen = best_search_score(entry);
    for (int i = 0; i < entry->count; i++)
        entry->moves[i].ground = ground_of(&entry->moves[i], phase, best_seen);
    if (entry->count > 1)
        qsort(entry->moves, (size_t)entry->count, sizeof *entry->moves, best_first);
    for (int i = 0; i < entry->count; i++) {
        BookMove *move = &entry->moves[i];
        move->left_out =
            rating_forbids(move) || (phase == PHASE_LAYOUT && refutes(entry->moves, move));
    }
}

int rating_candidates(const BookEntry *entry, double variety) {
    const BookMove *best = entry->moves;
    if (entry->count == 0 || best->ground == GROUND_NONE)
        return 0;
    bool only_scored = best->ground == GROUND_SCORE && !known_results(best);
    double least_merit =
        merit_of(best) - variety * (only_scored ? FULL_VARIETY_SCORE_LOSS : FULL_VARIETY_LOSS);
    int count = 1;
    while (variety > 0 && count < entry->count && tier_of(&best[count]) == tier_of(best) &&
           merit_of(&best[count]) >= least_merit)
        count++;
    return count;
}
