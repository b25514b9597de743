#include "research/find_query.h"

#include "base/text.h"
#include "patterns/pattern_file.h"
#include "rules/replay.h"

#include <stdio.h>

const char *const FIND_COLOUR_NAMES[] = {"any", "white", "black", NULL};
const char *const FIND_PHASE_NAMES[] = {"any", "layout", "battle", NULL};
const char *const FIND_RESULT_NAMES[] = {"any",     "white", "black", "draw",
                                         "unknown", "win",   "loss",  NULL};

// ---- The query ----

// Makes a fixed shape of the stones of two sides, in the least rectangle that holds `covered`.
static void draw_stones(DrawnShape *shape, const Bitboard stones[2], const Bitboard *covered,
                        char blank) {
    int left = MAX_BOARD_SIZE, right = 0, top = 0;
    FOR_EACH_POINT (point, *covered) {
        left = int_min(left, point_column(point));
        right = int_max(right, point_column(point));
        top = point_row(point);
    }
    *shape = (DrawnShape){.form_count = 1, .at = point_at(left, top)};
    ShapeForm *form = shape->forms;
    form->width = right - left + 1;
    form->height = top - point_row(bitboard_first(*covered)) + 1;
    for (int row = 0; row < form->height; row++) {
        for (int column = 0; column < form->width; column++) {
            Point point = shape->at + point_at(column, -row);
            form->rows[row][column] = (char)(bitboard_has(stones[0], point)   ? SHAPE_HOLDER
                                             : bitboard_has(stones[1], point) ? SHAPE_OTHER
                                                                              : blank);
        }
    }
}

static bool aim_at_pattern(FindQuery *query, int id, Error *error) {
    PatternSet set = {0};
    if (id < 1 || id > BUILT_IN_PATTERNS)
        return error_set(error, "the patterns are numbered from 1 to %d", BUILT_IN_PATTERNS);
    if (!patterns_add_built_in(&set, error))
        return false;
    const Pattern *pattern = pattern_with_id(&set, id);
    Point jumped = pattern_jumped(pattern);
    Bitboard stones[] = {pattern->stones,
                         jumped == NO_POINT ? BITBOARD_EMPTY : bitboard_of(jumped)};
    Bitboard covered = stones[0] | stones[1];
    draw_stones(&query->shape, stones, &covered, SHAPE_ANY);
    Move move = pattern_move(pattern);
    snprintf(query->shape.name, sizeof query->shape.name, "#%d %.9s", id, move_text(&move).text);
    query->target = TARGET_PATTERN;
    return true;
}

static void aim_at_position(FindQuery *query, const Position *position) {
    Bitboard stones[] = {position_own(position), position_enemy(position)};
    Bitboard board = bitboard_board(position->rules.size);
    draw_stones(&query->shape, stones, &board, SHAPE_EMPTY);
    query->position = *position;
    query->target = TARGET_POSITION;
}

static bool aim_at_shape(FindQuery *query, const FindOptions *options, Error *error) {
    DrawnShape *shape = &query->shape;
    if (!shape_from_text(shape, &options->names, options->shape, error))
        return error_prefix(error, "bad shape: ");
    query->shown_at = point_at((MAX_BOARD_SIZE - shape->forms->width) / 2,
                               (MAX_BOARD_SIZE + shape->forms->height - 1) / 2);
    Point *corner = options->anywhere ? &query->shown_at : &shape->at;
    return !options->at || shape_parse_corner(shape, options->at, corner, error);
}

// A pattern and a position belong to one phase.
static bool settle_phase(FindQuery *query, Error *error) {
    if (query->target == TARGET_SHAPE)
        return true;
    bool in_battle = query->target == TARGET_POSITION && query->position.phase == PHASE_BATTLE;
    FindPhase own = in_battle ? FIND_BATTLE : FIND_LAYOUT;
    if (query->phase && query->phase != own)
        return in_battle ? error_set(error, "that position is not in the layout")
                         : error_set(error, "that pattern or position is not in the battle");
    query->phase = own;
    return true;
}

static void prepare_matchers(FindQuery *query) {
    bool is_pattern = query->target == TARGET_PATTERN;
    for (int size = MIN_BOARD_SIZE; size <= MAX_BOARD_SIZE; size += 2) {
        DrawnShape shape = query->shape;
        if (is_pattern) // whose mirror images have numbers of their own
            shape.at = pattern_point_on(size, shape.at);
        if (query->target != TARGET_POSITION || size == query->position.rules.size)
            shape_matcher_init(&query->matchers[size_index(size)], &shape, size,
                               is_pattern ? 1 : SYMMETRY_COUNT);
    }
}

bool find_query_init(FindQuery *query, const FindOptions *options, Error *error) {
    if (!!options->shape + !!options->pattern + !!options->position != 1)
        return error_set(error, "give one thing to find: a shape, a pattern or a position");
    if (options->at && !options->shape)
        return error_set(error, "only a shape can be fixed to a point");
    query->colour = (FindColour)options->colour;
    query->result = (FindResult)options->result;
    query->phase = (FindPhase)options->phase;
    if (options->position)
        aim_at_position(query, options->position);
    if ((options->shape && !aim_at_shape(query, options, error)) ||
        (options->pattern && !aim_at_pattern(query, options->pattern, error)) ||
        !settle_phase(query, error))
        return false;
    if (query->shape.at != NO_POINT)
        query->shown_at = query->shape.at;
    prepare_matchers(query);
    if (options->player)
        buffer_add_text(&query->player, options->player);
    return buffer_check(&query->player, error);
}

void find_query_destroy(FindQuery *query) {
    buffer_destroy(&query->player);
}

bool find_query_fits(const FindQuery *query, int size) {
    return query->matchers[size_index(size)].image_count > 0;
}

// ---- The continuation ----

// Of all the places at which the shape lies, the one that is nearest to the next move gives the
// continuation. Ties go to the least text, so that mirror-image moves count together.
typedef struct {
    const FindQuery *query;
    FindMatch *match;
    int distance; // of the best so far
} PlaceChoice;

static int distance_outside(int offset, int length) {
    return int_max(0, int_max(-offset, offset - length + 1));
}

static void consider_place(const ShapePlace *place, void *context) {
    PlaceChoice *choice = context;
    const FindQuery *query = choice->query;
    Move move, *best = &choice->match->continuation;
    int distance = 0;
    if (best->kind == MOVE_NONE)
        choice->match->place = *place;
    if (choice->match->next.kind == MOVE_NONE)
        return;
    if (query->target == TARGET_POSITION) {
        move = symmetry_move(symmetry_inverse(place->symmetry), query->position.rules.size,
                             &choice->match->next);
    } else {
        const ShapeForm *form = query->shape.forms; // the first is the one shown
        ShapeOffset offset = shape_place_offset(place, move_to(&choice->match->next));
        int column = point_column(query->shown_at) + offset.right;
        int row = point_row(query->shown_at) - offset.down;
        distance = int_max(distance_outside(offset.right, form->width),
                           distance_outside(offset.down, form->height));
        if (distance_outside(column, MAX_BOARD_SIZE) || distance_outside(row, MAX_BOARD_SIZE) ||
            (distance > 1 && query->shape.at == NO_POINT))
            return;
        move = move_placement(point_at(column, row));
    }
    if (best->kind == MOVE_NONE || distance < choice->distance ||
        (distance == choice->distance && strcmp(move_text(&move).text, move_text(best).text) < 0)) {
        *best = move;
        choice->match->place = *place;
        choice->distance = distance;
    }
}

// ---- One game ----

enum { STRETCH_PLIES = 8 };

typedef struct {
    const FindQuery *query;
    const ShapeMatcher *matcher;
    unsigned sides; // that may be the holder
    int ply;
    Colour last_mover;
    Position now;
    Bytes moves; // those still to come
} GameScan;

static unsigned eligible_sides(const FindQuery *query, const BookGame *game) {
    unsigned sides = 0;
    for (Colour side = WHITE; side <= BLACK; side++) {
        const Buffer *name = &game->details[side == WHITE ? DETAIL_WHITE : DETAIL_BLACK];
        if (query->colour != (side == WHITE ? FIND_BLACK : FIND_WHITE) &&
            (!query->player.length || text_equal_any_case(buffer_text(name), query->player.data)))
            sides |= 1U << side;
    }
    return sides;
}

static bool result_is_wanted(FindResult wanted, Result result, Colour holder) {
    const Result results[] = {[FIND_ANY_RESULT] = result,
                              [FIND_WHITE_WON] = RESULT_WHITE_WINS,
                              [FIND_BLACK_WON] = RESULT_BLACK_WINS,
                              [FIND_DRAWN] = RESULT_DRAW,
                              [FIND_UNKNOWN] = RESULT_NONE,
                              [FIND_HOLDER_WON] = result_won_by(holder),
                              [FIND_HOLDER_LOST] = result_won_by(colour_other(holder))};
    return result == results[wanted];
}

// Tests one board, and fills in the match if it is one.
static bool test_board(GameScan *scan, const Position *board, FindMatch *match) {
    const FindQuery *query = scan->query;
    if (query->phase == (board->phase == PHASE_LAYOUT ? FIND_BATTLE : FIND_LAYOUT))
        return false;
    // A position is the mover's, unless only the other side is asked about. A shape that both sides
    // get at once goes to the one that made it.
    bool whole = query->target == TARGET_POSITION;
    Colour first = whole ? board->side : scan->last_mover;
    unsigned holders = shape_holders(scan->matcher, board) & (whole ? 1U << first : scan->sides);
    if (!holders)
        return false;
    Colour side = (whole ? scan->sides : holders) >> first & 1 ? first : colour_other(first);
    *match = (FindMatch){scan->ply, side, .mover = scan->now.side};
    Bytes rest = scan->moves;
    bytes_next_move(&rest, &match->next);
    shape_visit_places(scan->matcher, board, whole ? first : side, consider_place,
                       &(PlaceChoice){query, match, 0});
    return true;
}

// Plays a move and tests the board after it.
static bool test_next(GameScan *scan, const Move *move, FindMatch *match) {
    Position *now = &scan->now, full = *now;
    scan->ply++;
    scan->last_mover = now->side;
    position_replay(now, move);
    // The full layout is seen before its centre stones come off, and then again after.
    if (full.phase != now->phase) {
        position_add_stone(&full, full.side, move_to(move));
        if (test_board(scan, &full, match))
            return true;
    }
    return test_board(scan, now, match);
}

// Passes over the next few plies if none of them can match. One test on all that each point holds
// during them mostly shows that.
static bool skip_stretch(GameScan *scan) {
    GameScan ahead = *scan;
    Position *now = &ahead.now;
    Bitboard seen[] = {now->stones[WHITE], now->stones[BLACK], position_empty(now)};
    for (Move move; ahead.ply < scan->ply + STRETCH_PLIES && bytes_next_move(&ahead.moves, &move);
         ahead.ply++) {
        position_replay(now, &move);
        seen[WHITE] |= now->stones[WHITE];
        seen[BLACK] |= now->stones[BLACK];
        seen[NO_COLOUR] |= position_empty(now);
    }
    bool too_early = scan->query->phase == FIND_BATTLE && now->phase == PHASE_LAYOUT;
    if (!too_early && shape_is_possible(scan->matcher, seen))
        return false;
    *scan = ahead;
    return true;
}

static bool scan_game(GameScan *scan, FindMatch *match) {
    const Position *now = &scan->now;
    bool skips_start = position_is_start(now) && scan->query->target != TARGET_POSITION;
    if (!skips_start && test_board(scan, now, match))
        return true;
    while (scan->moves.size && !scan->moves.failed &&
           (now->phase == PHASE_LAYOUT || scan->query->phase != FIND_LAYOUT)) {
        if (skip_stretch(scan))
            continue;
        Move move;
        for (int i = 0; i < STRETCH_PLIES && bytes_next_move(&scan->moves, &move); i++)
            if (test_next(scan, &move, match))
                return true;
    }
    return false;
}

bool find_in_game(const FindQuery *query, const BookGame *game, FindMatch *match) {
    const Position *start = book_game_start(game);
    GameScan scan = {query,
                     &query->matchers[size_index(start->rules.size)],
                     eligible_sides(query, game),
                     .last_mover = colour_other(start->side),
                     .now = *start,
                     .moves = bytes_of(&game->moves)};
    return scan.sides && scan.matcher->image_count && scan_game(&scan, match) &&
           result_is_wanted(query->result, game->result, match->side) &&
           (query->target != TARGET_PATTERN ||
            book_game_length(game) >= position_empty_count(start));
}
