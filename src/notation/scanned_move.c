#include "notation/scanned_move.h"

#include "base/numbers.h"
#include "rules/legality.h"

#include <string.h>

void scanned_move_init(ScannedMove *scanned, NotationStyle style) {
    *scanned = (ScannedMove){.style = style, .index = NO_INDEX};
}

bool point_list_add(PointList *list, Point point, Colour colour, Error *error) {
    if (list->count == MAX_LISTED_POINTS)
        return error_set(error, "no move has this many points");
    list->points[list->count++] = (uint8_t)point;
    list->colours |= 1U << colour;
    return true;
}

void scanned_move_turn(ScannedMove *scanned, Symmetry view, int size) {
    PointList *lists[] = {&scanned->path, &scanned->jumped, &scanned->removed};
    for (int i = 0; i < COUNT_OF(lists); i++)
        for (uint8_t *point = lists[i]->points; point < lists[i]->points + lists[i]->count; point++)
            *point = (uint8_t)notation_turn_point(symmetry_inverse(view), size, *point);
}

static bool check_colours(const ScannedMove *scanned, Colour mover, Error *error) {
    if (scanned->path.colours & 1U << colour_other(mover))
        return error_set(error, "it is written as %s's move, but it is %s's turn",
                         tr(colour_name(colour_other(mover))), tr(colour_name(mover)));
    // GongJiu writes removals in the mover's case.
    if (scanned->style != NOTATION_HEX &&
        (scanned->jumped.colours | scanned->removed.colours) & 1U << mover)
        return error_set(error, "a captured stone is written as %s, the mover's colour",
                         tr(colour_name(mover)));
    return true;
}

static bool set_removals(Move *move, const PointList *list, int first, Error *error) {
    for (int i = first; i < list->count; i++)
        if (!move_add_removal(move, list->points[i]))
            return error_set(error, "no move removes more than %d stones", MAX_REMOVALS);
    return true;
}

// Compares the first `count` stones of the list with those that the path jumps, in any order.
static bool check_jumped(const Move *move, const PointList *list, int count, Error *error) {
    int hops = move_hop_count(move);
    for (int hop = 0; hop < hops; hop++)
        if (!point_is_hop(move->path[hop], move->path[hop + 1]))
            return true; // legality has the better words for this
    for (int hop = 0; hop < hops; hop++)
        if (!memchr(list->points, move_jumped(move, hop), (size_t)count))
            return error_set(error, "the path jumps %s, which is not listed as jumped",
                             point_text(move_jumped(move, hop)).text);
    return count == hops ||
           error_set(error, "%d stones are listed as jumped, but the path jumps %d", count, hops);
}

// For a flyer's two-point move in `amdo`: a jump lists one more than a flight.
static bool lists_a_jump(const ScannedMove *scanned, const Position *position, const Move *path) {
    if (scanned->removed.count == 0 || scanned->removed.points[0] != move_jumped(path, 0))
        return false;
    Move jump = *path;
    Move flight = *path;
    jump.kind = MOVE_JUMP;
    flight.kind = MOVE_SLIDE;
    return (set_removals(&jump, &scanned->removed, 1, NULL) && move_is_legal(position, &jump)) ||
           !set_removals(&flight, &scanned->removed, 0, NULL) || !move_is_legal(position, &flight);
}

// Two points a hop apart are a jump, unless the side flies and lists no jumped stone.
static MoveKind kind_of(const ScannedMove *scanned, const Position *position, const Move *path) {
    if (path->path_length == 1)
        return MOVE_PLACE;
    if (path->path_length > 2 || scanned->jumped.count > 0)
        return MOVE_JUMP;
    if (!point_is_hop(move_from(path), move_to(path)))
        return MOVE_SLIDE;
    if (!position_flies(position, position->side))
        return MOVE_JUMP;
    return scanned->style == NOTATION_AMDO && lists_a_jump(scanned, position, path) ? MOVE_JUMP
                                                                                    : MOVE_SLIDE;
}

bool scanned_move_resolve(const ScannedMove *scanned, const Position *position, Move *move,
                          Error *error) {
    *move = (Move){0};
    if (!check_colours(scanned, position->side, error))
        return false;
    for (int i = 0; i < scanned->path.count; i++)
        if (!move_add_point(move, scanned->path.points[i]))
            return error_set(error, "no chain is this long");
    move->kind = kind_of(scanned, position, move);
    if (move->kind == MOVE_PLACE && scanned->jumped.count + scanned->removed.count > 0)
        return error_set(error, "a placement captures nothing");

    bool one_list = scanned->style == NOTATION_AMDO;
    const PointList *jumped = one_list ? &scanned->removed : &scanned->jumped;
    int count = one_list ? int_min(jumped->count, move_hop_count(move)) : jumped->count;
    if (one_list && count == 0 && move->kind == MOVE_JUMP && move_is_legal(position, move))
        return error_set(error, "the jumped stones are not listed");
    return (count == 0 || check_jumped(move, jumped, count, error)) &&
           set_removals(move, &scanned->removed, one_list ? count : 0, error);
}
