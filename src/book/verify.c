#include "book/verify.h"

#include "rules/fen.h"
#include "rules/legality.h"

#include <string.h>

typedef struct {
    const Book *book;
    const BookListener *listener;
    int64_t records;
    // Games add to these and entries take away, so they end at 0 unless rare moves were left out.
    int64_t moves_left, wins_left, draws_left;
} Audit;

static void count_record(Audit *audit) {
    const BookInfo *info = book_info(audit->book);
    book_listener_tell(audit->listener, tr("Verifying"), audit->records++,
                       info->games + info->positions);
}

static bool count_game(BookGame *game, void *context, Error *error) {
    (void)error;
    Audit *audit = context;
    count_record(audit);
    for (int ply = 0; ply < game->replay.ply_count; ply++) {
        if (!book_game_counts(game, ply))
            continue;
        audit->moves_left++;
        audit->wins_left += game->result == result_won_by(game->replay.plies[ply].before.side);
        audit->draws_left += game->result == RESULT_DRAW;
    }
    return true;
}

static const char *fault_of(const uint8_t *key, const Position *position, const BookEntry *entry) {
    BookKey expected = book_key(position);
    if (memcmp(key, expected.bytes, KEY_BYTES) != 0)
        return tr("is kept under the wrong key");
    for (const BookMove *move = entry->moves; move < entry->moves + entry->count; move++) {
        if (!move_is_legal(position, &move->move))
            return tr("has an illegal move");
        if (entry_find(entry, &move->move, expected.mirrors, position->rules.size) != move)
            return tr("has a move twice");
    }
    return NULL;
}

static bool check_entry(const uint8_t *key, const Position *position, BookEntry *entry,
                        void *context, Error *error) {
    Audit *audit = context;
    count_record(audit);
    for (int i = 0; i < entry->count; i++) {
        audit->moves_left -= entry->moves[i].games;
        audit->wins_left -= entry->moves[i].wins;
        audit->draws_left -= entry->moves[i].draws;
    }
    const char *fault = fault_of(key, position, entry);
    return !fault || error_set(error, "%s: the book is damaged: the position %s %s",
                               book_path(audit->book), fen_text(position).text, fault);
}

bool book_verify(const Book *book, const BookListener *listener, Error *error) {
    Audit audit = {.book = book, .listener = listener};
    if (!book_walk_games(book, REPLAY_ALL, count_game, &audit, error) ||
        !book_walk_positions(book, check_entry, &audit, error))
        return false;
    bool too_many = audit.moves_left < 0 || audit.wins_left < 0 || audit.draws_left < 0;
    bool too_few = audit.moves_left > 0 || audit.wins_left > 0 || audit.draws_left > 0;
    if (too_many || (too_few && book_info(book)->least_games <= 1))
        return error_set(error, "%s: the book is damaged: its counts do not match its games",
                         book_path(book));
    return true;
}
