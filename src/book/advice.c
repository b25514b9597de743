#include "book/advice.h"

#include "base/file.h"
#include "base/numbers.h"
#include "base/text.h"
#include "book/probe.h"
#include "book/rating.h"
#include "rules/legality.h"
#include "rules/movegen.h"

#include <stdio.h>

enum { FINISH_MARGIN = 50 }; // by which a score must beat that of finishing a pattern

// A walk down the books of a stack, at one position.
typedef struct {
    Exclusions *exclusions; // by the books so far
    BookEntry playable;     // the moves that any of them would play, given a large enough search
    BookEntry entry;        // the last book's moves, best first, without the exclusions
} Descent;

static bool is_kept_in(BookMove *move) {
    return !move->left_out;
}

// Takes in the next book. False without memory.
static bool descend(Descent *descent, const Book *book) {
    Exclusions *exclusions = descent->exclusions;
    BookEntry *entry = &descent->entry;
    bool ok = book_probe(book, &exclusions->position, entry), note_cut;
    if (entry->count > 0 && !exclusions->mirrors)
        exclusions->mirrors = position_mirrors(&exclusions->position);
    unsigned mirrors = exclusions->mirrors;
    int size = exclusions->position.rules.size;
    for (int i = 0; ok && i < entry->count; i++) {
        BookMove *move = &entry->moves[i];
        if (exclusions_include(exclusions, &move->move))
            move->left_out = true;
        else if ((move->left_out || move->ground != GROUND_NONE) &&
                 !entry_find(&descent->playable, &move->move, mirrors, size))
            ok = entry_merge(move->left_out ? &exclusions->entry : &descent->playable,
                             &(BookMove){.move = move->move, .mark = move->mark}, mirrors, size,
                             &note_cut, NULL);
    }
    entry_filter(entry, is_kept_in);
    if (!ok) {
        entry_clear(entry);
        entry_clear(&exclusions->entry);
    }
    return ok;
}

static void descent_destroy(Descent *descent) {
    entry_destroy(&descent->playable);
    entry_destroy(&descent->entry);
}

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
                        const Exclusions *exclusions) {
    RaceVerdict verdict = race_solve(book_race(book), position);
    for (int i = 0; i < verdict.placement_count; i++) {
        Move move = move_placement(verdict.placements[i]);
        if (!exclusions_include(exclusions, &move))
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

// Has the advice play this book's move or, if that needs a search, try it first.
static void advise_move(Advice *advice, Buffer *reason, const Book *book, const BookEntry *entry,
                        const Position *position, const AdviceTerms *terms) {
    const BookMove *pick = prefer_to_finish(pick_move(entry, terms), entry, book, position, terms);
    if (!pick) {
        if (advice->first.kind == MOVE_NONE && entry->moves && rating_candidates(entry, 0) > 0)
            advice->first = entry->moves->move;
        return;
    }
    Move image = terms->variety > 0 ? any_image(&pick->move, position, terms->random) : pick->move;
    *advice = (Advice){.kind = ADVICE_PLAY, .book = book, .move_count = 1, .moves = {image}};
    buffer_printf(reason, tr("move %.100s: "), move_text(&image).text);
    explain_move(reason, pick, ground_for(pick, terms));
}

Advice book_advise(const BookStack *stack, const Position *position, const AdviceTerms *terms) {
    Advice advice = {.kind = ADVICE_SEARCH};
    Buffer reason = {0};
    Exclusions exclusions = {.position = *position};
    Descent descent = {.exclusions = &exclusions};
    for (const Book *const *book = stack->books; *book && !advice.book && !advice.out_of_memory;
         book++) {
        advice.out_of_memory = !descend(&descent, *book);
        advise_move(&advice, &reason, *book, &descent.entry, position, terms);
    }
    if (!advice.book)
        advise_race(&advice, &reason, stack->books[0], position, &exclusions);
    else if (advice.book != stack->books[0])
        buffer_printf(&reason, " (%s)", text_excerpt(file_base_name(book_path(advice.book))).text);
    (void)snprintf(advice.reason, sizeof advice.reason, "%s", buffer_text(&reason));
    buffer_destroy(&reason);
    descent_destroy(&descent);
    exclusions_destroy(&exclusions);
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

Advice book_advise_in_game(const BookStack *stack, const Game *game, const AdviceTerms *terms) {
    Advice advice = book_advise(stack, &game->position, terms);
    if (advice.kind == ADVICE_PLAY && nears_a_draw(game, advice.moves))
        return (Advice){.kind = ADVICE_SEARCH};
    return advice;
}

// ---- Exclusions ----

bool exclusions_find(Exclusions *exclusions, const BookStack *stack, const Position *position) {
    *exclusions = (Exclusions){.position = *position};
    Descent descent = {.exclusions = exclusions};
    bool ok = true;
    for (const Book *const *book = stack->books; ok && *book; book++)
        ok = descend(&descent, *book);
    descent_destroy(&descent);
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
