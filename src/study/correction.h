// Corrects a misprint: reads a study's source again with one line replaced, and brings the edits
// made so far along by a three-way merge.
#pragma once

#include "study/study_games.h"

// Adds up to `count` lines from line `number` on, counted from 1, with line feeds between them.
bool correction_add_lines(const StudySource *source, int number, int count, Buffer *out,
                          Error *error);

// Initialises `corrected`, which is to be destroyed even on failure. The first game that reads
// otherwise is its `first_shown`, placed on the move at which it had stopped.
//
// A changed game keeps its details, marks, notes and added moves. A note whose move is gone joins
// the game's own note. It fails rather than remove a game that was edited.
bool correction_apply(const StudyGames *games, int number, const char *line, StudyGames *corrected,
                      Error *error);
