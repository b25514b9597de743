#include "match/earlier_games.h"

#include "base/file.h"
#include "base/text.h"
#include "os/interrupt.h"
#include "record/reader.h"

#include <stdlib.h>
#include <string.h>

void earlier_games_destroy(EarlierGames *earlier) {
    for (int i = 0; earlier->standings && i < earlier->match->pairing_count; i++)
        standings_destroy(&earlier->standings[i]);
    free(earlier->standings);
    free(earlier->beyond);
    free(earlier->engines);
    free(earlier->hashes);
    *earlier = (EarlierGames){0};
}

static bool has_same_term(const Archive *archive, const Record *record, int pairing, MatchTerm term,
                          Error *difference) {
    const char *key = MATCH_TERM_KEYS[term], *then = record_tag(record, key);
    if (!*then && term == TERM_FILES) // as release 1.1 saved it
        return archive->files_are_older ||
               error_set(difference, "an engine's file has changed since this game was saved");
    if (!*then)
        return error_set(difference, "this game was saved without the settings of its match");
    Buffer now = {0};
    archive_add_term(&now, archive, pairing, term);
    bool same = strcmp(then, buffer_text(&now)) == 0 ||
                error_set(difference, "this game has '%s: %.400s', but the match has '%s: %.400s'",
                          key, then, key, buffer_text(&now));
    buffer_destroy(&now);
    return same;
}

static bool has_same_terms(const Archive *archive, const Record *record, int pairing,
                           Error *difference) {
    for (MatchTerm term = 0; term < TERM_COUNT; term++)
        if (!has_same_term(archive, record, pairing, term, difference))
            return false;
    return rules_equal(&record->start.rules, &archive->match->setup->openings->rules) ||
           error_set(difference, "this game was played under other rules");
}

// Whether the game counts for its pairing. Either way it tells of the two engines.
static bool is_of_match(EarlierGames *earlier, const Archive *archive, const Record *record,
                        int pairing) {
    const char *white = record_tag(record, "white"), *black = record_tag(record, "black");
    if (pairing < 0) {
        earlier->unpaired++;
        return error_set(&earlier->last_unpaired, "%s:%d: %s and %s do not meet in this tournament",
                         archive->path, record->line_number, text_excerpt(white).text,
                         text_excerpt(black).text);
    }
    Error difference;
    bool same = has_same_terms(archive, record, pairing, &difference);
    if (!same && match_is_tournament(archive->match))
        error_prefix(&difference, "%s - %s: ", white, black);
    for (Seat seat = FIRST; seat <= SECOND; seat++) {
        EarlierEngine *engine = &earlier->engines[archive->match->pairings[pairing].engines[seat]];
        engine->confirmed |= same;
        if (!same)
            error_set(&engine->difference, "%s:%d: %s", archive->path, record->line_number,
                      difference.message);
    }
    return same;
}

static bool count_game(EarlierGames *earlier, const MatchGame *played, Error *error) {
    Standings *standings = &earlier->standings[played->pairing];
    int planned = standings->planned;
    if (played->index >= planned) {
        earlier->beyond[played->pairing]++;
        return true;
    }
    // A number comes twice where the match was begun anew.
    if (standings->hashes[played->index]) {
        standings_destroy(standings);
        earlier->beyond[played->pairing] = 0;
        if (!standings_init(standings, planned, error))
            return false;
    }
    standings_add(standings, played);
    standings->tally.resumed++;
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
    if (played.index >= 0)
        played.pairing = archive_game_pairing(archive, record, played.index);
    if (played.index < 0 || !is_of_match(earlier, archive, record, played.pairing)) {
        // It is someone's own game, or of another match.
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

static bool init(EarlierGames *earlier, const Match *match, Error *error) {
    size_t pairings = (size_t)match->pairing_count, engines = (size_t)match->setup->player_count;
    *earlier = (EarlierGames){.match = match,
                              .standings = calloc(pairings, sizeof(Standings)),
                              .beyond = calloc(pairings, sizeof(int)),
                              .engines = calloc(engines, sizeof(EarlierEngine))};
    bool ok =
        (earlier->standings && earlier->beyond && earlier->engines) || error_out_of_memory(error);
    for (size_t i = 0; ok && i < pairings; i++)
        ok = standings_init(&earlier->standings[i], match->setup->games, error);
    return ok;
}

bool earlier_games_read(EarlierGames *earlier, const Archive *archive,
                        void (*warn)(void *context, const char *message), Error *error) {
    const MatchSetup *setup = archive->match->setup;
    if (!init(earlier, archive->match, error))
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

int earlier_games_count(const EarlierGames *earlier, int *beyond) {
    int games = *beyond = 0;
    for (int i = 0; i < earlier->match->pairing_count; i++) {
        games += earlier->standings[i].tally.games;
        *beyond += earlier->beyond[i];
    }
    return games;
}

bool earlier_games_check(const EarlierGames *earlier, Error *error) {
    bool any_confirmed = false;
    for (int i = 0; i < earlier->match->setup->player_count; i++) {
        const EarlierEngine *engine = &earlier->engines[i];
        if (!engine->confirmed && engine->difference.message[0])
            return error_copy(error, &engine->difference);
        any_confirmed |= engine->confirmed;
    }
    return any_confirmed || !earlier->unpaired || error_copy(error, &earlier->last_unpaired);
}

bool earlier_games_include(const EarlierGames *earlier, const Game *game) {
    uint64_t hash = match_game_hash(game);
    return earlier->hash_count && bsearch(&hash, earlier->hashes, (size_t)earlier->hash_count,
                                          sizeof hash, match_compare_hashes);
}
