#include "engine/highlights.h"

#include "rules/lines.h"

enum { DALIANS_FOR_REFEREE = 2 };

void filled_lines_find(FilledLines *lines, const Position *position, Colour mover,
                       const Move *move) {
    *lines = (FilledLines){0};
    if (move->path_length < 2)
        return;
    Position at_rest = *position;
    position_set_point(&at_rest, move_from(move), NO_COLOUR);
    position_set_point(&at_rest, move_to(move), mover);
    FullLines filled = lines_filled_at(&at_rest, mover, move_to(move));
    int size = position->rules.size;
    for (Axis axis = LINE_ROW; axis <= LINE_COLUMN; axis++) {
        if (!filled.full[axis])
            continue;
        Bitboard line = line_through(move_to(move), axis, size);
        Point *ends = lines->ends[lines->count++];
        ends[0] = bitboard_first(line);
        ends[1] = ends[0] + (size - 1) * direction_offset(axis == LINE_ROW ? EAST : NORTH);
        lines->points |= line;
    }
}

void dalian_lead_find(DalianLead *lead, const Position *position) {
    *lead = (DalianLead){.state = LEAD_NONE};
    if (position_short_of_stones(position) != NO_COLOUR)
        return;
    int to_win = position->rules.dalians_to_win, wanted = to_win ? to_win : DALIANS_FOR_REFEREE;
    for (Colour side = WHITE; side <= BLACK && !lead->count; side++) {
        if (!dalians_prevail(position, side, wanted, lead->items))
            continue;
        lead->state = !to_win                  ? LEAD_FOR_REFEREE
                      : side == position->side ? LEAD_WINS
                                               : LEAD_THREATENS;
        lead->side = side;
        lead->count = wanted;
    }
    for (int i = 0; i < lead->count; i++)
        lead->points |= lead->items[i].points;
}

const char *lead_state_name(LeadState state) {
    static const char *const NAMES[] = {"none", "referee", "threat", "win"};
    return NAMES[state];
}
