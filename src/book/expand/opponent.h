// What an opponent has played, from which `book expand --against` foresees its moves.
#pragma once

#include "book/move_tally.h"
#include "record/record.h"

// Zeroed, it knows no game.
typedef struct {
    MoveTally moves[2]; // by colour: its own, and those that were played against it
    int games;
} Opponent;

void opponent_destroy(Opponent *opponent);

// Takes a game's moves as far as they can lie within `plies` of `root`. Call it only for games in
// which the opponent had the one colour. A game on another board is passed over.
bool opponent_add_game(Opponent *opponent, const Record *record, const Position *root, int plies,
                       Error *error);

// The weight, in games, that goes to moves which `colour` has not yet played in a position. So a
// move that it chose in n of N games has the chance n / (N + weight). A program that always repeats
// itself gets a weight near 0, and is followed deep into its games.
double opponent_surprise(const Opponent *opponent, Colour colour);
