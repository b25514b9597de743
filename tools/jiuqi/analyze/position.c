// The analysis of one position.
#include "jiuqi/analyze/analyzer.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/progress.h"

static bool prints_report(const Analyzer *analyzer) {
    return !analyzer->options.review && !reporting_is_picture_alone(&analyzer->options.reporting);
}

static void show_depth(const SearchReport *report, void *context) {
    if (report->line_count)
        progress_update(context, 0, "depth %d, %s", report->lines[0].depth,
                        move_text(&report->lines[0].moves[0]).text);
}

static bool search(Analyzer *analyzer, const Game *game, Analysis *analysis, Error *error) {
    const AnalyzeOptions *options = &analyzer->options;
    if (options->clean && !prints_report(analyzer))
        return true;
    Progress progress;
    progress_init(&progress, tr("Searching"), 0);
    SearchRequest request = {game, options->limits, &analyzer->signals, show_depth, &progress};
    bool draws_heat = options->reporting.picture.path && !options->clean;
    bool heat = (options->heat || draws_heat) && game->position.phase == PHASE_LAYOUT;
    bool ok = analysis_search(analysis, analyzer->engine, &request, heat, error);
    progress_clear(&progress);
    if (!ok || !analyzer_check_running(analyzer, error))
        return false;
    if (heat && !analysis->heat_count)
        cli_warn("the search was too short to score every placement, so there is no heat map");
    return true;
}

static bool write_diagram(Analyzer *analyzer, const Record *record, const Game *game,
                          const Analysis *analysis, Error *error) {
    AnalyzeOptions *options = &analyzer->options;
    for (int i = 0; i < options->letter_count; i++)
        if (!point_on_board(options->lettered[i], game->position.rules.size))
            return error_set(error, "--letters: %s is not on this board",
                             point_text(options->lettered[i]).text);
    Buffer svg = {0};
    if (options->clean)
        diagram_add_clean(&svg, game, options->lettered, options->letter_count);
    else
        diagram_add(&svg, record, game, analysis, options->review ? &analyzer->last_review : NULL);
    bool ok = buffer_check(&svg, error) &&
              destination_write(&options->reporting.picture, svg.data, svg.length, error);
    buffer_destroy(&svg);
    return ok;
}

static bool present(Analyzer *analyzer, const Record *record, const Game *game,
                    const Analysis *analysis, Error *error) {
    if (analyzer->options.reporting.picture.path &&
        !write_diagram(analyzer, record, game, analysis, error))
        return false;
    if (!prints_report(analyzer))
        return true;
    if (analyzer->options.reporting.json)
        return cli_print_json(analysis_json(analysis), error);
    report_print(game, analysis);
    return true;
}

bool analyzer_show_position(Analyzer *analyzer, const Record *record, int ply,
                            const char *more_moves, Error *error) {
    if (ply > record->main.count)
        return error_set(error, "--ply %d is past the end: the game has %d plies", ply,
                         record->main.count);
    Game game;
    if (!record_to_game(record, &game, error))
        return false;
    if (ply >= 0)
        game_rewind(&game, ply);
    Analysis analysis = {0};
    bool ok = (!more_moves || game_play_text(&game, more_moves, error) ||
               error_prefix(error, "--moves: ")) &&
              analysis_init(&analysis, &game, engine_books(analyzer->engine), error) &&
              search(analyzer, &game, &analysis, error) &&
              present(analyzer, record, &game, &analysis, error);
    analysis_destroy(&analysis);
    game_destroy(&game);
    return ok;
}
