#include "rules/movegen.h"

static void note_choice(Move *move, const Position *position, Choice choice) {
    Point from = choice_from(choice), to = choice_to(choice);
    switch (position->turn.stage) {
    case STAGE_START:
        if (position->phase == PHASE_LAYOUT)
            *move = move_placement(to);
        else // a flight's start is filled in by the next choice
            *move = (Move){.kind = choice_is_hop(choice) ? MOVE_JUMP : MOVE_SLIDE,
                           .path_length = 2,
                           .path = {(uint8_t)from, (uint8_t)to}};
        break;
    case STAGE_CHAIN:
        if (from != to)
            move_add_point(move, to);
        break;
    case STAGE_FLIGHT:
        move->path[0] = (uint8_t)from;
        break;
    case STAGE_REMOVAL:
        move_add_removal(move, to);
        break;
    }
}

void move_take_choice(Move *move, Position *position, Choice choice) {
    note_choice(move, position, choice);
    choice_make(position, choice);
}

int move_to_choices(const Position *position, const Move *move, Choice choices[MAX_MOVE_CHOICES]) {
    int count = 0;
    if (move->kind == MOVE_PLACE) {
        choices[count++] = choice_at(move_to(move));
    } else if (move->kind == MOVE_SLIDE && position_flies(position, position->side)) {
        choices[count++] = choice_at(move_to(move));
        choices[count++] = choice_at(move_from(move));
    } else {
        Position walked = *position;
        for (; count + 1 < move->path_length; count++) {
            choices[count] = choice_between(move->path[count], move->path[count + 1]);
            choice_make(&walked, choices[count]);
        }
        if (walked.turn.stage == STAGE_CHAIN)
            choices[count++] = choice_at(move_to(move));
    }
    for (int i = 0; i < move->removal_count; i++)
        choices[count++] = choice_at(move->removals[i]);
    return count;
}

bool position_has_move(const Position *position) {
    if (position_winner(position) != NO_COLOUR)
        return false;
    if (bitboard_any(choices_single_points(position)) ||
        bitboard_any(bitboard_neighbours(position_own(position)) & position_empty(position)))
        return true;
    FOR_EACH_DIRECTION (heading)
        if (bitboard_any(choices_hop_landings(position, heading)))
            return true;
    return false;
}

// Follows the choices depth first until the stone comes to rest.
static bool visit_rest(const Position *position, const Move *so_far, MotionVisitor *visit,
                       void *context) {
    ChoiceList list;
    choices_generate(position, &list);
    for (int i = 0; i < list.count; i++) {
        Position after = *position;
        Move motion = *so_far;
        move_take_choice(&motion, &after, list.items[i]);
        bool at_rest = after.turn.stage == STAGE_START || after.turn.stage == STAGE_REMOVAL;
        if (!(at_rest ? visit(&motion, &after, context)
                      : visit_rest(&after, &motion, visit, context)))
            return false;
    }
    return true;
}

bool motions_visit(const Position *position, MotionVisitor *visit, void *context) {
    return position_winner(position) != NO_COLOUR ||
           visit_rest(position, &(Move){0}, visit, context);
}

Move move_random(const Position *position, Random *random) {
    Move move = {0};
    if (!position_has_move(position))
        return move;
    Position walked = *position;
    do {
        ChoiceList list;
        choices_generate(&walked, &list);
        move_take_choice(&move, &walked, list.items[random_below(random, list.count)]);
    } while (walked.turn.stage != STAGE_START);
    return move;
}
