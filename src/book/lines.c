#include "book/lines.h"

#include "book/probe.h"
#include "rules/legality.h"

#include <stdlib.h>

typedef struct {
    BookLines *lines;
    const Book *book;
    const LinesWanted *wanted;
    PositionMap seen; // to the move that first led there; empty unless each is wanted once
} LineWalk;

// Sets `*first` to an earlier move that led to the position or to a mirror image. If there is none,
// the last move added is the first.
static bool find_transposition(LineWalk *walk, const Position *position, int *first, Error *error) {
    Position image = symmetry_position(book_key(position).symmetry, position);
    *first = position_map_get(&walk->seen, &image);
    return *first != NO_LINE_MOVE ||
           position_map_set(&walk->seen, &image, walk->lines->count - 1, error);
}

// Takes over the move's texts.
static bool add_move(BookLines *lines, BookMove *move, const Position *before, int ply,
                     Error *error) {
    if (lines->count == MAX_LINE_MOVES)
        return error_set(error,
                         "the lines have more than %d moves; ask for fewer plies, for more games "
                         "behind each move, or for a later position",
                         MAX_LINE_MOVES);
    if (!ARRAY_RESERVE(lines->moves, lines->capacity, lines->count + 1, error))
        return false;
    lines->moves[lines->count++] = (LineMove){*move, *before, ply, 0, NO_LINE_MOVE};
    *move = (BookMove){0};
    return true;
}

// Adds the continuations of the last move added, which led to this position.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_LINE_PLIES
static bool follow(LineWalk *walk, const Position *position, int ply, Error *error) {
    BookLines *lines = walk->lines;
    BookEntry entry = {0};
    bool ok = ply >= walk->wanted->plies || book_probe(walk->book, position, &entry) ||
              error_out_of_memory(error);
    int first = NO_LINE_MOVE;
    if (ok && walk->wanted->once && entry.count > 0 && ply > 0) {
        ok = find_transposition(walk, position, &first, error);
        lines->moves[lines->count - 1].transposes = first;
    }
    for (int i = 0; ok && first == NO_LINE_MOVE && i < entry.count; i++) {
        BookMove *move = &entry.moves[i];
        if (move->games < walk->wanted->least_games && !book_move_is_annotated(move))
            continue;
        int index = lines->count;
        Position after = *position;
        ok = position_play(&after, &move->move, error) &&
             add_move(lines, move, position, ply, error) && follow(walk, &after, ply + 1, error);
        if (ok)
            lines->moves[index].end = lines->count;
    }
    entry_destroy(&entry);
    return ok;
}

bool book_lines_find(BookLines *lines, const Book *book, const Position *root,
                     const LinesWanted *wanted, Error *error) {
    *lines = (BookLines){0};
    LineWalk walk = {lines, book, wanted, {0}};
    bool ok = follow(&walk, root, 0, error);
    position_map_destroy(&walk.seen);
    return ok;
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
