#include "book/probe.h"

#include "book/key.h"
#include "book/rating.h"
#include "book/storage.h"
#include "rules/legality.h"

void book_probe(const Book *book, const Position *position, BookEntry *entry) {
    entry_clear(entry);
    if (!book || !book_rules_serve(&book_info(book)->rules, position))
        return;
    BookKey key = book_key(position);
    Bytes record;
    if (!book_fetch(book, TABLE_POSITIONS, key.bytes, KEY_BYTES, &record) ||
        !entry_decode(entry, record)) {
        entry_clear(entry);
        return;
    }
    int kept = 0;
    for (int i = 0; i < entry->count; i++) {
        BookMove move = entry->moves[i];
        move.move = symmetry_move(symmetry_inverse(key.symmetry), position->rules.size, &move.move);
        if (move_is_legal(position, &move.move))
            entry->moves[kept++] = move;
        else
            book_move_destroy(&move);
    }
    entry->count = kept;
    rating_rank(entry, position->phase);
}
