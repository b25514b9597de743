#include "match/standings.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

bool standings_init(Standings *standings, int planned, Error *error) {
    // One more, as the partner that the last of an odd number never gets.
    *standings = (Standings){.hashes = calloc((size_t)planned + 1, sizeof(uint64_t)),
                             .scores = calloc((size_t)planned + 1, sizeof(GameScore)),
                             .planned = planned};
    return (standings->hashes && standings->scores) || error_out_of_memory(error);
}

void standings_destroy(Standings *standings) {
    free(standings->hashes);
    free(standings->scores);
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

void game_tally_add(GameTally *sum, const GameTally *part) {
    sum->games += part->games;
    sum->resumed += part->resumed;
    sum->white_wins += part->white_wins;
    sum->plies += part->plies;
    for (Finish finish = 0; finish < FINISH_COUNT; finish++)
        sum->finishes[finish] += part->finishes[finish];
}

void engine_tally_add(EngineTally *sum, const EngineTally *part) {
    sum->wins += part->wins;
    sum->draws += part->draws;
    sum->losses += part->losses;
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        sum->by_colour[colour].games += part->by_colour[colour].games;
        sum->by_colour[colour].points += part->by_colour[colour].points;
    }
    for (Forfeit forfeit = 0; forfeit < FORFEIT_COUNT; forfeit++)
        sum->forfeits[forfeit] += part->forfeits[forfeit];
    for (Period period = 0; period < PERIOD_COUNT; period++)
        move_stats_add(&sum->move_stats[period], &part->move_stats[period]);
}

static void count_side(EngineTally *tally, const Ruling *ruling, Colour colour) {
    bool won = ruling->result == result_won_by(colour), drew = ruling->result == RESULT_DRAW;
    EngineTally game = {.wins = won, .draws = drew, .losses = !won && !drew};
    game.by_colour[colour] = engine_tally_points(&game);
    game.forfeits[ruling->forfeit] = ruling->forfeit && !won;
    memcpy(game.move_stats, ruling->move_stats[colour], sizeof game.move_stats);
    engine_tally_add(tally, &game);
}

void standings_add(Standings *standings, const MatchGame *played) {
    const Ruling *ruling = &played->ruling;
    standings->tally.games++;
    standings->tally.white_wins += ruling->result == RESULT_WHITE_WINS;
    standings->tally.plies += played->game->ply_count;
    standings->tally.finishes[ruling->finish]++;
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        count_side(&standings->engines[match_game_seat(played->index, colour)], ruling, colour);

    int partner = played->index ^ 1, half_points = match_game_half_points(played);
    standings->hashes[played->index] = match_game_hash(played->game);
    standings->scores[played->index] = (GameScore){(int8_t)half_points, ruling->forfeit};
    if (standings->hashes[partner])
        standings->pairs.counts[half_points + standings->scores[partner].half_points]++;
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
