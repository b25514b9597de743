#include "book/lines.h"

#include "base/numbers.h"
#include "book/move_tally.h"
#include "book/probe.h"
#include "rules/legality.h"

#include <stdlib.h>

typedef struct {
    const Book *book;
    const Position *root;
    const LinesWanted *wanted;
    const LineVisitor *visitor;
    int count;        // of the moves so far
    MoveTally faced;  // the moves of the book's games that do not count, but lead to one that does
    PositionMap seen; // to the move that first led there; empty unless each is wanted once
} LineWalk;

static bool tally_faced_moves(BookGame *game, void *context, Error *error) {
    LineWalk *walk = context;
    if (game->plies[WHITE] == game->plies[BLACK])
        return true;
    int end = book_game_counted_plies(game) - 1;
    if (walk->root->phase == PHASE_LAYOUT)
        end = int_min(end, position_empty_count(book_game_start(game)) -
                               position_empty_count(walk->root) + walk->wanted->plies);
    if (!book_game_play_to(game, end))
        return error_out_of_memory(error);
    for (int i = 0; i < game->replay.ply_count; i++) {
        const Ply *ply = &game->replay.plies[i];
        if (i >= game->plies[ply->before.side] &&
            !move_tally_add(&walk->faced, &ply->before, &ply->move, error))
            return false;
    }
    return true;
}

// Lists the book's moves, and then the faced ones that it lacks, but none that is too rare.
static bool list_moves(const LineWalk *walk, const Position *position, BookEntry *own,
                       BookEntry *faced, Error *error) {
    if (!book_probe(walk->book, position, own))
        return error_out_of_memory(error);
    if (book_rules_serve(&book_info(walk->book)->rules, position) &&
        !move_tally_read(&walk->faced, position, faced, error))
        return false;
    int least = int_max(walk->wanted->least_games, book_info(walk->book)->least_games), kept = 0;
    for (int i = 0; i < own->count; i++)
        if (own->moves[i].games >= least || book_move_is_annotated(&own->moves[i]))
            own->moves[kept++] = own->moves[i];
        else
            book_move_destroy(&own->moves[i]);
    own->count = kept;
    kept = 0;
    for (int i = 0; i < faced->count && faced->moves[i].games >= least; i++)
        if (!entry_find(own, &faced->moves[i].move, position_mirrors(position),
                        position->rules.size))
            faced->moves[kept++] = faced->moves[i];
    faced->count = kept;
    return true;
}

// Sets `*first` to an earlier move that led to the position or to a mirror image. If there is none,
// the move in hand is the first.
static bool find_transposition(LineWalk *walk, const Position *position, int *first, Error *error) {
    Position image = symmetry_position(book_key(position).symmetry, position);
    *first = position_map_get(&walk->seen, &image);
    return *first != NO_LINE_MOVE || position_map_set(&walk->seen, &image, walk->count, error);
}

static bool enter(LineWalk *walk, LineMove *move, Error *error) {
    if (walk->count++ == MAX_LINE_MOVES)
        return error_set(error,
                         "the lines have more than %d moves; ask for fewer plies, for more games "
                         "behind each move, or for a later position",
                         MAX_LINE_MOVES);
    return walk->visitor->enter(move, walk->visitor->context, error);
}

// Visits `last`, which led to this position and is NULL at the root, and then its continuations.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_LINE_PLIES
static bool follow(LineWalk *walk, LineMove *last, const Position *position, Error *error) {
    int ply = last ? last->ply + 1 : 0, index = walk->count;
    BookEntry own = {0}, faced = {0};
    bool ok = ply >= walk->wanted->plies || list_moves(walk, position, &own, &faced, error);
    int count = own.count + faced.count;
    if (ok && last && walk->wanted->once && count > 0)
        ok = find_transposition(walk, position, &last->transposes, error);
    if (last && last->transposes != NO_LINE_MOVE)
        count = 0;
    ok = ok && (!last || enter(walk, last, error));
    for (int i = 0; ok && i < count; i++) {
        LineMove next = {.before = *position, .ply = ply, .transposes = NO_LINE_MOVE};
        if (i < own.count) {
            next.move = own.moves[i];
            own.moves[i] = (BookMove){0};
        } else {
            next.move.move = faced.moves[i - own.count].move;
            next.faced = faced.moves[i - own.count].games;
        }
        Position after = *position;
        ok = position_play(&after, &next.move.move, error) && follow(walk, &next, &after, error);
        book_move_destroy(&next.move);
    }
    if (ok && last)
        walk->visitor->leave(index, walk->visitor->context);
    entry_destroy(&own);
    entry_destroy(&faced);
    return ok;
}

bool book_lines_walk(const Book *book, const Position *root, const LinesWanted *wanted,
                     const LineVisitor *visitor, Error *error) {
    LineWalk walk = {.book = book, .root = root, .wanted = wanted, .visitor = visitor};
    bool ok = book_walk_games(book, REPLAY_NONE, tally_faced_moves, &walk, error) &&
              follow(&walk, NULL, root, error);
    move_tally_destroy(&walk.faced);
    position_map_destroy(&walk.seen);
    return ok;
}

static bool keep_move(LineMove *move, void *context, Error *error) {
    BookLines *lines = context;
    if (!ARRAY_RESERVE(lines->moves, lines->capacity, lines->count + 1, error))
        return false;
    lines->moves[lines->count++] = *move;
    move->move = (BookMove){0};
    return true;
}

static void end_move(int index, void *context) {
    BookLines *lines = context;
    lines->moves[index].end = lines->count;
}

bool book_lines_find(BookLines *lines, const Book *book, const Position *root,
                     const LinesWanted *wanted, Error *error) {
    *lines = (BookLines){0};
    return book_lines_walk(book, root, wanted, &(LineVisitor){keep_move, end_move, lines}, error);
}

// How many annotated moves from `first` on would be as they were written, if turned by `symmetry`.
static int agreement(const LineMove *moves, int first, Symmetry symmetry) {
    int count = 0;
    for (int i = first; i < moves[first].end; i++) {
        if (!moves[i].move.origin)
            continue;
        Move image = symmetry_move(symmetry, moves[i].before.rules.size, &moves[i].move.move);
        count += book_move_was_written_as(&moves[i].move, &image);
    }
    return count;
}

// The mirror of the position before `first` that most moves agree with.
static Symmetry best_turn(const LineMove *moves, int first) {
    unsigned mirrors = position_mirrors(&moves[first].before);
    Symmetry best = SYMMETRY_IDENTITY;
    int most = mirrors > 1 ? agreement(moves, first, best) : 0;
    for (Symmetry symmetry = SYMMETRY_HALF_TURN; mirrors >> symmetry; symmetry++) {
        int count = mirrors >> symmetry & 1 ? agreement(moves, first, symmetry) : 0;
        if (count > most) {
            most = count;
            best = symmetry;
        }
    }
    return best;
}

bool book_lines_turn_as_written(BookLines *lines, Error *error) {
    LineMove *moves = lines->moves;
    for (int first = 0; first < lines->count; first++) {
        Symmetry turn = best_turn(moves, first);
        for (int i = first; turn != SYMMETRY_IDENTITY && i < moves[first].end; i++) {
            book_move_turn(&moves[i].move, turn, moves[i].before.rules.size);
            moves[i].before = symmetry_position(turn, &moves[i].before);
        }
        if (!book_move_show_notes(&moves[first].move, &moves[first].before))
            return error_out_of_memory(error);
    }
    return true;
}

void book_lines_destroy(BookLines *lines) {
    for (int i = 0; i < lines->count; i++)
        book_move_destroy(&lines->moves[i].move);
    free(lines->moves);
    *lines = (BookLines){0};
}
