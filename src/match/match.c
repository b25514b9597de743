#include "match/match.h"

#include "base/numbers.h"
#include "base/random.h"
#include "base/thread_start.h"
#include "match/engine_files.h"

#include <stdio.h>
#include <stdlib.h>

bool match_init(Match *match, const MatchSetup *setup, Error *error) {
    *match = (Match){.setup = setup};
    monitor_init(&match->monitor);
    if (!standings_init(&match->standings, setup->games, error))
        return false;
    for (Seat seat = FIRST; seat <= SECOND; seat++)
        if (!engine_files_check_book(&setup->players[seat], &setup->openings->rules, error))
            return error_prefix(error, "the %s engine: ", tr(seat_name(seat)));
    int wanted = int_min(setup->jobs, setup->games);
    match->tables = calloc((size_t)wanted, sizeof *match->tables);
    if (!match->tables)
        return error_out_of_memory(error);
    while (match->table_count < wanted) {
        MatchTable *table = &match->tables[match->table_count++];
        table->match = match;
        for (Seat seat = FIRST; seat <= SECOND; seat++) {
            player_init(&table->players[seat], &setup->players[seat], &match->over);
            if (player_start(&table->players[seat], error))
                return error_prefix(error, "the %s engine: ", tr(seat_name(seat)));
        }
    }
    for (Seat seat = FIRST; seat <= SECOND; seat++) {
        const char *name = match->tables[0].players[seat].name;
        snprintf(match->names[seat], sizeof match->names[seat], "%s", *name ? name : "unnamed");
    }
    return true;
}

void match_destroy(Match *match) {
    for (int i = 0; i < match->table_count; i++)
        for (Seat seat = FIRST; seat <= SECOND; seat++)
            player_destroy(&match->tables[i].players[seat]);
    free(match->tables);
    standings_destroy(&match->standings);
    monitor_destroy(&match->monitor);
}

static void fail(Match *match, const Error *error) {
    monitor_lock(&match->monitor);
    if (!match->failed)
        match->failure = *error;
    match->failed = true;
    atomic_store(&match->over, true);
    monitor_unlock(&match->monitor);
}

static bool is_decided(const Match *match) {
    const Sprt *sprt = match->setup->sprt;
    return sprt && pairs_sprt(&match->standings.pairs, sprt).verdict != SPRT_UNDECIDED;
}

static bool count_game(Match *match, const MatchGame *played, Error *error) {
    bool fine = true;
    monitor_lock(&match->monitor);
    if (!atomic_load(&match->over)) {
        standings_add(&match->standings, played);
        fine = match->listener(match, played, match->context, error);
        if (is_decided(match))
            atomic_store(&match->over, true);
    }
    monitor_unlock(&match->monitor);
    return fine;
}

static bool play_game(MatchTable *table, int index, Error *error) {
    const MatchSetup *setup = table->match->setup;
    MatchPlayer *const players[] = {&table->players[match_game_seat(index, WHITE)],
                                    &table->players[match_game_seat(index, BLACK)]};
    // The openings draw on the streams of the seed itself.
    uint64_t seed = random_stream(~setup->seed, (uint64_t)index).state;
    Game game;
    bool fine = openings_get(setup->openings, index / 2, &game, error);
    MatchGame played = {.index = index, .game = &game, .opening_plies = game.ply_count};
    fine = fine && referee_play(&setup->refereeing, players, seed, &game, &played.ruling, error);
    fine =
        fine && (played.ruling.result == RESULT_NONE || count_game(table->match, &played, error));
    buffer_destroy(&played.ruling.scores);
    game_destroy(&game);
    return fine;
}

static void play_at_table(void *context) {
    MatchTable *table = context;
    Match *match = table->match;
    while (!player_abandoned(&table->players[FIRST])) {
        int index = atomic_fetch_add(&match->next_game, 1);
        if (index >= match->setup->games)
            return;
        Error error;
        if (!match->standings.summaries[index].finished && !play_game(table, index, &error))
            fail(match, &error);
    }
}

bool match_run(Match *match, MatchListener *listener, void *context, Error *error) {
    if (is_decided(match))
        return true;
    match->listener = listener;
    match->context = context;
    int started = 0;
    for (Error cause; started < match->table_count; started++) {
        MatchTable *table = &match->tables[started];
        if (!thread_start(&table->thread, play_at_table, table, &cause)) {
            fail(match, &cause);
            break;
        }
    }
    while (started)
        thread_join(&match->tables[--started].thread);
    return !match->failed || error_copy(error, &match->failure);
}
