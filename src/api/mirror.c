// Boards, moves, actions and planes under the symmetries of rules/symmetry.h.
#include "api/handles.h"
#include "rules/legality.h"
#include "rules/symmetry.h"

#include <inttypes.h>

_Static_assert((int)SYMMETRY_ANTI_DIAGONAL == JIUQI_SYMMETRY_ANTI_DIAGONAL &&
                   (int)SYMMETRY_MIRROR_LETTERS == JIUQI_SYMMETRY_MIRROR_LETTERS &&
                   (int)SYMMETRY_TURN_RIGHT == JIUQI_SYMMETRY_TURN_RIGHT,
               "symmetries cross the interface as they are");

// A symmetry of one size of board, in the numbers of the grid.
typedef struct {
    int size;
    int origin; // where a1 goes
    int east;   // what a step to the east becomes
    int north;
} GridMirror;

static GridMirror grid_mirror(Symmetry symmetry, int size) {
    int origin = grid_number(symmetry_point(symmetry, size, point_at(0, 0)));
    return (GridMirror){size, origin,
                        grid_number(symmetry_point(symmetry, size, point_at(1, 0))) - origin,
                        grid_number(symmetry_point(symmetry, size, point_at(0, 1))) - origin};
}

static int mirror_point(GridMirror mirror, int column, int row) {
    return mirror.origin + column * mirror.east + row * mirror.north;
}

// A step or a hop turns with the board.
static int mirror_kind(GridMirror mirror, int kind) {
    int eastward = action_kind_eastward(kind);
    if (!eastward)
        return kind;
    const int images[] = {mirror.east, -mirror.east, mirror.north, -mirror.north};
    int image = images[kind - eastward];
    return eastward + (image == 1 ? EAST : image == -1 ? WEST : image > 0 ? NORTH : SOUTH);
}

// One that is off the board stays as it is.
static int mirror_action(GridMirror mirror, int action) {
    Point point = action_point(action);
    if (!point_on_board(point, mirror.size))
        return action;
    return mirror_kind(mirror, action / GRID_POINTS) * GRID_POINTS +
           mirror_point(mirror, point_column(point), point_row(point));
}

static bool check_symmetry(int64_t symmetry, Phase phase, Error *error) {
    if (symmetry < 0 || symmetry >= SYMMETRY_COUNT)
        return error_set(error, "a symmetry is a number from 0 to %d, not %" PRId64,
                         SYMMETRY_COUNT - 1, symmetry);
    return symmetry < symmetry_count(phase) ||
           error_set(error, "%s is no symmetry of the layout, as it moves the centre points",
                     NOTATION_VIEW_NAMES[symmetry]);
}

static bool check_board(const jiuqi_board *board, int symmetry, jiuqi_error **error) {
    Error cause;
    return check_symmetry(symmetry, board->game.position.phase, &cause) || api_fail(error, &cause);
}

jiuqi_board *jiuqi_board_mirrored(const jiuqi_board *board, int symmetry, jiuqi_error **error) {
    if (!check_board(board, symmetry, error))
        return NULL;
    int skipped = 0; // placements, which are an action each
    while (symmetry >= symmetry_count(game_position_at(&board->game, skipped)->phase))
        skipped++;
    Position start = symmetry_position((Symmetry)symmetry, game_position_at(&board->game, skipped));
    GridMirror mirror = grid_mirror((Symmetry)symmetry, start.rules.size);
    jiuqi_board *image = api_board_new(&start, error);
    Error cause;
    for (int i = skipped; image && i < board->actions.count; i++)
        if (!api_board_act(image, mirror_action(mirror, board->actions.items[i]), &cause))
            return api_board_give_up(image, &cause, error);
    return image;
}

const char *jiuqi_board_mirror_move(jiuqi_board *board, const char *move, int symmetry,
                                    jiuqi_error **error) {
    if (!check_board(board, symmetry, error))
        return NULL;
    Position position = board->game.position;
    Move parsed;
    Error cause;
    if (!move_parse(&parsed, move, &cause) || !position_play(&position, &parsed, &cause)) {
        api_fail_move(error, &cause);
        return NULL;
    }
    Move image = symmetry_move((Symmetry)symmetry, position.rules.size, &parsed);
    return api_board_return_move(board, &image);
}

// Every point of the board is in one of the first three planes.
static int observed_size(const uint8_t *observation) {
    int size = 0;
    while (size < GRID_SIZE && observation[JIUQI_PLANE_OWN * GRID_POINTS + size] +
                                       observation[JIUQI_PLANE_ENEMY * GRID_POINTS + size] +
                                       observation[JIUQI_PLANE_EMPTY * GRID_POINTS + size] ==
                                   1)
        size++;
    return size;
}

static Phase observed_phase(const uint8_t *observation) {
    return observation[JIUQI_PLANE_BATTLE * GRID_POINTS] ? PHASE_BATTLE : PHASE_LAYOUT;
}

static bool check_rows(const uint8_t *observations, const int64_t *symmetries, int64_t count,
                       jiuqi_error **error) {
    for (int64_t i = 0; i < count; i++) {
        const uint8_t *observation = observations + i * JIUQI_OBSERVATION_SIZE;
        int size = observed_size(observation);
        Error cause;
        if (size < MIN_BOARD_SIZE || size % 2)
            error_set(&cause, "this is no observation");
        else if (check_symmetry(symmetries[i], observed_phase(observation), &cause))
            continue;
        error_prefix(&cause, "row %" PRId64 ": ", i);
        return api_fail(error, &cause);
    }
    return true;
}

// The remainder keeps it in bounds, even if another thread has changed a checked row.
static GridMirror row_mirror(const uint8_t *observations, const int64_t *symmetries, int64_t i) {
    return grid_mirror(
        (Symmetry)((uint64_t)symmetries[i] % SYMMETRY_COUNT),
        int_max(observed_size(observations + i * JIUQI_OBSERVATION_SIZE), MIN_BOARD_SIZE));
}

ALWAYS_INLINE void mirror_plane(GridMirror mirror, const uint8_t *plane, size_t width,
                                uint8_t *image) {
    for (int row = 0; row < mirror.size; row++)
        for (int column = 0; column < mirror.size; column++)
            memcpy(image + (size_t)mirror_point(mirror, column, row) * width,
                   plane + (size_t)(row * GRID_SIZE + column) * width, width);
}

bool jiuqi_mirror_observations(const uint8_t *observations, const int64_t *symmetries,
                               int64_t count, uint8_t *images, jiuqi_error **error) {
    if (!check_rows(observations, symmetries, count, error))
        return false;
    for (int64_t i = 0; i < count; i++) {
        GridMirror mirror = row_mirror(observations, symmetries, i);
        int64_t row = i * JIUQI_OBSERVATION_SIZE;
        memcpy(images + row, observations + row, JIUQI_OBSERVATION_SIZE);
        for (int plane = 0; plane <= JIUQI_PLANE_FOCUS; plane++) // the rest are one value each
            mirror_plane(mirror, observations + row + plane * GRID_POINTS, 1,
                         images + row + plane * GRID_POINTS);
    }
    return true;
}

bool jiuqi_mirror_actions(const uint8_t *observations, const int64_t *symmetries, int64_t count,
                          const int64_t *actions, int64_t *images, jiuqi_error **error) {
    if (!check_rows(observations, symmetries, count, error))
        return false;
    for (int64_t i = 0; i < count; i++)
        if (actions[i] < 0 || actions[i] >= JIUQI_ACTION_COUNT) {
            Error cause;
            action_refuse(actions[i], &cause);
            error_prefix(&cause, "row %" PRId64 ": ", i);
            return api_fail_move(error, &cause);
        }
    for (int64_t i = 0; i < count; i++)
        images[i] = mirror_action(row_mirror(observations, symmetries, i), (int)actions[i]);
    return true;
}

// Inlined for each width, so that copying an entry is one instruction.
ALWAYS_INLINE void mirror_mask(GridMirror mirror, const uint8_t *mask, size_t width,
                               uint8_t *image) {
    memcpy(image, mask, JIUQI_ACTION_COUNT * width);
    for (int kind = 0; kind < ACTION_KIND_COUNT; kind++)
        mirror_plane(mirror, mask + (size_t)kind * GRID_POINTS * width, width,
                     image + (size_t)mirror_kind(mirror, kind) * GRID_POINTS * width);
}

bool jiuqi_mirror_masks(const uint8_t *observations, const int64_t *symmetries, int64_t count,
                        const void *masks, int width, void *images, jiuqi_error **error) {
    if (width != 1 && width != 2 && width != 4 && width != 8)
        return api_refuse(error, JIUQI_ERROR_INPUT, "an entry has 1, 2, 4 or 8 bytes, not %d",
                          width);
    if (!check_rows(observations, symmetries, count, error))
        return false;
    for (int64_t i = 0; i < count; i++) {
        GridMirror mirror = row_mirror(observations, symmetries, i);
        const uint8_t *mask = (const uint8_t *)masks + i * JIUQI_ACTION_COUNT * width;
        uint8_t *image = (uint8_t *)images + i * JIUQI_ACTION_COUNT * width;
        if (width == 1)
            mirror_mask(mirror, mask, 1, image);
        else if (width == 2)
            mirror_mask(mirror, mask, 2, image);
        else if (width == 4)
            mirror_mask(mirror, mask, 4, image);
        else
            mirror_mask(mirror, mask, 8, image);
    }
    return true;
}
