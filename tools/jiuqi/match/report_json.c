// A match's progress and result, as JSON.
#include "jiuqi/match/report.h"

#include "record/record.h"
#include "research/figures.h"

json_t *report_game_json(const MatchGame *played) {
    const Ruling *ruling = &played->ruling;
    return json_pack("{s:s, s:i, s:s, s:s, s:f, s:s, s:s?, s:i}", "type", "game", "game",
                     played->index + 1, "white", seat_name(match_game_seat(played->index, WHITE)),
                     "result", result_name(ruling->result), "score",
                     match_game_half_points(played) / 2.0, "ending", finish_name(ruling->finish),
                     "fault", ruling->forfeit ? forfeit_name(ruling->forfeit) : NULL, "plies",
                     played->game->ply_count);
}

static json_t *engine_json(const Match *match, Seat seat) {
    json_t *faults = json_object(), *phases = json_object();
    for (Forfeit forfeit = FORFEIT_CRASH; forfeit < FORFEIT_COUNT; forfeit++)
        json_object_set_new(faults, forfeit_name(forfeit),
                            json_integer(match->standings.forfeits[seat][forfeit]));
    for (Period period = 0; period < PERIOD_COUNT; period++) {
        const MoveStats *stats = &match->standings.move_stats[seat][period];
        json_object_set_new(phases, period_name(period),
                            json_pack("{s:I, s:o, s:o, s:o}", "moves", (json_int_t)stats->moves,
                                      "mean_ms", figure_json(move_stats_mean_ms(stats)),
                                      "longest_ms", figure_json(stats->longest_ms), "depth",
                                      figure_json(move_stats_mean_depth(stats))));
    }
    return json_pack("{s:s, s:o, s:o}", "name", match->names[seat], "faults", faults, "phases",
                     phases);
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

static json_t *endings_json(const Standings *standings) {
    json_t *endings = json_object();
    for (Finish finish = (Finish)ENDING_STONES; finish < FINISH_COUNT; finish++)
        json_object_set_new(endings, finish_name(finish),
                            json_integer(standings->finishes[finish]));
    return endings;
}

json_t *report_summary_json(const Match *match, int distinct) {
    const Standings *standings = &match->standings;
    const int *pairs = standings->pairs.counts;
    EloEstimate elo = pairs_elo(&standings->pairs);
    // clang-format off
    return json_pack("{ss si si si si si so s[iiiii] so s[oo] so so so so si}",
        "type", "summary",
        "games", standings->games,
        "distinct", distinct,
        "wins", standings->wins,
        "draws", standings->draws,
        "losses", standings->losses,
        "score", figure_json(standings_score(standings)),
        "pairs", pairs[0], pairs[1], pairs[2], pairs[3], pairs[4],
        "elo", figure_json(elo.elo),
        "interval", figure_json(elo.low), figure_json(elo.high),
        "sprt", sprt_json(&standings->pairs, match->setup->sprt),
        "endings", endings_json(standings),
        "first", engine_json(match, FIRST),
        "second", engine_json(match, SECOND),
        "resumed", standings->resumed);
    // clang-format on
}
