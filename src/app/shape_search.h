// The page's search for a shape, in the open file or the engine's book.
#pragma once

#include "app/study_mode.h"

// `query` is an object of texts, and the answer is as docs/routes.md describes it, with the first
// `game_count` games. NULL on failure.
json_t *shape_search_json(const StudyMode *mode, const json_t *query, int game_count, Error *error);

// Opens one of the games that the query lists in the engine's book as a new study, at the match.
bool shape_search_open_game(StudyMode *mode, const json_t *query, int index, Error *error);
