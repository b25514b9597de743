#include "book/expand/leaf.h"

#include "base/numbers.h"
#include "book/expand/tree.h"
#include "book/probe.h"

enum { LEADING_MOVES = 8 }; // of those that the book already has

typedef struct {
    Move items[MAX_MULTIPV];
    int count;
} Moves;

// Lists one of each group of mirror images. In battle the list stays empty, which means every move.
// The race narrows nothing, since it misses the squares that are closed from outside.
static void list_placements(const Position *position, Moves *moves) {
    if (position->phase == PHASE_BATTLE)
        return;
    unsigned mirrors = position_mirrors(position);
    FOR_EACH_POINT (point, position_placements(position)) {
        Move move = move_placement(point);
        bool listed = false;
        for (int i = 0; i < moves->count && !listed; i++)
            listed = moves_mirror(&move, &moves->items[i], mirrors, position->rules.size);
        if (!listed)
            moves->items[moves->count++] = move;
    }
}

// Searches `moves`, or all if there are none, and merges the best `line_count` into the entry.
static bool add_scores(const LeafSearch *leaf, const Position *position, const Moves *moves,
                       int line_count, BookEntry *entry, Error *error) {
    Game game;
    game_init(&game, position);
    SearchRequest request = {.game = &game, .limits = leaf->limits, .signals = leaf->signals};
    request.limits.multipv = line_count;
    request.limits.only_moves = moves->count > 0 ? moves->items : NULL;
    request.limits.only_move_count = moves->count;
    SearchReport report = search_run(leaf->search, &request);
    game_destroy(&game);

    // A search that ends early, as with one move to choose from, has given all that its limit buys.
    bool by_nodes = !leaf->limits.depth && leaf->limits.movetime_ms <= 0;
    uint64_t nodes = by_nodes ? leaf->limits.nodes : report.nodes;
    unsigned mirrors = position_mirrors(position);
    for (int i = 0; i < report.line_count; i++) {
        const SearchLine *line = &report.lines[i];
        BookMove move = {.move = line->moves[0],
                         .depth = line->depth,
                         .nodes = (int64_t)nodes,
                         .search_score = line->score,
                         .score = line->score};
        bool note_cut;
        if (move.depth > 0 &&
            !entry_merge(entry, &move, mirrors, position->rules.size, &note_cut, error))
            return false;
    }
    return true;
}

// Merges the moves of `other` into the entry with nothing but their scores, if any. They keep their
// mirror image, since a program repeats its games only from the same side.
static bool take_moves(BookEntry *entry, const BookEntry *other, const Position *position,
                       Error *error) {
    unsigned mirrors = position_mirrors(position);
    int size = position->rules.size;
    for (int i = 0; i < other->count; i++) {
        const BookMove *move = &other->moves[i];
        BookMove score = {.move = move->move,
                          .depth = move->depth,
                          .nodes = move->nodes,
                          .search_score = move->search_score,
                          .score = move->score};
        bool note_cut;
        if (!entry_merge(entry, &score, mirrors, size, &note_cut, error))
            return false;
        entry_find(entry, &move->move, mirrors, size)->move = move->move;
    }
    return true;
}

// Adds the scores of the book below, and the moves of the opponent's games, which `played` lists.
static bool take_from_others(const LeafSearch *leaf, const Position *position, BookEntry *entry,
                             BookEntry *played, Error *error) {
    BookEntry below = {0};
    bool ok = (book_probe(leaf->below, position, &below) || error_out_of_memory(error)) &&
              take_moves(entry, &below, position, error) &&
              (!leaf->opponent ||
               move_tally_read(&leaf->opponent->moves[position->side], position, played, error));
    played->count = int_min(played->count, MAX_PLAYED_MOVES);
    entry_destroy(&below);
    return ok && take_moves(entry, played, position, error);
}

bool leaf_score(const LeafSearch *leaf, const Position *position, BookEntry *entry, Error *error) {
    if (!book_probe(leaf->book, position, entry))
        return error_out_of_memory(error);
    search_clear(leaf->search); // so that a score does not depend on which leaf came before
    Moves moves = {0};
    list_placements(position, &moves);
    if (!add_scores(leaf, position, &moves, leaf->limits.multipv, entry, error))
        return false;

    BookEntry played = {0};
    bool ok = take_from_others(leaf, position, entry, &played, error);
    // Then the leading and the played moves that are still without a score.
    unsigned mirrors = position_mirrors(position);
    moves.count = 0;
    for (int i = 0; ok && i < entry->count && moves.count < COUNT_OF(moves.items); i++) {
        const BookMove *move = &entry->moves[i];
        if (move->depth == 0 && (i < LEADING_MOVES || tree_favours(move) ||
                                 entry_find(&played, &move->move, mirrors, position->rules.size)))
            moves.items[moves.count++] = move->move;
    }
    entry_destroy(&played);
    return ok &&
           (moves.count == 0 || add_scores(leaf, position, &moves, moves.count, entry, error));
}
