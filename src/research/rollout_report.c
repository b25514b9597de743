// A rollout as JSON and in words.
#include "base/json_list.h"
#include "base/language.h"
#include "book/book_json.h"
#include "research/figures.h"
#include "research/rollout.h"
#include "rules/fen.h"
#include "rules/rules_file.h"

static MoveText name_of(const RankedMove *ranked) {
    return move_text(&ranked->candidate->move);
}

static bool is_better(const Ranking *ranking, const RankedMove *better, const RankedMove *worse) {
    return ranking_lead(ranking, better, worse).low > 0;
}

static json_t *ranked_move_json(const Rollout *rollout, const RankedMove *order, int place) {
    const Ranking *ranking = &rollout->ranking;
    const RankedMove *ranked = &order[place];
    const RolloutMove *own = ranked->candidate;
    int distinct = rollout_move_distinct_games(own);
    if (distinct < 0)
        return NULL;
    json_t *beaten = json_array();
    for (int i = place + 1; i < ranking->count; i++)
        if (is_better(ranking, ranked, &order[i]))
            json_list_add(&beaten, json_string(name_of(&order[i]).text));
    ScoreEstimate behind = ranking_lead(ranking, order, ranked);
    return json_pack(
        "{ss so si si si si si so so si sb so so so}", "move", name_of(ranked).text, "mirrors",
        mirrors_json(&rollout->game.position, &own->move), "games", own->games, "distinct",
        distinct, "wins", own->results[2], "draws", own->results[1], "losses", own->results[0],
        "score", figure_json(ranked->estimate.score), "interval", interval_json(ranked->estimate),
        "stopped", own->stopped, "dropped", own->dropped, "behind", figure_json(behind.score),
        "behind_interval", interval_json(behind), "better_than", beaten);
}

json_t *rollout_json(const Rollout *rollout) {
    const Position *position = &rollout->game.position;
    RankedMove order[MAX_ROLLOUT_MOVES] = {0};
    ranking_list(&rollout->ranking, order);
    json_t *moves = json_array();
    for (int i = 0; i < rollout->ranking.count; i++)
        json_list_add(&moves, ranked_move_json(rollout, order, i));
    return json_pack("{ss ss ss ss? ss si so}", "fen", fen_text(position).text, "side",
                     colour_name(position->side), "rules", rules_text(&position->rules).text,
                     "weights", *rollout->weights.text ? rollout->weights.text : NULL, "terms",
                     rollout->terms, "games", rollout->ranking.games, "moves", moves);
}

static void add_lead(Buffer *out, const Ranking *ranking, const RankedMove *best,
                     const RankedMove *other) {
    ScoreEstimate lead = ranking_lead(ranking, best, other);
    buffer_printf(out,
                  lead.low > 0 ? tr("%s is better than %s, by %.1f points (%.1f to %.1f).")
                               : tr("%s and %s cannot be told apart: the lead of %.1f points (%.1f "
                                    "to %.1f) may be luck."),
                  name_of(best).text, name_of(other).text, 100 * lead.score, 100 * lead.low,
                  100 * lead.high);
    buffer_add_char(out, '\n');
}

static void add_beaten(Buffer *out, const Ranking *ranking, const RankedMove *order, int place) {
    Buffer names = {0};
    for (int i = place + 1; i < ranking->count; i++)
        if (is_better(ranking, &order[place], &order[i]))
            buffer_printf(&names, "%s%s", names.length ? ", " : "", name_of(&order[i]).text);
    if (names.length) {
        buffer_printf(out, tr("%s is better than %s."), name_of(&order[place]).text, names.data);
        buffer_add_char(out, '\n');
    }
    buffer_destroy(&names);
}

void rollout_add_verdict(Buffer *out, const Rollout *rollout) {
    const Ranking *ranking = &rollout->ranking;
    RankedMove order[MAX_ROLLOUT_MOVES] = {0};
    ranking_list(ranking, order);
    for (int i = 1; i < ranking->count; i++)
        add_lead(out, ranking, order, &order[i]);
    for (int i = 1; i < ranking->count; i++)
        add_beaten(out, ranking, order, i);
    for (int i = 0; i < ranking->count; i++) {
        int games = order[i].candidate->games;
        int distinct = rollout_move_distinct_games(order[i].candidate);
        if (distinct >= 0 && 2 * distinct < games) {
            buffer_printf(out,
                          tr("The %d games after %s follow few lines (%d), and its score is no "
                             "surer than those."),
                          games, name_of(&order[i]).text, distinct);
            buffer_add_char(out, '\n');
        }
    }
}
