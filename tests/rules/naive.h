// The rules a second time, as plainly as possible: an array of letters, and moves as text. It
// shares no code with src/rules, so that each can check the other.
#pragma once

#include "rules/rules.h"

#include <stdint.h>

enum { NAIVE_TEXT_SIZE = 400 };

typedef struct {
    Rules rules;
    char at[MAX_BOARD_SIZE][MAX_BOARD_SIZE]; // by letter, then number: 'w', 'b' or '.'
    char side;
    bool layout;
    int quiet;
} Naive;

typedef struct {
    char text[NAIVE_TEXT_SIZE];
} NaiveText;

// `after` has the turn passed on. `owed` removals are still to be made on it.
typedef void NaiveVisitor(const char *move, const Naive *after, int owed, void *context);

// The text must be well formed.
Naive naive_from_fen(const Rules *rules, const char *fen);
NaiveText naive_fen(const Naive *board);

// Every move up to its removals.
void naive_motions(const Naive *board, NaiveVisitor *visit, void *context);
// Every move with every set of removals.
void naive_moves(const Naive *board, NaiveVisitor *visit, void *context);
// Looks a move up among the motions, and plays it if its removals are right too.
bool naive_play(Naive *board, const char *move);
uint64_t naive_perft(const Naive *board, int depth);

// For the last of a game's positions: "", "w stones", "w dalians", "b blocked" (naming the winner),
// "repetition" or "quiet".
const char *naive_outcome(const Naive *history, int length);
