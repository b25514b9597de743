#include "book/book_json.h"

#include "base/json_list.h"
#include "book/probe.h"
#include "book/rating.h"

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

static json_t *move_json(const BookMove *move) {
    return json_pack("{ss si si si si ss ss ss so si sb}", "move", move_text(&move->move).text,
                     "games", move->games, "wins", move->wins, "draws", move->draws, "losses",
                     move->losses, "mark", mark_text(move->mark), "note",
                     move->note ? move->note : "", "source", book_move_source(move), "score",
                     move->depth > 0 ? json_integer(move->score) : json_null(), "depth",
                     move->depth, "playable", move->ground != GROUND_NONE);
}

json_t *book_moves_json(const Book *book, const Position *position) {
    BookEntry entry = {0};
    book_probe(book, position, &entry);
    json_t *list = json_array();
    for (int i = 0; i < entry.count; i++)
        json_list_add(&list, move_json(&entry.moves[i]));
    entry_destroy(&entry);
    return list;
}

static json_t *status_json(const PatternStatus *status, Colour side) {
    json_t *jumped =
        status->jumped == NO_POINT ? json_null() : json_string(point_text(status->jumped).text);
    return json_pack("{ss ss ss so so so}", "side", colour_name(side), "move",
                     move_text(&status->move).text, "state", pattern_state_name(status->state),
                     "needs", point_set_json(&status->needs), "stones",
                     point_set_json(&status->stones), "jumped", jumped);
}

json_t *patterns_json(const PatternSet *patterns, const Position *position) {
    json_t *list = json_array();
    for (Colour side = WHITE; side <= BLACK; side++) {
        for (int i = 0; i < patterns->count; i++) {
            PatternStatus status = pattern_status(&patterns->items[i], position, side);
            json_list_add(&list, status_json(&status, side));
        }
    }
    return list;
}

json_t *race_json(const RaceVerdict *verdict) {
    return json_pack("{si ss so}", "value", verdict->value, "advice",
                     race_advice_name(verdict->advice), "placements",
                     points_json(verdict->placements, verdict->placement_count));
}
