// Finds the jump chains that an operator may mean by a few of their landing points.
#pragma once

#include "rules/move.h"
#include "rules/position.h"

enum { MAX_CHAINS = 9 };

typedef struct {
    Move items[MAX_CHAINS]; // shortest first, without removals; no two take the same stones
    int count;
    bool more; // there are others, or there were too many chains to tell
} Chains;

// Adds the legal chains that start and end as `points` does and pass its other points in order.
// They jump all of `*must_jump`, and nothing outside `*may_jump`.
void chains_find(Chains *chains, const Position *position, const Move *points,
                 const Bitboard *must_jump, const Bitboard *may_jump);

// The stones that a move jumps.
ALWAYS_INLINE Bitboard chain_jumped(const Move *move) {
    Bitboard jumped = BITBOARD_EMPTY;
    for (int hop = 0; hop < move_hop_count(move); hop++)
        jumped |= bitboard_of(move_jumped(move, hop));
    return jumped;
}

// Those, and the ones that it removes.
ALWAYS_INLINE Bitboard chain_captured(const Move *move) {
    Bitboard captured = chain_jumped(move);
    for (int i = 0; i < move->removal_count; i++)
        captured |= bitboard_of(move->removals[i]);
    return captured;
}
