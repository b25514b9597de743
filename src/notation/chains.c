#include "notation/chains.h"

#include "rules/shapes.h"

// Chains can be astronomically many. This many hops take a few milliseconds.
enum { HOP_BUDGET = 500000 };

typedef struct {
    Chains *routes;
    const Move *points;
    Bitboard must_jump, may_jump;
    Bitboard landings; // a stone never lands where another was jumped, so these stay as they are
    Bitboard jumped;
    Move chain;
    int hops; // the length looked for in this round
    bool long_enough;
    int budget;
} RouteSearch;

static void keep_chain(RouteSearch *walk) {
    Chains *routes = walk->routes;
    if (bitboard_any(walk->must_jump & ~walk->jumped))
        return;
    for (int i = 0; i < routes->count; i++)
        if (bitboard_equal(route_jumped(&routes->items[i]), walk->jumped))
            return;
    if (routes->count < MAX_CHAINS)
        routes->items[routes->count++] = walk->chain;
    else
        routes->more = true;
}

// `wanted` is the index of the next given point to pass.
static void extend(RouteSearch *walk, int wanted) {
    int last = walk->points->path_length - 1;
    Point here = move_to(&walk->chain);
    if (move_hop_count(&walk->chain) == walk->hops) {
        walk->long_enough = true;
        if (wanted == last && here == move_to(walk->points))
            keep_chain(walk);
        return;
    }
    if (wanted < last && walk->chain.path_length > 1 && here == walk->points->path[wanted])
        wanted++;
    for (Direction heading = EAST; heading <= SOUTH && !walk->routes->more; heading++) {
        Point next = bitboard_first(shapes_hop_landings(
            bitboard_of(here), walk->may_jump & ~walk->jumped, walk->landings, heading));
        if (next == NO_POINT)
            continue;
        walk->routes->more = --walk->budget < 0;
        walk->jumped ^= bitboard_of(point_between(here, next));
        move_add_point(&walk->chain, next);
        extend(walk, wanted);
        walk->chain.path_length--;
        walk->jumped ^= bitboard_of(point_between(here, next));
    }
}

// Spares the walk where no chain can lead, however many there are.
static bool all_in_reach(const RouteSearch *walk) {
    Bitboard reached = bitboard_of(move_from(walk->points)), before;
    do {
        before = reached;
        FOR_EACH_DIRECTION (heading)
            reached |= shapes_hop_landings(reached, walk->may_jump, walk->landings, heading);
    } while (!bitboard_equal(reached, before));
    for (int i = 1; i < walk->points->path_length; i++)
        if (!bitboard_has(reached, walk->points->path[i]))
            return false;
    return true;
}

void chains_find(Chains *routes, const Position *position, const Move *points,
                 const Bitboard *must_jump, const Bitboard *may_jump) {
    RouteSearch walk = {.routes = routes,
                        .points = points,
                        .must_jump = *must_jump,
                        .may_jump = *may_jump & position_enemy(position),
                        .landings = position_empty(position) | bitboard_of(move_from(points)),
                        .chain = {.kind = MOVE_JUMP, .path_length = 1, .path = {points->path[0]}},
                        .hops = position_bans_single_jump(position, position->side) ? 2 : 1,
                        .budget = HOP_BUDGET};
    for (walk.long_enough = all_in_reach(&walk); walk.long_enough && !routes->more; walk.hops++) {
        walk.long_enough = false;
        extend(&walk, 1);
    }
}
