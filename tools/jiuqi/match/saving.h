// `--save` and `--resume`: the file that a match adds its games to, and goes on from.
#pragma once

#include "base/file_write.h"
#include "jiuqi/match/settings.h"
#include "match/earlier_games.h"

// A zeroed one saves nothing, and may be ended.
typedef struct {
    Archive archive;
    EarlierGames earlier;
    FileLock lock;
    bool watches_for_repeats;
} MatchSaving;

// Refuses before the first game what would fail after it. With --resume, it puts the saved games
// into the match's standings. Call saving_end() even after a failure.
bool saving_begin(MatchSaving *saving, Match *match, const MatchSettings *settings, Error *error);
bool saving_add(MatchSaving *saving, const MatchGame *played, Error *error);
void saving_end(MatchSaving *saving);
