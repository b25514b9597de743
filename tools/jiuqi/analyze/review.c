// The review of a game, as its annotated record, as lines of JSON or as rows of CSV.
#include "jiuqi/analyze/analyzer.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/progress.h"
#include "jiuqi/cli/table.h"
#include "record/writer.h"

// The analysis of the position before the move, with the move as "played".
static bool add_json(Analyzer *analyzer, const Game *game, const MoveReview *move, Buffer *out,
                     Error *error) {
    const Review *review = &analyzer->last_review;
    Game before = *game; // shares the plies
    game_rewind(&before, move->ply - 1);
    Analysis analysis;
    SearchReport best = {.lines = &move->best, .line_count = 1};
    bool ok = analysis_init(&analysis, &before, engine_books(analyzer->engine), error) &&
              analysis_set_report(&analysis, &best, 1, error);
    json_t *object = ok ? analysis_json(&analysis) : NULL;
    bool last = move == &review->moves[review->count - 1];
    ok = ok &&
         ((json_object_set_new(object, "played", review_move_json(move, game)) == 0 &&
           json_object_set_new(object, "search", review_search_json(review)) == 0 &&
           (!last || json_object_set_new(object, "summary", review_summary_json(review)) == 0)) ||
          error_out_of_memory(error));
    ok = ok && cli_add_json(out, json_incref(object), error);
    json_decref(object);
    analysis_destroy(&analysis);
    return ok;
}

static void print_csv(FILE *out, const Review *review, const Record *record, int number) {
    if (number == 1)
        csv_begin(out, "game,ply,side,player,move,score,win,best,best_score,best_win,depth,loss,"
                       "mark,repeats,note");
    for (const MoveReview *move = review->moves; move < review->moves + review->count; move++) {
        fprintf(out, "%d,%d,%s,", number, move->ply, colour_name(move->side));
        csv_text(out, record_tag(record, colour_name(move->side)));
        const SearchLine *const lines[] = {&move->played, &move->best};
        for (int i = 0; i < COUNT_OF(lines); i++)
            fprintf(out, ",%s,%d,%.4f", move_text(lines[i]->moves).text, lines[i]->score,
                    lines[i]->win_chance);
        fprintf(out, ",%d,%.4f,%s,%d,", move->best.depth, move->loss, grade_mark(move->grade),
                move->repeats);
        const char *note = record->main.moves[move->ply - 1].note;
        csv_text(out, note ? note : "");
        fputs(CSV_ROW_END, out);
    }
}

static bool print_review(Analyzer *analyzer, Record *record, const Game *game, Error *error) {
    const Review *review = &analyzer->last_review;
    Buffer text = {0};
    bool ok = analyzer->options.reporting.json || review_annotate(review, record, error);
    if (analyzer->options.reporting.json)
        for (int i = 0; ok && i < review->count; i++)
            ok = add_json(analyzer, game, &review->moves[i], &text, error);
    else if (ok && analyzer->options.reporting.csv)
        print_csv(analyzer->out, review, record, analyzer->reviewed);
    else
        ok = ok && record_write(&text, record, FORMAT_YAML, error);
    if (ok)
        fwrite(buffer_text(&text), 1, text.length, analyzer->out);
    buffer_destroy(&text);
    return ok;
}

static void print_summary(const Review *review) {
    Buffer text = {0};
    review_add_size(&text, review);
    cli_note("Searched with %s", buffer_text(&text));
    for (Colour side = WHITE; side <= BLACK; side++) {
        buffer_clear(&text);
        review_add_summary(&text, review, side);
        if (review->players[side].moves)
            cli_note("%s: %s", wording_side(side), buffer_text(&text));
    }
    buffer_destroy(&text);
}

static void show_progress(void *context, int done, int total) {
    Progress *progress = context;
    progress->total = total;
    progress_update(progress, done, "%d of %d", done, total);
}

bool analyzer_review(Analyzer *analyzer, Record *record, Error *error) {
    Game game;
    if (!record_to_game(record, &game, error))
        return false;
    Progress progress;
    progress_init(&progress, tr("Reviewing"), 0);
    ReviewRequest request = {&game,
                             analyzer->options.first_ply,
                             analyzer->options.last_ply,
                             analyzer->options.limits,
                             &analyzer->signals,
                             show_progress,
                             &progress};
    review_destroy(&analyzer->last_review);
    analyzer->reviewed++;
    bool ok = review_game(&analyzer->last_review, analyzer->engine, &request, error);
    progress_clear(&progress);
    ok = ok && analyzer_check_running(analyzer, error) &&
         print_review(analyzer, record, &game, error);
    if (ok)
        print_summary(&analyzer->last_review);
    game_destroy(&game);
    return ok;
}
