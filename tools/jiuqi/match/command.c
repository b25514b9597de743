// `jiuqi match`: measures one engine against another.
#include "base/file.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/progress.h"
#include "jiuqi/commands.h"
#include "jiuqi/match/report.h"
#include "jiuqi/match/saving.h"
#include "jiuqi/match/settings.h"
#include "match/openings_file.h"
#include "os/interrupt.h"
#include "os/terminal.h"
#include "rules/fen.h"

#include <string.h>

enum { DEFAULT_OPENING_PLIES = 6 };

// An engine is said to overrun when its mean move exceeds this share of its time, plus the slack.
static const double OVERRUN_SHARE = 1.2, OVERRUN_SLACK_MS = 2;

typedef struct {
    const MatchSettings *settings;
    MatchSaving *saving;
    Progress progress;
} Reporter;

// Initialises `openings`, even on failure.
static bool load_openings(Openings *openings, const MatchSettings *settings, Error *error) {
    int plies = settings->opening_plies, most_plies = plies < 0 ? MAX_GAME_PLIES : plies;
    Game game = {0};
    bool loaded = setup_game(&settings->start, &game, error);
    openings_init(openings, &game.position.rules, settings->setup.seed,
                  plies < 0 ? DEFAULT_OPENING_PLIES : plies);
    const char *path = settings->openings_path;
    bool from_empty_board = path && strcmp(path, "startpos") == 0 && !file_exists(path);
    if (loaded && path && !from_empty_board) {
        OpeningsFile file = {path, settings->start.encoding, most_plies, cli_relay_warning, NULL};
        loaded = openings_read(openings, &file, error);
    } else if (loaded && (from_empty_board || settings->start.fen || settings->start.moves)) {
        game_rewind(&game, most_plies);
        loaded = openings_can_play(openings, &game, error) && openings_add(openings, &game, error);
    }
    game_destroy(&game);
    return loaded;
}

static void warn_of_options(const Match *match, Seat seat) {
    const MatchPlayer *player = &match->workers[0].players[seat];
    Rules usual = rules_default();
    for (int i = 0; i < player->setup->option_count; i++) {
        const char *name = player->setup->options[i].name;
        bool needless =
            strcmp(name, "Rules") == 0 && rules_equal(&match->setup->openings->rules, &usual);
        if (!player->declares[i] && !needless)
            cli_warn("the %s engine does not list the option %s", tr(seat_name(seat)), name);
    }
}

static void warn_of_overrun(const Match *match, Seat seat) {
    int movetime_ms = match->setup->players[seat].limits.movetime_ms;
    MoveStats all = {0};
    for (Period period = 0; period < PERIOD_COUNT; period++)
        move_stats_add(&all, &match->standings.move_stats[seat][period]);
    if (movetime_ms && move_stats_mean_ms(&all) > OVERRUN_SHARE * movetime_ms + OVERRUN_SLACK_MS)
        cli_warn("the %s engine took %.1f ms a move, but was given %d", tr(seat_name(seat)),
                 move_stats_mean_ms(&all), movetime_ms);
}

static void show_standings(Reporter *reporter, const Match *match) {
    int games = match->standings.games, every = reporter->settings->report_every;
    Buffer line = {0};
    report_add_standings(&line, match);
    if (every && games % every == 0)
        cli_note("%d games: %s", games, buffer_text(&line));
    progress_update(&reporter->progress, games - match->standings.resumed, "%s",
                    buffer_text(&line));
    buffer_destroy(&line);
}

static bool on_game(const Match *match, const MatchGame *played, void *context, Error *error) {
    Reporter *reporter = context;
    const Ruling *ruling = &played->ruling;
    if (ruling->forfeit)
        cli_warn("game %d, %s engine, %s: %s; in %s", played->index + 1,
                 tr(seat_name(match_game_loser(played))), tr(forfeit_name(ruling->forfeit)),
                 ruling->cause.message, fen_text(&played->game->position).text);
    if (!saving_add(reporter->saving, played, error))
        return false;
    if (reporter->settings->json) {
        progress_clear(&reporter->progress);
        if (!cli_print_json(report_game_json(played), error))
            return false;
    }
    show_standings(reporter, match);
    // Nobody would see the result. An empty message leaves any explaining to cli_finish().
    return (cli_output_ok() && !terminal_reader_left(stdout)) || error_set(error, "%s", "");
}

static bool summarise(const Match *match, bool json, Error *error) {
    int distinct = match_count_distinct(match->standings.hashes, match->standings.planned);
    if (distinct < 0)
        return error_out_of_memory(error);
    for (Seat seat = FIRST; seat <= SECOND; seat++)
        warn_of_overrun(match, seat);
    if (json)
        return cli_print_json(report_summary_json(match, distinct), error);
    report_print_summary(match, distinct);
    return true;
}

static bool play(Match *match, const MatchSettings *settings, MatchSaving *saving, Error *error) {
    for (Seat seat = FIRST; seat <= SECOND; seat++)
        warn_of_options(match, seat);
    if (!settings->json)
        report_print_heading(match);
    fflush(stdout);
    Reporter reporter = {.settings = settings, .saving = saving};
    progress_init(&reporter.progress, tr("match"),
                  settings->setup.sprt ? 0 : settings->setup.games - match->standings.resumed);
    bool played = match_run(match, on_game, &reporter, error);
    progress_clear(&reporter.progress);
    if (interrupt_requested() && settings->save_path && archive_keeps_all(saving->archive.format))
        cli_note("the same command with --resume goes on from the saved games");
    // What was played is worth having, whatever ended the match.
    return summarise(match, settings->json, played ? error : NULL) && played;
}

int command_match(int argc, char **argv) {
    MatchSettings settings;
    int status = match_settings_read(&settings, argc, argv);
    if (status != EXIT_DONE)
        return status;
    interrupt_catch();
    Error error;
    Openings openings;
    bool done = load_openings(&openings, &settings, &error);
    if (done) {
        settings.setup.openings = &openings;
        Match match;
        MatchSaving saving = {0};
        done = match_init(&match, &settings.setup, &error) &&
               saving_begin(&saving, &match, &settings, &error) &&
               play(&match, &settings, &saving, &error);
        saving_end(&saving);
        match_destroy(&match);
    }
    openings_destroy(&openings);
    if (interrupt_requested())
        return cli_error("interrupted");
    if (!done)
        return error.message[0] ? cli_fail(&error) : EXIT_FAILED;
    return EXIT_DONE;
}
