#include "record/written.h"

#include "rules/legality.h"

#include <stdlib.h>
#include <string.h>

void written_init(WrittenMove *written) {
    written->index = NO_INDEX;
    written->path.count = written->jumped.count = written->removed.count = 0;
    written->one_list = false;
}

bool written_add(WrittenPoints *list, Point point, Colour colour, Error *error) {
    if (list->count == MAX_LISTED_POINTS)
        return error_set(error, "no move has this many points");
    list->points[list->count] = (uint8_t)point;
    list->colours[list->count++] = (uint8_t)colour;
    return true;
}

// The index of the first point that is said to be of this colour, or -1.
static int find_colour(const WrittenPoints *list, Colour colour) {
    for (int i = 0; i < list->count; i++)
        if (list->colours[i] == colour)
            return i;
    return -1;
}

bool written_check_colours(const WrittenMove *written, Colour mover, Error *error) {
    const char *own = tr(colour_name(mover));
    const char *other = tr(colour_name(colour_other(mover)));
    if (find_colour(&written->path, colour_other(mover)) >= 0)
        return error_set(error, "it is written as %s's move, but it is %s's turn", other, own);
    if (find_colour(&written->jumped, mover) >= 0 || find_colour(&written->removed, mover) >= 0)
        return error_set(error, "a captured stone is written as %s, the mover's colour", own);
    return true;
}

static bool set_removals(Move *move, const WrittenPoints *list, int first, Error *error) {
    for (int i = first; i < list->count; i++)
        if (!move_add_removal(move, list->points[i]))
            return error_set(error, "no move removes more than %d stones", MAX_REMOVALS);
    return true;
}

// Compares the first `count` stones of the list with those that the path jumps, in any order.
static bool check_jumped(const Move *move, const WrittenPoints *list, int count, Error *error) {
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

// For a flyer's two-point move with one list of stones: a jump lists one more than a flight.
static bool lists_a_jump(const WrittenMove *written, const Position *position, const Move *path) {
    if (written->removed.count == 0 || written->removed.points[0] != move_jumped(path, 0))
        return false;
    Move jump = *path;
    Move flight = *path;
    jump.kind = MOVE_JUMP;
    flight.kind = MOVE_SLIDE;
    return (set_removals(&jump, &written->removed, 1, NULL) && move_is_legal(position, &jump)) ||
           !set_removals(&flight, &written->removed, 0, NULL) || !move_is_legal(position, &flight);
}

static MoveKind kind_of(const WrittenMove *written, const Position *position, const Move *path) {
    if (path->path_length == 1)
        return MOVE_PLACE;
    if (path->path_length > 2 || written->jumped.count > 0)
        return MOVE_JUMP;
    if (!point_is_hop(move_from(path), move_to(path)))
        return MOVE_SLIDE;
    if (!position_flies(position, position->side))
        return MOVE_JUMP;
    return written->one_list && lists_a_jump(written, position, path) ? MOVE_JUMP : MOVE_SLIDE;
}

bool written_resolve(const WrittenMove *written, const Position *position, Move *move,
                     Error *error) {
    *move = (Move){0};
    for (int i = 0; i < written->path.count; i++)
        if (!move_add_point(move, written->path.points[i]))
            return error_set(error, "no chain is this long");
    move->kind = kind_of(written, position, move);
    if (move->kind == MOVE_PLACE && written->jumped.count + written->removed.count > 0)
        return error_set(error, "a placement captures nothing");

    const WrittenPoints *jumped = written->one_list ? &written->removed : &written->jumped;
    int count = jumped->count;
    if (written->one_list && count > move_hop_count(move))
        count = move_hop_count(move);
    return (count == 0 || check_jumped(move, jumped, count, error)) &&
           set_removals(move, &written->removed, written->one_list ? count : 0, error);
}
