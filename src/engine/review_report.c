// A review as sentences and as JSON.
#include "base/json_list.h"
#include "base/language.h"
#include "base/numbers.h"
#include "engine/analysis.h"
#include "engine/review.h"

void review_add_summary(Buffer *out, const Review *review, Colour side) {
    const PlayerReview *player = &review->players[side];
    buffer_printf(out,
                  tr("%d reviewed; %d dubious (?!), %d mistaken (?), %d blundered (?\?); chance "
                     "lost %.0f points, %.1f a move."),
                  player->moves, player->graded[GRADE_DUBIOUS], player->graded[GRADE_MISTAKE],
                  player->graded[GRADE_BLUNDER], 100 * player->lost,
                  100 * player->lost / int_max(player->moves, 1));
    for (int i = 0; i < player->turning_point_count; i++) {
        const MoveReview *move = player->turning_points[i];
        buffer_add_text(out, i ? tr("; ") : tr(" Turning points: "));
        buffer_printf(out, tr("ply %d, %s%s for %s (%.0f%% to %.0f%%)"), move->ply,
                      move_text(move->played.moves).text, grade_mark(move->grade),
                      move_text(move->best.moves).text, 100 * move->best.win_chance,
                      100 * move->played.win_chance);
    }
}

static long long nodes_a_move(const Review *review) {
    return (long long)review->nodes / int_max(review->count, 1);
}

void review_add_size(Buffer *out, const Review *review) {
    const SearchLimits *limits = &review->limits;
    if (limits->movetime_ms > 0)
        buffer_printf(out, "--movetime %.0f; ", limits->movetime_ms);
    if (limits->depth)
        buffer_printf(out, "--depth %d; ", limits->depth);
    if (limits->nodes)
        buffer_printf(out, "--nodes %llu; ", (unsigned long long)limits->nodes);
    buffer_printf(out, tr("%lld nodes a move"), nodes_a_move(review));
}

json_t *review_move_json(const MoveReview *review, const Game *game) {
    json_t *played = analysis_line_json(game_position_at(game, review->ply - 1), &review->played);
    json_t *verdict = json_pack("{si sf ss si si}", "ply", review->ply, "loss", review->loss,
                                "mark", grade_mark(review->grade), "misses",
                                review_miss_count(review), "repeats", review->repeats);
    if (json_object_update_new(played, verdict) == 0)
        return played;
    json_decref(played);
    return NULL;
}

json_t *review_search_json(const Review *review) {
    const SearchLimits *limits = &review->limits;
    return json_pack("{sI si sI sI}", "movetime", (json_int_t)limits->movetime_ms, "depth",
                     limits->depth, "nodes", (json_int_t)limits->nodes, "searched",
                     (json_int_t)nodes_a_move(review));
}

static json_t *player_json(const PlayerReview *player) {
    json_t *turning_points = json_array();
    for (int i = 0; i < player->turning_point_count; i++) {
        const MoveReview *move = player->turning_points[i];
        json_list_add(&turning_points,
                      json_pack("{si ss ss ss sf sf}", "ply", move->ply, "move",
                                move_text(move->played.moves).text, "mark", grade_mark(move->grade),
                                "better", move_text(move->best.moves).text, "from",
                                move->best.win_chance, "to", move->played.win_chance));
    }
    return json_pack("{si si si si sf so}", "moves", player->moves, "dubious",
                     player->graded[GRADE_DUBIOUS], "mistakes", player->graded[GRADE_MISTAKE],
                     "blunders", player->graded[GRADE_BLUNDER], "lost", player->lost,
                     "turning_points", turning_points);
}

json_t *review_summary_json(const Review *review) {
    return json_pack("{so so}", "white", player_json(&review->players[WHITE]), "black",
                     player_json(&review->players[BLACK]));
}
