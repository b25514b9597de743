#include "book/store/walk.h"

#include "book/store/key.h"
#include "book/store/storage.h"

typedef struct {
    const Book *book;
    BookGameVisitor *visit;
    void *context;
    BookGame game;
} GameWalk;

static bool visit_game(Bytes key, Bytes value, void *context, Error *error) {
    GameWalk *walk = context;
    if (key.size != DIGEST_BYTES ||
        !book_game_decode(&walk->game, &book_info(walk->book)->rules, key.data, value))
        return book_damaged(walk->book, DATABASE_GAMES, error);
    return walk->visit(&walk->game, walk->context, error);
}

bool book_walk_games(const Book *book, BookGameVisitor *visit, void *context, Error *error) {
    GameWalk walk = {.book = book, .visit = visit, .context = context};
    bool ok = book_scan(book, DATABASE_GAMES, visit_game, &walk, error);
    book_game_destroy(&walk.game);
    return ok;
}

typedef struct {
    const Book *book;
    EntryVisitor *visit;
    void *context;
    bool only_annotations;
    BookEntry entry;
} PositionWalk;

static void keep_annotations(BookEntry *entry) {
    int kept = 0;
    for (int i = 0; i < entry->count; i++) {
        BookMove move = entry->moves[i];
        move.games = move.wins = move.draws = move.losses = 0;
        if (book_move_is_annotated(&move))
            entry->moves[kept++] = move;
        else
            book_move_destroy(&move);
    }
    entry->count = kept;
}

static bool visit_position(Bytes key, Bytes value, void *context, Error *error) {
    PositionWalk *walk = context;
    if (key.size != KEY_BYTES || !entry_decode(&walk->entry, value))
        return book_damaged(walk->book, DATABASE_POSITIONS, error);
    if (walk->only_annotations)
        keep_annotations(&walk->entry);
    if (walk->entry.count == 0)
        return true;
    Position position;
    if (!position_unpack(&position, &book_info(walk->book)->rules, key.data + ZOBRIST_BYTES))
        return book_damaged(walk->book, DATABASE_POSITIONS, error);
    return walk->visit(key.data, &position, &walk->entry, walk->context, error);
}

static bool walk_positions(PositionWalk walk, Error *error) {
    bool ok = book_scan(walk.book, DATABASE_POSITIONS, visit_position, &walk, error);
    entry_destroy(&walk.entry);
    return ok;
}

bool book_walk_positions(const Book *book, EntryVisitor *visit, void *context, Error *error) {
    return walk_positions((PositionWalk){book, visit, context, false, {0}}, error);
}

bool book_walk_annotations(const Book *book, EntryVisitor *visit, void *context, Error *error) {
    return walk_positions((PositionWalk){book, visit, context, true, {0}}, error);
}
