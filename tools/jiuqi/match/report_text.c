// A match's progress and result as text, and the parts that a tournament shares.
#include "jiuqi/match/report.h"

#include "base/text.h"
#include "match/ratings.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void add_limits(Buffer *out, const PlayerLimits *limits) {
    if (limits->clock_ms > 0)
        buffer_printf(out, tr(", %g s"), limits->clock_ms / 1000);
    if (limits->moves_to_go)
        buffer_printf(out, tr(" for %d moves"), limits->moves_to_go);
    if (limits->increment_ms > 0)
        buffer_printf(out, tr(" + %g s a move"), limits->increment_ms / 1000);
    if (limits->movetime_ms)
        buffer_printf(out, tr(", %d ms a move"), limits->movetime_ms);
    if (limits->depth)
        buffer_printf(out, tr(", depth %d"), limits->depth);
    if (limits->nodes)
        buffer_printf(out, tr(", %" PRId64 " nodes"), limits->nodes);
}

void report_add_engine(Buffer *out, const Match *match, int engine) {
    const PlayerSetup *setup = &match->setup->players[engine];
    Buffer line = {0};
    buffer_printf(&line, "%s (%s)", match_engine_id(match, engine),
                  setup->command ? setup->command : tr("this program"));
    add_limits(&line, &setup->limits);
    for (int i = 0; i < setup->option_count; i++)
        if (match->introductions[engine].declares[i] || !setup->options[i].if_declared)
            buffer_printf(&line, ", %s=%s", setup->options[i].name, setup->options[i].value);
    text_add_printable(out, buffer_text(&line));
    buffer_destroy(&line);
}

void report_print_heading(const Match *match) {
    for (Seat seat = FIRST; seat <= SECOND; seat++) {
        Buffer line = {0};
        if (match->setup->players[seat].name)
            buffer_printf(&line, "%s: ", match->setup->players[seat].name);
        report_add_engine(&line, match, (int)seat);
        printf(seat == FIRST ? tr("First    %s\n") : tr("Second   %s\n"), buffer_text(&line));
        buffer_destroy(&line);
    }
}

typedef struct {
    int engine;
    Points points;
} Runner;

static int compare_runners(const void *left, const void *right) {
    const Runner *a = left, *b = right;
    double lead = points_share(a->points) - points_share(b->points);
    return lead != 0 ? (lead < 0) - (lead > 0) : a->engine - b->engine;
}

static void add_scores(Buffer *out, const Match *match) {
    Runner runners[MAX_RATED_ENGINES];
    int count = 0;
    for (int engine = 0; engine < match->setup->player_count; engine++) {
        EngineTally tally = match_engine_tally(match, engine);
        runners[count] = (Runner){engine, engine_tally_points(&tally)};
        count += runners[count].points.games > 0;
    }
    qsort(runners, (size_t)count, sizeof *runners, compare_runners);
    for (int i = 0; i < count; i++)
        buffer_printf(out, "%s%s %.0f%%", i ? ", " : "",
                      match_engine_label(match, runners[i].engine),
                      100 * points_share(runners[i].points));
}

void report_add_standings(Buffer *out, const Match *match) {
    if (match_is_tournament(match)) {
        add_scores(out, match);
        return;
    }
    const Standings *standings = &match->pairings->standings;
    const EngineTally *first = &standings->engines[FIRST];
    EloEstimate elo = pairs_elo(&standings->pairs);
    buffer_printf(out, tr("+%d =%d -%d, Elo %+.0f (%+.0f to %+.0f)"), first->wins, first->draws,
                  first->losses, elo.elo, elo.low, elo.high);
    if (match->setup->sprt)
        buffer_printf(out, ", LLR %.2f", pairs_sprt(&standings->pairs, match->setup->sprt).llr);
}

static void print_sprt(const Pairs *pairs, const Sprt *sprt) {
    SprtState state = pairs_sprt(pairs, sprt);
    printf(tr("SPRT     LLR %.2f (%.2f to %.2f) for %+g against %+g Elo: "), state.llr, state.lower,
           state.upper, sprt->elo1, sprt->elo0);
    if (state.verdict == SPRT_UNDECIDED)
        puts(tr("undecided"));
    else
        puts(state.verdict == SPRT_H1 ? tr("passed (H1)") : tr("failed (H0)"));
}

void report_print_games(FILE *out, const GameTally *tally, int distinct) {
    fprintf(out, tr("Games    %d (%d distinct), %.0f plies on average; White won %d\n"),
            tally->games, distinct, (double)tally->plies / tally->games, tally->white_wins);
}

void report_print_endings(FILE *out, const Match *match) {
    GameTally tally = match_game_tally(match);
    const char *joint = tr("Endings  ");
    for (Finish finish = 0; finish < FINISH_COUNT; finish++)
        if (tally.finishes[finish]) {
            fprintf(out, "%s%s %d", joint, tr(finish_name(finish)), tally.finishes[finish]);
            joint = ", ";
        }
    fprintf(out, tr("\nFaults   %s"), tally.finishes[FINISH_FORFEIT] ? "" : tr("none"));
    joint = "";
    for (int engine = 0; engine < match->setup->player_count; engine++) {
        EngineTally own = match_engine_tally(match, engine);
        for (Forfeit forfeit = 0; forfeit < FORFEIT_COUNT; forfeit++)
            if (own.forfeits[forfeit]) {
                fprintf(out, "%s%s %s %d", joint, match_engine_label(match, engine),
                        tr(forfeit_name(forfeit)), own.forfeits[forfeit]);
                joint = ", ";
            }
    }
    fputc('\n', out);
}

static void print_colours(const Match *match) {
    for (Seat seat = FIRST; seat <= SECOND; seat++) {
        const Points *points = match->pairings->standings.engines[seat].by_colour;
        printf(tr("%s%s %.7g/%d as White, %.7g/%d as Black"),
               seat == FIRST ? tr("Colours  ") : "; ", match_engine_label(match, (int)seat),
               points[WHITE].points, points[WHITE].games, points[BLACK].points,
               points[BLACK].games);
    }
    putchar('\n');
}

static void print_move_stats(const Standings *standings) {
    int played = standings->tally.games - standings->tally.resumed;
    if (!played)
        return;
    if (standings->tally.resumed)
        printf(tr("\nIn this run's games alone (%d):"), played);
    printf("\n%s\n", tr("Engine  Phase       Moves    Mean ms  Longest ms  Depth"));
    for (Seat seat = FIRST; seat <= SECOND; seat++)
        for (Period period = 0; period < PERIOD_COUNT; period++) {
            const MoveStats *stats = &standings->engines[seat].move_stats[period];
            if (stats->moves)
                printf("%-7s %-7s %9" PRId64 " %10.2f %11.1f %6.1f\n", tr(seat_name(seat)),
                       tr(period_name(period)), stats->moves, move_stats_mean_ms(stats),
                       stats->longest_ms, move_stats_mean_depth(stats));
        }
}

void report_print_summary(const Match *match, int distinct) {
    const Standings *standings = &match->pairings->standings;
    const EngineTally *first = &standings->engines[FIRST];
    if (!standings->tally.games)
        return;
    putchar('\n');
    report_print_games(stdout, &standings->tally, distinct);
    printf(tr("Score    +%d =%d -%d, %.1f%% for the first engine\n"), first->wins, first->draws,
           first->losses, 100 * points_share(engine_tally_points(first)));
    print_colours(match);
    const int *pairs = standings->pairs.counts;
    printf(tr("Pairs    %d %d %d %d %d with 0, 0.5, 1, 1.5 and 2 points\n"), pairs[0], pairs[1],
           pairs[2], pairs[3], pairs[4]);
    EloEstimate elo = pairs_elo(&standings->pairs);
    printf(tr("Elo      %+.1f (95%%: %+.1f to %+.1f)\n"), elo.elo, elo.low, elo.high);
    if (match->setup->sprt)
        print_sprt(&standings->pairs, match->setup->sprt);
    report_print_endings(stdout, match);
    print_move_stats(standings);
}
