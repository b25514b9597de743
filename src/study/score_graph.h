// The score of every position of a game, filled in by short searches in the background.
#pragma once

#include "engine/background_search.h"

#include <jansson.h>

typedef struct ScoreGraph ScoreGraph;

// The engine must outlive the graph.
ScoreGraph *score_graph_create(Engine *engine, Error *error);
void score_graph_destroy(ScoreGraph *graph);

// Takes in a finished search and starts the next. Says whether any is running.
bool score_graph_update(ScoreGraph *graph, const Game *game);

// White's chance of winning at the start and after each ply; null where it is not yet known.
json_t *score_graph_json(const ScoreGraph *graph, const Game *game);
