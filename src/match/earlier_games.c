#include "match/earlier_games.h"

#include "base/file.h"
#include "os/interrupt.h"
#include "record/reader.h"

#include <stdlib.h>
#include <string.h>

void earlier_games_destroy(EarlierGames *earlier) {
    standings_destroy(&earlier->standings);
    free(earlier->hashes);
    *earlier = (EarlierGames){0};
}

static bool has_same_terms(const Archive *archive, const Record *record, Error *difference) {
    for (MatchTerm term = 0; term < TERM_COUNT; term++) {
        const char *key = MATCH_TERM_KEYS[term], *then = record_tag(record, key);
        const char *now = buffer_text(&archive->terms[term]);
        if (!*then && term == TERM_FILES) // as release 1.1 saved it
            return archive->files_are_older ||
                   error_set(difference, "an engine's file has changed since this game was saved");
        if (!*then)
            return error_set(difference, "this game was saved without the settings of its match");
        if (strcmp(then, now) != 0)
            return error_set(difference,
                             "this game has '%s: %.400s', but the match has '%s: %.400s'", key,
                             then, key, now);
    }
    return true;
}

static bool is_of_match(const Archive *archive, const Record *record, Error *difference) {
    return has_same_terms(archive, record, difference) &&
           (rules_equal(&record->start.rules, &archive->match->setup->openings->rules) ||
            error_set(difference, "this game was played under other rules"));
}

static bool count_game(EarlierGames *earlier, const MatchGame *played, Error *error) {
    Standings *standings = &earlier->standings;
    int planned = standings->planned;
    if (played->index >= planned) {
        earlier->beyond++;
        return true;
    }
    // A number comes twice where the match was begun anew.
    if (standings->hashes[played->index]) {
        standings_destroy(standings);
        earlier->beyond = 0;
        if (!standings_init(standings, planned, error))
            return false;
    }
    standings_add(standings, played);
    standings->resumed++;
    return true;
}

static bool take_record(EarlierGames *earlier, const Archive *archive, const Record *record,
                        const RecordOptions *listener, Error *error) {
    Game game;
    if (!ARRAY_RESERVE(earlier->hashes, earlier->hash_capacity, earlier->hash_count + 1, error) ||
        !record_to_game(record, &game, error))
        return false;
    earlier->hashes[earlier->hash_count++] = match_game_hash(&game);
    MatchGame played = {.index = archive_game_index(record), .game = &game};
    bool ok = true;
    Error problem;
    if (played.index < 0) {
        // It is someone's own game, and no concern of the match.
    } else if (!is_of_match(archive, record, &earlier->difference)) {
        error_prefix(&earlier->difference, "%s:%d: ", archive->path, record->line_number);
    } else if (archive_game_ruling(record, &played.ruling)) {
        ok = count_game(earlier, &played, error);
    } else if (listener->warn) {
        error_set(&problem, "%s:%d: this copy of game %d is not whole, and does not count",
                  archive->path, record->line_number, played.index + 1);
        listener->warn(listener->context, problem.message);
    }
    game_destroy(&game);
    return ok;
}

bool earlier_games_read(EarlierGames *earlier, const Archive *archive,
                        void (*warn)(void *context, const char *message), Error *error) {
    const MatchSetup *setup = archive->match->setup;
    *earlier = (EarlierGames){0};
    if (!standings_init(&earlier->standings, setup->games, error))
        return false;
    if (file_size(archive->path) <= 0)
        return true;
    RecordOptions options = {.rules = &setup->openings->rules, .warn = warn};
    RecordReader *reader = record_reader_open(archive->path, &options, error);
    if (!reader)
        return false;
    bool ok = true;
    for (Record record; ok && record_reader_next(reader, &record); record_destroy(&record))
        ok = interrupt_requested() ? error_set(error, "interrupted")
                                   : take_record(earlier, archive, &record, &options, error);
    ok = ok && (earlier->hash_count == 0 || record_reader_check(reader, error));
    record_reader_close(reader);
    if (earlier->hash_count)
        qsort(earlier->hashes, (size_t)earlier->hash_count, sizeof *earlier->hashes,
              match_compare_hashes);
    return ok;
}

bool earlier_games_include(const EarlierGames *earlier, const Game *game) {
    uint64_t hash = match_game_hash(game);
    return earlier->hash_count && bsearch(&hash, earlier->hashes, (size_t)earlier->hash_count,
                                          sizeof hash, match_compare_hashes);
}
