#include "rules/move.h"

#include <string.h>

bool move_add_point(Move *move, Point point) {
    if (move->path_length == MAX_PATH_POINTS)
        return false;
    move->path[move->path_length++] = (uint8_t)point;
    return true;
}

static int text_order(Point point) {
    return point_column(point) * POINT_STRIDE + point_row(point);
}

bool move_add_removal(Move *move, Point point) {
    if (move->removal_count >= MAX_REMOVALS)
        return false;
    int slot = move->removal_count++;
    for (; slot > 0 && text_order(move->removals[slot - 1]) > text_order(point); slot--)
        move->removals[slot] = move->removals[slot - 1];
    move->removals[slot] = (uint8_t)point;
    return true;
}

bool move_equal(const Move *a, const Move *b) {
    return a->kind == b->kind && a->path_length == b->path_length &&
           a->removal_count == b->removal_count && memcmp(a->path, b->path, a->path_length) == 0 &&
           memcmp(a->removals, b->removals, a->removal_count) == 0;
}

// Adds the point that follows a `-`, `x` or `/`. Returns what is wrong, or NULL.
static const char *extend(Move *move, char joint, Point point) {
    if (joint == '/') {
        if (move->kind == MOVE_PLACE)
            return N_("a placement removes nothing");
        return move_add_removal(move, point) ? NULL : N_("no move removes more than 4 stones");
    }
    if (move->removal_count)
        return N_("removals come last");
    if (move->kind == MOVE_SLIDE || (joint == '-' && move->kind == MOVE_JUMP))
        return N_("a step or flight has two points, and a chain joins all its points by x");
    move->kind = joint == '-' ? MOVE_SLIDE : MOVE_JUMP;
    return move_add_point(move, point) ? NULL : N_("no chain is this long");
}

static const char *parse(Move *move, const char *cursor) {
    static const char EXPECTED_POINT[] = N_("a point is a letter a-n and a number 1-14");
    Point point = point_scan(&cursor);
    if (point == NO_POINT)
        return EXPECTED_POINT;
    *move = move_placement(point);
    while (*cursor) {
        if (!strchr("-xX/", *cursor))
            return N_("points are joined by -, x or /");
        char joint = *cursor++;
        point = point_scan(&cursor);
        const char *fault = point == NO_POINT ? EXPECTED_POINT : extend(move, joint, point);
        if (fault)
            return fault;
    }
    return NULL;
}

bool move_parse(Move *move, const char *text, Error *error) {
    Move parsed;
    const char *fault = parse(&parsed, text);
    if (fault)
        return error_set(error, "'%.60s' is not a move: %s", text, tr(fault));
    *move = parsed;
    return true;
}

bool move_parse_word(Move *move, const char *text, size_t length, Error *error) {
    char word[MOVE_TEXT_SIZE + 2] = ""; // a word that is cut to fit is still too long for a move
    memcpy(word, text, length < sizeof word ? length : sizeof word - 1);
    return move_parse(move, word, error);
}

static char *write_point(char *end, Point point) {
    PointText name = point_text(point);
    for (const char *letter = name.text; *letter; letter++)
        *end++ = *letter;
    return end;
}

MoveText move_text(const Move *move) {
    if (move->kind == MOVE_NONE)
        return (MoveText){"0000"};
    MoveText result;
    char *end = write_point(result.text, move->path[0]);
    for (int i = 1; i < move->path_length; i++) {
        *end++ = move->kind == MOVE_JUMP ? 'x' : '-';
        end = write_point(end, move->path[i]);
    }
    for (int i = 0; i < move->removal_count; i++) {
        *end++ = '/';
        end = write_point(end, move->removals[i]);
    }
    *end = '\0';
    return result;
}
