// A rollout as text, CSV, JSON and a chart.
#include "base/language.h"
#include "jiuqi/chart.h"
#include "jiuqi/cli/table.h"
#include "jiuqi/research/reporters.h"
#include "research/rollout.h"
#include "rules/rules_file.h"
#include "rules/symmetry.h"

static const char *title(const Rollout *rollout) {
    return rollout->game.position.side == WHITE
               ? tr("White's score after each move, with its 95% interval (engine-generated)")
               : tr("Black's score after each move, with its 95% interval (engine-generated)");
}

static const char *subtitle(Buffer *line, const Rollout *rollout) {
    buffer_clear(line);
    buffer_printf(line, tr("Rules: %s"), rules_text(&rollout->game.position.rules).text);
    return buffer_text(line);
}

// The move and its mirror images, as "g8 = h7".
static const char *full_name(Buffer *name, const Rollout *rollout, const RolloutMove *candidate) {
    buffer_clear(name);
    buffer_add_text(name, move_text(&candidate->move).text);
    wording_add_mirrors(name, &rollout->game.position, &candidate->move);
    return buffer_text(name);
}

static void print_text(FILE *out, void *results) {
    const Rollout *rollout = results;
    RankedMove order[MAX_ROLLOUT_MOVES] = {0};
    ranking_list(&rollout->ranking, order);
    Buffer text = {0}, name = {0};
    buffer_add_text(&text, tr("Move\tScore\tInterval\tGames\tDistinct\tWon\tDrawn\tLost\n"));
    for (const RankedMove *ranked = order; ranked < order + rollout->ranking.count; ranked++) {
        const RolloutMove *own = ranked->candidate;
        buffer_add_text(&text, full_name(&name, rollout, own));
        table_add_estimate(&text, ranked->estimate);
        buffer_printf(&text, "\t%d\t%d\t%d\t%d\t%d%s%s\n", own->games,
                      rollout_move_distinct_games(own), own->results[2], own->results[1],
                      own->results[0], own->dropped ? "\t" : "", own->dropped ? tr("dropped") : "");
    }
    fprintf(out, "%s\n%s\n", title(rollout), subtitle(&name, rollout));
    table_print(out, &text);
    rollout_add_verdict(&text, rollout);
    fprintf(out, "\n%s", buffer_text(&text));
    fprintf(out, tr("This holds for play at this strength: %s\n"), rollout->terms);
    if (*rollout->weights.text) {
        fprintf(out, tr("Weights: %s"), text_excerpt(rollout->weights.text).text);
        fputc('\n', out);
    }
    buffer_destroy(&text);
    buffer_destroy(&name);
}

static void print_csv(FILE *out, void *results) {
    const Rollout *rollout = results;
    RankedMove order[MAX_ROLLOUT_MOVES] = {0};
    ranking_list(&rollout->ranking, order);
    csv_begin(out, "move,mirrors,games,distinct,wins,draws,losses,score,low,high,behind,behind_low,"
                   "behind_high,dropped,rules");
    for (const RankedMove *ranked = order; ranked < order + rollout->ranking.count; ranked++) {
        const RolloutMove *own = ranked->candidate;
        fprintf(out, "%s,", move_text(&own->move).text);
        Move images[SYMMETRY_COUNT];
        int count = move_mirror_images(&rollout->game.position, &own->move, images);
        for (int i = 0; i < count; i++)
            fprintf(out, "%s%s", i ? " " : "", move_text(&images[i]).text);
        fprintf(out, ",%d,%d,%d,%d,%d", own->games, rollout_move_distinct_games(own),
                own->results[2], own->results[1], own->results[0]);
        csv_estimate(out, ranked->estimate);
        csv_estimate(out, ranking_lead(&rollout->ranking, order, ranked));
        fprintf(out, ",%d,", own->dropped);
        csv_text(out, rules_text(&rollout->game.position.rules).text);
        fputs(CSV_ROW_END, out);
    }
}

static bool print_json(FILE *out, void *results) {
    return reporting_print_json(out, rollout_json(results));
}

static void add_chart(Buffer *out, void *results) {
    const Rollout *rollout = results;
    RankedMove order[MAX_ROLLOUT_MOVES] = {0};
    ranking_list(&rollout->ranking, order);
    IntervalChart chart = {0};
    Buffer name = {0}, rules = {0};
    chart_add_heading(&chart, title(rollout));
    chart_add_heading(&chart, subtitle(&rules, rollout));
    for (int i = 0; i < rollout->ranking.count; i++)
        chart_add_row(&chart, full_name(&name, rollout, order[i].candidate), order[i].estimate,
                      order[i].candidate->games);
    chart_finish(&chart, out);
    buffer_destroy(&rules);
    buffer_destroy(&name);
}

const ReportForms ROLLOUT_REPORTER = {print_text, print_csv, print_json, add_chart};
