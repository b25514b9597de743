// The analysis of one position.
#include "jiuqi/analyze/analyzer.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/progress.h"

static bool prints_report(const Inquiry *inquiry) {
    return !inquiry->review && !reporting_is_picture_alone(&inquiry->reporting);
}

static void show_depth(const SearchReport *report, void *context) {
    if (report->line_count)
        progress_update(context, 0, "depth %d, %s", report->lines[0].depth,
                        move_text(&report->lines[0].moves[0]).text);
}

static bool search(Inquiry *inquiry, const Game *game, Analysis *analysis, Error *error) {
    if (inquiry->clean && !prints_report(inquiry))
        return true;
    Progress progress;
    progress_init(&progress, tr("Searching"), 0);
    SearchRequest request = {game, inquiry->limits, &inquiry->signals, show_depth, &progress};
    bool draws_heat = inquiry->reporting.picture.path && !inquiry->clean;
    bool heat = (inquiry->heat || draws_heat) && game->position.phase == PHASE_LAYOUT;
    bool ok = analysis_search(analysis, inquiry->engine, &request, heat, error);
    progress_clear(&progress);
    if (!ok || !inquiry_goes_on(inquiry, error))
        return false;
    if (heat && !analysis->heat_count)
        cli_warn("the search was too short to score every placement, so there is no heat map");
    return true;
}

static bool write_diagram(Inquiry *inquiry, const Record *record, const Game *game,
                          const Analysis *analysis, Error *error) {
    for (int i = 0; i < inquiry->letter_count; i++)
        if (!point_on_board(inquiry->lettered[i], game->position.rules.size))
            return error_set(error, "--letters: %s is not on this board",
                             point_text(inquiry->lettered[i]).text);
    Buffer svg = {0};
    if (inquiry->clean)
        diagram_add_clean(&svg, game, inquiry->lettered, inquiry->letter_count);
    else
        diagram_add(&svg, record, game, analysis, inquiry->review ? &inquiry->last_review : NULL);
    bool ok = buffer_check(&svg, error) &&
              destination_write(&inquiry->reporting.picture, svg.data, svg.length, error);
    buffer_destroy(&svg);
    return ok;
}

static bool present(Inquiry *inquiry, const Record *record, const Game *game,
                    const Analysis *analysis, Error *error) {
    if (inquiry->reporting.picture.path && !write_diagram(inquiry, record, game, analysis, error))
        return false;
    if (!prints_report(inquiry))
        return true;
    if (inquiry->reporting.json)
        return cli_print_json(analysis_json(analysis), error);
    report_print(game, analysis);
    return true;
}

bool inquiry_position(Inquiry *inquiry, const Record *record, int ply, const char *more_moves,
                      Error *error) {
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
              analysis_init(&analysis, &game, engine_book(inquiry->engine), error) &&
              search(inquiry, &game, &analysis, error) &&
              present(inquiry, record, &game, &analysis, error);
    analysis_destroy(&analysis);
    game_destroy(&game);
    return ok;
}
