#include "book/advice.h"

#include "base/numbers.h"
#include "book/probe.h"
#include "book/rating.h"
#include "rules/legality.h"
#include "rules/movegen.h"

#include <stdio.h>

enum { FINISH_MARGIN = 50 }; // by which a score must beat that of finishing a pattern

// A random mirror image of the move, each of which is as good as the move itself.
static Move any_image(const Move *move, const Position *position, Random *random) {
    unsigned mirrors = position_mirrors(position);
    Symmetry symmetry;
    do
        symmetry = (Symmetry)random_below(random, SYMMETRY_COUNT);
    while (!(mirrors >> symmetry & 1));
    return symmetry_move(symmetry, position->rules.size, move);
}

static void explain_move(Buffer *reason, const BookMove *move, Ground ground) {
    if (ground == GROUND_MARK)
        buffer_printf(reason, tr("marked %s"), mark_text(move->mark));
    else if (ground == GROUND_REPERTOIRE)
        buffer_add_text(reason, tr("in the repertoire"));
    else if (ground == GROUND_SCORE)
        buffer_printf(reason, tr("score %+d at depth %d"), move->score, move->depth);
    else
        buffer_printf(reason, tr("%d games, %d won, %d drawn, %d lost"), move->games, move->wins,
                      move->draws, move->losses);
}

// Without a move to play, narrows the search to the placements that the pattern race asks for.
static void advise_race(Advice *advice, Buffer *reason, const Book *book, const Position *position,
                        const BookEntry *entry) {
    RaceVerdict verdict = race_solve(book_race(book), position);
    unsigned mirrors = entry->count > 0 ? position_mirrors(position) : 0;
    for (int i = 0; i < verdict.placement_count; i++) {
        Move move = move_placement(verdict.placements[i]);
        const BookMove *known = entry_find(entry, &move, mirrors, position->rules.size);
        if (!known || !known->left_out)
            advice->moves[advice->move_count++] = move;
    }
    if (advice->move_count == 0)
        return;
    advice->kind = verdict.advice == RACE_FINISH ? ADVICE_FINISH : ADVICE_URGENT;
    // The race misses the squares that are closed from outside the centre.
    advice->may_be_overruled = advice->kind == ADVICE_URGENT;
    buffer_printf(reason, tr("pattern race %s, value %d:"), tr(race_advice_name(verdict.advice)),
                  verdict.value);
    for (int i = 0; i < advice->move_count; i++)
        buffer_printf(reason, " %s", move_text(&advice->moves[i]).text);
}

static Ground ground_for(const BookMove *move, const AdviceTerms *terms) {
    return terms->size ? rating_ground_against(move, terms->size) : move->ground;
}

// NULL if there is nothing to play. Where the best move needs a search, no lesser one is played.
static const BookMove *pick_move(const BookEntry *entry, const AdviceTerms *terms) {
    int candidates = rating_candidates(entry, (double)terms->variety / MAX_BOOK_VARIETY);
    if (candidates == 0 || ground_for(entry->moves, terms) == GROUND_NONE)
        return NULL;
    const BookMove *pick =
        &entry->moves[terms->variety > 0 ? random_below(terms->random, candidates) : 0];
    return ground_for(pick, terms) == GROUND_NONE ? entry->moves : pick;
}

// Scores are estimates and the race is exact, so a pattern is finished unless the book shows that
// to be clearly worse. A score that does not record its nodes, as in format 1, is played as it is.
static const BookMove *prefer_to_finish(const BookMove *pick, const BookEntry *entry,
                                        const Book *book, const Position *position,
                                        const AdviceTerms *terms) {
    if (!pick || ground_for(pick, terms) != GROUND_SCORE || !pick->nodes)
        return pick;
    RaceVerdict verdict = race_solve(book_race(book), position);
    Bitboard finishing = BITBOARD_EMPTY;
    for (int i = 0; verdict.advice == RACE_FINISH && i < verdict.placement_count; i++)
        finishing |= bitboard_of(verdict.placements[i]);
    if (bitboard_has(finishing, move_to(&pick->move)))
        return pick;
    for (const BookMove *move = entry->moves; move < entry->moves + entry->count; move++)
        if (bitboard_has(finishing, move_to(&move->move)) &&
            ground_for(move, terms) == GROUND_SCORE && move->score + FINISH_MARGIN >= pick->score)
            return move;
    return pick;
}

static void advise_move(Advice *advice, Buffer *reason, const Move *image, const BookMove *move,
                        Ground ground) {
    *advice = (Advice){.kind = ADVICE_PLAY, .move_count = 1, .moves = {*image}};
    buffer_printf(reason, tr("move %.100s: "), move_text(image).text);
    explain_move(reason, move, ground);
}

Advice book_advise(const Book *book, const Position *position, const AdviceTerms *terms) {
    Advice advice = {.kind = ADVICE_SEARCH};
    Buffer reason = {0};
    BookEntry entry = {0};
    advice.out_of_memory = !book_probe(book, position, &entry);
    const BookMove *pick =
        prefer_to_finish(pick_move(&entry, terms), &entry, book, position, terms);
    if (pick) {
        Move image =
            terms->variety > 0 ? any_image(&pick->move, position, terms->random) : pick->move;
        advise_move(&advice, &reason, &image, pick, ground_for(pick, terms));
    } else {
        if (entry.moves && rating_candidates(&entry, 0) > 0)
            advice.first = entry.moves->move;
        advise_race(&advice, &reason, book, position, &entry);
    }
    (void)snprintf(advice.reason, sizeof advice.reason, "%s", buffer_text(&reason));
    buffer_destroy(&reason);
    entry_destroy(&entry);
    return advice;
}

// Whether `earlier` is this position, or may be once the side to move has moved one stone.
static bool is_within_a_move(const Position *position, const Position *earlier) {
    if (earlier->side == position->side)
        return position_same(earlier, position);
    return bitboard_equal(position_enemy(position), position_own(earlier)) &&
           bitboard_count(position_own(position) ^ position_enemy(earlier)) == 2;
}

// Whether the move or a reply may bring a draw by rule, which the side that is behind will gladly
// take.
static bool nears_a_draw(const Game *game, const Move *move) {
    Position after = game->position;
    if (after.phase == PHASE_LAYOUT || !position_play(&after, move, NULL))
        return false;
    if (after.rules.quiet_draw && after.quiet && after.quiet + 1 >= after.rules.quiet_draw)
        return true;
    // No position from before the last capture can come again. The present one cannot come back
    // with the reply.
    for (int ply = int_max(0, game->ply_count + 1 - after.quiet); ply < game->ply_count; ply++)
        if (is_within_a_move(&after, &game->plies[ply].before))
            return true;
    return false;
}

Advice book_advise_in_game(const Book *book, const Game *game, const AdviceTerms *terms) {
    Advice advice = book_advise(book, &game->position, terms);
    if (advice.kind == ADVICE_PLAY && nears_a_draw(game, advice.moves))
        return (Advice){.kind = ADVICE_SEARCH};
    return advice;
}

// ---- Exclusions ----

static bool is_left_out(BookMove *move) {
    return move->left_out;
}

bool exclusions_find(Exclusions *exclusions, const Book *book, const Position *position) {
    *exclusions = (Exclusions){.position = *position};
    bool ok = book_probe(book, position, &exclusions->entry);
    entry_filter(&exclusions->entry, is_left_out);
    exclusions->mirrors = exclusions->entry.count > 0 ? position_mirrors(position) : 0;
    return ok;
}

void exclusions_destroy(Exclusions *exclusions) {
    entry_destroy(&exclusions->entry);
}

bool exclusions_include(const Exclusions *exclusions, const Move *move) {
    return entry_find(&exclusions->entry, move, exclusions->mirrors,
                      exclusions->position.rules.size);
}

typedef struct {
    const Exclusions *exclusions;
    Move *moves;
    int count, most;
} SoundMoves;

// Lists the move with each set of `owed` removals, once and in the order of its points. False once
// the list overflows. NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_REMOVALS
static bool list_removals(SoundMoves *list, const Move *move, Bitboard victims, int owed) {
    if (owed == 0) {
        if (exclusions_include(list->exclusions, move))
            return true;
        if (list->count == list->most)
            return false;
        list->moves[list->count++] = *move;
        return true;
    }
    Bitboard later = victims;
    FOR_EACH_POINT (victim, victims) {
        Move longer = *move;
        move_add_removal(&longer, victim);
        later &= ~bitboard_of(victim);
        if (!list_removals(list, &longer, later, owed - 1))
            return false;
    }
    return true;
}

static bool list_motion(const Move *motion, const Position *after, void *context) {
    return list_removals(context, motion, position_enemy(after), after->turn.owed);
}

int exclusions_list_others(const Exclusions *exclusions, Move *moves, int most) {
    SoundMoves list = {exclusions, moves, 0, most};
    return motions_visit(&exclusions->position, list_motion, &list) ? list.count : -1;
}

void exclusions_explain(const Exclusions *exclusions, Buffer *out) {
    buffer_add_text(out, tr("leaves out"));
    for (int i = 0; i < exclusions->entry.count; i++) {
        const BookMove *move = &exclusions->entry.moves[i];
        buffer_printf(out, " %s%s", move_text(&move->move).text,
                      rating_forbids(move) ? mark_text(move->mark) : tr(" (refuted)"));
    }
}
