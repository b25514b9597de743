// Games as one HTML file that needs nothing else: the viewer of tools/web/viewer with its styles,
// and then each game as JSON. See docs/sharing.md.
#pragma once

#include "study/study_games.h"

enum { MAX_HTML_GAMES = 1000, MAX_HTML_BYTES = 64 << 20 };

// Starts zeroed. Its owner destroys `text`.
typedef struct {
    Buffer text;
    int games;
} HtmlFile;

bool html_file_add(HtmlFile *file, const Record *record, Error *error);
// After at least one game.
bool html_file_finish(HtmlFile *file, Error *error);

// All of that, for `count` games of a study from `first` on. `out` must be empty.
bool html_file_of_study(const StudyGames *games, int first, int count, Buffer *out, Error *error);
