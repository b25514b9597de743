#include "match/match.h"

#include "base/numbers.h"
#include "base/pool.h"
#include "base/random.h"
#include "match/engine_files.h"
#include "os/interrupt.h"

#include <stdio.h>
#include <stdlib.h>

bool match_init(Match *match, const MatchSetup *setup, Error *error) {
    *match = (Match){.setup = setup};
    if (!standings_init(&match->standings, setup->games, error))
        return false;
    for (Seat seat = FIRST; seat <= SECOND; seat++)
        if (!engine_files_check_book(&setup->players[seat], &setup->openings->rules, error))
            return error_prefix(error, "the %s engine: ", tr(seat_name(seat)));
    int wanted = int_min(setup->jobs, setup->games);
    match->workers = calloc((size_t)wanted, sizeof *match->workers);
    if (!match->workers)
        return error_out_of_memory(error);
    while (match->worker_count < wanted) {
        MatchWorker *worker = &match->workers[match->worker_count++];
        for (Seat seat = FIRST; seat <= SECOND; seat++) {
            worker->players[seat] = (MatchPlayer){&setup->players[seat], .abandon = &match->over};
            if (player_start(&worker->players[seat], error))
                return error_prefix(error, "the %s engine: ", tr(seat_name(seat)));
        }
    }
    for (Seat seat = FIRST; seat <= SECOND; seat++) {
        const char *name = match->workers[0].players[seat].name;
        snprintf(match->names[seat], sizeof match->names[seat], "%s", *name ? name : "unnamed");
    }
    return true;
}

static void forget_game(MatchWorker *worker) {
    buffer_destroy(&worker->played.ruling.scores);
    game_destroy(&worker->game);
}

void match_destroy(Match *match) {
    for (int i = 0; i < match->worker_count; i++) {
        forget_game(&match->workers[i]);
        for (Seat seat = FIRST; seat <= SECOND; seat++)
            player_destroy(&match->workers[i].players[seat]);
    }
    free(match->workers);
    standings_destroy(&match->standings);
}

static void end_if_decided(Match *match) {
    const Sprt *sprt = match->setup->sprt;
    if (sprt && pairs_sprt(&match->standings.pairs, sprt).verdict != SPRT_UNDECIDED)
        match->over = true;
}

static int64_t claim_game(void *context, int worker) {
    (void)worker;
    Match *match = context;
    while (match->next_game < match->setup->games && !interrupt_requested()) {
        int index = match->next_game++;
        if (!match->standings.hashes[index])
            return index;
    }
    return POOL_DONE;
}

static bool play_game(void *context, int worker, int64_t task, Error *error) {
    const Match *match = context;
    const MatchSetup *setup = match->setup;
    MatchWorker *own = &match->workers[worker];
    int index = (int)task;
    forget_game(own);
    if (!openings_get(setup->openings, index / 2, &own->game, error))
        return false;
    own->played =
        (MatchGame){.index = index, .game = &own->game, .opening_plies = own->game.ply_count};
    MatchPlayer *const players[] = {&own->players[match_game_seat(index, WHITE)],
                                    &own->players[match_game_seat(index, BLACK)]};
    // Inverted, since the openings draw on the streams of the seed itself.
    uint64_t seed = random_stream(~setup->seed, (uint64_t)index).state;
    return referee_play(&setup->refereeing, players, seed, &own->game, &own->played.ruling, error);
}

static bool count_game(void *context, int worker, int64_t task, Error *error) {
    (void)task;
    Match *match = context;
    const MatchGame *played = &match->workers[worker].played;
    if (played->ruling.result == RESULT_NONE) // abandoned after Ctrl-C
        return true;
    standings_add(&match->standings, played);
    if (!match->listener(match, played, match->context, error))
        return false;
    end_if_decided(match);
    return true;
}

bool match_run(Match *match, MatchListener *listener, void *context, Error *error) {
    match->listener = listener;
    match->context = context;
    end_if_decided(match);
    Pool pool = {match->worker_count,  .claim = claim_game, .run = play_game,
                 .finish = count_game, .context = match,    .stop = &match->over};
    return pool_run(&pool, error);
}
