// A tournament's result as text, CSV, JSON and a chart.
#include "jiuqi/chart.h"
#include "jiuqi/cli/table.h"
#include "jiuqi/match/report.h"
#include "rules/rules_file.h"

#include <math.h>

// As it is printed, so that no table shows "-0".
static int whole(double elo) {
    return (int)lround(elo);
}

static const char *rules_of(const CrossTable *table, RulesText *room) {
    *room = rules_text(&table->match->setup->openings->rules);
    return room->text;
}

static void add_advantage(Buffer *out, const CrossTable *table) {
    EloEstimate advantage = table->black_advantage;
    buffer_printf(out, tr("Black's advantage is %+d Elo (95%%: %+d to %+d)"), whole(advantage.elo),
                  whole(advantage.low), whole(advantage.high));
}

static void add_title(Buffer *rows, const CrossTable *table, int row) {
    buffer_printf(rows, "\n%*d %s", table->count > 9 ? 2 : 1, row + 1, table->rows[row].name);
}

static void add_points(Buffer *rows, Points points) {
    if (points.games)
        buffer_printf(rows, "\t%.7g/%d", points.points, points.games);
    else
        buffer_add_text(rows, "\t-");
}

static void print_table(FILE *out, Buffer *rows) {
    buffer_add_char(rows, '\n');
    table_print(out, rows);
    fputc('\n', out);
}

static void print_ratings(FILE *out, const CrossTable *table) {
    Buffer rows = {0};
    buffer_add_text(&rows, tr("Engine\tElo\tInterval\tAhead\tScore\tAs White\tAs Black"));
    for (int i = 0; i < table->count; i++) {
        const CrossRow *row = &table->rows[i];
        add_title(&rows, table, i);
        buffer_printf(&rows, "\t%+d\t", whole(row->elo.elo));
        buffer_printf(&rows, tr("%+d to %+d"), whole(row->elo.low), whole(row->elo.high));
        if (isnan(row->superiority))
            buffer_add_text(&rows, "\t-");
        else if (row->superiority > 0.99)
            buffer_add_text(&rows, "\t>99%");
        else
            buffer_printf(&rows, "\t%.0f%%", 100 * row->superiority);
        Points points = engine_tally_points(&row->tally);
        if (points.games)
            buffer_printf(&rows, "\t%.1f%%", 100 * points_share(points));
        else
            buffer_add_text(&rows, "\t-");
        add_points(&rows, row->tally.by_colour[WHITE]);
        add_points(&rows, row->tally.by_colour[BLACK]);
    }
    print_table(out, &rows);
}

static void print_results(FILE *out, const CrossTable *table) {
    Buffer rows = {0};
    buffer_add_text(&rows, tr("Points against"));
    for (int i = 0; i < table->count; i++)
        buffer_printf(&rows, "\t%d", i + 1);
    buffer_printf(&rows, "\t%s", tr("Total"));
    for (int i = 0; i < table->count; i++) {
        add_title(&rows, table, i);
        for (int other = 0; other < table->count; other++)
            add_points(&rows, table->rows[i].against[other]);
        add_points(&rows, engine_tally_points(&table->rows[i].tally));
    }
    print_table(out, &rows);
}

static void print_text(FILE *out, void *results) {
    const CrossTable *table = results;
    Buffer text = {0};
    for (int engine = 0; engine < table->count; engine++) {
        buffer_printf(&text, "%s: ", match_engine_label(table->match, engine));
        report_add_engine(&text, table->match, engine);
        buffer_add_char(&text, '\n');
    }
    fprintf(out, "%s\n", buffer_text(&text));
    print_ratings(out, table);
    print_results(out, table);
    buffer_clear(&text);
    add_advantage(&text, table);
    fprintf(out, "%s\n%s\n\n", buffer_text(&text),
            tr("Ahead is the chance that an engine is stronger than the next."));
    buffer_destroy(&text);
    report_print_games(out, &table->tally, table->distinct);
    report_print_endings(out, table->match);
}

static void csv_elo(FILE *out, EloEstimate elo) {
    fprintf(out, ",%d,%d,%d", whole(elo.elo), whole(elo.low), whole(elo.high));
}

static void print_csv_row(FILE *out, const CrossTable *table, int place) {
    const CrossRow *row = &table->rows[place];
    const EngineTally *tally = &row->tally;
    Points points = engine_tally_points(tally);
    fprintf(out, "%d,", place + 1);
    csv_text(out, row->name);
    csv_elo(out, row->elo);
    fputc(',', out);
    if (!isnan(row->superiority))
        fprintf(out, "%.4f", row->superiority);
    fprintf(out, ",%d,%.7g,%d,%d,%d", points.games, points.points, tally->wins, tally->draws,
            tally->losses);
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        fprintf(out, ",%d,%.7g", tally->by_colour[colour].games, tally->by_colour[colour].points);
    int faults = 0;
    for (Forfeit forfeit = 0; forfeit < FORFEIT_COUNT; forfeit++)
        faults += tally->forfeits[forfeit];
    fprintf(out, ",%d", faults);
    csv_elo(out, table->black_advantage);
    fputc(',', out);
    csv_text(out, rules_of(table, &(RulesText){0}));
    for (int other = 0; other < table->count; other++) {
        fputc(',', out);
        if (row->against[other].games)
            fprintf(out, "%.7g", row->against[other].points);
    }
    fputs(CSV_ROW_END, out);
}

static void print_csv(FILE *out, void *results) {
    const CrossTable *table = results;
    Buffer headings = {0};
    buffer_add_text(&headings, "rank,name,elo,low,high,ahead,games,points,wins,draws,losses,"
                               "white_games,white_points,black_games,black_points,faults,"
                               "black_advantage,black_advantage_low,black_advantage_high,rules");
    for (int i = 0; i < table->count; i++)
        buffer_printf(&headings, ",against_%d", i + 1);
    csv_begin(out, buffer_text(&headings));
    buffer_destroy(&headings);
    for (int i = 0; i < table->count; i++)
        print_csv_row(out, table, i);
}

static bool print_json(FILE *out, void *results) {
    return reporting_print_json(out, report_cross_table_json(results));
}

static void add_chart(Buffer *out, void *results) {
    const CrossTable *table = results;
    IntervalChart chart = {.in_elo = true};
    Buffer rules = {0}, advantage = {0};
    buffer_printf(&rules, tr("Rules: %s"), rules_of(table, &(RulesText){0}));
    add_advantage(&advantage, table);
    chart_add_heading(&chart, tr("Each engine's Elo, with its 95% interval"));
    chart_add_heading(&chart, buffer_text(&rules));
    chart_add_heading(&chart, buffer_text(&advantage));
    for (const CrossRow *row = table->rows; row < table->rows + table->count; row++)
        chart_add_row(&chart, row->name, (ScoreEstimate){row->elo.elo, row->elo.low, row->elo.high},
                      engine_tally_points(&row->tally).games);
    chart_finish(&chart, out);
    buffer_destroy(&rules);
    buffer_destroy(&advantage);
}

const ReportForms TOURNAMENT_REPORTER = {print_text, print_csv, print_json, add_chart};
