#include "match/cross_table.h"

#include "match/ratings.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    uint64_t hash;
    int index;
} HashedGame;

// Copies come together, the earliest first.
static int compare_hashed(const void *left, const void *right) {
    const HashedGame *a = left, *b = right;
    return a->hash != b->hash ? match_compare_hashes(&a->hash, &b->hash) : a->index - b->index;
}

static int compare_openings(const void *left, const void *right) {
    return ((const RatedGame *)left)->opening - ((const RatedGame *)right)->opening;
}

// Adds a pairing's games at `out`, and returns their number. A game that is repeated move for move
// with the same colours says nothing new, but each forfeit does. `hashed` is room to work in.
static int list_games(const Pairing *pairing, HashedGame *hashed, RatedGame *out) {
    const Standings *standings = &pairing->standings;
    int played = 0, count = 0;
    for (int index = 0; index < standings->planned; index++)
        if (standings->hashes[index])
            hashed[played++] = (HashedGame){standings->hashes[index] + (uint64_t)index % 2, index};
    qsort(hashed, (size_t)played, sizeof *hashed, compare_hashed);
    for (int i = 0; i < played; i++) {
        int index = hashed[i].index;
        GameScore score = standings->scores[index];
        if (i && hashed[i].hash == hashed[i - 1].hash && !score.forfeited)
            continue;
        Seat white = match_game_seat(index, WHITE);
        out[count++] =
            (RatedGame){pairing->engines[white], pairing->engines[!white], index / 2,
                        (white == FIRST ? score.half_points : 2 - score.half_points) / 2.0};
    }
    return count;
}

static bool rate(CrossTable *table, RatingFit *ratings, Error *error) {
    const Match *match = table->match;
    RatedGame *games = calloc((size_t)table->tally.games + 1, sizeof *games);
    HashedGame *hashed = calloc((size_t)match->setup->games, sizeof *hashed);
    bool ok = (games && hashed) || error_out_of_memory(error);
    if (ok) {
        int count = 0;
        for (int i = 0; i < match->pairing_count; i++)
            count += list_games(&match->pairings[i], hashed, games + count);
        qsort(games, (size_t)count, sizeof *games, compare_openings);
        table->repeats = table->tally.games - count;
        ok = ratings_fit(ratings, table->count, games, count, error);
    }
    free(games);
    free(hashed);
    return ok;
}

// Equals stay in the order of the list, whatever the fit's last digits are.
static int compare_rows(const void *left, const void *right) {
    const CrossRow *a = left, *b = right;
    long lead = lround(100 * a->elo.elo) - lround(100 * b->elo.elo);
    return lead ? (lead < 0) - (lead > 0) : a->engine - b->engine;
}

static void rank(CrossTable *table, const RatingFit *ratings) {
    const Match *match = table->match;
    CrossRow *rows = table->rows;
    for (int engine = 0; engine < table->count; engine++)
        rows[engine] = (CrossRow){engine, match->setup->players[engine].name,
                                  match_engine_tally(match, engine),
                                  ratings_engine(ratings, engine), .superiority = NAN};
    qsort(rows, (size_t)table->count, sizeof *rows, compare_rows);
    for (int i = 0; i + 1 < table->count; i++)
        rows[i].superiority = ratings_superiority(ratings, rows[i].engine, rows[i + 1].engine);
    table->black_advantage = ratings_black_advantage(ratings);
}

static bool fill_in_results(CrossTable *table, Error *error) {
    int row_of[MAX_RATED_ENGINES] = {0};
    for (int i = 0; i < table->count; i++) {
        row_of[table->rows[i].engine] = i;
        table->rows[i].against = calloc((size_t)table->count, sizeof(Points));
        if (!table->rows[i].against)
            return error_out_of_memory(error);
    }
    for (int i = 0; i < table->match->pairing_count; i++) {
        const Pairing *pairing = &table->match->pairings[i];
        for (Seat seat = FIRST; seat <= SECOND; seat++)
            table->rows[row_of[pairing->engines[seat]]].against[row_of[pairing->engines[!seat]]] =
                engine_tally_points(&pairing->standings.engines[seat]);
    }
    return true;
}

bool cross_table_init(CrossTable *table, const Match *match, Error *error) {
    int count = match->setup->player_count;
    *table = (CrossTable){match, calloc((size_t)count, sizeof(CrossRow)), count,
                          match_game_tally(match), .distinct = match_distinct_games(match)};
    if (!table->rows || table->distinct < 0)
        return error_out_of_memory(error);
    RatingFit ratings = {0};
    bool rated = rate(table, &ratings, error);
    if (rated)
        rank(table, &ratings);
    ratings_destroy(&ratings);
    return rated && fill_in_results(table, error);
}

void cross_table_destroy(CrossTable *table) {
    for (int i = 0; table->rows && i < table->count; i++)
        free(table->rows[i].against);
    free(table->rows);
    *table = (CrossTable){0};
}
