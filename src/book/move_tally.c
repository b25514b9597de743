#include "book/move_tally.h"

#include "book/store/key.h"

#include <stdlib.h>

// A move of the position's canonical image.
typedef struct TalliedMove {
    size_t start; // in the tally's `moves`
    int games;
    int earlier; // the position's move before this one, or NOT_IN_MAP
} TalliedMove;

void move_tally_destroy(MoveTally *tally) {
    position_map_destroy(&tally->latest);
    free(tally->items);
    buffer_destroy(&tally->moves);
    *tally = (MoveTally){0};
}

static Move move_at(const MoveTally *tally, int index) {
    size_t start = tally->items[index].start;
    Bytes bytes = bytes_at(tally->moves.data + start, tally->moves.length - start);
    return bytes_get_move(&bytes);
}

bool move_tally_add(MoveTally *tally, const Position *position, const Move *move, Error *error) {
    BookKey key = book_key(position);
    Position image = symmetry_position(key.symmetry, position);
    Move turned = symmetry_move(key.symmetry, position->rules.size, move);
    int latest = position_map_get(&tally->latest, &image);
    tally->total++;
    for (int i = latest; i != NOT_IN_MAP; i = tally->items[i].earlier) {
        Move known = move_at(tally, i);
        if (moves_mirror(&turned, &known, key.mirrors, position->rules.size)) {
            tally->items[i].games++;
            return true;
        }
    }
    if (!ARRAY_RESERVE(tally->items, tally->capacity, tally->count + 1, error))
        return false;
    tally->items[tally->count] = (TalliedMove){tally->moves.length, 1, latest};
    bytes_put_move(&tally->moves, &turned);
    return buffer_check(&tally->moves, error) &&
           position_map_set(&tally->latest, &image, tally->count++, error);
}

static int most_played_first(const void *left, const void *right) {
    const BookMove *a = left, *b = right;
    return a->games != b->games ? b->games - a->games
                                : strcmp(move_text(&a->move).text, move_text(&b->move).text);
}

bool move_tally_read(const MoveTally *tally, const Position *position, BookEntry *entry,
                     Error *error) {
    entry_clear(entry);
    if (tally->count == 0)
        return true;
    BookKey key = book_key(position);
    Position image = symmetry_position(key.symmetry, position);
    for (int i = position_map_get(&tally->latest, &image); i != NOT_IN_MAP;
         i = tally->items[i].earlier) {
        if (!ARRAY_RESERVE(entry->moves, entry->capacity, entry->count + 1, error))
            return false;
        BookMove move = {.move = move_at(tally, i), .games = tally->items[i].games};
        book_move_turn(&move, symmetry_inverse(key.symmetry), position->rules.size);
        entry->moves[entry->count++] = move;
    }
    if (entry->count > 1)
        qsort(entry->moves, (size_t)entry->count, sizeof *entry->moves, most_played_first);
    return true;
}

// Laplace's rule of succession, over all the times that a position came again.
double move_tally_novelty(const MoveTally *tally) {
    int positions = tally->latest.count;
    return (tally->count - positions + 1.0) / ((double)(tally->total - positions) + 2.0);
}
