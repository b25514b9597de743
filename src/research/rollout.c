#include "research/rollout.h"

#include "base/parse.h"
#include "base/text.h"
#include "engine/analysis.h"
#include "eval/weights.h"
#include "match/standings.h"
#include "os/clock.h"
#include "rules/legality.h"
#include "rules/symmetry.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    ROLLOUT_FORMAT = 2,
    CANDIDATE_NODES = 300000, // for the search that picks the moves
    GAMES_PER_CHECK = 10      // one game in so many is played on though it is decided
};

// A saved game holds all that it takes to count it again.
static const char FORMAT_TAG[] = "rollout-format", TERMS_TAG[] = "rollout-terms",
                  WEIGHTS_TAG[] = "rollout-weights",
                  PLY_TAG[] = "rollout-ply", // of the move that is rolled out, from 1
    CHANCE_TAG[] = "rollout-chance",         // White's, in percent, when it was decided
    NUMBER_TAG[] = "round";                  // among that move's games, from 1

static void fill_in_settings(RolloutSettings *settings) {
    SelfplaySettings *play = &settings->play;
    if (!play->nodes && !play->depth && !play->movetime_ms)
        play->nodes = SELFPLAY_NODES;
    if (!play->layout_nodes)
        play->layout_nodes =
            (uint64_t)ceil((double)play->nodes * SELFPLAY_LAYOUT_NODES / SELFPLAY_NODES);
    if (!settings->games)
        settings->games = settings->seconds > 0 || settings->precision > 0 ? MAX_ROLLOUT_GAMES
                                                                           : USUAL_ROLLOUT_GAMES;
    // A shard does not see the other shards' games, so it cannot tell a loser.
    settings->keeps_all |= settings->plain || settings->shard.count > 1;
}

static void describe_terms(Rollout *rollout) {
    const RolloutSettings *settings = &rollout->settings;
    const SelfplaySettings *play = &settings->play;
    const struct {
        const char *name;
        uint64_t value;
    } limits[] = {{"nodes", play->nodes},
                  {"layout-nodes", play->layout_nodes},
                  {"depth", (uint64_t)play->depth},
                  {"movetime", (uint64_t)play->movetime_ms},
                  {"hash", (uint64_t)settings->hash_mb}};
    Buffer text = {0};
    buffer_printf(&text, "--seed %llu", (unsigned long long)play->seed);
    for (int i = 0; i < COUNT_OF(limits); i++)
        if (limits[i].value)
            buffer_printf(&text, " --%s %llu", limits[i].name, (unsigned long long)limits[i].value);
    snprintf(rollout->terms, sizeof rollout->terms, "%s%s", buffer_text(&text),
             settings->plain ? " --plain" : "");
    buffer_destroy(&text);
}

bool rollout_init(Rollout *rollout, const Game *game, const RolloutSettings *settings,
                  Error *error) {
    *rollout = (Rollout){.settings = *settings, .started_ms = clock_now_ms()};
    fill_in_settings(&rollout->settings);
    describe_terms(rollout);
    if (game_outcome(game).result != RESULT_NONE)
        return error_set(error, "the game is over, so there is no move to roll out");
    return weights_fingerprint(settings->weights, &rollout->weights, error) &&
           game_copy(&rollout->game, game, error);
}

void rollout_destroy(Rollout *rollout) {
    game_destroy(&rollout->game);
    ranking_destroy(&rollout->ranking);
    *rollout = (Rollout){0};
}

// The index of the move or of its mirror image, which is added if need be; -1 on failure.
static int enter_move(Rollout *rollout, const Move *move, Error *error) {
    const Position *position = &rollout->game.position;
    Ranking *ranking = &rollout->ranking;
    unsigned mirrors = position_mirrors(position);
    for (int i = 0; i < ranking->count; i++)
        if (moves_mirror(&ranking->candidates[i].move, move, mirrors, position->rules.size))
            return i;
    return ranking_add_move(ranking, move, error) ? ranking->count - 1 : -1;
}

bool rollout_add_moves(Rollout *rollout, const char *moves, Error *error) {
    static const char SEPARATORS[] = " ,;\t\r\n";
    Buffer folded = {0};
    text_add_folded(&folded, moves);
    bool ok = buffer_check(&folded, error);
    for (const char *rest = buffer_text(&folded); ok && *(rest += strspn(rest, SEPARATORS));) {
        size_t length = strcspn(rest, SEPARATORS);
        Move move;
        Position after = rollout->game.position;
        ok = move_parse_word(&move, rest, length, error) && position_play(&after, &move, error) &&
             enter_move(rollout, &move, error) >= 0;
        rest += length;
    }
    buffer_destroy(&folded);
    return ok && (rollout->ranking.count || error_set(error, "no move is named"));
}

bool rollout_add_best_moves(Rollout *rollout, int count, Error *error) {
    const Position *position = &rollout->game.position;
    Search *search = search_create((SearchSetup){.weights = rollout->settings.weights}, error);
    bool ok = search != NULL;
    if (ok) {
        SearchLimits limits = {.nodes = CANDIDATE_NODES,
                               .multipv = analysis_lines_to_search(position, count)};
        SearchReport report =
            search_run(search, &(SearchRequest){&rollout->game, limits,
                                                .signals = rollout->settings.play.signals});
        const SearchLine *lines[MAX_MULTIPV];
        count = int_min(count, analysis_distinct_lines(position, &report, lines));
        for (int i = 0; ok && i < count; i++)
            ok = enter_move(rollout, lines[i]->moves, error) >= 0;
    }
    search_destroy(search);
    return ok;
}

static bool write_number(Record *record, const char *key, int number, Error *error) {
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    return record_set_tag(record, key, text, error);
}

static bool read_number(const Record *record, const char *key, int lowest, int highest, int *number,
                        Error *error) {
    return parse_int(record_tag(record, key), lowest, highest, number) ||
           error_set(error, "'%s' must be a number from %d to %d", key, lowest, highest);
}

// `game` is the record's, and `ply` that of the move which is rolled out.
static bool read_result(const Record *record, const Game *game, int ply, PlayoutResult *result,
                        Error *error) {
    Colour side = game_position_at(game, ply - 1)->side;
    *result = (PlayoutResult){.hash = match_game_hash(game), .chance = -1};
    if (!read_number(record, NUMBER_TAG, 1, MAX_ROLLOUT_GAMES, &result->number, error) ||
        (*record_tag(record, CHANCE_TAG) &&
         !read_number(record, CHANCE_TAG, 0, CHANCE_STEPS, &result->chance, error)))
        return false;
    result->number--;
    if (side == BLACK && result->chance >= 0)
        result->chance = CHANCE_STEPS - result->chance;
    result->half_points =
        record->result == RESULT_DRAW ? 1 : 2 * (record->result == result_won_by(side));
    result->stopped = game_outcome(game).result == RESULT_NONE && record->result != RESULT_DRAW;
    bool whole = !record->cut_short && record->result != RESULT_NONE &&
                 (!result->stopped || result->chance >= 0);
    return whole || error_set(error, "the game is not as the rollout left it");
}

// The rollout takes its position and terms from its first game, and all the others must agree.
static bool check_same_rollout(Rollout *rollout, const Record *record, Game before, int ply,
                               Error *error) {
    const char *terms = record_tag(record, TERMS_TAG), *weights = record_tag(record, WEIGHTS_TAG);
    game_rewind(&before, ply - 1); // a view, which shares the plies
    if (!*rollout->terms && *terms) {
        rollout->settings.keeps_all = true;
        snprintf(rollout->terms, sizeof rollout->terms, "%s", terms);
        snprintf(rollout->weights.text, sizeof rollout->weights.text, "%s", weights);
        return game_copy(&rollout->game, &before, error);
    }
    if (!position_same(&before.position, &rollout->game.position) ||
        !rules_equal(&before.position.rules, &rollout->game.position.rules))
        return error_set(error, "the game is from a rollout of another position or rule set");
    if (!*weights != !*rollout->weights.text)
        return error_set(error,
                         "games that jiuqi 1.1 rolled out do not name their weights, so they "
                         "merge only with each other; name a new file for new games");
    if (strcmp(weights, rollout->weights.text) != 0)
        return error_set(error, "the game is from a rollout with other weights: %s, not %s",
                         text_excerpt(weights).text, rollout->weights.text);
    return strcmp(terms, rollout->terms) == 0 ||
           error_set(error, "the game is from a rollout with other settings than %s",
                     rollout->terms);
}

bool rollout_add_saved_game(Rollout *rollout, const Record *record, Error *error) {
    int format, ply;
    if (!parse_int(record_tag(record, FORMAT_TAG), 1, INT32_MAX, &format))
        return error_set(error, "the game is not from a rollout");
    if (format > ROLLOUT_FORMAT)
        return error_set(error, "the game is from a rollout of a newer jiuqi");
    Game game;
    if (!read_number(record, PLY_TAG, 1, record->main.count, &ply, error) ||
        !record_to_game(record, &game, error))
        return false;
    PlayoutResult result;
    int candidate = -1;
    if (read_result(record, &game, ply, &result, error) &&
        check_same_rollout(rollout, record, game, ply, error))
        candidate = enter_move(rollout, &record->main.moves[ply - 1].move, error);
    game_destroy(&game);
    if (candidate < 0 || !ranking_add_game(&rollout->ranking, candidate, &result, error))
        return false;
    if (!rollout->settings.keeps_all)
        ranking_drop_losers(&rollout->ranking);
    return true;
}

// The games go round the moves: game n is round n / moves of move n % moves.
static bool wants_game(void *context, int64_t number) {
    const Ranking *ranking = &((const Rollout *)context)->ranking;
    const RolloutMove *candidate = &ranking->candidates[number % ranking->count];
    return !candidate->dropped && candidate->games <= number / ranking->count;
}

static bool play_game(void *context, Search *search, int64_t number, PlayedGame *game,
                      Error *error) {
    const Rollout *rollout = context;
    const RolloutSettings *settings = &rollout->settings;
    Record *record = &game->record;
    int moves = rollout->ranking.count;
    int round = (int)shard_game_number(settings->shard, number / moves);
    Playout playout = {&rollout->game, rollout->ranking.candidates[number % moves].move,
                       .finishes = settings->plain || round % GAMES_PER_CHECK == 0};
    // A move has its own games, whichever others it is compared with.
    Position after = rollout->game.position;
    position_play(&after, &playout.move, NULL);
    playout.random =
        random_stream(settings->play.seed, (uint64_t)after.hash.key << 32 | (uint64_t)round);
    if (!selfplay_playout(search, &settings->play, &playout, record, error))
        return false;
    if (record->result == RESULT_NONE) // it is as long as a game can be
        record->result = RESULT_DRAW;
    return write_number(record, NUMBER_TAG, round + 1, error) &&
           write_number(record, FORMAT_TAG, ROLLOUT_FORMAT, error) &&
           record_set_tag(record, TERMS_TAG, rollout->terms, error) &&
           record_set_tag(record, WEIGHTS_TAG, rollout->weights.text, error) &&
           write_number(record, PLY_TAG, rollout->game.ply_count + 1, error) &&
           (!playout.decided ||
            write_number(record, CHANCE_TAG, (int)lround(playout.lead_chance * CHANCE_STEPS),
                         error)) &&
           (!playout.stopped ||
            record_set_tag(record, "ending", finish_name(FINISH_ADJUDICATED), error));
}

static bool take_game(void *context, PlayedGame *game, Error *error) {
    Rollout *rollout = context;
    return rollout_add_saved_game(rollout, &game->record, error) &&
           (!rollout->listener ||
            rollout->listener(rollout, &game->record, rollout->context, error));
}

static bool is_precise(void *context) {
    const Rollout *rollout = context;
    return ranking_is_precise(&rollout->ranking, rollout->settings.precision);
}

bool rollout_run(Rollout *rollout, RolloutListener *listener, void *context, Error *error) {
    RolloutSettings *settings = &rollout->settings;
    if (settings->seconds > 0)
        settings->play.deadline_ms = rollout->started_ms + 1000 * settings->seconds;
    rollout->listener = listener;
    rollout->context = context;
    GamePoolSetup setup = {.settings = &settings->play,
                           .threads = settings->threads,
                           .hash_mb = settings->hash_mb,
                           .weights = settings->weights,
                           .end = shard_games(settings->shard, settings->games) *
                                  rollout->ranking.count,
                           .play = play_game,
                           .wants = wants_game,
                           .take = take_game,
                           .has_enough = is_precise,
                           .context = rollout};
    return game_pool_run(&setup, error);
}

double rollout_progress(const Rollout *rollout) {
    const RolloutSettings *settings = &rollout->settings;
    const Ranking *ranking = &rollout->ranking;
    double games = (double)shard_games(settings->shard, settings->games), planned = 0;
    for (int i = 0; i < ranking->count; i++)
        planned += ranking->candidates[i].dropped ? ranking->candidates[i].games : games;
    double share = ranking->games / fmax(planned, 1);
    if (settings->seconds > 0)
        share = fmax(share, (clock_now_ms() - rollout->started_ms) / (1000 * settings->seconds));
    if (settings->precision > 0) // an interval narrows with the square root of the games
        share = fmax(share, pow(settings->precision / ranking_widest_reach(ranking), 2));
    return fmin(share, 1);
}
