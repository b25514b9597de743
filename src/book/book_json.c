#include "book/book_json.h"

#include "base/json_list.h"
#include "book/probe.h"
#include "book/rating.h"
#include "eval/score.h"
#include "rules/fen.h"

static json_t *points_json(const Point *points, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_list_add(&list, json_string(point_text(points[i]).text));
    return list;
}

json_t *point_set_json(const Bitboard *set) {
    Point points[POINT_LIMIT];
    return points_json(points, points_in_text_order(set, points));
}

json_t *mirrors_json(const Position *position, const Move *move) {
    Move images[SYMMETRY_COUNT];
    int count = move_mirror_images(position, move, images);
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_list_add(&list, json_string(move_text(&images[i]).text));
    return list;
}

static json_t *move_json(const Position *position, const BookMove *move) {
    return json_pack(
        "{ss si si si si ss ss ss so si sb sI so so}", "move", move_text(&move->move).text, "games",
        move->games, "wins", move->wins, "draws", move->draws, "losses", move->losses, "mark",
        mark_text(move->mark), "note", move->note ? move->note : "", "source",
        book_move_source(move), "score", move->depth > 0 ? json_integer(move->score) : json_null(),
        "depth", move->depth, "playable", move->ground != GROUND_NONE, "nodes",
        (json_int_t)move->nodes, "win",
        move->depth > 0 ? json_real(score_win_chance(move->score, position)) : json_null(),
        "mirrors", mirrors_json(position, &move->move));
}

json_t *book_moves_json(const Book *book, const Position *position) {
    BookEntry entry = {0};
    json_t *list = book_probe(book, position, &entry) ? json_array() : NULL;
    for (int i = 0; i < entry.count; i++)
        json_list_add(&list, move_json(position, &entry.moves[i]));
    entry_destroy(&entry);
    return list;
}

static bool open_move(LineMove *move, void *context, Error *error) {
    Buffer *out = context;
    if (!buffer_check(out, error))
        return false;
    buffer_add_text(out, out->data[out->length - 1] == '[' ? "{" : ", {");
    json_t *object = move_json(&move->before, &move->move);
    bool ok = object && json_dump_callback(object, json_text_add, out,
                                           JSON_EMBED | JSON_REAL_PRECISION(6)) == 0;
    json_decref(object);
    if (move->faced)
        buffer_printf(out, ", \"faced\": %d", move->faced);
    buffer_add_text(out, ", \"moves\": [");
    return ok || error_out_of_memory(error);
}

static void close_move(int index, void *out) {
    (void)index;
    buffer_add_text(out, "]}");
}

bool book_lines_add_json(Buffer *out, const Book *book, const Position *root,
                         const LinesWanted *wanted, Error *error) {
    buffer_add_char(out, '[');
    if (!book_lines_walk(book, root, wanted, &(LineVisitor){open_move, close_move, out}, error))
        return false;
    buffer_add_char(out, ']');
    return buffer_check(out, error);
}

json_t *found_game_json(const FoundGame *found) {
    const BookGame *game = found->game;
    const Buffer *details = game->details;
    Buffer moves = {0};
    book_game_add_moves_text(game, &moves);
    json_t *next =
        found->next.kind == MOVE_NONE ? json_null() : json_string(move_text(&found->next).text);
    json_t *object = json_pack(
        "{ss ss ss ss ss ss ss si si so sb ss ss}", "white", buffer_text(&details[DETAIL_WHITE]),
        "black", buffer_text(&details[DETAIL_BLACK]), "event", buffer_text(&details[DETAIL_EVENT]),
        "date", buffer_text(&details[DETAIL_DATE]), "round", buffer_text(&details[DETAIL_ROUND]),
        "result", result_name(game->result), "source", buffer_text(&details[DETAIL_SOURCE]), "line",
        game->source_line, "ply", found->ply, "move", next, "mirrored", found->mirrored, "fen",
        fen_text(book_game_start(game)).text, "moves", moves.failed ? NULL : buffer_text(&moves));
    buffer_destroy(&moves);
    return object;
}

static json_t *status_json(const PatternStatus *status, int id, Colour side) {
    json_t *jumped =
        status->jumped == NO_POINT ? json_null() : json_string(point_text(status->jumped).text);
    return json_pack("{si ss ss ss so so so}", "id", id, "side", colour_name(side), "move",
                     move_text(&status->move).text, "state", pattern_state_name(status->state),
                     "needs", point_set_json(&status->needs), "stones",
                     point_set_json(&status->stones), "jumped", jumped);
}

json_t *patterns_json(const PatternSet *patterns, const Position *position) {
    json_t *list = json_array();
    for (Colour side = WHITE; side <= BLACK; side++) {
        for (int i = 0; i < patterns->count; i++) {
            PatternStatus status = pattern_status(&patterns->items[i], position, side);
            json_list_add(&list, status_json(&status, pattern_id(patterns, i), side));
        }
    }
    return list;
}

json_t *race_json(const RaceVerdict *verdict) {
    return json_pack("{si ss so}", "value", verdict->value, "advice",
                     race_advice_name(verdict->advice), "placements",
                     points_json(verdict->placements, verdict->placement_count));
}
