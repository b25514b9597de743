#include "match/standings.h"

#include "base/random.h"

#include <stdlib.h>

bool standings_init(Standings *standings, int planned, Error *error) {
    // One more, as the partner that the last of an odd number never gets.
    *standings = (Standings){.summaries = calloc((size_t)planned + 1, sizeof(GameSummary)),
                             .planned = planned};
    return standings->summaries || error_out_of_memory(error);
}

void standings_destroy(Standings *standings) {
    free(standings->summaries);
    *standings = (Standings){0};
}

uint64_t match_game_hash(const Game *game) {
    uint64_t hash = 0;
    for (int ply = 0; ply <= game->ply_count; ply++) {
        Zobrist position = game_position_at(game, ply)->hash;
        hash = random_next(&(Random){hash ^ ((uint64_t)position.lock << 32 | position.key)});
    }
    return hash;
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
            effort_add(&standings->efforts[match_game_seat(played->index, colour)][period],
                       &ruling->efforts[colour][period]);

    standings->summaries[played->index] =
        (GameSummary){match_game_hash(played->game), (int8_t)half_points, true};
    const GameSummary *partner = &standings->summaries[played->index ^ 1];
    if (partner->finished)
        standings->pairs.counts[half_points + partner->half_points]++;
}

double standings_score(const Standings *standings) {
    return standings->games ? (standings->wins + standings->draws / 2.0) / standings->games : 0.5;
}

int match_compare_hashes(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

int match_count_distinct(uint64_t *hashes, size_t count) {
    qsort(hashes, count, sizeof *hashes, match_compare_hashes);
    int distinct = 0;
    for (size_t i = 0; i < count; i++)
        distinct += i == 0 || hashes[i] != hashes[i - 1];
    return distinct;
}

bool standings_distinct(const Standings *standings, int *distinct, Error *error) {
    uint64_t *hashes = calloc((size_t)standings->games + 1, sizeof *hashes);
    if (!hashes)
        return error_out_of_memory(error);
    size_t count = 0;
    for (int index = 0; index < standings->planned; index++)
        if (standings->summaries[index].finished)
            hashes[count++] = standings->summaries[index].hash;
    *distinct = match_count_distinct(hashes, count);
    free(hashes);
    return true;
}
