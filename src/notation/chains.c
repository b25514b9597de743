#include "notation/chains.h"

#include "rules/shapes.h"

// Chains can be astronomically many. This many hops take a few milliseconds.
enum { HOP_BUDGET = 500000 };

typedef struct {
    Chains *chains;
    const Move *points;
    Bitboard must_jump, may_jump;
    Bitboard landings; // a stone never lands where another was jumped, so these stay as they are
    Bitboard jumped;
    Move chain;
    int hops; // the length looked for in this round
    bool long_enough;
    int budget;
} ChainSearch;

// Keeps the chain unless one that jumps the same stones is there already.
static void keep_chain(ChainSearch *search) {
    Chains *chains = search->chains;
    if (bitboard_any(search->must_jump & ~search->jumped))
        return;
    for (int i = 0; i < chains->count; i++)
        if (bitboard_equal(chain_jumped(&chains->items[i]), search->jumped))
            return;
    if (chains->count < MAX_CHAINS)
        chains->items[chains->count++] = search->chain;
    else
        chains->more = true;
}

// Depth-first search for chains of exactly `hops` hops. `wanted` indexes the next point to pass.
static void extend(ChainSearch *search, int wanted) {
    int last = search->points->path_length - 1;
    Point here = move_to(&search->chain);
    if (move_hop_count(&search->chain) == search->hops) {
        search->long_enough = true;
        if (wanted == last && here == move_to(search->points))
            keep_chain(search);
        return;
    }
    if (wanted < last && search->chain.path_length > 1 && here == search->points->path[wanted])
        wanted++;
    for (Direction heading = EAST; heading <= SOUTH && !search->chains->more; heading++) {
        Point next = bitboard_first(shapes_hop_landings(
            bitboard_of(here), search->may_jump & ~search->jumped, search->landings, heading));
        if (next == NO_POINT)
            continue;
        search->chains->more = --search->budget < 0;
        search->jumped ^= bitboard_of(point_between(here, next));
        move_add_point(&search->chain, next);
        extend(search, wanted);
        search->chain.path_length--;
        search->jumped ^= bitboard_of(point_between(here, next));
    }
}

// A flood fill, which spares the search where no chain can reach a given point.
static bool all_in_reach(const ChainSearch *search) {
    Bitboard reached = bitboard_of(move_from(search->points)), before;
    do {
        before = reached;
        FOR_EACH_DIRECTION (heading)
            reached |= shapes_hop_landings(reached, search->may_jump, search->landings, heading);
    } while (!bitboard_equal(reached, before));
    for (int i = 1; i < search->points->path_length; i++)
        if (!bitboard_has(reached, search->points->path[i]))
            return false;
    return true;
}

void chains_find(Chains *chains, const Position *position, const Move *points,
                 const Bitboard *must_jump, const Bitboard *may_jump) {
    ChainSearch search = {.chains = chains,
                          .points = points,
                          .must_jump = *must_jump,
                          .may_jump = *may_jump & position_enemy(position),
                          .landings = position_empty(position) | bitboard_of(move_from(points)),
                          .chain = {.kind = MOVE_JUMP, .path_length = 1, .path = {points->path[0]}},
                          .hops = position_bans_single_jump(position, position->side) ? 2 : 1,
                          .budget = HOP_BUDGET};
    // Iterative deepening, so that the shortest chains come first.
    for (search.long_enough = all_in_reach(&search); search.long_enough && !chains->more;
         search.hops++) {
        search.long_enough = false;
        extend(&search, 1);
    }
}
