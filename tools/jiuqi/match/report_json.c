// The progress and result of a match or a tournament, as JSON.
#include "jiuqi/match/report.h"

#include "base/json_list.h"
#include "record/record.h"
#include "research/figures.h"

static json_t *players_json(const Match *match, const MatchGame *played) {
    if (!match_is_tournament(match))
        return json_pack("{ss sf}", "white", seat_name(match_game_seat(played->index, WHITE)),
                         "score", match_game_half_points(played) / 2.0);
    return json_pack("{ss ss}", "white",
                     match_engine_label(match, match_engine_with(match, played, WHITE)), "black",
                     match_engine_label(match, match_engine_with(match, played, BLACK)));
}

json_t *report_game_json(const Match *match, const MatchGame *played) {
    const Ruling *ruling = &played->ruling;
    json_t *number = json_pack("{ss si}", "type", "game", "game", played->index + 1);
    return joined_json(joined_json(number, players_json(match, played)),
                       json_pack("{ss ss ss? si}", "result", result_name(ruling->result), "ending",
                                 finish_name(ruling->finish), "fault",
                                 ruling->forfeit ? forfeit_name(ruling->forfeit) : NULL, "plies",
                                 played->game->ply_count));
}

static json_t *points_json(Points points) {
    return json_pack("{si sf}", "games", points.games, "points", points.points);
}

static json_t *elo_json(EloEstimate elo) {
    return json_pack("{so s[oo]}", "elo", figure_json(elo.elo), "interval", figure_json(elo.low),
                     figure_json(elo.high));
}

// `results` is taken over, and goes after the name.
static json_t *engine_json(const Match *match, int engine, json_t *results) {
    EngineTally tally = match_engine_tally(match, engine);
    json_t *faults = json_object(), *phases = json_object();
    for (Forfeit forfeit = FORFEIT_CRASH; forfeit < FORFEIT_COUNT; forfeit++)
        json_object_set_new(faults, forfeit_name(forfeit), json_integer(tally.forfeits[forfeit]));
    for (Period period = 0; period < PERIOD_COUNT; period++) {
        const MoveStats *stats = &tally.move_stats[period];
        json_object_set_new(phases, period_name(period),
                            json_pack("{s:I, s:o, s:o, s:o}", "moves", (json_int_t)stats->moves,
                                      "mean_ms", figure_json(move_stats_mean_ms(stats)),
                                      "longest_ms", figure_json(stats->longest_ms), "depth",
                                      figure_json(move_stats_mean_depth(stats))));
    }
    const char *name = match->setup->players[engine].name;
    json_t *named = json_pack("{ss}", "name", name ? name : match_engine_id(match, engine));
    return joined_json(joined_json(named, results),
                       json_pack("{so so so so}", "white", points_json(tally.by_colour[WHITE]),
                                 "black", points_json(tally.by_colour[BLACK]), "faults", faults,
                                 "phases", phases));
}

static json_t *sprt_json(const Pairs *pairs, const Sprt *sprt) {
    static const char *const VERDICTS[] = {"undecided", "H0", "H1"};
    if (!sprt)
        return json_null();
    SprtState state = pairs_sprt(pairs, sprt);
    return json_pack("{s:o, s:o, s:o, s:s}", "llr", figure_json(state.llr), "lower",
                     figure_json(state.lower), "upper", figure_json(state.upper), "verdict",
                     VERDICTS[state.verdict]);
}

static json_t *endings_json(const GameTally *tally) {
    json_t *endings = json_object();
    for (Finish finish = (Finish)ENDING_STONES; finish < FINISH_COUNT; finish++)
        json_object_set_new(endings, finish_name(finish), json_integer(tally->finishes[finish]));
    return endings;
}

json_t *report_summary_json(const Match *match, int distinct) {
    const Standings *standings = &match->pairings->standings;
    const EngineTally *first = &standings->engines[FIRST];
    const int *pairs = standings->pairs.counts;
    EloEstimate elo = pairs_elo(&standings->pairs);
    // clang-format off
    return json_pack("{ss si si si si si so s[iiiii] so s[oo] so so so so si}",
        "type", "summary",
        "games", standings->tally.games,
        "distinct", distinct,
        "wins", first->wins,
        "draws", first->draws,
        "losses", first->losses,
        "score", figure_json(points_share(engine_tally_points(first))),
        "pairs", pairs[0], pairs[1], pairs[2], pairs[3], pairs[4],
        "elo", figure_json(elo.elo),
        "interval", figure_json(elo.low), figure_json(elo.high),
        "sprt", sprt_json(&standings->pairs, match->setup->sprt),
        "endings", endings_json(&standings->tally),
        "first", engine_json(match, FIRST, json_object()),
        "second", engine_json(match, SECOND, json_object()),
        "resumed", standings->tally.resumed);
    // clang-format on
}

static json_t *row_json(const CrossTable *table, const CrossRow *row) {
    json_t *against = json_array();
    for (int other = 0; other < table->count; other++)
        if (row->against[other].games)
            json_list_add(&against, joined_json(json_pack("{ss}", "name", table->rows[other].name),
                                                points_json(row->against[other])));
    const EngineTally *tally = &row->tally;
    json_t *results = joined_json(points_json(engine_tally_points(tally)), elo_json(row->elo));
    results =
        joined_json(results, json_pack("{so si si si so}", "ahead", figure_json(row->superiority),
                                       "wins", tally->wins, "draws", tally->draws, "losses",
                                       tally->losses, "against", against));
    return engine_json(table->match, row->engine, results);
}

json_t *report_cross_table_json(const CrossTable *table) {
    json_t *standings = json_array();
    for (int i = 0; i < table->count; i++)
        json_list_add(&standings, row_json(table, &table->rows[i]));
    // clang-format off
    return json_pack("{ss si si si si so so so}",
        "type", "summary",
        "games", table->tally.games,
        "distinct", table->distinct,
        "rated", table->tally.games - table->repeats,
        "resumed", table->tally.resumed,
        "black_advantage", elo_json(table->black_advantage),
        "endings", endings_json(&table->tally),
        "standings", standings);
    // clang-format on
}
