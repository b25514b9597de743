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

bool leaf_score(const LeafSearch *leaf, const Position *position, BookEntry *entry, Error *error) {
    if (!book_probe(leaf->book, position, entry))
        return error_out_of_memory(error);
    search_clear(leaf->search); // so that a score does not depend on which leaf came before
    Moves moves = {0};
    list_placements(position, &moves);
    if (!add_scores(leaf, position, &moves, leaf->limits.multipv, entry, error))
        return false;

    // Then the book's own leading moves that are still without a score.
    moves.count = 0;
    for (int i = 0; i < entry->count && moves.count < COUNT_OF(moves.items); i++)
        if (entry->moves[i].depth == 0 && (i < LEADING_MOVES || tree_favours(&entry->moves[i])))
            moves.items[moves.count++] = entry->moves[i].move;
    return moves.count == 0 || add_scores(leaf, position, &moves, moves.count, entry, error);
}
