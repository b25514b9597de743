// `jiuqi match` measures one engine against another, and `jiuqi tournament` rates several.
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
    int resumed, played; // games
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

static void warn_of_options(const Match *match, int engine) {
    const PlayerSetup *player = &match->setup->players[engine];
    Rules usual = rules_default();
    for (int i = 0; i < player->option_count; i++) {
        const char *name = player->options[i].name;
        bool needless =
            strcmp(name, "Rules") == 0 && rules_equal(&match->setup->openings->rules, &usual);
        if (!match->introductions[engine].declares[i] && !needless)
            cli_warn("the %s engine does not list the option %s", match_engine_label(match, engine),
                     name);
    }
}

static void warn_of_overrun(const Match *match, int engine) {
    int movetime_ms = match->setup->players[engine].limits.movetime_ms;
    EngineTally tally = match_engine_tally(match, engine);
    MoveStats all = {0};
    for (Period period = 0; period < PERIOD_COUNT; period++)
        move_stats_add(&all, &tally.move_stats[period]);
    if (movetime_ms && move_stats_mean_ms(&all) > OVERRUN_SHARE * movetime_ms + OVERRUN_SLACK_MS)
        cli_warn("the %s engine took %.1f ms a move, but was given %d",
                 match_engine_label(match, engine), move_stats_mean_ms(&all), movetime_ms);
}

static void warn_of_forfeit(const Match *match, const MatchGame *played) {
    Error warning;
    const Ruling *ruling = &played->ruling;
    int loser = match_engine_with(match, played, match_game_loser(played));
    error_set(&warning, "game %d, %s engine, %s: %.600s; in %s", played->index + 1,
              match_engine_label(match, loser), tr(forfeit_name(ruling->forfeit)),
              ruling->cause.message, fen_text(&played->game->position).text);
    if (match_is_tournament(match))
        error_prefix(&warning, "%s - %s: ",
                     match_engine_label(match, match_engine_with(match, played, WHITE)),
                     match_engine_label(match, match_engine_with(match, played, BLACK)));
    cli_warn("%s", warning.message);
}

static void show_standings(Reporter *reporter, const Match *match) {
    int games = reporter->resumed + reporter->played, every = reporter->settings->report_every;
    bool logs = every && games % every == 0;
    if (!logs && !reporter->progress.enabled)
        return;
    Buffer line = {0};
    report_add_standings(&line, match);
    if (logs)
        cli_note("%d games: %s", games, buffer_text(&line));
    progress_update(&reporter->progress, reporter->played, "%s", buffer_text(&line));
    buffer_destroy(&line);
}

static bool on_game(const Match *match, const MatchGame *played, void *context, Error *error) {
    Reporter *reporter = context;
    const Reporting *reporting = &reporter->settings->reporting;
    reporter->played++;
    if (played->ruling.forfeit)
        warn_of_forfeit(match, played);
    if (!saving_add(reporter->saving, played, error))
        return false;
    if (reporting->json && !reporting->output.path && !reporting_is_picture_alone(reporting)) {
        progress_clear(&reporter->progress);
        if (!cli_print_json(report_game_json(match, played), error))
            return false;
    }
    show_standings(reporter, match);
    // Nobody would see the result. An empty message leaves any explaining to cli_finish().
    return (cli_output_ok() && !terminal_reader_left(stdout)) || error_set(error, "%s", "");
}

static bool summarise_match(const Match *match, bool json, Error *error) {
    int distinct = match_distinct_games(match);
    if (distinct < 0)
        return error_out_of_memory(error);
    if (json)
        return cli_print_json(report_summary_json(match, distinct), error);
    report_print_summary(match, distinct);
    return true;
}

static bool summarise_tournament(const Match *match, Reporting *reporting, Error *error) {
    CrossTable table;
    bool ok = cross_table_init(&table, match, error);
    if (ok && table.repeats)
        cli_warn("the ratings leave out %d game%s that only repeated another; give more openings",
                 table.repeats, plural_ending(table.repeats));
    ok = ok &&
         (!table.tally.games || reporting_write(reporting, &TOURNAMENT_REPORTER, &table, error));
    cross_table_destroy(&table);
    return ok;
}

static bool summarise(const Match *match, Reporting *reporting, Error *error) {
    for (int engine = 0; engine < match->setup->player_count; engine++)
        warn_of_overrun(match, engine);
    return match_is_tournament(match) ? summarise_tournament(match, reporting, error)
                                      : summarise_match(match, reporting->json, error);
}

static bool play(Match *match, MatchSettings *settings, MatchSaving *saving, Error *error) {
    const MatchSetup *setup = &settings->setup;
    for (int engine = 0; engine < setup->player_count; engine++)
        warn_of_options(match, engine);
    if (!match_is_tournament(match) && !settings->reporting.json)
        report_print_heading(match);
    fflush(stdout);
    Reporter reporter = {settings, saving, .resumed = match_game_tally(match).resumed};
    progress_init(&reporter.progress, match_is_tournament(match) ? tr("tournament") : tr("match"),
                  setup->sprt ? 0 : setup->games * match->pairing_count - reporter.resumed);
    bool played = match_run(match, on_game, &reporter, error);
    progress_clear(&reporter.progress);
    if (interrupt_requested() && settings->save_path && archive_keeps_all(saving->archive.format))
        cli_note("the same command with --resume goes on from the saved games");
    // What was played is worth having, whatever ended the match.
    return summarise(match, &settings->reporting, played ? error : NULL) && played;
}

static int run(MatchSettings *settings) {
    interrupt_catch();
    Error error;
    Openings openings;
    bool done =
        load_openings(&openings, settings, &error) && reporting_check(&settings->reporting, &error);
    if (done) {
        settings->setup.openings = &openings;
        Match match;
        MatchSaving saving = {0};
        done = match_init(&match, &settings->setup, &error) &&
               saving_begin(&saving, &match, settings, &error) &&
               play(&match, settings, &saving, &error);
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

static int read_and_run(int (*read)(MatchSettings *, int, char **), int argc, char **argv) {
    MatchSettings settings;
    int status = read(&settings, argc, argv);
    if (status == EXIT_DONE)
        status = run(&settings);
    match_settings_destroy(&settings);
    return status;
}

int command_match(int argc, char **argv) {
    return read_and_run(match_settings_read, argc, argv);
}

int command_tournament(int argc, char **argv) {
    return read_and_run(tournament_settings_read, argc, argv);
}
