#include "record/parse/builder.h"

#include "base/text.h"
#include "rules/legality.h"

#include <stdlib.h>

// The battle's numbering starts with the lifting of the two centre stones.
enum { FIRST_BATTLE_MOVE = 3 };

void builder_begin(Builder *builder, RecordInput *input, Record *record, const Rules *rules) {
    *builder = (Builder){.input = input, .record = record, .target = record};
    position_init(&builder->position, rules);
    builder->layout = builder->position;
    record_init(record, &builder->position);
    record->line_number = input_line_number(input);
}

void builder_finish(Builder *builder) {
    Record *record = builder->record;
    if (record->main.count == 0 && !record->cut_short && !builder->input->failed) {
        input_skip(builder->input, record->line_number, tr("there are no moves"));
        record->cut_short = true;
    }
}

// Cuts the game short with a warning, or else the battle after its irregular layout.
static void stop(Builder *builder, int line, const char *text, const char *cause) {
    if (!builder->record->cut_short)
        input_cut_short(builder->input, builder->record, line, text, cause);
    else if (!builder->target->cut_short)
        input_warn(builder->input, line,
                   "battle ply %d, '%s': %s; the battle after the irregular layout is kept "
                   "through its ply %d",
                   builder->target->main.count + 1, text_excerpt(text).text, cause,
                   builder->target->main.count);
    builder->target->cut_short = true;
}

void builder_refuse(Builder *builder, int line, const char *text, const char *cause) {
    builder->layout_spoilt = true;
    stop(builder, line, text, cause);
}

const char *builder_next_line(Builder *builder) {
    RecordInput *input = builder->input;
    const char *line;
    Error cause;
    while ((line = input_next_line_of_game(input)) &&
           !text_reader_check_length(input->source, &cause)) {
        builder_refuse(builder, input_line_number(input), line, cause.message);
        input_take(input, line, NULL);
    }
    return line;
}

static bool play(Builder *builder, const Move *move, Mark mark, Error *error) {
    RecordLine *line = &builder->target->main;
    if (line->count == MAX_GAME_PLIES)
        return error_set(error, "a game may have at most %d plies", MAX_GAME_PLIES);
    if (!position_play(&builder->position, move, error))
        return false;
    RecordMove *added = record_line_add(line, move, &builder->input->error);
    if (added)
        added->mark = mark;
    builder->input->failed |= !added;
    return true;
}

void builder_add_move(Builder *builder, const Move *move, Mark mark, const char *text) {
    Error cause;
    Move turned = input_turn_move(builder->input, builder->position.rules.size, move);
    if (!builder->target->cut_short && !play(builder, &turned, mark, &cause))
        stop(builder, input_line_number(builder->input), text, cause.message);
}

// The index that is due, unless this is where the numbering may take another course.
static int due_index(const Builder *builder) {
    if (builder->last_index > 0) // in the battle, White's move completes each pair
        return builder->last_index + !(builder->by_side && builder->battle_entries % 2);
    int plies = builder->target->main.count;
    return (builder->by_side ? plies / 2 : plies) + 1;
}

bool builder_expects(const Builder *builder, int index) {
    if (index == due_index(builder))
        return true;
    if (builder->position.phase == PHASE_LAYOUT)
        return index == 1 && builder->target->main.count == 1;
    if (builder->last_index > 0)
        return builder->by_side && builder->battle_entries == 1 && index == builder->last_index + 1;
    // Not everybody writes the lifts down, or starts counting afresh.
    return index == 1 || index == FIRST_BATTLE_MOVE || (builder->by_side && index == 2);
}

// Also learns from the first surprise whether each colour counts its own moves.
static bool check_index(Builder *builder, int index, Error *error) {
    bool in_layout = builder->position.phase == PHASE_LAYOUT;
    if (index == NO_INDEX)
        return true;
    if (builder_expects(builder, index)) {
        builder->by_side ^= index != due_index(builder) && (in_layout || builder->last_index > 0);
        builder->last_index = in_layout ? 0 : index;
        builder->battle_entries += !in_layout;
        return true;
    }
    if (in_layout && index <= FIRST_BATTLE_MOVE && due_index(builder) > FIRST_BATTLE_MOVE + 1)
        return error_set(error, "the battle starts, but the layout leaves %d of the points empty",
                         position_empty_count(&builder->position));
    return error_set(error, "it is numbered %d, but move %d is due", index, due_index(builder));
}

static bool is_single_point(const ScannedMove *scanned) {
    return scanned->path.count == 1 && scanned->jumped.count + scanned->removed.count == 0;
}

// The rules lift the centre stones by themselves, so a line that says so is only ticked off.
static bool take_lift(Builder *builder, const ScannedMove *scanned) {
    const RecordLine *line = &builder->target->main;
    Point point = scanned->path.points[0];
    if (builder->position.phase != PHASE_BATTLE || !is_single_point(scanned) ||
        (line->count > 0 && line->moves[line->count - 1].move.kind != MOVE_PLACE) ||
        !bitboard_has(position_centres(&builder->position) & ~builder->lifted, point))
        return false;
    builder->lifted |= bitboard_of(point);
    return true;
}

static bool add_scanned(Builder *builder, const ScannedMove *scanned, Mark mark, Error *error) {
    if (!check_index(builder, scanned->index, error))
        return false;
    if (take_lift(builder, scanned))
        return true;
    Move move;
    return scanned_move_resolve(scanned, &builder->position, &move, error) &&
           play(builder, &move, mark, error);
}

static void begin_separate_battle(Builder *builder) {
    Record *battle = malloc(sizeof *battle);
    if (!battle) {
        builder->input->failed = !error_out_of_memory(&builder->input->error);
        return;
    }
    builder->position = builder->layout;
    position_begin_battle(&builder->position);
    record_init(battle, &builder->position);
    battle->line_number = builder->record->line_number;
    builder->record->battle = builder->target = battle;
}

// Follows the placements even past a bad one. If they fill the board, the battle from there is
// read as a game of its own.
static void track_layout(Builder *builder, const ScannedMove *scanned) {
    Position *layout = &builder->layout;
    if (builder->layout_spoilt || position_empty_count(layout) == 0)
        return;
    Point point = scanned->path.points[0];
    builder->layout_spoilt =
        !is_single_point(scanned) || !bitboard_has(position_empty(layout), point);
    if (builder->layout_spoilt)
        return;
    position_set_point(layout, point, scanned->path.colours == 1U << WHITE ? WHITE : BLACK);
    if (position_empty_count(layout) == 0 && builder->record->cut_short)
        begin_separate_battle(builder);
}

bool builder_scan(Builder *builder, const char **cursor, NotationStyle style, ScannedMove *scanned,
                  const char *text) {
    Error cause;
    if (move_scan(cursor, style, scanned, &cause))
        return true;
    builder_refuse(builder, input_line_number(builder->input), text, cause.message);
    return false;
}

void builder_add(Builder *builder, ScannedMove *scanned, Mark mark, const char *text) {
    scanned_move_turn(scanned, builder->input->options.view, builder->layout.rules.size);
    Error cause;
    if (!builder->target->cut_short && !add_scanned(builder, scanned, mark, &cause))
        stop(builder, input_line_number(builder->input), text, cause.message);
    track_layout(builder, scanned);
}
