#include "record/parse/line_builder.h"

#include "base/text.h"
#include "rules/fen.h"
#include "rules/legality.h"

bool line_builder_parse_fen(const RecordInput *input, const Rules *rules, const char *fen,
                            Position *start, Error *error) {
    Buffer text = {0};
    text_add_folded(&text, fen);
    const char *rows = skip_any(buffer_text(&text), " ");
    int length = (int)strcspn(rows, " ");
    // A layout is checked against the centre points, so its stones are turned first.
    Buffer turned = {0};
    buffer_printf(&turned, "%.*s w battle 0", length, rows);
    bool ok = fen_parse(start, rules, buffer_text(&turned), error);
    if (ok) {
        Position image = symmetry_position(symmetry_inverse(input->options.view), start);
        FenText ours = fen_text(&image);
        buffer_clear(&turned);
        buffer_printf(&turned, "%.*s%s", (int)strcspn(ours.text, " "), ours.text, rows + length);
        ok = fen_parse(start, rules, buffer_text(&turned), error);
    }
    buffer_destroy(&turned);
    buffer_destroy(&text);
    return ok;
}

LineBuilder line_builder_main(RecordInput *input, Record *record, int *move_count) {
    return (LineBuilder){.input = input,
                         .record = record,
                         .line = &record->main,
                         .move_count = move_count,
                         .position = record->start};
}

bool line_builder_add(LineBuilder *builder, const MoveWord *word, Error *error) {
    if (builder->first_ply + builder->line->count >= MAX_GAME_PLIES)
        return error_set(error, "a game may have at most %d plies", MAX_GAME_PLIES);
    if (++*builder->move_count > MAX_RECORD_MOVES)
        return error_set(error, "a game may have at most %d moves with its variations",
                         MAX_RECORD_MOVES);
    Move move;
    Mark mark = MARK_NONE;
    if (!move_word_parse(word, &move, &mark, error))
        return false;
    move = input_turn_move(builder->input, builder->position.rules.size, &move);
    builder->before = builder->position;
    if (!position_play(&builder->position, &move, error))
        return false;
    RecordMove *added = record_line_add(builder->line, &move, error);
    if (added)
        added->mark = mark;
    return added;
}

bool line_builder_stop(const LineBuilder *builder, int line, const char *move, const char *cause) {
    if (builder->depth == 0)
        input_cut_short(builder->input, builder->record, line, move, cause);
    else
        input_warn(builder->input, line, "ply %d, '%s': %s; the variation ends before it",
                   builder->first_ply + builder->line->count + 1, text_excerpt(move).text, cause);
    return false;
}

RecordMove *line_builder_last(const LineBuilder *builder) {
    return builder->line->count > 0 ? &builder->line->moves[builder->line->count - 1] : NULL;
}

bool line_builder_begin_variation(const LineBuilder *parent, int line, LineBuilder *variation) {
    RecordInput *input = parent->input;
    RecordMove *move = line_builder_last(parent);
    if (*parent->move_count > MAX_RECORD_MOVES) // which has been said
        return false;
    if (!move) {
        input_warn(input, line,
                   "a variation must follow the move that it replaces; it is left out");
        return false;
    }
    if (parent->depth == MAX_VARIATION_DEPTH) {
        input_warn(input, line, "variations may be nested at most %d deep; it is left out",
                   MAX_VARIATION_DEPTH);
        return false;
    }
    *variation = *parent;
    variation->line = record_move_add_variation(move, &input->error);
    variation->first_ply += parent->line->count - 1;
    variation->depth++;
    variation->position = parent->before;
    input->failed |= !variation->line;
    return variation->line;
}

void line_builder_end_variation(const LineBuilder *parent, const LineBuilder *variation) {
    RecordMove *move = line_builder_last(parent);
    if (variation->line->count == 0)
        record_move_remove_variation(move, move->variation_count - 1);
}
