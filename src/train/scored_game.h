// A game with the search's score for each ply: what self-play makes, and training learns from.
#pragma once

#include "record/annotation.h"
#include "record/record.h"

// Starts zeroed.
typedef struct {
    Game game;
    Annotation *annotations; // one for each ply
    int capacity;
} ScoredGame;

void scored_game_destroy(ScoredGame *scored);

// Starts again from `start`, and keeps the memory.
void scored_game_restart(ScoredGame *scored, const Position *start);
bool scored_game_play(ScoredGame *scored, const Move *move, Annotation annotation, Error *error);

// The record must have a `scores` tag that fits its moves.
bool scored_game_from_record(ScoredGame *scored, const Record *record, Error *error);
// Initialises `record`, even on failure.
bool scored_game_to_record(const ScoredGame *scored, Record *record, Error *error);
