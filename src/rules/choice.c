#include "rules/choice.h"

// Adds a choice for each target, from the point that is `offset` behind it.
ALWAYS_INLINE void add_arrivals(ChoiceList *list, Bitboard targets, int offset) {
    FOR_EACH_POINT (to, targets)
        list->items[list->count++] = choice_between(to - offset, to);
}

void choices_generate(const Position *position, ChoiceList *list) {
    list->count = 0;
    if (choices_include_hops(position))
        FOR_EACH_DIRECTION (heading)
            add_arrivals(list, choices_hop_landings(position, heading),
                         2 * direction_offset(heading));
    if (choices_include_steps(position))
        FOR_EACH_DIRECTION (heading)
            add_arrivals(list,
                         bitboard_shift(position_own(position), heading) & position_empty(position),
                         direction_offset(heading));
    add_arrivals(list, choices_single_points(position), 0);
}

bool choice_is_legal(const Position *position, Choice choice) {
    Point from = choice_from(choice), to = choice_to(choice);
    if (from == to)
        return bitboard_has(choices_single_points(position), to);
    FOR_EACH_DIRECTION (heading) {
        if (to - from == direction_offset(heading))
            return choices_include_steps(position) && bitboard_has(position_own(position), from) &&
                   bitboard_has(position_empty(position), to);
        if (to - from == 2 * direction_offset(heading))
            return choices_include_hops(position) &&
                   bitboard_has(choices_hop_landings(position, heading), to);
    }
    return false;
}
