#include "match/match.h"

#include "base/numbers.h"
#include "base/pool.h"
#include "base/random.h"
#include "match/engine_files.h"
#include "os/interrupt.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// To spare the start of an engine, a worker lets its pairing get so many openings ahead of others.
enum { OPENINGS_FOR_A_START = 2 };

int match_pairing_count(const MatchSetup *setup) {
    int others = setup->player_count - 1;
    return setup->kind == MATCH_GAUNTLET ? others : setup->player_count * others / 2;
}

static bool make_pairings(Match *match, Error *error) {
    const MatchSetup *setup = match->setup;
    int count = match_pairing_count(setup);
    match->pairings = calloc((size_t)count, sizeof *match->pairings);
    if (!match->pairings)
        return error_out_of_memory(error);
    for (int a = 0; match->pairing_count < count; a++)
        for (int b = a + 1; b < setup->player_count; b++) {
            // A tournament seats them by name, so that its saved games fit any order of the list.
            bool swapped = match_is_tournament(match) &&
                           strcmp(setup->players[a].name, setup->players[b].name) > 0;
            Pairing *pairing = &match->pairings[match->pairing_count++];
            *pairing = (Pairing){.engines = {swapped ? b : a, swapped ? a : b}};
            if (!standings_init(&pairing->standings, setup->games, error))
                return false;
        }
    return true;
}

static bool has_engine(const Match *match, const MatchWorker *worker, int engine) {
    const PlayerSetup *setup = &match->setup->players[engine];
    return worker->players[0].setup == setup || worker->players[1].setup == setup;
}

// The worker's player for `engine`. If it has none, the one that is not `rival` makes way.
static MatchPlayer *player_for(Match *match, MatchWorker *worker, int engine, int rival) {
    const PlayerSetup *setups = match->setup->players;
    MatchPlayer *players = worker->players;
    if (has_engine(match, worker, engine))
        return &players[players[1].setup == &setups[engine]];
    MatchPlayer *player = &players[players[0].setup == &setups[rival]];
    player_destroy(player);
    *player = (MatchPlayer){&setups[engine], .abandon = &match->over};
    return player;
}

static bool blame(const Match *match, int engine, Error *error) {
    error_prefix(error, "the %s engine: ", match_engine_label(match, engine));
    const MatchSetup *setup = match->setup;
    return match_is_tournament(match) &&
           error_prefix(error, "%s:%d: ", setup->roster_path, setup->players[engine].line);
}

static bool start_engine(Match *match, MatchWorker *worker, int engine, int rival, Error *error) {
    MatchPlayer *player = player_for(match, worker, engine, rival);
    if (player_start(player, error))
        return blame(match, engine, error);
    match->introductions[engine] = player->introduction;
    return true;
}

// The first worker tries every engine. The others show that the machine can run so many at once.
static bool start_engines(Match *match, Error *error) {
    for (int engine = 0; engine < match->setup->player_count; engine++)
        if (!start_engine(match, match->workers, engine, engine ? engine - 1 : 1, error))
            return false;
    for (int i = 1; i < match->worker_count; i++) {
        const int *engines = match->pairings[i % match->pairing_count].engines;
        for (Seat seat = FIRST; seat <= SECOND; seat++)
            if (!start_engine(match, &match->workers[i], engines[seat], engines[!seat], error))
                return false;
    }
    return true;
}

bool match_init(Match *match, const MatchSetup *setup, Error *error) {
    *match = (Match){.setup = setup};
    if (!make_pairings(match, error))
        return false;
    for (int engine = 0; engine < setup->player_count; engine++)
        if (!engine_files_check_book(&setup->players[engine], &setup->openings->rules, error))
            return blame(match, engine, error);
    int workers = int_min(setup->jobs, setup->games * match->pairing_count);
    match->workers = calloc((size_t)workers, sizeof *match->workers);
    match->introductions = calloc((size_t)setup->player_count, sizeof *match->introductions);
    if (!match->workers || !match->introductions)
        return error_out_of_memory(error);
    match->worker_count = workers;
    return start_engines(match, error);
}

static void forget_game(MatchWorker *worker) {
    buffer_destroy(&worker->played.ruling.scores);
    game_destroy(&worker->game);
}

void match_destroy(Match *match) {
    for (int i = 0; i < match->worker_count; i++) {
        forget_game(&match->workers[i]);
        player_destroy(&match->workers[i].players[0]);
        player_destroy(&match->workers[i].players[1]);
    }
    for (int i = 0; i < match->pairing_count; i++)
        standings_destroy(&match->pairings[i].standings);
    free(match->workers);
    free(match->pairings);
    free(match->introductions);
}

static void end_if_decided(Match *match) {
    const Sprt *sprt = match->setup->sprt;
    if (sprt && pairs_sprt(&match->pairings->standings.pairs, sprt).verdict != SPRT_UNDECIDED)
        match->over = true;
}

// Moves past the games that an earlier run played. False if none is left.
static bool has_next_game(Pairing *pairing) {
    const Standings *standings = &pairing->standings;
    while (pairing->next_game < standings->planned && standings->hashes[pairing->next_game])
        pairing->next_game++;
    return pairing->next_game < standings->planned;
}

// Takes the pairing that is furthest behind, so that the standings are fair whenever play stops.
static int64_t claim_game(void *context, int worker) {
    Match *match = context;
    int chosen = -1, least_cost = INT_MAX;
    for (int i = 0; i < match->pairing_count; i++) {
        Pairing *pairing = &match->pairings[i];
        if (!has_next_game(pairing))
            continue;
        int cost = pairing->next_game / 2;
        for (Seat seat = FIRST; seat <= SECOND; seat++)
            if (!has_engine(match, &match->workers[worker], pairing->engines[seat]))
                cost += OPENINGS_FOR_A_START;
        if (cost < least_cost) {
            chosen = i;
            least_cost = cost;
        }
    }
    if (chosen < 0 || interrupt_requested())
        return POOL_DONE;
    return (int64_t)chosen * match->setup->games + match->pairings[chosen].next_game++;
}

static bool play_game(void *context, int worker, int64_t task, Error *error) {
    Match *match = context;
    const MatchSetup *setup = match->setup;
    MatchWorker *own = &match->workers[worker];
    int index = (int)(task % setup->games);
    forget_game(own);
    if (!openings_get(setup->openings, index / 2, &own->game, error))
        return false;
    own->played = (MatchGame){.pairing = (int)(task / setup->games),
                              .index = index,
                              .game = &own->game,
                              .opening_plies = own->game.ply_count};
    int white = match_engine_with(match, &own->played, WHITE);
    int black = match_engine_with(match, &own->played, BLACK);
    MatchPlayer *players[2];
    players[WHITE] = player_for(match, own, white, black);
    players[BLACK] = player_for(match, own, black, white);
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
    standings_add(&match->pairings[played->pairing].standings, played);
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

GameTally match_game_tally(const Match *match) {
    GameTally sum = {0};
    for (int i = 0; i < match->pairing_count; i++)
        game_tally_add(&sum, &match->pairings[i].standings.tally);
    return sum;
}

EngineTally match_engine_tally(const Match *match, int engine) {
    EngineTally sum = {0};
    for (int i = 0; i < match->pairing_count; i++)
        for (Seat seat = FIRST; seat <= SECOND; seat++)
            if (match->pairings[i].engines[seat] == engine)
                engine_tally_add(&sum, &match->pairings[i].standings.engines[seat]);
    return sum;
}

int match_distinct_games(const Match *match) {
    int sum = 0;
    for (int i = 0; i < match->pairing_count; i++) {
        const Standings *standings = &match->pairings[i].standings;
        int distinct = match_count_distinct(standings->hashes, standings->planned);
        if (distinct < 0)
            return -1;
        sum += distinct;
    }
    return sum;
}
