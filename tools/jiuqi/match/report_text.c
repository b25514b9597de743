#include "jiuqi/match/report.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>

static void add_limits(Buffer *out, const PlayerLimits *limits) {
    if (limits->clock_ms > 0)
        buffer_printf(out, ", %g s", limits->clock_ms / 1000);
    if (limits->moves_to_go)
        buffer_printf(out, " for %d moves", limits->moves_to_go);
    if (limits->increment_ms > 0)
        buffer_printf(out, " + %g s a move", limits->increment_ms / 1000);
    if (limits->movetime_ms)
        buffer_printf(out, ", %d ms a move", limits->movetime_ms);
    if (limits->depth)
        buffer_printf(out, ", depth %d", limits->depth);
    if (limits->nodes)
        buffer_printf(out, ", %" PRId64 " nodes", limits->nodes);
}

void report_add_engine(Buffer *out, const Match *match, Seat seat) {
    const PlayerSetup *setup = &match->setup->players[seat];
    Buffer line = {0};
    buffer_printf(&line, "%s (%s)", match->names[seat],
                  setup->command ? setup->command : "this program");
    add_limits(&line, &setup->limits);
    for (int i = 0; i < setup->option_count; i++)
        if (match->tables[0].players[seat].declares[i] || !setup->options[i].if_declared)
            buffer_printf(&line, ", %s=%s", setup->options[i].name, setup->options[i].value);
    text_add_printable(out, buffer_text(&line));
    buffer_destroy(&line);
}

void report_print_heading(const Match *match) {
    for (Seat seat = FIRST; seat <= SECOND; seat++) {
        Buffer line = {0};
        report_add_engine(&line, match, seat);
        printf("%-9s%s\n", seat == FIRST ? "First" : "Second", buffer_text(&line));
        buffer_destroy(&line);
    }
}

void report_add_standings(Buffer *out, const Match *match) {
    const Standings *standings = &match->standings;
    EloEstimate elo = pairs_elo(&standings->pairs);
    buffer_printf(out, "+%d =%d -%d, Elo %+.0f (%+.0f to %+.0f)", standings->wins, standings->draws,
                  standings->losses, elo.elo, elo.low, elo.high);
    if (match->setup->sprt)
        buffer_printf(out, ", LLR %.2f", pairs_sprt(&standings->pairs, match->setup->sprt).llr);
}

static void print_sprt(const Pairs *pairs, const Sprt *sprt) {
    SprtState state = pairs_sprt(pairs, sprt);
    printf("SPRT     LLR %.2f (%.2f to %.2f) for %+g against %+g Elo: ", state.llr, state.lower,
           state.upper, sprt->elo1, sprt->elo0);
    if (state.verdict == SPRT_UNDECIDED)
        puts("undecided");
    else
        puts(state.verdict == SPRT_H1 ? "passed (H1)" : "failed (H0)");
}

static void print_endings(const Standings *standings) {
    const char *joint = "Endings  ";
    for (Finish finish = 0; finish < FINISH_COUNT; finish++)
        if (standings->finishes[finish]) {
            printf("%s%s %d", joint, finish_name(finish), standings->finishes[finish]);
            joint = ", ";
        }
    printf("\nFaults   %s", standings->finishes[FINISH_FORFEIT] ? "" : "none");
    joint = "";
    for (Seat seat = FIRST; seat <= SECOND; seat++)
        for (Forfeit forfeit = 0; forfeit < FORFEIT_COUNT; forfeit++)
            if (standings->forfeits[seat][forfeit]) {
                printf("%s%s %s %d", joint, seat_name(seat), forfeit_name(forfeit),
                       standings->forfeits[seat][forfeit]);
                joint = ", ";
            }
    putchar('\n');
}

static void print_efforts(const Standings *standings) {
    if (standings->resumed == standings->games)
        return;
    if (standings->resumed)
        printf("\nIn this run's games alone (%d):", standings->games - standings->resumed);
    printf("\n%-7s %-7s %9s %10s %11s %6s\n", "Engine", "Phase", "Moves", "Mean ms", "Longest ms",
           "Depth");
    for (Seat seat = FIRST; seat <= SECOND; seat++)
        for (Period period = 0; period < PERIOD_COUNT; period++) {
            const Effort *effort = &standings->efforts[seat][period];
            if (effort->moves)
                printf("%-7s %-7s %9" PRId64 " %10.2f %11.1f %6.1f\n", seat_name(seat),
                       period_name(period), effort->moves, effort_mean_ms(effort),
                       effort->longest_ms, effort_mean_depth(effort));
        }
}

void report_print_summary(const Match *match, int distinct) {
    const Standings *standings = &match->standings;
    if (!standings->games)
        return;
    printf("\nGames    %d (%d distinct), %.0f plies on average; White won %d\n", standings->games,
           distinct, (double)standings->plies / standings->games, standings->white_wins);
    printf("Score    +%d =%d -%d, %.1f%% for the first engine\n", standings->wins, standings->draws,
           standings->losses, 100 * standings_score(standings));
    const int *pairs = standings->pairs.counts;
    printf("Pairs    %d %d %d %d %d with 0, 0.5, 1, 1.5 and 2 points\n", pairs[0], pairs[1],
           pairs[2], pairs[3], pairs[4]);
    EloEstimate elo = pairs_elo(&standings->pairs);
    printf("Elo      %+.1f (95%%: %+.1f to %+.1f)\n", elo.elo, elo.low, elo.high);
    if (match->setup->sprt)
        print_sprt(&standings->pairs, match->setup->sprt);
    print_endings(standings);
    print_efforts(standings);
}
