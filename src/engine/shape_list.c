#include "engine/shape_list.h"

#include "base/buffer.h"
#include "base/numbers.h"
#include "rules/movegen.h"

#include <stdlib.h>

// Chains can be astronomically many. Real positions have a few thousand moves at most.
enum { MAX_MOTIONS = 50000 };

// A shape drawn with one of its gates at the origin and a stone stepping in from the west. Turning
// and mirroring it gives all the others.
typedef struct {
    int east, north;
} Offset;

typedef struct {
    ShapeKind kind;
    int stone_count;
    Offset stones[7];
} Template;

static const Template TEMPLATES[] = {
    {SHAPE_SINGLE_GATE, 4, {{-1, 0}, {1, 0}, {0, 1}, {1, 1}}},
    {SHAPE_DOUBLE_GATE, 6, {{-1, 0}, {1, 0}, {0, 1}, {1, 1}, {0, -1}, {1, -1}}},
    {SHAPE_DALIAN, 7, {{-1, 0}, {1, 0}, {0, 1}, {1, 1}, {-2, 0}, {-1, 1}, {-2, 1}}},
    {SHAPE_DALIAN, 7, {{-1, 0}, {1, 0}, {0, 1}, {1, 1}, {-2, 0}, {-1, -1}, {-2, -1}}},
};

typedef struct {
    ShapeList *list;
    int first;      // this side's first shape in the list
    Position board; // as the battle will find it, with the side in question to move
    bool layout;
    Bitboard takeable; // where the side can still put a stone
    int motions;
    Error *error;
    bool ok;
} Finder;

// Lists one shape of a kind at any gate. Those that are made come first, and so prevail.
static void add(Finder *finder, Shape shape) {
    ShapeList *list = finder->list;
    shape.side = finder->board.side;
    for (int i = finder->first; shape.kind != SHAPE_SQUARE && i < list->count; i++) {
        const Shape *known = &list->items[i];
        bool covers = known->kind == shape.kind ||
                      (known->kind == SHAPE_DOUBLE_GATE && shape.kind == SHAPE_SINGLE_GATE &&
                       !bitboard_any(known->needs));
        if (covers && bitboard_equal(known->gates, shape.gates))
            return;
    }
    finder->ok =
        finder->ok && ARRAY_RESERVE(list->items, list->capacity, list->count + 1, finder->error);
    if (finder->ok)
        list->items[list->count++] = shape;
}

// All the corners of the cells that have these south-west corners.
ALWAYS_INLINE Bitboard cell_corners(Bitboard cells) {
    cells |= bitboard_shift(cells, EAST);
    return cells | bitboard_shift(cells, NORTH);
}

static void find_squares(Finder *finder) {
    Bitboard own = position_own(&finder->board);
    Bitboard open = finder->layout ? own | finder->takeable : own;
    FOR_EACH_POINT (cell, shapes_squares(open)) {
        Bitboard corners = cell_corners(bitboard_of(cell));
        if (bitboard_count(corners & ~own) <= 1)
            add(finder, (Shape){SHAPE_SQUARE, .stones = corners & own, .needs = corners & ~own});
    }
}

typedef struct {
    Finder *finder;
    ShapeKind kind;
} GateHunt;

// A MotionVisitor that lists the gate which a motion closes.
static bool note_gate(const Move *motion, const Position *after, void *context) {
    const GateHunt *hunt = context;
    Finder *finder = hunt->finder;
    Bitboard gate = bitboard_of(move_to(motion)), own = after->stones[finder->board.side];
    Bitboard around = gate | bitboard_shift(gate, WEST);
    Bitboard cells = shapes_squares(own) & (around | bitboard_shift(around, SOUTH));
    int closed = bitboard_count(cells);
    if (closed && (closed > 1) == (hunt->kind == SHAPE_DOUBLE_GATE) &&
        move_from(motion) != move_to(motion)) {
        Bitboard stones = (cell_corners(cells) & ~gate) | bitboard_of(move_from(motion));
        add(finder, (Shape){hunt->kind, .stones = stones, .gates = gate});
    }
    return ++finder->motions < MAX_MOTIONS;
}

// Steps, chains and flights can all close a square, so this tries the moves themselves.
static void find_gates(Finder *finder, ShapeKind kind) {
    finder->motions = 0;
    motions_visit(&finder->board, note_gate, &(GateHunt){finder, kind});
}

// `turn` is one of the eight symmetries, as three bits. NO_POINT is off the board.
static Point place(Point origin, Offset offset, int turn, int size) {
    int east = turn & 1 ? -offset.east : offset.east;
    int north = turn & 2 ? -offset.north : offset.north;
    int column = point_column(origin) + (turn & 4 ? north : east);
    int row = point_row(origin) + (turn & 4 ? east : north);
    bool inside = column >= 0 && column < size && row >= 0 && row < size;
    return inside ? point_at(column, row) : NO_POINT;
}

// Whether a stone that the shape can spare gets to the point that it needs in one step or hop.
static bool can_supply(const Finder *finder, const Shape *shape) {
    const Position *board = &finder->board;
    Bitboard spare = position_own(board) & ~shape->stones, reached = bitboard_neighbours(spare);
    if (finder->layout || (position_flies(board, board->side) && bitboard_any(spare)))
        return true;
    FOR_EACH_DIRECTION (heading)
        reached |= shapes_hop_landings(spare, position_enemy(board), finder->takeable, heading);
    return bitboard_any(reached & shape->needs);
}

// Lists the shape at this gate and turn, if it lacks just so many stones and can get them.
static void try_template(Finder *finder, const Template *template, Point gate, int turn,
                         int lacking) {
    int size = finder->board.rules.size;
    Bitboard stones = BITBOARD_EMPTY, own = position_own(&finder->board);
    for (int i = 0; i < template->stone_count; i++)
        stones |= bitboard_of(place(gate, template->stones[i], turn, size));
    Shape shape = {template->kind, .stones = stones & own, .gates = bitboard_of(gate),
                   .needs = stones & ~own};
    if (bitboard_count(shape.needs) != lacking || bitboard_any(shape.needs & ~finder->takeable) ||
        (lacking && !can_supply(finder, &shape)))
        return;
    if (template->kind == SHAPE_DALIAN)
        shape.gates |= bitboard_of(place(gate, template->stones[0], turn, size));
    add(finder, shape);
}

static void find_by_template(Finder *finder, int lacking) {
    for (int i = 0; i < COUNT_OF(TEMPLATES); i++)
        FOR_EACH_POINT (gate, position_empty(&finder->board))
            for (int turn = 0; turn < 8; turn++)
                if (lacking || TEMPLATES[i].kind == SHAPE_DALIAN)
                    try_template(finder, &TEMPLATES[i], gate, turn, lacking);
}

// The board as the battle would find it, with `side` to move.
static Position board_in_battle(const Position *position, Colour side) {
    Position board = *position;
    board.rules.lose_below = board.rules.dalians_to_win = 0; // a finished game has shapes too
    if (position->phase == PHASE_LAYOUT) {
        FOR_EACH_POINT (centre, position_centres(position))
            position_set_point(&board, centre, NO_COLOUR);
        board.rules.fly_at = -1; // few as the stones are now, nobody will fly when the battle opens
    }
    position_set_turn(&board, side, PHASE_BATTLE);
    return board;
}

static int rank(const Shape *shape) {
    return 2 * (int)shape->kind + bitboard_any(shape->needs);
}

// Keeps the order of the board among equals.
static void sort_by_kind(Shape *shapes, int count) {
    for (int i = 1; i < count; i++) {
        Shape shape = shapes[i];
        int slot = i;
        for (; slot > 0 && rank(&shapes[slot - 1]) > rank(&shape); slot--)
            shapes[slot] = shapes[slot - 1];
        shapes[slot] = shape;
    }
}

bool shape_list_find(ShapeList *list, const Position *position, Error *error) {
    list->count = 0;
    for (Colour side = WHITE; side <= BLACK; side++) {
        Finder finder = {.list = list,
                         .first = list->count,
                         .board = board_in_battle(position, side),
                         .layout = position->phase == PHASE_LAYOUT,
                         .takeable = position_empty(position),
                         .error = error,
                         .ok = true};
        if (finder.layout)
            finder.takeable &= ~position_centres(position);
        find_squares(&finder);
        find_gates(&finder, SHAPE_DOUBLE_GATE);
        find_gates(&finder, SHAPE_SINGLE_GATE);
        find_by_template(&finder, 0);
        find_by_template(&finder, 1);
        if (!finder.ok)
            return false;
        if (list->count)
            sort_by_kind(list->items + finder.first, list->count - finder.first);
    }
    return true;
}

void shape_list_destroy(ShapeList *list) {
    free(list->items);
    *list = (ShapeList){0};
}

const char *shape_kind_name(ShapeKind kind) {
    static const char *const NAMES[] = {"square", "single-gate", "double-gate", "dalian"};
    return NAMES[kind];
}
