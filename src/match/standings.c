#include "match/standings.h"

#include "base/random.h"

#include <stdlib.h>

bool standings_init(Standings *standings, int planned, Error *error) {
    // One more, as the partner that the last of an odd number never gets.
    *standings = (Standings){.hashes = calloc((size_t)planned + 1, sizeof(uint64_t)),
                             .half_points = calloc((size_t)planned + 1, 1),
                             .planned = planned};
    return (standings->hashes && standings->half_points) || error_out_of_memory(error);
}

void standings_destroy(Standings *standings) {
    free(standings->hashes);
    free(standings->half_points);
    *standings = (Standings){0};
}

uint64_t match_game_hash(const Game *game) {
    uint64_t hash = 0;
    for (int ply = 0; ply <= game->ply_count; ply++) {
        Zobrist position = game_position_at(game, ply)->hash;
        hash = random_next(&(Random){hash ^ ((uint64_t)position.lock << 32 | position.key)});
    }
    return hash ? hash : 1;
}

void standings_add(Standings *standings, const MatchGame *played) {
    const Ruling *ruling = &played->ruling;
    int half_points = match_game_half_points(played);
    standings->games++;
    standings->losses += half_points == 0;
    standings->draws += half_points == 1;
    standings->wins += half_points == 2;
    standings->white_wins += ruling->result == RESULT_WHITE_WINS;
    standings->plies += played->game->ply_count;
    standings->finishes[ruling->finish]++;
    if (ruling->forfeit)
        standings->forfeits[match_game_loser(played)][ruling->forfeit]++;
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        for (Period period = 0; period < PERIOD_COUNT; period++)
            move_stats_add(&standings->move_stats[match_game_seat(played->index, colour)][period],
                           &ruling->move_stats[colour][period]);

    int partner = played->index ^ 1;
    standings->hashes[played->index] = match_game_hash(played->game);
    standings->half_points[played->index] = (int8_t)half_points;
    if (standings->hashes[partner])
        standings->pairs.counts[half_points + standings->half_points[partner]]++;
}

double standings_score(const Standings *standings) {
    return standings->games ? (standings->wins + standings->draws / 2.0) / standings->games : 0.5;
}

int match_compare_hashes(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

int match_count_distinct(const uint64_t *hashes, int count) {
    uint64_t *sorted = calloc((size_t)count + 1, sizeof *sorted);
    if (!sorted)
        return -1;
    size_t games = 0;
    for (int i = 0; i < count; i++)
        if (hashes[i])
            sorted[games++] = hashes[i];
    qsort(sorted, games, sizeof *sorted, match_compare_hashes);
    int distinct = 0;
    for (size_t i = 0; i < games; i++)
        distinct += sorted[i] != sorted[i + 1];
    free(sorted);
    return distinct;
}
