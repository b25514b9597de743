// From choices to the numbers of actions, and back.
#include "api/actions.h"

#include <inttypes.h>

static int action_kind(const Position *position, Choice choice) {
    Point from = choice_from(choice), to = choice_to(choice);
    FOR_EACH_DIRECTION (heading) {
        if (to - from == direction_offset(heading))
            return JIUQI_ACTION_STEP + (int)heading;
        if (to - from == 2 * direction_offset(heading))
            return JIUQI_ACTION_HOP + (int)heading;
    }
    return action_kind_of_point(position);
}

ActionNumber action_number(const Position *position, Choice choice) {
    return (ActionNumber)(action_kind(position, choice) * GRID_POINTS +
                          grid_number(choice_from(choice)));
}

Choice action_choice(const Position *position, int64_t action) {
    if (action < 0 || action >= JIUQI_ACTION_COUNT)
        return NO_CHOICE;
    int kind = (int)action / GRID_POINTS, eastward = action_kind_eastward(kind);
    Point from = action_point((int)action), to = from;
    if (eastward)
        to += direction_offset((Direction)(kind - eastward)) * (kind < JIUQI_ACTION_HOP ? 1 : 2);
    else if (kind != action_kind_of_point(position))
        return NO_CHOICE;
    if (!point_on_board(to, position->rules.size))
        return NO_CHOICE;
    Choice choice = choice_between(from, to);
    return choice_is_legal(position, choice) ? choice : NO_CHOICE;
}

bool action_refuse(int64_t action, Error *error) {
    static const char *const KINDS[ACTION_KIND_COUNT] = {
        "place on",      "step east from", "step west from", "step north from", "step south from",
        "hop east from", "hop west from",  "hop north from", "hop south from",  "stop on",
        "fly to",        "fly from",       "remove"};
    if (action < 0 || action >= JIUQI_ACTION_COUNT)
        return error_set(error, "an action is a number from 0 to %d, not %" PRId64,
                         JIUQI_ACTION_COUNT - 1, action);
    return error_set(error, "action %d (%s %s) is not legal now", (int)action,
                     KINDS[action / GRID_POINTS], point_text(action_point((int)action)).text);
}

int actions_of_move(const Position *position, const Move *move,
                    ActionNumber actions[MAX_MOVE_CHOICES]) {
    Choice choices[MAX_MOVE_CHOICES];
    int count = move_to_choices(position, move, choices);
    Position walked = *position;
    for (int i = 0; i < count; i++) {
        actions[i] = action_number(&walked, choices[i]);
        choice_make(&walked, choices[i]);
    }
    return count;
}
