// Statistics as text, CSV, JSON and a chart.
#include "base/language.h"
#include "base/text.h"
#include "jiuqi/chart.h"
#include "jiuqi/cli/table.h"
#include "jiuqi/research/reporters.h"
#include "research/stats.h"
#include "rules/rules_file.h"

enum { SHOWN_OPENINGS = 15 }; // in the text and the chart
enum { CHARTED_GROUPS = 30 };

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

static const char *opening_name(Buffer *name, const OpeningTally *opening) {
    buffer_clear(name);
    opening_tally_add_moves(name, opening);
    return buffer_text(name);
}

static const char *pattern_name(Buffer *name, const RuleSetStats *stats, int id) {
    if (!id)
        return tr("any pattern");
    Move move = pattern_move(pattern_with_id(&stats->set, id));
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
    text_add_printable(rows, name);
    table_add_tally(rows, tally, side);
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
    if (!stats->openings.count || !stats->options->plies)
        return;
    Buffer rows = {0}, name = {0};
    begin_table(out, &rows, tr("Openings, with White's score"));
    for (int i = 0; i < int_min(stats->openings.count, SHOWN_OPENINGS); i++) {
        buffer_add_char(&rows, '\n');
        add_row(&rows, opening_name(&name, &stats->openings.items[i]),
                &stats->openings.items[i].tally, WHITE);
    }
    table_print(out, &rows);
    if (stats->openings.count > SHOWN_OPENINGS)
        fprintf(out, tr("  --csv and --json list all %d.\n"), stats->openings.count);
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
    for (int i = 0; i < stats->shape_count; i++) {
        const ShapeTally *shape = &stats->shapes[i];
        buffer_add_char(&rows, '\n');
        add_row(&rows, shape->name, &shape->by_side[side], side);
        table_add_estimate(&rows, stats_frequency(stats, &shape->by_side[side]));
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

static const char *group_name(const Group *group) {
    return group->name.length ? group->name.data : tr("(no name)");
}

static const char *groups_heading(Grouping by) {
    return by == GROUP_BY_PLAYER ? tr("Players, with their own scores")
                                 : tr("Events, with White's score");
}

// A player's results with one colour, and under them the favourite openings.
static void add_colour_rows(Buffer *rows, const Group *player, Colour side) {
    if (!player->by_colour[side].games)
        return;
    buffer_add_text(rows, "\n  ");
    add_row(rows, side == WHITE ? tr("as White") : tr("as Black"), &player->by_colour[side], side);
    const OpeningList *openings = &player->openings[side];
    for (int i = 0; i < int_min(openings->count, FAVOURITE_OPENINGS); i++) {
        buffer_add_text(rows, "\n    ");
        opening_tally_add_moves(rows, &openings->items[i]);
        table_add_tally(rows, &openings->items[i].tally, side);
    }
}

static void print_groups(FILE *out, const RuleSetStats *stats) {
    if (stats->options->by == GROUP_BY_PLAYER && !stats->groups.count)
        fprintf(out, "\n%s\n", tr("No game names its players."));
    if (!stats->groups.count)
        return;
    Buffer rows = {0};
    begin_table(out, &rows, groups_heading(stats->options->by));
    for (int i = 0; i < stats->groups.count; i++) {
        const Group *group = &stats->groups.items[i];
        buffer_add_char(&rows, '\n');
        add_row(&rows, group_name(group), &group->all, WHITE);
        for (Colour side = WHITE; side <= BLACK; side++)
            add_colour_rows(&rows, group, side);
    }
    table_print(out, &rows);
}

static void print_rule_sets(FILE *out, const Stats *stats) {
    Buffer rows = {0};
    begin_table(out, &rows, tr("Rule sets, with White's score"));
    for (int i = 0; i < stats->set_count; i++) {
        buffer_add_char(&rows, '\n');
        add_row(&rows, rules_text(&stats->sets[i].rules).text, &stats->sets[i].all, WHITE);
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
    print_groups(out, stats);
}

static void print_text(FILE *out, void *results) {
    const Stats *stats = results;
    for (int i = 0; i < stats->set_count; i++) {
        fputs(i ? "\n\n" : "", out);
        print_set(out, &stats->sets[i]);
    }
    if (stats->options.by == GROUP_BY_RULES)
        print_rule_sets(out, stats);
}

// NO_COLOUR as the side stands for a player with either colour, who counts as White.
static void print_csv_row(FILE *out, const RuleSetStats *stats, const char *group, const char *name,
                          const ResultTally *tally, Colour side) {
    fprintf(out, "%s,", group);
    csv_text(out, name);
    fprintf(out, ",%s", side == NO_COLOUR ? "both" : colour_name(side));
    side = side == BLACK ? BLACK : WHITE;
    fprintf(out, ",%lld,%lld,%lld,%lld,%lld", (long long)tally->games,
            (long long)tally_wins(tally, side), (long long)tally->by_result[RESULT_DRAW],
            (long long)tally_wins(tally, colour_other(side)),
            (long long)tally->by_result[RESULT_NONE]);
    if (tally_known(tally))
        csv_estimate(out, tally_score(tally, side));
    else
        fputs(",,,", out);
    fputc(',', out);
    csv_text(out, rules_text(&stats->rules).text);
    fputs(CSV_ROW_END, out);
}

static void print_csv_player(FILE *out, const RuleSetStats *stats, const Group *player) {
    Buffer name = {0};
    print_csv_row(out, stats, "player", player->name.data, &player->all, NO_COLOUR);
    for (Colour side = WHITE; side <= BLACK; side++) {
        print_csv_row(out, stats, "player", player->name.data, &player->by_colour[side], side);
        const OpeningList *openings = &player->openings[side];
        for (int i = 0; i < int_min(openings->count, FAVOURITE_OPENINGS); i++) {
            buffer_clear(&name);
            buffer_printf(&name, "%s: ", player->name.data);
            opening_tally_add_moves(&name, &openings->items[i]);
            print_csv_row(out, stats, "player_opening", buffer_text(&name),
                          &openings->items[i].tally, side);
        }
    }
    buffer_destroy(&name);
}

static void print_csv_groups(FILE *out, const RuleSetStats *stats) {
    if (stats->options->by == GROUP_BY_RULES)
        print_csv_row(out, stats, "rules", rules_text(&stats->rules).text, &stats->all, WHITE);
    for (int i = 0; i < stats->groups.count; i++) {
        const Group *group = &stats->groups.items[i];
        if (stats->options->by == GROUP_BY_PLAYER)
            print_csv_player(out, stats, group);
        else
            print_csv_row(out, stats, "event", buffer_text(&group->name), &group->all, WHITE);
    }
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
        for (int i = 0; i < stats->shape_count; i++)
            print_csv_row(out, stats, "shape", stats->shapes[i].name,
                          &stats->shapes[i].by_side[side], side);
    }
    for (int i = 0; i < stats->openings.count; i++)
        print_csv_row(out, stats, "opening", opening_name(&name, &stats->openings.items[i]),
                      &stats->openings.items[i].tally, WHITE);
    print_csv_groups(out, stats);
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
    if (tally_known(tally))
        chart_add_row(chart, name, tally_score(tally, side), tally_known(tally));
}

static void add_set(IntervalChart *chart, const RuleSetStats *stats) {
    Buffer name = {0};
    chart_add_heading(chart, tr("Scores, with their 95% intervals"));
    for (Colour side = WHITE; side <= BLACK; side++)
        add_bar(chart, wording_side(side), &stats->all, side);
    if (stats->options->plies && stats->openings.count)
        chart_add_heading(chart, tr("Openings, with White's score"));
    for (int i = 0; stats->options->plies && i < int_min(stats->openings.count, SHOWN_OPENINGS);
         i++)
        add_bar(chart, opening_name(&name, &stats->openings.items[i]),
                &stats->openings.items[i].tally, WHITE);
    for (Colour side = WHITE; side <= BLACK; side++) {
        if (tally_known(&stats->patterns[side][0]) || stats->shape_count)
            chart_add_heading(chart, patterns_heading(side));
        for (int id = 0; id <= BUILT_IN_PATTERNS; id++)
            add_bar(chart, pattern_name(&name, stats, id), &stats->patterns[side][id], side);
        for (int i = 0; i < stats->shape_count; i++)
            add_bar(chart, stats->shapes[i].name, &stats->shapes[i].by_side[side], side);
    }
    if (stats->groups.count)
        chart_add_heading(chart, groups_heading(stats->options->by));
    for (int i = 0; i < int_min(stats->groups.count, CHARTED_GROUPS); i++)
        add_bar(chart, group_name(&stats->groups.items[i]), &stats->groups.items[i].all, WHITE);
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
