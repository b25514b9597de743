#include "rules/legality.h"

#include "base/numbers.h"
#include "rules/movegen.h"

static const Verdict LEGAL = {FAULT_NONE, NO_POINT, 0};

static Verdict fault_at(MoveFault fault, Point point) {
    return (Verdict){fault, point, 0};
}

static Verdict walk_placement(Position *position, const Move *move) {
    if (move->kind != MOVE_PLACE || move->removal_count)
        return fault_at(FAULT_MUST_PLACE, NO_POINT);
    Point point = move_to(move);
    if (position_colour_at(position, point) != NO_COLOUR)
        return fault_at(FAULT_OCCUPIED, point);
    if (!bitboard_has(position_placements(position), point))
        return fault_at(FAULT_CENTRE_FIRST, point);
    choice_place(position, point);
    return LEGAL;
}

static Verdict walk_slide(Position *position, const Move *move) {
    Point from = move_from(move), to = move_to(move);
    if (position_colour_at(position, to) != NO_COLOUR)
        return fault_at(FAULT_OCCUPIED, to);
    if (!point_is_step(from, to) && !position_flies(position, position->side))
        return fault_at(FAULT_CANNOT_FLY, to);
    choice_move_stone(position, from, to);
    return LEGAL;
}

static Verdict walk_chain(Position *position, const Move *move) {
    bool banned = move_hop_count(move) < 2 && position_bans_single_jump(position, position->side);
    for (int hop = 0; hop < move_hop_count(move); hop++) {
        Point from = move->path[hop], to = move->path[hop + 1], over = point_between(from, to);
        if (!point_is_hop(from, to))
            return fault_at(FAULT_CROOKED_HOP, to);
        if (!bitboard_has(position_enemy(position), over))
            return fault_at(FAULT_NOTHING_TO_JUMP, over);
        if (position_colour_at(position, to) != NO_COLOUR)
            return fault_at(FAULT_OCCUPIED, to);
        choice_move_stone(position, from, to);
        choice_capture(position, over);
    }
    return banned ? fault_at(FAULT_SINGLE_JUMP, NO_POINT) : LEGAL;
}

static Verdict walk_removals(Position *position, const Move *move) {
    int owed = choice_removals_owed(position, move_to(move));
    for (int i = 0; i < int_min(move->removal_count, owed); i++) {
        if (!bitboard_has(position_enemy(position), move->removals[i]))
            return (Verdict){FAULT_NOT_ENEMY_STONE, move->removals[i], owed};
        choice_capture(position, move->removals[i]);
    }
    position_pass_turn(position);
    return (Verdict){move->removal_count == owed ? FAULT_NONE : FAULT_REMOVAL_COUNT, NO_POINT,
                     owed};
}

// Plays the move on `position` step by step, as far as it is legal.
static Verdict walk(Position *position, const Move *move) {
    if (position_winner(position) != NO_COLOUR)
        return fault_at(FAULT_GAME_OVER, NO_POINT);
    for (int i = 0; i < move->path_length; i++)
        if (!point_on_board(move->path[i], position->rules.size))
            return fault_at(FAULT_OFF_BOARD, move->path[i]);
    if (position->phase == PHASE_LAYOUT)
        return walk_placement(position, move);
    if ((move->kind != MOVE_SLIDE && move->kind != MOVE_JUMP) || move->path_length < 2)
        return fault_at(FAULT_MUST_MOVE, NO_POINT);
    if (!bitboard_has(position_own(position), move_from(move)))
        return fault_at(FAULT_NOT_OWN_STONE, move_from(move));
    Verdict path =
        move->kind == MOVE_JUMP ? walk_chain(position, move) : walk_slide(position, move);
    return path.fault ? path : walk_removals(position, move);
}

Verdict move_judge(const Position *position, const Move *move, Position *after) {
    Position walked = *position;
    Verdict verdict = walk(&walked, move);
    if (after && !verdict.fault)
        *after = walked;
    return verdict;
}

static bool explain(const Position *position, const Move *move, Verdict verdict, Error *error) {
    PointText name = point_text(verdict.point);
    const char *point = name.text, *mover = tr(colour_name(position->side));
    const char *enemy = tr(colour_name(colour_other(position->side)));
    int size = position->rules.size;
    switch (verdict.fault) {
    case FAULT_NONE:
        return true;
    case FAULT_GAME_OVER:
        return dalians_suffice(position, position->side)
                   ? error_set(error, "the game is over: %s has won by dalians", mover)
                   : error_set(error, "the game is over");
    case FAULT_OFF_BOARD:
        return error_set(error, "%s is off the %dx%d board", point, size, size);
    case FAULT_MUST_PLACE:
        return error_set(error, "the layout is not over, so %s must place a stone", mover);
    case FAULT_MUST_MOVE:
        return error_set(error, "the layout is over, so %s must move a stone", mover);
    case FAULT_CENTRE_FIRST:
        return error_set(error, "the first two stones go on the centre points, %s and %s",
                         point_text(point_centre(size, 0)).text,
                         point_text(point_centre(size, 1)).text);
    case FAULT_OCCUPIED:
        return error_set(error, "%s is not empty", point);
    case FAULT_NOT_OWN_STONE:
        return error_set(error, "there is no %s stone on %s", mover, point);
    case FAULT_CANNOT_FLY:
        return error_set(error, "%s is not adjacent, and %s has too many stones to fly", point,
                         mover);
    case FAULT_CROOKED_HOP:
        return error_set(error, "the hop to %s is not two points in a straight line", point);
    case FAULT_NOTHING_TO_JUMP:
        return error_set(error, "there is no %s stone on %s to jump", enemy, point);
    case FAULT_SINGLE_JUMP:
        return error_set(error, "a single jump is banned here: a chain needs at least two hops");
    case FAULT_REMOVAL_COUNT:
        return error_set(error, "it must remove %d stone%s, not %d", verdict.owed,
                         verdict.owed == 1 ? "" : "s", move->removal_count);
    case FAULT_NOT_ENEMY_STONE:
        break;
    }
    return error_set(error, "there is no %s stone on %s to remove", enemy, point);
}

bool position_play(Position *position, const Move *move, Error *error) {
    Verdict verdict = move_judge(position, move, position);
    return !verdict.fault || explain(position, move, verdict, error) ||
           error_prefix(error, "%s is illegal: ", move_text(move).text);
}
