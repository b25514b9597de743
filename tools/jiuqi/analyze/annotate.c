// The review of a game, written into its record as marks, notes and better lines.
#include "base/numbers.h"
#include "jiuqi/analyze/inquiry.h"
#include "jiuqi/cli/output.h"
#include "jiuqi/cli/progress.h"
#include "record/writer.h"

#include <string.h>

enum { VARIATION_PLIES = 6 };

// Tells the engine's notes from people's, also for a later review.
static const char SIGNATURE[] = "[jiuqi]";

static bool add_note(RecordMove *move, const MoveReview *review, Error *error) {
    if (move->note && strstr(move->note, SIGNATURE))
        return true;
    Buffer note = {0};
    buffer_printf(&note, "%s%s%s ", move->note ? move->note : "", move->note ? "\n" : "",
                  SIGNATURE);
    buffer_printf(&note, tr("The chance of winning falls from %.0f%% to %.0f%%; %s was better."),
                  100 * review->best.win_chance, 100 * review->played.win_chance,
                  move_text(&review->best.moves[0]).text);
    bool ok = buffer_check(&note, error) && record_move_set_note(move, note.data, error);
    buffer_destroy(&note);
    return ok;
}

static bool add_better_line(RecordMove *move, const SearchLine *better, Error *error) {
    for (int i = 0; i < move->variation_count; i++)
        if (move->variations[i].count &&
            move_equal(&move->variations[i].moves[0].move, &better->moves[0]))
            return true;
    RecordLine *line = record_move_add_variation(move, error);
    for (int i = 0; line && i < int_min(better->length, VARIATION_PLIES); i++)
        if (!record_line_add(line, &better->moves[i], error))
            return false;
    return line != NULL;
}

// A mark that the record has already stands.
static bool annotate(RecordMove *move, const MoveReview *review, Error *error) {
    if (review->grade == GRADE_GOOD)
        return true;
    if (move->mark == MARK_NONE)
        mark_parse(grade_mark(review->grade), &move->mark);
    return add_note(move, review, error) && add_better_line(move, &review->best, error);
}

static json_t *played_json(int ply, const MoveReview *review) {
    json_t *played = analysis_line_json(&review->played);
    json_t *verdict = json_pack("{si sf ss}", "ply", ply + 1, "loss", review->loss, "mark",
                                grade_mark(review->grade));
    if (json_object_update_new(played, verdict) == 0)
        return played;
    json_decref(played);
    return NULL;
}

// The analysis of the position before the move, with the move as "played".
static bool add_json(Inquiry *inquiry, const Game *game, int ply, const MoveReview *review,
                     Buffer *out, Error *error) {
    Game before = *game; // shares the plies
    game_rewind(&before, ply);
    Analysis analysis;
    SearchReport best = {.lines = &review->best, .line_count = 1};
    bool ok = analysis_init(&analysis, &before, engine_book(inquiry->engine), error) &&
              analysis_set_report(&analysis, &best, 1, error);
    json_t *object = ok ? analysis_json(&analysis) : NULL;
    ok = ok && (json_object_set_new(object, "played", played_json(ply, review)) == 0 ||
                error_set(error, "out of memory"));
    ok = ok && cli_add_json(out, json_incref(object), error);
    json_decref(object);
    analysis_destroy(&analysis);
    return ok;
}

typedef struct {
    int moves[2];
    int graded[2][GRADE_BLUNDER + 1];
    double loss[2];
} ReviewTally;

static void print_tally(const ReviewTally *tally) {
    for (Colour side = WHITE; side <= BLACK; side++)
        if (tally->moves[side])
            cli_note("%s: %d reviewed; %d dubious (?!), %d mistaken (?), %d blundered (?\?); "
                     "mean loss %.1f%%",
                     wording_side(side), tally->moves[side], tally->graded[side][GRADE_DUBIOUS],
                     tally->graded[side][GRADE_MISTAKE], tally->graded[side][GRADE_BLUNDER],
                     100 * tally->loss[side] / tally->moves[side]);
}

static bool review_plies(Inquiry *inquiry, Record *record, const Game *game, Buffer *out,
                         Error *error) {
    int first = inquiry->first_ply - 1, end = int_min(inquiry->last_ply, game->ply_count);
    ReviewTally tally = {0};
    Progress progress;
    progress_init(&progress, tr("Reviewing"), end - first);
    bool ok = true;
    for (int ply = first; ok && ply < end; ply++) {
        progress_update(&progress, ply - first, "ply %d", ply + 1);
        MoveReview review;
        ok = review_move(inquiry->engine, game, ply, &inquiry->limits, &inquiry->signals, &review,
                         error) &&
             inquiry_goes_on(inquiry, error) &&
             (inquiry->json ? add_json(inquiry, game, ply, &review, out, error)
                            : annotate(&record->main.moves[ply], &review, error));
        tally.moves[review.side]++;
        tally.graded[review.side][review.grade]++;
        tally.loss[review.side] += review.loss;
    }
    progress_clear(&progress);
    if (ok)
        print_tally(&tally);
    return ok;
}

bool inquiry_review(Inquiry *inquiry, Record *record, Buffer *out, Error *error) {
    Game game;
    if (!record_to_game(record, &game, error))
        return false;
    engine_new_game(inquiry->engine);
    bool ok = review_plies(inquiry, record, &game, out, error);
    game_destroy(&game);
    if (!ok || inquiry->json)
        return ok;
    return record_set_tag(record, "review", "engine-generated by jiuqi " JIUQI_VERSION, error) &&
           record_write(out, record, FORMAT_YAML, error);
}
