#include "book/probe.h"

#include "book/rating.h"
#include "rules/legality.h"

// Turns the book's image of a move into the position's own. Where that leaves a choice of mirror
// images, it takes the one that a note was written for.
static bool turn_to_position(BookMove *move, const Position *position, const BookKey *key) {
    int size = position->rules.size;
    book_move_turn(move, symmetry_inverse(key->symmetry), size);
    if (!notes_any(&move->notes))
        return true;
    book_move_turn(move, notes_first_view(&move->notes, position_mirrors(position)), size);
    return book_move_show_notes(move, position);
}

bool book_probe(const Book *book, const Position *position, BookEntry *entry) {
    entry_clear(entry);
    if (!book || !book_rules_serve(&book_info(book)->rules, position))
        return true;
    BookKey key = book_key(position);
    bool ok = book_read_entry(book, &key, entry);
    int kept = 0;
    for (int i = 0; i < entry->count; i++) {
        BookMove move = entry->moves[i];
        ok = ok && turn_to_position(&move, position, &key);
        if (ok && move_is_legal(position, &move.move))
            entry->moves[kept++] = move;
        else
            book_move_destroy(&move);
    }
    entry->count = kept;
    if (!ok)
        entry_clear(entry);
    rating_rank(entry, position->phase);
    return ok;
}
