// A match's progress and result, as text.
#include "jiuqi/match/report.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>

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

void report_add_engine(Buffer *out, const Match *match, Seat seat) {
    const PlayerSetup *setup = &match->setup->players[seat];
    Buffer line = {0};
    buffer_printf(&line, "%s (%s)", match->names[seat],
                  setup->command ? setup->command : tr("this program"));
    add_limits(&line, &setup->limits);
    for (int i = 0; i < setup->option_count; i++)
        if (match->workers[0].players[seat].declares[i] || !setup->options[i].if_declared)
            buffer_printf(&line, ", %s=%s", setup->options[i].name, setup->options[i].value);
    text_add_printable(out, buffer_text(&line));
    buffer_destroy(&line);
}

void report_print_heading(const Match *match) {
    for (Seat seat = FIRST; seat <= SECOND; seat++) {
        Buffer line = {0};
        report_add_engine(&line, match, seat);
        printf(seat == FIRST ? tr("First    %s\n") : tr("Second   %s\n"), buffer_text(&line));
        buffer_destroy(&line);
    }
}

void report_add_standings(Buffer *out, const Match *match) {
    const Standings *standings = &match->standings;
    EloEstimate elo = pairs_elo(&standings->pairs);
    buffer_printf(out, tr("+%d =%d -%d, Elo %+.0f (%+.0f to %+.0f)"), standings->wins,
                  standings->draws, standings->losses, elo.elo, elo.low, elo.high);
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

static void print_endings(const Standings *standings) {
    const char *joint = tr("Endings  ");
    for (Finish finish = 0; finish < FINISH_COUNT; finish++)
        if (standings->finishes[finish]) {
            printf("%s%s %d", joint, tr(finish_name(finish)), standings->finishes[finish]);
            joint = ", ";
        }
    printf(tr("\nFaults   %s"), standings->finishes[FINISH_FORFEIT] ? "" : tr("none"));
    joint = "";
    for (Seat seat = FIRST; seat <= SECOND; seat++)
        for (Forfeit forfeit = 0; forfeit < FORFEIT_COUNT; forfeit++)
            if (standings->forfeits[seat][forfeit]) {
                printf("%s%s %s %d", joint, tr(seat_name(seat)), tr(forfeit_name(forfeit)),
                       standings->forfeits[seat][forfeit]);
                joint = ", ";
            }
    putchar('\n');
}

static void print_move_stats(const Standings *standings) {
    if (standings->resumed == standings->games)
        return;
    if (standings->resumed)
        printf(tr("\nIn this run's games alone (%d):"), standings->games - standings->resumed);
    printf("\n%s\n", tr("Engine  Phase       Moves    Mean ms  Longest ms  Depth"));
    for (Seat seat = FIRST; seat <= SECOND; seat++)
        for (Period period = 0; period < PERIOD_COUNT; period++) {
            const MoveStats *stats = &standings->move_stats[seat][period];
            if (stats->moves)
                printf("%-7s %-7s %9" PRId64 " %10.2f %11.1f %6.1f\n", tr(seat_name(seat)),
                       tr(period_name(period)), stats->moves, move_stats_mean_ms(stats),
                       stats->longest_ms, move_stats_mean_depth(stats));
        }
}

void report_print_summary(const Match *match, int distinct) {
    const Standings *standings = &match->standings;
    if (!standings->games)
        return;
    printf(tr("\nGames    %d (%d distinct), %.0f plies on average; White won %d\n"),
           standings->games, distinct, (double)standings->plies / standings->games,
           standings->white_wins);
    printf(tr("Score    +%d =%d -%d, %.1f%% for the first engine\n"), standings->wins,
           standings->draws, standings->losses, 100 * standings_score(standings));
    const int *pairs = standings->pairs.counts;
    printf(tr("Pairs    %d %d %d %d %d with 0, 0.5, 1, 1.5 and 2 points\n"), pairs[0], pairs[1],
           pairs[2], pairs[3], pairs[4]);
    EloEstimate elo = pairs_elo(&standings->pairs);
    printf(tr("Elo      %+.1f (95%%: %+.1f to %+.1f)\n"), elo.elo, elo.low, elo.high);
    if (match->setup->sprt)
        print_sprt(&standings->pairs, match->setup->sprt);
    print_endings(standings);
    print_move_stats(standings);
}
