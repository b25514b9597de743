"""How jiuqi.h numbers actions and observations: as planes of 14 by 14, on every size of board."""

GRID = (14, 14)
GRID_POINTS = 14 * 14

#: An action's number is kind * 196 + row * 14 + column, with its kind an index into these.
ACTION_KINDS = (
    "place",
    *("step east", "step west", "step north", "step south"),
    *("hop east", "hop west", "hop north", "hop south"),
    *("stop", "fly to", "fly from", "remove"),
)
ACTION_COUNT = len(ACTION_KINDS) * GRID_POINTS

#: The first four have 1 on some points, and each of the others has one value throughout.
OBSERVATION_PLANES = (
    *("own", "enemy", "empty", "focus"),
    *("battle", "black", "flies", "enemy flies", "must hop on", "removals", "quiet", "repetitions"),
)
OBSERVATION_SHAPE = (len(OBSERVATION_PLANES), *GRID)
OBSERVATION_SIZE = len(OBSERVATION_PLANES) * GRID_POINTS
