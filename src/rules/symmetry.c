#include "rules/symmetry.h"

Point symmetry_point(Symmetry symmetry, int size, Point point) {
    int x = point_column(point), y = point_row(point), far_x = size - 1 - x, far_y = size - 1 - y;
    switch (symmetry) {
    case SYMMETRY_IDENTITY:
        break;
    case SYMMETRY_HALF_TURN:
        return point_at(far_x, far_y);
    case SYMMETRY_DIAGONAL:
        return point_at(y, x);
    case SYMMETRY_ANTI_DIAGONAL:
        return point_at(far_y, far_x);
    case SYMMETRY_MIRROR_LETTERS:
        return point_at(far_x, y);
    case SYMMETRY_MIRROR_NUMBERS:
        return point_at(x, far_y);
    case SYMMETRY_TURN_LEFT:
        return point_at(far_y, x);
    case SYMMETRY_TURN_RIGHT:
        return point_at(y, far_x);
    }
    return point;
}

Move symmetry_move(Symmetry symmetry, int size, const Move *move) {
    Move image = {.kind = move->kind};
    for (int i = 0; i < move->path_length; i++)
        move_add_point(&image, symmetry_point(symmetry, size, move->path[i]));
    for (int i = 0; i < move->removal_count; i++)
        move_add_removal(&image, symmetry_point(symmetry, size, move->removals[i]));
    return image;
}

Position symmetry_position(Symmetry symmetry, const Position *position) {
    int size = position->rules.size;
    Position image;
    position_init(&image, &position->rules);
    position_set_turn(&image, position->side, position->phase);
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        FOR_EACH_POINT (stone, position->stones[colour])
            position_add_stone(&image, colour, symmetry_point(symmetry, size, stone));
    image.quiet = position->quiet;
    image.turn = position->turn;
    if (image.turn.stage == STAGE_CHAIN || image.turn.stage == STAGE_FLIGHT)
        image.turn.focus = symmetry_point(symmetry, size, image.turn.focus);
    return image;
}

unsigned position_mirrors(const Position *position) {
    unsigned mirrors = 0;
    for (int symmetry = 0; symmetry < symmetry_count(position->phase); symmetry++) {
        Position image = symmetry_position((Symmetry)symmetry, position);
        mirrors |= (unsigned)position_same(&image, position) << symmetry;
    }
    return mirrors;
}

bool moves_mirror(const Move *a, const Move *b, unsigned mirrors, int size) {
    for (Symmetry symmetry = SYMMETRY_IDENTITY; mirrors >> symmetry; symmetry++) {
        if (!(mirrors >> symmetry & 1) ||
            symmetry_point(symmetry, size, move_from(a)) != move_from(b))
            continue;
        Move image = symmetry_move(symmetry, size, a);
        if (move_equal(&image, b))
            return true;
    }
    return false;
}

unsigned move_own_mirrors(const Move *move, unsigned mirrors, int size) {
    for (Symmetry symmetry = SYMMETRY_HALF_TURN; mirrors >> symmetry; symmetry++)
        if (!moves_mirror(move, move, 1U << symmetry, size))
            mirrors &= ~(1U << symmetry);
    return mirrors;
}

int move_mirror_images(const Position *position, const Move *move, Move images[SYMMETRY_COUNT]) {
    unsigned mirrors = position_mirrors(position);
    int count = 0;
    for (Symmetry symmetry = SYMMETRY_IDENTITY; mirrors >> symmetry; symmetry++) {
        Move image = symmetry_move(symmetry, position->rules.size, move);
        bool is_new = (mirrors >> symmetry & 1) && !move_equal(&image, move);
        for (int i = 0; i < count; i++)
            is_new &= !move_equal(&image, &images[i]);
        if (is_new)
            images[count++] = image;
    }
    return count;
}
