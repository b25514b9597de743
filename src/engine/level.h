// Levels of play, from one that a beginner can beat to full strength.
#pragma once

#include "base/random.h"
#include "engine/engine.h"

enum { LEVEL_BEGINNER = 1, LEVEL_FULL = 6 };

// The names of the levels in order, "beginner" to "full", and then NULL.
extern const char *const LEVEL_NAMES[];

// Takes a number or a name. Leaves `level` alone on failure.
bool level_parse(const char *text, int *level);

// As engine_choose(). Below LEVEL_FULL it uses a book only if the user named one, searches few
// nodes and draws one of the better lines, so a level plays alike on every machine. The report then
// holds that line.
Decision level_choose(Engine *engine, const SearchRequest *request, int level, Random *random);
