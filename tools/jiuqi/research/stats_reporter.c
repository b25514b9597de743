// Statistics as text, CSV, JSON and a chart.
#include "base/language.h"
#include "jiuqi/chart.h"
#include "jiuqi/cli/table.h"
#include "jiuqi/research/reporters.h"
#include "research/stats.h"
#include "rules/rules_file.h"

enum { SHOWN_OPENINGS = 15 }; // in the text and the chart

static const char *ending_text(int ending) {
    static const char *const TEXTS[CLOSE_COUNT] = {
        [ENDING_STONES] = N_("too few stones"),
        [ENDING_BLOCKED] = N_("no legal move"),
        [ENDING_REPETITION] = N_("by repetition"),
        [ENDING_QUIET] = N_("too long without a capture"),
        [ENDING_DALIANS] = N_("by dalians"),
        [FINISH_ADJUDICATED] = N_("adjudicated by the scores"),
        [FINISH_LENGTH] = N_("at the limit of length"),
        [CLOSE_DECLARED] = N_("as declared, such as by resigning"),
        [CLOSE_MISPRINT] = N_("cut short by a misprint"),
        [CLOSE_UNFINISHED] = N_("unfinished")};
    return TEXTS[ending] ? tr(TEXTS[ending]) : stats_ending_name(ending);
}

static int64_t known_games(const ResultTally *tally) {
    return tally->games - tally->by_result[RESULT_NONE];
}

static const char *opening_name(Buffer *name, const OpeningTally *opening) {
    buffer_clear(name);
    opening_tally_add_moves(name, opening);
    return buffer_text(name);
}

static const char *pattern_name(Buffer *name, const RuleSetStats *stats, int id) {
    if (!id)
        return tr("any pattern");
    Move move = pattern_move(stats_pattern(stats, id));
    buffer_clear(name);
    buffer_printf(name, "#%d %s", id, move_text(&move).text);
    return buffer_text(name);
}

static const char *patterns_heading(Colour side) {
    return side == WHITE ? tr("White's patterns, with White's score")
                         : tr("Black's patterns, with Black's score");
}

// Leaves the row open.
static void add_row(Buffer *rows, const char *name, const ResultTally *tally, Colour side) {
    buffer_printf(rows, "%s\t%lld\t%lld\t%lld\t%lld", name, (long long)tally->games,
                  (long long)tally->by_result[result_won_by(side)],
                  (long long)tally->by_result[RESULT_DRAW],
                  (long long)tally->by_result[result_won_by(colour_other(side))]);
    if (known_games(tally))
        table_add_estimate(rows, tally_score(tally, side));
    else
        buffer_add_text(rows, "\t-\t-");
}

static void begin_table(FILE *out, Buffer *rows, const char *heading) {
    fprintf(out, "\n%s\n", heading);
    buffer_add_text(rows, tr("\tGames\tWon\tDrawn\tLost\tScore\tInterval"));
}

static void print_colours(FILE *out, const RuleSetStats *stats) {
    Buffer rows = {0};
    begin_table(out, &rows, tr("Colours"));
    for (Colour side = WHITE; side <= BLACK; side++) {
        buffer_add_char(&rows, '\n');
        add_row(&rows, wording_side(side), &stats->all, side);
    }
    table_print(out, &rows);
}

static void print_openings(FILE *out, const RuleSetStats *stats) {
    if (!stats->opening_count || !stats->plies)
        return;
    Buffer rows = {0}, name = {0};
    begin_table(out, &rows, tr("Openings, with White's score"));
    for (int i = 0; i < int_min(stats->opening_count, SHOWN_OPENINGS); i++) {
        buffer_add_char(&rows, '\n');
        add_row(&rows, opening_name(&name, &stats->openings[i]), &stats->openings[i].tally, WHITE);
    }
    table_print(out, &rows);
    if (stats->opening_count > SHOWN_OPENINGS)
        fprintf(out, tr("  --csv and --json list all %d.\n"), stats->opening_count);
    buffer_destroy(&name);
}

static void print_patterns(FILE *out, const RuleSetStats *stats, Colour side) {
    Buffer rows = {0}, name = {0};
    begin_table(out, &rows, patterns_heading(side));
    buffer_add_text(&rows, tr("\tArises\tInterval"));
    for (int id = 0; id <= BUILT_IN_PATTERNS; id++) {
        const ResultTally *tally = &stats->patterns[side][id];
        buffer_add_char(&rows, '\n');
        add_row(&rows, pattern_name(&name, stats, id), tally, side);
        table_add_estimate(&rows, stats_frequency(stats, tally));
    }
    table_print(out, &rows);
    buffer_destroy(&name);
}

static void print_endings(FILE *out, const RuleSetStats *stats) {
    Buffer rows = {0};
    begin_table(out, &rows, tr("How the games ended, with White's score"));
    for (int ending = 0; ending < CLOSE_COUNT; ending++) {
        if (!stats->endings[ending].games)
            continue;
        buffer_add_char(&rows, '\n');
        add_row(&rows, ending_text(ending), &stats->endings[ending], WHITE);
    }
    table_print(out, &rows);
}

static void print_set(FILE *out, const RuleSetStats *stats) {
    fprintf(out, tr("Rules: %s"), rules_text(&stats->rules).text);
    fputc('\n', out);
    fprintf(out,
            tr("Games: %lld, of %.0f plies on average; %lld without a result; %lld with a full "
               "layout.\n"),
            (long long)stats->all.games, (double)stats->total_plies / (double)stats->all.games,
            (long long)stats->all.by_result[RESULT_NONE], (long long)stats->layouts);
    if (stats->copies)
        fprintf(out, tr("Copies and mirror images of these, not counted again: %lld.\n"),
                (long long)stats->copies);
    fputs(tr("A score counts a draw as half a win, and has its 95% interval.\n"), out);
    print_colours(out, stats);
    print_openings(out, stats);
    for (Colour side = WHITE; stats->layouts && side <= BLACK; side++)
        print_patterns(out, stats, side);
    print_endings(out, stats);
}

static void print_text(FILE *out, void *results) {
    const Stats *stats = results;
    for (int i = 0; i < stats->set_count; i++) {
        fputs(i ? "\n\n" : "", out);
        print_set(out, &stats->sets[i]);
    }
}

static void print_csv_row(FILE *out, const RuleSetStats *stats, const char *group, const char *name,
                          const ResultTally *tally, Colour side) {
    fprintf(out, "%s,%s,%s,%lld,%lld,%lld,%lld,%lld", group, name, colour_name(side),
            (long long)tally->games, (long long)tally->by_result[result_won_by(side)],
            (long long)tally->by_result[RESULT_DRAW],
            (long long)tally->by_result[result_won_by(colour_other(side))],
            (long long)tally->by_result[RESULT_NONE]);
    if (known_games(tally))
        csv_estimate(out, tally_score(tally, side));
    else
        fputs(",,,", out);
    fputc(',', out);
    csv_text(out, rules_text(&stats->rules).text);
    fputs(CSV_ROW_END, out);
}

static void print_csv_set(FILE *out, const RuleSetStats *stats) {
    Buffer name = {0};
    for (Colour side = WHITE; side <= BLACK; side++)
        print_csv_row(out, stats, "colour", "all", &stats->all, side);
    for (int ending = 0; ending < CLOSE_COUNT; ending++)
        if (stats->endings[ending].games)
            print_csv_row(out, stats, "ending", stats_ending_name(ending), &stats->endings[ending],
                          WHITE);
    for (Colour side = WHITE; side <= BLACK; side++) {
        for (int id = 0; id <= BUILT_IN_PATTERNS; id++) {
            char number[16];
            snprintf(number, sizeof number, "%d", id);
            print_csv_row(out, stats, "pattern", id ? number : "any", &stats->patterns[side][id],
                          side);
        }
    }
    for (int i = 0; i < stats->opening_count; i++)
        print_csv_row(out, stats, "opening", opening_name(&name, &stats->openings[i]),
                      &stats->openings[i].tally, WHITE);
    buffer_destroy(&name);
}

static void print_csv(FILE *out, void *results) {
    const Stats *stats = results;
    csv_begin(out, "group,name,side,games,wins,draws,losses,unknown,score,low,high,rules");
    for (int i = 0; i < stats->set_count; i++)
        print_csv_set(out, &stats->sets[i]);
}

static bool print_json(FILE *out, void *results) {
    return stats_write_json(results, reporting_put_json, out);
}

static void add_bar(IntervalChart *chart, const char *name, const ResultTally *tally, Colour side) {
    if (known_games(tally))
        chart_add_row(chart, name, tally_score(tally, side), known_games(tally));
}

static void add_set(IntervalChart *chart, const RuleSetStats *stats) {
    Buffer name = {0};
    chart_add_heading(chart, tr("Scores, with their 95% intervals"));
    for (Colour side = WHITE; side <= BLACK; side++)
        add_bar(chart, wording_side(side), &stats->all, side);
    if (stats->plies && stats->opening_count)
        chart_add_heading(chart, tr("Openings, with White's score"));
    for (int i = 0; stats->plies && i < int_min(stats->opening_count, SHOWN_OPENINGS); i++)
        add_bar(chart, opening_name(&name, &stats->openings[i]), &stats->openings[i].tally, WHITE);
    for (Colour side = WHITE; side <= BLACK; side++) {
        if (known_games(&stats->patterns[side][0]))
            chart_add_heading(chart, patterns_heading(side));
        for (int id = 0; id <= BUILT_IN_PATTERNS; id++)
            add_bar(chart, pattern_name(&name, stats, id), &stats->patterns[side][id], side);
    }
    buffer_destroy(&name);
}

static void add_chart(Buffer *out, void *results) {
    const Stats *stats = results;
    IntervalChart chart = {0};
    Buffer headings[MAX_STATS_RULE_SETS] = {0};
    for (int i = 0; i < stats->set_count; i++) {
        buffer_printf(&headings[i], tr("Rules: %s"), rules_text(&stats->sets[i].rules).text);
        chart.failed |= headings[i].failed;
        chart_add_heading(&chart, buffer_text(&headings[i]));
        add_set(&chart, &stats->sets[i]);
    }
    chart_finish(&chart, out);
    for (int i = 0; i < stats->set_count; i++)
        buffer_destroy(&headings[i]);
}

const ReportForms STATS_REPORTER = {print_text, print_csv, print_json, add_chart};
